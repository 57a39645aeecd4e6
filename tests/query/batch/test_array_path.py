"""The vectorised path gives the bytes that the general one gives, and takes the rows it should."""

import json
import random

import numpy as np
import pytest
import reference
from data_sets import BOARDS
from helpers import call

from puzzlebase.query.batch import lookup
from puzzlebase.query.batch import questions as rows
from puzzlebase.query.reading import streams

SPELLINGS = {
    "compact": lambda tiles, columns: "".join(f"{tile:x}" for tile in tiles),
    "printed": reference.write_tiles,
    "list": lambda tiles, columns: str(list(tiles)) + "\r",
    "padded": lambda tiles, columns: " ".join(f"{tile:02}" for tile in tiles),
    "x": lambda tiles, columns: ",".join(str(tile or "x") for tile in tiles),
}
ODD = [
    "",
    "# note",
    "103425776",
    "1034 5786",
    "1034\n5786",
    "oops",
    "1 0 3/4 2 5/7 8 66",
    "\uff11" * 3,
]


def slide_lines(rng, spelling, cells=9, columns=3):
    return [SPELLINGS[spelling](rng.sample(range(cells), cells), columns) for _ in range(150)]


def square_lines(rng, spelling):
    moves = (rng.choices(reference.SQUARE_MOVES, k=rng.randint(0, 8)) for _ in range(60))
    return [SPELLINGS[spelling](reference.play_square(range(1, 17), m), 4) for m in moves]


def both_ways(monkeypatch, puzzle, text, *options):
    """The output, and how many records the general path saw."""
    seen, solve = [], rows.RowSolver.results
    monkeypatch.setattr(
        rows.RowSolver,
        "results",
        lambda self, some, moves: seen.extend(some) or solve(self, some, moves),
    )
    fast, general = call("batch", puzzle, *options, stdin=text), len(seen)
    monkeypatch.setattr(lookup, "_FEWEST_BYTES", 1 << 30)
    assert call("batch", puzzle, *options, stdin=text) == fast
    return fast, general


@pytest.mark.parametrize("format_name", ["plain", "csv", "jsonl"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_clean_text_never_reaches_the_general_path(monkeypatch, format_name, spelling):
    text = "\n".join(slide_lines(random.Random(1), spelling)) + "\n"
    options = ("--format", format_name, "--moves", "--best-moves")
    result, general = both_ways(monkeypatch, "slide", text, *options)
    assert (result.code, general) == (0, 0)


@pytest.mark.parametrize(
    "options",
    [
        ("--goal", "snail", "--notation", "number"),
        ("--notation", "tile"),
        ("--goal", "first"),
    ],
)
def test_odd_lines_take_only_themselves_off_it(monkeypatch, options):
    rng = random.Random(2)
    lines = slide_lines(rng, "compact") + slide_lines(rng, "printed") + ODD
    lines += slide_lines(rng, "printed", 6, 2) + slide_lines(rng, "printed", 8, 4)
    rng.shuffle(lines)
    options = (*options, "--moves", "--best-moves", "--layout", "lines", "--quiet")
    result, general = both_ways(monkeypatch, "slide", "\n".join([*lines, ""]), *options)
    assert len(result.lines) == 607
    assert general == 7


@pytest.mark.parametrize("spelling", ["printed", "list", "padded"])
def test_squares(monkeypatch, spelling):
    lines = [*square_lines(random.Random(3), spelling), "1 2 3 4/5 6 7 8/9 110 11 12/13 14 15 16"]
    options = ("--format", "jsonl", "--moves", "--best-moves")
    result, general = both_ways(monkeypatch, "square", "\n".join([*lines, ""]), *options)
    assert all(map(reference.replays, result.objects[:-1]))
    assert general == sum(answer["source"] != "table" for answer in result.objects)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("id,board,note\n", "{0},{1},-1\n"),
        ("id;status;start\r\n", '{0};"a;b";{1}\r\n'),
        ("id,t1,t2,t3,t4,t5,t6,t7,t8,t9\n", "{0},{2}\n"),
        ("", '{{"id": {0}, "source": 1, "board": [{2}]}}\n'),
    ],
)
@pytest.mark.parametrize("format_name", ["csv", "tsv", "jsonl"])
def test_tables(monkeypatch, header, row, format_name):
    boards = slide_lines(random.Random(4), "compact")
    text = header + "".join(row.format(n, b, ",".join(b)) for n, b in enumerate(boards))
    result, general = both_ways(monkeypatch, "slide", text, "--format", format_name)
    assert (result.code, general) == (0, 0)


