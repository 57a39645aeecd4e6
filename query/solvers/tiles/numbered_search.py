"""The exact search for a goal with few numberings: they are the roots of one IDA*."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.budget import Budget
from ....data.tiles.board import Size, TileBoard
from ....data.tiles.goal import Frame
from ....data.tiles.puzzle import TilePuzzle
from ...answer import OPTIMAL, UNPROVEN
from ..solver import Result
from .deepening import UNLIMITED, Deepening
from .numberings import Numberings

if TYPE_CHECKING:
    from .any_size import AnySize

#: Takes boards as stored tiles, a row each, and gives the search that has them as its roots.
RootedSearch = Callable[[Array], Deepening]


class OrdinarySolver(Protocol):
    """What is needed of a `TileSolver` whose goal gives each tile one home."""

    puzzle: TilePuzzle

    def rooted_search(self, size: Size) -> RootedSearch: ...

    def any_size(self, size: Size) -> AnySize: ...


def _stored(frame: Frame, boards: Array) -> Array:
    """`Frame.stored` for each row of numbered boards."""
    names = [frame.names.get(tile, 0) for tile in range(boards.shape[1] + 1)]
    return np.array(names, boards.dtype).take(boards[:, frame.sources])


class NumberedSearch:
    """A search for each cell that the blank may end in, since each has its own tables."""

    def __init__(self, numberings: Numberings, solvers: Sequence[OrdinarySolver]) -> None:
        """`solvers` are those of `numberings.ordinary`. This loads their tables."""
        self._numberings, size = numberings, numberings.size
        self._homes = [(one.puzzle.frame(size), one.rooted_search(size)) for one in solvers]
        self._source = "table+search" if solvers[0].puzzle.is_provable(size) else "search"

    def solve(self, board: TileBoard, budget: Budget, longest: int | None, jobs: int) -> Result:
        """A board's result. It is unproven if the budget ends or the bound passes `longest`."""
        limit = UNLIMITED if longest is None else longest
        searches: list[tuple[Deepening, Frame]] = []
        for number, (frame, search_from) in enumerate(self._homes):
            boards = self._numberings.solvable(board, number)
            if len(roots := boards[self._numberings.bounds(boards) <= limit]):
                searches.append((search_from(_stored(frame, roots)), frame))
        bound = limit + 1  # which is all that is known of the numberings that were left out
        while searches:
            # A pass at a time, and the lowest first, so that all share one bound.
            search, frame = min(searches, key=lambda pair: pair[0].bound)
            if search.bound > limit or budget.is_spent():
                bound = min(bound, search.bound)
                break
            search.run(budget, search.bound, jobs=jobs)
            if search.line is not None:
                line = frame.restored_line(search.line)
                return Result(OPTIMAL, self._source, len(line), line)
        return Result(UNPROVEN, self._source, lower_bound=bound)
