"""A table that a later release has put in the file is left whole."""

import numpy as np
import pytest
from helpers import SQUARE_2, call, sql

from puzzlebase.builder import build
from puzzlebase.builder.catalogue import recipe_for
from puzzlebase.builder.recipe import Content
from puzzlebase.builder.writer import writing
from puzzlebase.data.registry import table_named
from puzzlebase.data.runtime.progress import Progress
from puzzlebase.data.storage.lock import lock_file
from puzzlebase.data.storage.schema import MAIN

LATER = "cube-3x3x3"


def stored(path, store, name):
    """A table's manifest row and its chunks."""
    [row] = sql(path, f"select * from {store.manifest} where name = ?", name)
    return row, sql(path, f"select * from {store.chunks} where id >> 32 = ?", row[1])


@pytest.fixture
def store(small):
    """The store of `small` in which a later release has put a table."""
    recipe = recipe_for(table_named("slide-2x2"), {})
    recipe.table = recipe.table._replace(name=LATER, has_rows=False)
    recipe.parameters = {"kind": "cosets", "subgroup": ["U", "D"]}
    with writing(small) as writer:
        parts = {"corners": np.arange(100_000).astype(np.uint8)}
        writer.store(recipe, Content(7, [1, 6], parts), Progress(False))
    return MAIN


def test_no_build_or_tidying_deletes_a_later_releases_table(small, store):
    before = stored(small, store, LATER)
    assert len(before[1]) == 2
    assert build("slide-2x3", path=small) == []
    assert len(build(["slide-2x3", "slide-2x2", "square-2x2"], path=small, force=True)) == 3
    lock_file(small).touch()
    assert call("solve", "square", SQUARE_2, "--db", small).code == 0
    assert not lock_file(small).exists()
    assert stored(small, store, LATER) == before


def test_info_and_verify_cope_with_a_later_releases_table(small, store):
    assert f"{LATER}: 7 entries, 100 kB packed; kind cosets" in call("info", "--db", small).out
    assert call("info", LATER, "--db", small).lines[-1].split()[:2] == ["1", "6"]
    for arguments in ([], [LATER], [LATER, "--deep"]):
        result = call("verify", *arguments, "--db", small)
        assert result.code == 0
        assert f"{LATER}: ok, 7 entries checked; a later release made it" in result.out


def test_damage_to_a_later_releases_table_is_left_to_that_release(small, store):
    (_, generation, *_), _ = stored(small, store, LATER)
    sql(small, f"update {store.chunks} set crc = crc + 1 where id = ? << 32", generation)
    before = stored(small, store, LATER)
    result = call("verify", "--db", small)
    assert (result.code, len(result.lines)) == (1, 4)
    assert "rebuild it with that release" in result.err
    build("slide-2x3", path=small, force=True)
    assert stored(small, store, LATER) == before
