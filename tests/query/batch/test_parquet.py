"""Parquet: every form of board, and the user's own columns."""

import csv
import datetime
import decimal
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from data_sets import BOARDS, TEXTS, label
from helpers import EASY, GOAL, call

pytestmark = pytest.mark.usefixtures("in_small_blocks")

BOARD_COLUMNS = {
    "string": {"board": TEXTS},
    "large": {"board": pa.array(TEXTS, pa.large_string())},
    "dictionary": {"board": pa.array(TEXTS).dictionary_encode()},
    "binary": {"board": pa.array(TEXTS, pa.binary())},
    "number": {"board": list(map(int, TEXTS))},
    "list": {"state": BOARDS.tolist()},
    "fixed": {"board": pa.array(BOARDS.tolist(), pa.list_(pa.uint8(), 9))},
    "rows": {"board": BOARDS.reshape(-1, 3, 3).tolist()},
    "words": {"board": BOARDS.astype(str).tolist()},
    "tiles": {f"t{n}": column for n, column in enumerate(BOARDS.T)},
    "text tiles": {f"t{n}": column for n, column in enumerate(BOARDS.T.astype(str))},
}


@pytest.mark.parametrize("form", BOARD_COLUMNS)
def test_a_parquet_board_in_every_form(form, distances):
    found = label(
        pa.table({"id": range(1000, 1200), **BOARD_COLUMNS[form]}), "--fields", "distance"
    )
    assert found["distance"].to_pylist() == distances
    assert found.drop_columns("distance") == pq.read_table("in.parquet")


@pytest.mark.parametrize("bad", [None, [], [1, 2], [*range(8), 264], [*range(7), None, None]])
@pytest.mark.parametrize("is_nested", [False, True])
def test_a_bad_list_spoils_only_its_row(bad, is_nested, distances):
    boards = (BOARDS.reshape(-1, 3, 3) if is_nested else BOARDS).tolist()
    boards[77] = [bad[:3], bad[3:6], bad[6:]] if is_nested and bad else bad
    found = label(pa.table({"board": boards}), "--fields", "distance", code=2)
    assert found["distance"].to_pylist() == [*distances[:77], -3, *distances[78:]]


def own_columns():
    moment = datetime.datetime(2020, 1, 2, 3, 4, 5)
    columns = {
        "when": pa.array([moment, None] * 100, pa.timestamp("ns", "UTC")),
        "board": [None, "1 0 3\n4 2 5\n7 8 6", *TEXTS[2:]],
        "distance": pa.array([float("nan"), None] * 100, pa.float32()),
        "kind": pa.array(["=a", None] * 100).dictionary_encode(),
        "price": [decimal.Decimal("1.50"), None] * 100,
        "more": [{"a": [1, None], "b": b"\xff"}, None] * 100,
    }
    return pa.table(columns, metadata={"made by": "a test"})


def test_the_users_columns_keep_their_types_nulls_and_order():
    found = label(own_columns(), "--moves", "--best-moves", "--solutions", code=2)
    given = pq.read_table("in.parquet")
    assert repr(found.select(given.column_names).to_pylist()) == repr(given.to_pylist())
    assert found.schema.types[:6] == given.schema.types
    assert found.schema.metadata[b"made by"] == b"a test"
    types = dict(zip(found.column_names, found.schema.types, strict=True))
    assert types["puzzlebase_distance"] == pa.int16()
    assert types["solutions"] == pa.string()
    assert pa.types.is_dictionary(types["status"])
    assert types["moves"].value_type == pa.string()


def test_parquet_holds_what_json_does():
    text = "\n".join([*TEXTS, "oops", GOAL, "1 2/3 0"])
    options = ("--moves", "--best-moves", "--solutions", "--layout", "lines")
    call("batch", "slide", "-o", "out.parquet", *options, stdin=text)
    objects = call("batch", "slide", "--format", "jsonl", *options, stdin=text).objects
    for row, answer in zip(pq.read_table("out.parquet").to_pylist(), objects, strict=True):
        answer["solutions"] = answer.pop("solutions_text")
        assert row == {"error": None, "lower_bound": None} | answer