def test_a_custom_goal(monkeypatch):
    text = "\n".join([*slide_lines(random.Random(5), "printed"), ""])
    options = ("--goal", "1 0 2/5 4 3/8 7 6", "--moves", "--best-moves", "--format", "jsonl")
    result, general = both_ways(monkeypatch, "slide", text, *options, "--quiet")
    assert general == 0
    assert all(reference.replays(answer) for answer in result.objects if answer["moves"])


def test_best_moves_equal_the_reference():
    goal = "1 2 3/4 5 0"
    boards = list(reference.slide_distances(goal))
    text = "\n".join(reference.write_tiles(board, 3) for board in boards)
    answers = call("batch", "slide", "--best-moves", "--format", "jsonl", stdin=text).objects
    assert [a["best_moves"] for a in answers] == [
        reference.slide_best_moves(b, goal) for b in boards
    ]


RULES = [
    ("slide", "3x3", "single", "blank"),
    ("slide", "3x3", "multi", "blank"),
    ("slide", "2x4", "multi", "tile"),
    ("slide", "3x2", "single", "number"),
    ("slide", "2x4", "multi", "number"),
    ("square", "2x4", "multi", "shift"),
    ("square", "2x4", "single", "shift"),
    ("square", "2x4", "multi", "sign"),
    ("square", "2x4", "multi", "letters"),
    ("square", "3x3", "single", "letters"),
]
each_rules = pytest.mark.parametrize(("puzzle", "size", "metric", "notation"), RULES)


def some_boards(db, puzzle, size, count):
    """Boards as text: the goal, a few unsolvable ones where there are any, and random ones."""
    boards = [
        db.apply(puzzle, "goal", size=size),
        *db.sample(puzzle, size=size, count=count, seed=1),
    ]
    if puzzle == "slide" or size == "3x3":
        boards += db.sample(puzzle, size=size, count=5, seed=1, unsolvable=True)
    return boards


@each_rules
@pytest.mark.parametrize("format_name", ["plain", "csv", "jsonl"])
def test_every_metric_and_notation(monkeypatch, db, puzzle, size, metric, notation, format_name):
    text = "\n".join([*some_boards(db, puzzle, size, 60), ""])
    options = ("--metric", metric, "--notation", notation, "--format", format_name)
    options += ("--moves", "--best-moves", "--solutions", "--quiet")
    result, general = both_ways(monkeypatch, puzzle, text, *options)
    assert (result.code, general) == (0, 0)


def spoiled(rng, moves, stock):
    """A move list as a poor player might give it: right, cut short, or with moves changed."""
    moves = list(moves)
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        place = rng.randint(0, len(moves))
        moves[place : place + rng.randint(0, 1)] = rng.choices(stock, k=rng.randint(0, 2))
    return moves[: rng.choice([None, None, None, rng.randint(0, len(moves))])]


