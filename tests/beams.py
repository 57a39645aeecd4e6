"""What the tests of each puzzle's beam share."""

from puzzlebase.data.runtime.budget import Budget
from puzzlebase.query.solvers.tiles import beam


def assert_scores_are_kept_up(space, order, full, width, depth, charge=0):
    """Each board of a beam has the score that `full` gives it, plus a charge for each move."""
    start = space.beam_start(order)
    layers = beam.new_beam(start, width, depth, keeps_layers=True)
    beam.beam_search(start, layers, Budget())
    assert layers.sizes[depth] > 1
    for moves in range(1, depth + 1):
        for slot in range(layers.sizes[moves]):
            reached = layers.boards[moves, slot, : len(order)].tolist()
            assert layers.scores[moves, slot] == full(reached) - full(order) + moves * charge
