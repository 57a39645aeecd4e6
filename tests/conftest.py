import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from puzzlebase.builder import build
from puzzlebase.query import Database

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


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
    build(["slide-2x3-multi", "square-2x3"], path=path)
    return path


@pytest.fixture
def mixed(mixed_original, tmp_path):
    """As `small`, with two tables in the annex too."""
    return shutil.copy(mixed_original, tmp_path / "mixed.db")
