"""A goal's table is built only once it is earned, and such tables never pile up."""

from itertools import combinations

import numpy as np
import pytest
import reference_goals
from helpers import call, sql

from puzzlebase.builder import build, remove
from puzzlebase.data.slide.rules import Slide
from puzzlebase.query import Database, MissingTable
from puzzlebase.query.solvers.loaded_tables import is_in_memory
from puzzlebase.query.solvers.tiles import goal_tables

pytestmark = pytest.mark.no_tables

BOARD = "5 8 4/1 0 7/3 6 2"
GOALS = ["1 2 3/? ? ?/? ? ?", "1 ? 3/? 5 ?/? ? ?", "? 2 ?/4 ? 6/? ? ?", "1 ? ?/? 5 ?/? ? 8"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "goals.db"


def table_of(goal):
    return Slide(goal=goal).default_table()


def earn(path, goal):
    account = goal_tables.account_of(path, table_of(goal))
    account.spent = account.price


def stored(path):
    return [name for [name] in sql(path, "select name from puzzlebase_tables order by 1")]


def test_easy_rows_with_goals_of_their_own_build_nothing(path):
    def goal(named):
        return " ".join(str(tile) if tile in (*named, 15) else "?" for tile in range(1, 17))

    board = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"
    rows = [f"{board},{goal(named)}" for named in list(combinations(range(1, 8), 4))[:12]]
    text = "\n".join(["board,goal", *rows])
    assert call("batch", "slide", "--format", "plain", "--db", path, stdin=text).lines == ["1"] * 12
    assert not path.exists()


def test_the_search_and_the_table_agree_and_searching_earns_the_table(path):
    db, options = Database(path), {"goal": GOALS[0], "solutions": True}
    searched = db.solve("slide", BOARD, **options)
    assert searched.source == "search"
    for _ in range(100_000):
        if (found := db.solve("slide", BOARD, **options)).source == "table":
            break
    assert (found.moves, found.solutions) == (searched.moves, searched.solutions)
    assert stored(path) == [table_of(GOALS[0]).name]


def test_a_large_array_and_a_search_that_runs_out_get_the_table_at_once(path):
    boards = np.tile(np.array([[5, 8, 4, 1, 0, 7, 3, 6, 2]], np.uint8), (50_000, 1))
    position = reference_goals.masked("slide", GOALS[0], BOARD)
    distance, _ = reference_goals.values("slide", GOALS[0], "single")[position]
    assert set(Database(path).distances("slide", boards, goal=GOALS[0]).tolist()) == {distance}
    answer = Database(path).solve("slide", BOARD, goal=GOALS[1], time_limit=1e-9)
    assert (answer.status, answer.source, len(stored(path))) == ("optimal", "table", 2)


def test_past_the_cap_tables_stay_in_bounded_memory(path, monkeypatch):
    size = goal_tables._bytes(table_of(GOALS[0]))
    monkeypatch.setattr(goal_tables, "MOST_STORED_BYTES", size)
    monkeypatch.setattr(goal_tables, "MOST_KEPT_BYTES", 2 * size)
    db, plain = Database(path), Database(path.with_name("none.db"), no_build=True)
    for goal in GOALS:
        earn(path, goal)
        answer = db.solve("slide", BOARD, goal=goal)
        assert (answer.source, answer.moves) == (
            "table",
            plain.solve("slide", BOARD, goal=goal).moves,
        )
    assert stored(path) == [table_of(GOALS[0]).name]
    assert list(goal_tables._kept) == [(path, table_of(goal)) for goal in GOALS[2:]]
    assert not is_in_memory(path, table_of(GOALS[0]))
    assert build("slide-3x3", goal=GOALS[1], path=path) == [table_of(GOALS[1]).name]


def test_remove_deletes_tables_and_rows_and_shrinks_the_file(mixed):
    sql(mixed, "create table mine as select 1")
    before = mixed.stat().st_size
    with pytest.raises(MissingTable, match="nothing is removed"):
        remove(["slide-2x4", "slide-3x3"], path=mixed)
    assert mixed.stat().st_size == before
    assert call("remove", "Slide_2x4", "square-2x3", "slide-3x4", "--db", mixed).code == 0
    assert mixed.stat().st_size < before / 2
    tables = {name for [name] in sql(mixed, "select name from sqlite_master")}
    assert {"mine", "slide_2x3"} <= tables
    assert not {"slide_2x4", "square_2x3"} & tables
    verified = call("verify", "--db", mixed)
    assert (verified.code, len(verified.lines)) == (0, 3)
    with pytest.raises(MissingTable):
        Database(mixed, no_build=True).solve("slide", "1 2 3 4/5 6 0 7")
