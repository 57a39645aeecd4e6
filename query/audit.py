"""Check a heuristic for a tile puzzle against the true distances."""

from __future__ import annotations

import html
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np

from ..data.errors import InvalidInput, LimitReached
from ..data.runtime.arrays import Array
from ..data.runtime.forks import no_fork
from ..data.runtime.pieces import spans
from ..data.tiles.board import TileBoard
from ..data.tiles.positions import positions_like
from ..data.tiles.puzzle import MAX_FULL_CELLS, TilePuzzle
from ..data.tiles.ranks import count_arrangements
from ..data.wording import counted, option, quoted
from .answer import UNPROVEN
from .batch.apply import apply_moves
from .batch.arrays import as_array, distances_of, read_boards
from .batch.fields import DISTANCE_CODES
from .options import SampleOptions
from .service import Service
from .settings import more_budget
from .solvers.tiles.solver import TileSolver
from .testing.cases import easy_depth

#: From an array of boards, one a row, to their estimates.
Estimator = Callable[[Array], Array]

_DEFAULT_COUNT = 1000  # some thirty boards at each distance of a 4x4, drawn in seconds
_BLOCK = 1 << 15  # boards at a time, so that their tuples and neighbours take a few megabytes
#: An excess below this is taken for rounding, as in a sum of square roots.
_ROUNDING = 1e-9


class Overestimate(NamedTuple):
    """A board whose estimate is above its distance. `tiles` is what the heuristic was given."""

    board: str
    tiles: tuple[int, ...]
    distance: int
    estimate: float

    def __str__(self) -> str:
        moves = counted(self.distance, "move")
        return f"{self.board} is {moves} from the goal, but its estimate is {self.estimate:.10g}"


class Inconsistency(NamedTuple):
    """A move that lowers the estimate by over 1; or, with no move, a goal estimated above 0."""

    board: str
    tiles: tuple[int, ...]
    distance: int
    estimate: float
    move: str | None = None
    after: str | None = None
    estimate_after: float | None = None

    def __str__(self) -> str:
        if self.move is None:
            return f"{self.board} is a goal, but its estimate is {self.estimate:.10g}"
        return (
            f"the move {self.move} from {self.board} to {self.after} lowers the estimate from "
            f"{self.estimate:.10g} to {self.estimate_after:.10g}"
        )


class Layer(NamedTuple):
    """The estimates of the checked boards at one distance."""

    distance: int
    boards: int
    mean: float
    lowest: float
    highest: float


@dataclass(frozen=True, repr=False)
class Audit:
    """What an audit found out about a heuristic, on so many solvable `boards`.

    `admissible` and `consistent` are true only if it was `exhaustive`, which proves them. They are
    false if `overestimate` or `inconsistency` holds a counterexample, the nearest to the goal among
    those checked; and None if a sample had none. `by_distance` has a `Layer` for each distance.
    """

    admissible: bool | None
    consistent: bool | None
    exhaustive: bool
    boards: int
    overestimate: Overestimate | None
    inconsistency: Inconsistency | None
    by_distance: tuple[Layer, ...]

    def _findings(self) -> list[str]:
        scope = "every solvable board" if self.exhaustive else "only a sample"
        unbroken = "yes" if self.exhaustive else "unknown; no sampled board disproves it"
        cases = {"admissible": self.overestimate, "consistent": self.inconsistency}
        verdicts = [
            f"{name}: {f'no; {case}' if case else unbroken}" for name, case in cases.items()
        ]
        return [f"checked {counted(self.boards, 'board')}: {scope}", *verdicts]

    def _rows(self) -> list[tuple[str, ...]]:
        rows = [
            (str(distance), f"{boards:,}", f"{mean:.2f}", f"{lowest:.4g}", f"{highest:.4g}")
            for distance, boards, mean, lowest, highest in self.by_distance
        ]
        return [Layer._fields, *rows]

    def __repr__(self) -> str:
        table = ["  ".join(f"{cell:>8}" for cell in row) for row in self._rows()]
        return "\n".join([*self._findings(), *table])

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        header, *rows = self._rows()
        findings = "<br>".join(map(html.escape, self._findings()))
        body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
        return f"<p>{findings}</p><table><tr><th>{'</th><th>'.join(header)}</th></tr>{body}</table>"


