"""Data sets in their own formats: Parquet, NumPy, gzip and JSON; and the choice of fields."""

import csv
import datetime
import decimal
import gzip
import io
import json
import random
import sys

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import reference
from helpers import EASY, GOAL, HARD, SQUARE_7, UNSOLVABLE, call, run
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlebase.data.registry import make_rules
from puzzlebase.query.batch import tally
from puzzlebase.query.files import npy, parquet_parts
from puzzlebase.query.files.inputs import opened
from puzzlebase.query.settings import Settings

BOARDS = np.random.default_rng(1).permuted(np.tile(np.arange(9), (200, 1)), axis=1)
TEXTS = ["".join(map(str, board)) for board in BOARDS]
LINES = f"{EASY}\n{UNSOLVABLE}\noops\n"


@pytest.fixture(scope="module")
def distances():
    known = reference.slide_distances(GOAL)
    return [known.get(tuple(board), -1) for board in BOARDS.tolist()]


@pytest.fixture(autouse=True)
def in_small_blocks(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(parquet_parts, "_BLOCK_ROWS", 70)
    monkeypatch.setattr(npy, "CHUNK", 70 * 9)


def label(table, *options, puzzle="slide", code=0):
    pq.write_table(table, "in.parquet", row_group_size=150)
    result = call("batch", puzzle, "in.parquet", "-o", "out.parquet", *options)
    assert result.code == code, result.err
    return pq.read_table("out.parquet")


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


def test_files_without_rows():
    assert label(pa.table({"board": pa.array([], pa.string())})).column_names[:2] == [
        "board",
        "puzzle",
    ]
    np.save("in.npy", BOARDS[:0])
    assert call("batch", "slide", "in.npy", "-o", "out.npy").code == 0
    assert np.load("out.npy").shape == (0,)
    assert json.loads(call("batch", "slide", "--format", "json").out) == []


@pytest.mark.parametrize("kind", ["u1", "i1", ">i2", "<u4", ">i8"])
@pytest.mark.parametrize("shape", [(-1, 9), (-1, 3, 3)])
@pytest.mark.parametrize("order", "CF")
def test_npy_of_any_integer_type_and_layout(kind, shape, order, distances):
    boards = BOARDS.astype(kind)
    boards[0, 0] = boards[100, 3] = 100
    np.save("in.npy", np.array(boards.reshape(shape), order=order))
    result = call("batch", "slide", "in.npy", "-o", "out.npy")
    assert (result.code, "in.npy row 100:" in result.err) == (2, True)
    found = np.load("out.npy")
    assert found.dtype == np.int16
    assert found.tolist() == [-3, *distances[1:100], -3, *distances[101:]]


def test_a_number_does_not_wrap_into_a_tile():
    np.save("in.npy", np.concatenate([BOARDS, BOARDS[:1] + 256]))
    assert call("batch", "slide", "in.npy", "--format", "plain").lines[-1] == "!"


class Trap:
    def __reduce__(self):
        return open, ("unpickled", "w")


@pytest.mark.parametrize(
    "array",
    [np.array([[Trap()]]), BOARDS / 2, BOARDS[0], np.zeros((5, 0), int)],
    ids=lambda array: f"{array.dtype}{array.shape}",
)
def test_other_arrays_are_refused(array, tmp_path):
    np.save("in.npy", array)
    assert call("batch", "slide", "in.npy", "-o", "out.npy").code == 2
    assert [file.name for file in tmp_path.iterdir()] == ["in.npy"]


def encoded(kind):
    file = io.BytesIO()
    if kind == "npy":
        np.save(file, BOARDS)
    elif kind == "parquet":
        pq.write_table(pa.table({"board": TEXTS}), file, write_page_checksum=True)
    else:
        file.write(gzip.compress("\n".join(TEXTS).encode()))
    return file.getvalue()


@pytest.mark.parametrize("kind", ["npy", "parquet", "gzip"])
def test_input_is_told_by_content(kind, distances, db, tmp_path):
    options = ("--format", "plain")
    assert list(map(int, call("batch", "slide", *options, stdin=encoded(kind)).lines)) == distances
    (tmp_path / "boards").write_bytes(encoded(kind))
    found = db.solve_many("slide", tmp_path / "boards", moves=False)
    assert [-1 if a.distance is None else a.distance for a in found] == distances


@pytest.mark.parametrize("kind", ["npy", "parquet", "gzip"])
@pytest.mark.parametrize("kept", [4, 9, 100, -9, -1])
def test_a_cut_off_file_gives_an_error_and_no_output(kind, kept, tmp_path):
    (tmp_path / "in").write_bytes(encoded(kind)[:kept])
    result = call("batch", "slide", "in", "-o", "out.parquet")
    assert (result.code, "in is a damaged or cut-off" in result.err) == (2, True)
    assert [file.name for file in tmp_path.iterdir()] == ["in"]


@settings(max_examples=150)
@given(st.sampled_from(["npy", "parquet", "gzip"]), st.integers(-400, 400), st.integers(1, 255))
def test_a_damaged_byte_never_causes_a_traceback(kind, place, change):
    data = bytearray(encoded(kind))
    data[place] ^= change
    assert call("batch", "slide", "--format", "jsonl", "--no-build", stdin=bytes(data)).code <= 2


def test_gzip_in_and_out(tmp_path):
    (tmp_path / "in.tsv.gz").write_bytes(gzip.compress(f"board\n{EASY}\n".encode()))
    for name, text in [("a.gz", f"board\tdistance\n{EASY}\t3\n"), ("a.TXT.GZ", "3\n")]:
        assert call("batch", "slide", "in.tsv.gz", "-o", name, "--fields", "distance").code == 0
        assert gzip.decompress((tmp_path / name).read_bytes()).decode() == text


def test_the_size_limit_counts_unpacked_bytes():
    result = call("batch", "slide", stdin=gzip.compress(b"1" * 5_000_000))
    assert (result.code, "over 1 MB" in result.err) == (2, True)


@pytest.mark.parametrize(
    "options",
    [
        *(["-o", f"a.{end}"] for end in ["xlsx", "H5", "csv.zst", "tar.gz", "npz", "npy.gz"]),
        ["-o", "a.parquet", "--format", "csv"],
        ["-o", "a.npy", "--moves"],
        ["-o", "a.csv", "--fields", "distance,distance"],
        ["-o", "a.csv", "--fields", "pegs_left"],
        ["-o", "a.csv", "--fields", "verdict"],
        ["-o", "a.csv", "--fields", ""],
    ],
    ids=" ".join,
)
def test_what_can_not_be_written_is_refused_before_any_work(options, tmp_path):
    assert call("batch", "slide", *options, "--db", "new.db", stdin=EASY).code == 2
    assert list(tmp_path.iterdir()) == []


def test_without_pyarrow_the_error_gives_the_command(monkeypatch):
    data = encoded("parquet")
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    for options, stdin in [((), data), (("-o", "a.parquet"), EASY)]:
        assert (
            'pip install "puzzlebase[parquet]"' in call("batch", "slide", *options, stdin=stdin).err
        )


def test_json_is_one_array_of_the_same_objects():
    text = "\n".join([*TEXTS, "oops", *TEXTS])
    objects = call("batch", "slide", "--format", "jsonl", stdin=text).objects
    assert json.loads(call("batch", "slide", "--format", "json", stdin=text).out) == objects


@pytest.mark.parametrize(
    ("puzzle", "board", "options"),
    [("slide", HARD, ()), ("square", SQUARE_7, ()), ("peg", "oo.o/.oo.", ("--metric", "multi"))],
)
def test_json_has_what_solve_and_check_have(puzzle, board, options):
    [solved] = call("solve", puzzle, board, "--json", "--solutions", *options).objects
    reply = " ".join(solved["moves"][:1])
    [checked] = call("check", puzzle, board, reply, "--json", *options).objects
    own = {"board": solved["board"], "reply": reply}
    options += ("--moves", "--solutions", "--check", "reply")
    assert call("batch", puzzle, *options, stdin=json.dumps(own)).objects == [
        own | solved | checked
    ]


@pytest.mark.parametrize("copies", [1, 50])
def test_fields(copies):
    def lines(*options):
        return call("batch", "slide", *options, stdin=LINES * copies).lines[:4]

    assert lines("--fields", "best_moves,distance")[:3] == ["D\t3", "\t-1", "\t-3"]
    assert lines("--fields", "distance,status", "--format", "csv") == [
        "distance,status",
        "3,optimal",
        ",unsolvable",
        ",invalid",
    ]
    assert lines("--fields", "moves", "--format", "csv") == ["moves", "D R D", '""', '""']
    assert lines("--fields", "error,solutions", "--format", "jsonl")[:2] == [
        '{"error": null, "solutions": 1}',
        '{"error": null, "solutions": 0}',
    ]
    assert lines("--solutions", "--moves")[:3] == ["3\tD R D\t1", "-1\t\t0", "!\t\t"]


def test_no_unproven_length_passes_for_a_label(db):
    [board] = db.sample("slide", size="17x17", seed=1)
    options = ("batch", "slide", "--time-limit", "0.01")
    assert call(*options, stdin=board)[:2] == (3, "?\n")
    assert call(*options, "--fields", "distance", stdin=board)[:2] == (3, "-2\n")
    np.save("in.npy", db.sample_array("slide", size="17x17", seed=1))
    assert call(*options, "in.npy", "-o", "out.npy").code == 3
    assert np.load("out.npy").tolist() == [-2]
    [answer] = call(
        *options, "--fields", "status,distance", "--format", "jsonl", stdin=board
    ).objects
    assert answer["distance"] > 1000


def test_a_long_cell_and_many_columns():
    """Each of these once took a time that grew with the square of its size."""
    cell = "-" + "1" * 160_000 + "x"
    assert f"'{cell}," in call("batch", "slide", stdin=f"note,board\n{cell},{EASY}\n").out
    rows = "".join(f"{start}{',' * 163_830}\n" for start in ("board", EASY, EASY))
    [first, _] = call("batch", "slide", "--format", "jsonl", stdin=rows).objects
    assert (first["_163830"], first["distance"]) == ("", 3)


@pytest.mark.parametrize("cell", ["=1+1", "-1", "-1e5", "+x", "@a", "-", "a-b", "\tx", "", "-1.5."])
@pytest.mark.parametrize("row", ["{0},{1},a\n", "a,{1},{0}\n"])
def test_the_formula_guard_is_the_same_for_plain_and_quoted_rows(cell, row):
    text = "a,board,b\n" + row.format(cell, EASY)
    quoted = "a,board,b\n" + row.format(f'"{cell}"', EASY)
    assert call("batch", "slide", stdin=text).out == call("batch", "slide", stdin=quoted).out


def test_a_long_batch_names_the_bigger_table_once(monkeypatch, db, small):
    text = "\n".join(db.sample("square", distance=7, count=30, seed=1))
    assert "bigger" not in call("batch", "square", "--db", small, stdin=text).err
    monkeypatch.setattr(tally, "_LONG_SECONDS", 0)
    said = call("batch", "square", "--db", small, stdin=text).err
    assert said.count(f"run: puzzlebase build square --depth 7 --db {small}\n") == 1
    assert "bigger" not in call("batch", "square", stdin=text).err  # all are in its table


def test_further_questions_do_not_depend_on_the_threads(db, small):
    rng, boards = random.Random(1), db.sample("square", distance=7, count=8, seed=2)
    text = "board,reply\n" + "".join(f"{b},{rng.choice(reference.SQUARE_MOVES)}\n" for b in boards)
    options = ("batch", "square", "--best-moves", "--check", "reply", "--solutions", "--db", small)
    assert call(*options, "--jobs", 1, stdin=text) == call(*options, "--jobs", 3, stdin=text)


def test_binary_output_and_input_go_through_pipes(distances):
    assert (
        list(map(int, run("batch", "slide", "--format", "plain", stdin=encoded("parquet")).lines))
        == distances
    )


def test_counted_grids_come_in_large_blocks(tmp_path):
    (tmp_path / "in").write_text("500\n" + "oo.\n...\n\n" * 500)
    with opened(tmp_path / "in", make_rules("peg", {}), {}) as records:
        assert [block.size for block in records.blocks] == [500]


@pytest.mark.slow
def test_a_length_beyond_16_bits_is_not_wrapped(db):
    boards = [*TEXTS, *db.sample("slide", size="2x200", seed=1), *TEXTS]
    options = ("--fields", "status,distance", "--time-limit", "0.01")
    assert label(pa.table({"board": boards}), *options, code=3)["distance"][200].as_py() > 1 << 15


def test_all_questions_about_a_board_share_one_budget(monkeypatch):
    made, new_budget = [], Settings.new_budget
    monkeypatch.setattr(Settings, "new_budget", lambda *given: made.append(1) or new_budget(*given))
    options = ("--best-moves", "--solutions", "--check", "reply", "--format", "jsonl")
    assert call("batch", "peg", *options, stdin="board,reply\noo.oo.,a1-c1\n.oo.o,\n").code == 0
    assert len(made) == 2


def test_lists_that_are_all_empty():
    text = "board,reply\n" + "".join(f"{board},\n" for board in [*TEXTS, GOAL])
    lines = call("batch", "slide", "--check", "reply", "--fields", "verdict", stdin=text).lines
    assert [line.split(",")[-1] for line in lines[1:]] == ["unfinished"] * 200 + ["optimal"]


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
    monkeypatch.setattr("puzzlebase.query.files.row_groups._GROUP_ROWS", 50)
    ids = [*range(99), last]
    table = pa.table({"id": ids, "a.b": ids, "lists": [[n] for n in ids], "board": [EASY] * 100})
    pq.write_table(table, tmp_path / "in.parquet", row_group_size=50)
    assert call("batch", "slide", tmp_path / "in.parquet", "-o", tmp_path / "out.parquet").code == 0
    assert pq.read_table(tmp_path / "out.parquet").select(table.column_names).equals(table)
    column = pq.read_metadata(tmp_path / "out.parquet").row_group(0).column(0)
    assert "DELTA_BINARY_PACKED" in column.encodings