@each_rules
def test_checks(monkeypatch, db, puzzle, size, metric, notation):
    rng, rules = random.Random(6), {"size": size, "notation": notation}
    boards, records = some_boards(db, puzzle, size, 60), []
    lines = [
        [answer.moves or () for answer in db.solve_many(puzzle, boards, **rules | other)]
        for other in ({"metric": "single"}, {"metric": "multi"}, {"notation": None})
    ]
    stock = sorted({move for line in lines[0] + lines[1] for move in line})
    for board, *choices in 4 * list(zip(boards, *lines, strict=True)):
        moves = spoiled(rng, rng.choice(choices), stock)
        text = rng.choice([" ".join(moves), ", ".join(moves).lower(), "".join(moves), moves])
        records.append({"board": board, "reply": text})
    for reply in ["unsolvable", "1. U", "up, left", None, "U" * 300, "U\0", "\u2191", "['U', 'L']"]:
        records.append({"board": boards[0], "reply": reply})
    text = "".join(json.dumps(record) + "\n" for record in records)
    options = ("--metric", metric, "--notation", notation, "--check", "reply", "--quiet")
    result, general = both_ways(monkeypatch, puzzle, text, *options)
    assert {"optimal", "unfinished"} <= {answer["verdict"] for answer in result.objects}
    if (metric, notation) != ("multi", "letters"):  # in which `R0 R0` is one word
        assert general < len(records) * 0.6


def test_checks_that_end_beyond_the_table(monkeypatch, db, small):
    rng, boards = random.Random(7), db.sample("square", distance=range(1, 6), count=40, seed=1)
    rows = [
        f"{answer.board},{' '.join(spoiled(rng, answer.moves, ['R1+1', 'C2+2', 'R4+3']))}\n"
        for answer in db.solve_many("square", boards)
    ]
    text, options = "board,reply\n" + "".join(rows), ("--check", "reply", "--db", small)
    with monkeypatch.context() as patch:
        assert both_ways(patch, "square", text, *options)[1] == 0
    result, general = both_ways(monkeypatch, "square", text, *options, "--format", "jsonl")
    assert general == sum(answer["remaining"] > 5 for answer in result.objects) > 0


def test_threads_keep_the_order_of_a_file_of_many_blocks(monkeypatch, tmp_path):
    lines = slide_lines(random.Random(8), "compact") * 20
    lines[1234] = "oops"
    text = "id,board\n" + "".join(f"{n},{line}\n" for n, line in enumerate(lines))
    expected = call("batch", "slide", "--moves", stdin=text)
    (tmp_path / "in.csv").write_text(text)
    monkeypatch.setattr(streams, "CHUNK", 1000)
    found = call("batch", "slide", tmp_path / "in.csv", "--moves", "--jobs", 3)
    assert (found.code, found.out) == (2, expected.out)
    assert "in.csv line 1236" in found.err


def test_a_byte_of_a_foreign_letter_is_no_tile(monkeypatch):
    lines = [line.encode() for line in slide_lines(random.Random(9), "padded")]
    lines[7] = lines[7].replace(b"01", b"\x81")
    text, options = b"\n".join([*lines, b""]), ("--encoding", "latin-1", "--layout", "lines")
    assert both_ways(monkeypatch, "slide", text, *options)[0].lines[7] == "!"


@pytest.mark.parametrize("spelling", ["compact", "list"])
def test_lines_that_go_column_by_column(monkeypatch, spelling):
    text = "\n".join([*slide_lines(random.Random(10), spelling), ""])
    assert both_ways(monkeypatch, "slide", text, "--order", "columns", "--moves")[1] == 0


@pytest.mark.parametrize("shape", [(-1, 9), (-1, 3, 3)])
def test_only_flat_arrays_go_column_by_column(db, tmp_path, distances, shape):
    grids = BOARDS.reshape(-1, 3, 3)
    boards = grids if len(shape) == 3 else grids.transpose(0, 2, 1).reshape(shape)
    assert db.distances("slide", boards, order="columns").tolist() == distances
    assert (db.best_moves("slide", boards, order="columns") == db.best_moves("slide", BOARDS)).all()
    np.save(tmp_path / "in.npy", boards)
    found = call("batch", "slide", tmp_path / "in.npy", "--order", "columns", "--format", "plain")
    assert list(map(int, found.lines)) == distances


def test_an_array_of_tiles_from_zero_beside_a_blank(db, distances):
    boards = BOARDS - 1
    boards[5] = BOARDS[5]
    assert db.distances("slide", boards).tolist() == distances
