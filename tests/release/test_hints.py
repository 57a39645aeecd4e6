"""Today's reader opens a `hints.bin` of each kind that 1.2.0 wrote. Never make them again."""

import shutil

import pytest
from exporting import probe
from helpers import FIXTURES

from puzzlebase.query.export.hints_file import HINTS, READER, reader

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="the reader needs Node.js")


@pytest.mark.parametrize(
    ("name", "puzzle", "board"),
    [
        ("full-1-bit", "slide", "4 5 0/1 2 3"),
        ("full-2-bits", "square", "6 5 4/3 2 1"),
        ("patterns", "slide", "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12"),  # in groups of two
        ("pegs", "peg", "triangular:./oo/ooo/oooo/ooooo"),
    ],
)
def test_each_kind_gives_the_proven_hint(db, tmp_path, name, puzzle, board):
    shutil.copy(FIXTURES / f"hints-1-{name}.bin", tmp_path / HINTS)
    (tmp_path / READER).write_bytes(reader())
    [hint], distance = probe(tmp_path, [board]), db.solve(puzzle, board).distance
    assert (hint["status"], hint["distance"]) == ("optimal", distance)
    best = {move for move, after in db.hint(puzzle, board) if after.distance == distance - 1}
    assert hint["bestMoves"]
    assert set(hint["bestMoves"]) <= best
