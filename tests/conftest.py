import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from puzzlebase.builder import build
from puzzlebase.data.storage.schema import ANNEX, MAIN
from puzzlebase.query import Database

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_ignore_collect(collection_path, config):
    """Leave out the browser tests unless they are asked for, since they import their drivers."""
    needs_browser = collection_path.name in ("explorer", "test_page.py")
    return (needs_browser and config.option.markexpr not in ("browser", "firefox")) or None


@pytest.fixture(scope="session", autouse=True)
def default_path(tmp_path_factory):
    """The default database of every test and of the commands that they run."""
    folder = tmp_path_factory.getbasetemp()
    path = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "shared.db"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PUZZLEBASE_DB", str(path))
        for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "NO_COLOR", "COLUMNS"):
            patch.delenv(name, raising=False)
        yield path


@pytest.fixture(scope="session")
def shared_path(default_path):
    """The default database, once it has the default tables."""
    build()
    return default_path


@pytest.fixture(scope="module", autouse=True)
def default_tables(request):
    """Build before the first test that may need a table, so that none sees the build's notices."""
    if not request.node.get_closest_marker("no_tables"):
        request.getfixturevalue("shared_path")


@pytest.fixture(scope="session")
def db(shared_path):
    return Database(shared_path)


@pytest.fixture(scope="session")
def small_original(tmp_path_factory):
    path = tmp_path_factory.mktemp("small") / "small.db"
    build(["slide-2x3", "slide-2x4", "slide-3x4", "square"], path=path, depth=5)
    return path


@pytest.fixture
def small(small_original, tmp_path):
    """A database of its own, with one table of each kind."""
    return shutil.copy(small_original, tmp_path / "small.db")


@pytest.fixture(scope="session")
def mixed_original(small_original):
    path = shutil.copy(small_original, small_original.with_name("mixed.db"))
    later = small_original.with_name("later.db")
    build(["slide-2x3-multi", "square-2x3"], path=later)
    names = dict(zip(MAIN, ANNEX, strict=True))
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("attach ? as later", [str(later)])
        tables = "select name, sql from later.sqlite_master where type = 'table'"
        for name, definition in connection.execute(tables).fetchall():
            connection.execute(definition.replace(name, names.get(name, name)))
            connection.execute(f"insert into {names.get(name, name)} select * from later.{name}")
    return path


@pytest.fixture
def mixed(mixed_original, tmp_path):
    """As `small`, with two tables in the annex too, where 1.2.0 kept them."""
    return shutil.copy(mixed_original, tmp_path / "mixed.db")
