"""Peg boards for the tests of the searches, and a way to make small ones hard."""

from contextlib import contextmanager

import pytest
from hypothesis import strategies as st
from reference import peg_endings, read_pegs
from reference_peg import name

from puzzlebase.query.solvers.peg import compiled, proof, workspace
from puzzlebase.query.solvers.peg.sweep import Width


@st.composite
def small_games(draw):
    """A board of any shape in a small box, so that the reference can try everything; and a finish.

    The finish is None, or a hole that can be reached, or any hole.
    """
    rows, columns = draw(st.sampled_from([(1, 12), (2, 6), (3, 5), (4, 4), (3, 4)]))
    rng = draw(st.randoms(use_true_random=True))
    cells = ["o", *rng.choices("o.#", (8, 4, 1), k=rows * columns - 1)]
    text = "/".join("".join(cells[r * columns : (r + 1) * columns]) for r in range(rows))
    board = draw(st.sampled_from(["", "triangular:"])) + text
    holes, pegs, directions = read_pegs(board)
    _, wins = peg_endings(holes, pegs, directions)
    finish = rng.choice(sorted(wins if wins and rng.random() < 0.8 else holes))
    return board, name(finish) if rng.random() < (0.5 if wins else 0.1) else None


@contextmanager
def narrow_beams(is_compiled):
    """Searches so narrow that small boards are cut, widened, pruned and shared among threads."""
    beams = [proof.Stage(Width(positions), is_compiled) for positions in (1, 4)]
    whole = proof.Stage(Width(10**9), is_compiled)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(proof, "_stages", lambda roots, plain: [*beams, whole])
        patch.setattr(proof, "_QUICK_BEAMS", beams)
        patch.setattr(compiled, "_POSITIONS_AN_ATTEMPT", 3)
        patch.setattr(compiled, "_PARENTS_A_TASK", 24)
        patch.setattr(compiled, "_DIGIT_BITS", 3)
        patch.setattr(compiled, "BATCH", 8)
        patch.setattr(workspace, "_SLOTS_A_POSITION", 0.1)
        yield
