"""The boards that are one board in disguise: turned or mirrored, with the tiles renamed to suit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from ....data.tiles.board import Size
from ....data.tiles.goal import ANY, Goal


def _rearrangements(size: Size, wraps: bool) -> Iterator[list[int]]:
    """Each turn and mirror of a shape, and on a torus each shift too, as every cell's source."""
    rows, columns = size

    def orders(length: int) -> list[list[int]]:
        starts = range(length if wraps else 1)
        shifted = [[(start + n) % length for n in range(length)] for start in starts]
        return shifted + [order[::-1] for order in shifted]

    for down, across in product(orders(rows), orders(columns)):
        yield [row * columns + column for row in down for column in across]
        if rows == columns:
            yield [row * columns + column for column in across for row in down]


class Symmetries:
    """The symmetries that keep a goal. None of them changes a board's distance."""

    def __init__(self, goal: Goal, wraps: bool) -> None:
        """With `wraps`, the board is a torus."""
        self._frame = goal.frame
        home = goal.frame.stored(goal.pattern.tiles)
        # The blank, and the tiles that the goal does not name, can't be renamed as any other.
        fixed = [ANY, 0] if goal.has_blank else [ANY]
        same = {name: name for tile, name in goal.frame.names.items() if tile in fixed}
        self._symmetries = []
        for sources in _rearrangements(goal.pattern.size, wraps):
            pairs = {(home[source], name) for source, name in zip(sources, home, strict=True)}
            pairs |= set(same.items())
            if len(renaming := dict(pairs)) == len(pairs):  # so each class becomes one class
                self._symmetries.append((sources, renaming))
        # With no blank, a board's solution, played backwards, solves the inverse permutation.
        self._has_inverse = goal.is_exact and not goal.has_blank

    def twins(self, tiles: Sequence[int]) -> Iterator[tuple[int, ...]]:
        """The position of a board, and then those of its twins."""
        positions = [self._frame.stored(tiles)]
        yield tuple(positions[0])
        if self._has_inverse:
            positions.append(sorted(range(len(tiles)), key=positions[0].__getitem__))
        for position, (sources, renaming) in product(positions, self._symmetries):
            yield tuple([renaming[position[source]] for source in sources])