def _board(puzzle: TilePuzzle, tiles: Array) -> TileBoard:
    return TileBoard(*puzzle.default_size(), tuple(tiles.tolist()))


def _call(heuristic: Callable[[Any], Any], vectorized: bool, boards: Array) -> Array:
    """A heuristic's values for some boards; or raise, if they are not one number for each."""
    if vectorized:  # on a signed copy, in which a difference can't wrap round
        returned = heuristic(boards.astype(np.int64))
    else:
        returned = list(map(heuristic, map(tuple, boards.tolist())))
    values = np.asarray(returned)
    is_numeric = values.shape == (len(boards),) and values.dtype.kind in "biufO"
    if not is_numeric or np.isnan(values := values.astype(float)).any():  # None becomes NaN
        shown = quoted(repr(returned if vectorized else returned[0]))[1:-1]
        wanted = (
            "an array of shape (n,), with a number for each board" if vectorized else "a number"
        )
        raise InvalidInput(f"it returned {shown}; return {wanted}")
    return values


def _estimates(puzzle: TilePuzzle, call: Estimator, boards: Array) -> Array:
    """The estimate for each board. A call that fails is halved, until the board can be named."""
    if len(boards) > _BLOCK:
        blocks = spans(len(boards), _BLOCK)
        return np.concatenate([_estimates(puzzle, call, boards[span]) for span in blocks])
    try:
        return call(boards) if len(boards) else np.empty(0)
    except Exception as error:
        failure = error
    place = puzzle.format(_board(puzzle, boards[0]))
    if len(boards) > 1:
        for half in np.array_split(boards, 2):
            _estimates(puzzle, call, half)
        place = f"the {len(boards):,} boards from {place}"
    cause = str(failure) if isinstance(failure, InvalidInput) else f"it raised {failure!r}"
    raise InvalidInput(f"the heuristic failed on {place}: {cause}") from failure


class _EveryBoard:
    """Every arrangement of a goal's tiles, solvable or not, and the way back to each one's row.

    The tiles under `?` keep their numbers, since a heuristic may tell them apart.
    """

    def __init__(self, goal: TileBoard) -> None:
        self._tiles, classes = np.unique(as_array([goal], goal)[0], return_inverse=True)
        self._positions = positions_like(tuple(classes.tolist()))
        self.boards = self._tiles[self._positions.every()]

    def rows_of(self, boards: Array) -> Array:
        return self._positions.ranks(np.searchsorted(self._tiles, boards).astype(np.uint8))


def _can_list_every_board(service: Service, puzzle: TilePuzzle) -> bool:
    """Whether a full table holds every position, and those stand for few enough boards."""
    solved = puzzle.solved_board()
    boards = count_arrangements(np.unique(solved.tiles, return_counts=True)[1].tolist())
    is_few = boards <= max(puzzle.goal_of(solved.size).positions, math.factorial(MAX_FULL_CELLS))
    return is_few and cast(TileSolver, service.solver).full_table(solved.size) is not None


def _sampled(service: Service, puzzle: TilePuzzle, request: SampleOptions) -> Array:
    """The boards of a request: by default, each easy distance equally often."""
    defaults = SampleOptions(distance=range(easy_depth(puzzle) + 1), count=_DEFAULT_COUNT)
    given: Any = {name: value for name, value in request.items() if value is not None}
    solved = puzzle.solved_board()
    boards = as_array(service.sample(defaults | given), solved)
    # `sample` numbers the tiles under `?` in one order, which could hide a heuristic's fault.
    goal, rng = puzzle.goal_of(solved.size), random.Random(ascii(request.get("seed")))
    if unnamed := [tile for tile in solved.tiles if tile and not goal.is_named(tile)]:
        for tiles in boards:
            tiles[np.isin(tiles, unnamed)] = rng.sample(unnamed, len(unnamed))
    return boards