def test_parquet_to_text():
    pq.write_table(own_columns(), "in.parquet")
    options = ("batch", "slide", "in.parquet", "--fields", "status")
    result = call(*options, "--format", "jsonl")
    assert "in.parquet row 0: the board is empty" in result.err
    assert result.objects[0] == {
        "when": "2020-01-02 03:04:05.000000000Z",
        "board": None,
        "distance": "nan",
        "kind": "=a",
        "price": "1.50",
        "more": {"a": [1, None], "b": "\\xff"},
        "status": "invalid",
    }
    rows = list(csv.reader(io.StringIO(call(*options, "--format", "csv").out)))
    assert rows[1][3:5] == ["'=a", "1.50"]
    assert rows[2] == ["", "1 0 3\n4 2 5\n7 8 6", "", "", "", "", "optimal"]


def test_goals_and_move_lists_in_parquet(db):
    goals, replies = ["first", None] * 100, [["U", "L"], [], None, ["R"]] * 50
    table = pa.table({"board": BOARDS.tolist(), "goal": goals, "reply": replies})
    found = label(table, "--check", "reply").to_pylist()
    for row in found:
        verdict = db.check("slide", row["board"], row["reply"] or "", goal=row["goal"]).to_dict()
        assert {name: row[name] for name in verdict} == verdict


def test_text_to_parquet():
    call(
        "batch", "slide", "-o", "a.parquet", "--fields", "distance", stdin=f"id,board\n01,{EASY}\n"
    )
    assert pq.read_table("a.parquet").to_pylist() == [{"id": "01", "board": EASY, "distance": 3}]
    own = {"id": 1, "board": [1, 0, 3, 4, 2, 5, 7, 8, 6], "ok": True, "x": None}
    text = (json.dumps(own) + "\n") * 5000
    call("batch", "slide", "-o", "a.parquet", "--fields", "distance", stdin=text)
    assert pq.read_table("a.parquet").to_pylist()[-1] == own | {"distance": 3}
    result = call("batch", "slide", "-o", "b.parquet", stdin=text + json.dumps(own | {"id": 1.5}))
    assert (result.code, "key 'id'" in result.err) == (2, True)


def test_an_empty_cell_among_tiles_is_the_blank(distances):
    tiles = {f"t{n}": [str(tile or "") for tile in column] for n, column in enumerate(BOARDS.T)}
    tiles["t0"][BOARDS[:, 0].argmin()] = " "
    assert label(pa.table(tiles), "--fields", "distance")["distance"].to_pylist() == distances


@pytest.mark.parametrize("note", ["a", "a-b", None, "a,b", 'a"b', "a\nb", "=a", "-1", "\ta"])
def test_parquet_and_json_give_the_same_csv(note):
    table = pa.table({"id": range(-1, 199), "note": ["", note] * 100, "board": ["?", *TEXTS[1:]]})
    pq.write_table(table, "in.parquet")
    text = "\n".join(map(json.dumps, table.to_pylist()))
    expected = call("batch", "slide", "--format", "csv", stdin=text).out
    assert call("batch", "slide", "in.parquet", "--format", "csv").out == expected


@pytest.mark.parametrize("last", [10**12, -(2**63), 0])
def test_ids_that_rise_at_first_come_back_whatever_follows(tmp_path, monkeypatch, last):
    monkeypatch.setattr("puzzlebase.query.writing.parquet._GROUP_ROWS", 50)
    ids = [*range(99), last]
    table = pa.table({"id": ids, "a.b": ids, "lists": [[n] for n in ids], "board": [EASY] * 100})
    pq.write_table(table, tmp_path / "in.parquet", row_group_size=50)
    assert call("batch", "slide", tmp_path / "in.parquet", "-o", tmp_path / "out.parquet").code == 0
    assert pq.read_table(tmp_path / "out.parquet").select(table.column_names).equals(table)
    column = pq.read_metadata(tmp_path / "out.parquet").row_group(0).column(0)
    assert "DELTA_BINARY_PACKED" in column.encodings