def _distances(service: Service, puzzle: TilePuzzle, boards: Array) -> Array:
    """Each proven distance, or -1 for an unsolvable board."""
    grids = boards.reshape(-1, *puzzle.default_size())
    distances = distances_of(service.rows, read_boards(puzzle, grids))
    if (distances == DISTANCE_CODES[UNPROVEN]).any():
        raise LimitReached(f"a limit came before a sampled board's proof; {more_budget()}")
    return distances


def _first_steep_move(
    puzzle: TilePuzzle, boards: Array, estimates: Array, estimate: Estimator
) -> tuple[int, int, float] | None:
    """The first row with a move that lowers the estimate by over 1; the move; the new estimate."""
    size = puzzle.default_size()
    moves = puzzle.move_set(size)
    for span in spans(len(boards), _BLOCK):
        onward = np.full((len(boards[span]), len(moves)), np.inf)  # which an illegal move keeps
        for index in range(len(moves)):
            after, is_legal = apply_moves(puzzle, boards[span], size, index)
            onward[is_legal, index] = estimate(after[is_legal])
        for row, index in np.argwhere(estimates[span, None] > onward + 1 + _ROUNDING)[:1].tolist():
            return span.start + row, index, float(onward[row, index])
    return None


def _layers(distances: Array, estimates: Array) -> tuple[Layer, ...]:
    """The summary of each distance, for boards in order of distance."""
    found, starts = np.unique(distances, return_index=True)
    return tuple(
        Layer(distance, len(own), float(own.mean()), float(own.min()), float(own.max()))
        for distance, own in zip(found.tolist(), np.split(estimates, starts[1:]), strict=True)
    )


def audit(
    service: Service,
    puzzle: TilePuzzle,
    heuristic: Callable[[Any], Any],
    vectorized: bool,
    request: SampleOptions,
) -> Audit:
    """The audit of a heuristic: on every solvable board where possible, else on a sample."""
    if not callable(heuristic):
        raise InvalidInput(f"the heuristic is {quoted(heuristic)}; give a function of a board")
    if request.get("count") == 0:
        raise InvalidInput(f"{option('count', 0)} checks nothing; give 1 or more")
    with no_fork():  # but not round the heuristic, which may itself wait for a fork
        is_exhaustive = _can_list_every_board(service, puzzle)
        every = _EveryBoard(puzzle.solved_board()) if is_exhaustive else None
        listed = every.boards if every else _sampled(service, puzzle, request)
        distances = _distances(service, puzzle, listed)
    # From here on the boards are the solvable ones, nearest first.
    rows = np.argsort(distances, kind="stable")[np.count_nonzero(distances < 0) :]
    boards, distances = listed[rows], distances[rows]
    ask = partial(_estimates, puzzle, partial(_call, heuristic, vectorized))
    estimates, known = ask(boards), np.empty(len(listed))
    known[rows] = estimates

    def estimate(neighbours: Array) -> Array:
        return known[every.rows_of(neighbours)] if every else ask(neighbours)

    def facts(row: int) -> tuple[str, tuple[int, ...], int, float]:
        board = _board(puzzle, boards[row])
        return puzzle.format(board), board.tiles, int(distances[row]), float(estimates[row])

    too_high = np.flatnonzero(estimates > distances + _ROUNDING)
    overestimate = Overestimate(*facts(too_high[0])) if len(too_high) else None
    inconsistency = None
    if overestimate and overestimate.distance == 0:  # or else consistent wouldn't imply admissible
        inconsistency = Inconsistency(*overestimate)
    elif steep := _first_steep_move(puzzle, boards, estimates, estimate):
        row, index, estimate_after = steep
        board = _board(puzzle, boards[row])
        move = puzzle.move_set(board.size)[index]
        name, after = puzzle.notation.write(board, move), puzzle.format(puzzle.apply(board, move))
        inconsistency = Inconsistency(*facts(row), name, after, estimate_after)
    unbroken = True if is_exhaustive else None
    return Audit(
        admissible=False if overestimate else unbroken,
        consistent=False if inconsistency else unbroken,
        exhaustive=is_exhaustive,
        boards=len(boards),
        overestimate=overestimate,
        inconsistency=inconsistency,
        by_distance=_layers(distances, estimates),
    )
