"""Draw distinct boards from a sampler's pools, as a request asks."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import Any

from ...data.errors import InvalidInput, LimitReached
from ...data.puzzle import chosen
from ...data.runtime.budget import OutOfBudget
from ...data.wording import counted, option, quoted
from ..answer import UNPROVEN
from ..options import SORT_FIELDS, SampleOptions
from ..settings import more_budget
from ..solvers.parts import sampler_for
from ..solvers.pools import Pool, Sampler
from ..solvers.solver import Solver
from .distances import MOST_DISTANCES, read_distances, spread
from .order import easiest_first

#: A pool is listed and shuffled once this share of it is wanted, as draws would often repeat.
_LISTED_SHARE = 1 / 2
#: Solving every candidate is quicker than drawing once this share of them is wanted.
_CENSUS_SHARE = 1 / 8
#: A pool up to this size is listed for `unique`, which shows when its unique boards run out.
_LISTED_FOR_UNIQUE = 200_000


def _whole_number(keyword: str, value: Any) -> int:
    if not hasattr(value, "__index__") or value < 0:
        raise InvalidInput(f"{option(keyword)} {quoted(value)}: give a whole number, 0 or more")
    return int(value)


def _farthest(sampler: Sampler[Any]) -> int | None:
    """The greatest distance of any board, where the boards at every distance can be counted."""
    for distance in range(MOST_DISTANCES):
        pool = sampler.at_distance(distance)
        if not (size := (pool.census[1]() if pool.census else pool).size):
            return None if size is None else distance - 1
    return None


def _too_far(sampler: Sampler[Any], distance: int) -> InvalidInput:
    farthest = _farthest(sampler)
    remedy = "ask for a nearer one" if farthest is None else f"the farthest are {farthest}"
    return InvalidInput(f"no {sampler.noun} is {counted(distance, 'move')} from the goal; {remedy}")


def _pools(sampler: Sampler[Any], request: SampleOptions) -> list[Pool]:
    """The pools that a request draws from, equally often."""
    distance, pegs = request.get("distance"), request.get("pegs")
    unsolvable = bool(request.get("unsolvable"))
    if (distance is not None) + (pegs is not None) + unsolvable > 1:
        kinds = f"{option('distance')}, {option('pegs')} and {option('unsolvable')}"
        raise InvalidInput(f"give only one of {kinds}")
    if unsolvable and request.get("unique"):
        raise InvalidInput(f"an unsolvable board has no solution; drop {option('unique')}")
    if pegs is not None:
        return [sampler.with_pegs(_whole_number("pegs", pegs))]
    if distance is None:
        return [sampler.unsolvable() if unsolvable else sampler.solvable()]
    if isinstance(distance, str) and distance.strip().lower() == "max":
        distance = _farthest(sampler)
        if distance is None:
            raise InvalidInput(
                f"{option('distance', 'max')} needs a table of every {sampler.noun}, and there is "
                "none; give a number"
            )
    ranges = read_distances(distance)
    distances = sorted(set().union(*ranges))
    # No board is farther than an empty pool. A range may run past that, but not begin there.
    pools = list(takewhile(lambda pool: pool.size != 0, map(sampler.at_distance, distances)))
    beyond = set(distances[len(pools) :]).intersection(each[0] for each in ranges)
    if beyond and request.get("count") != 0 and not request.get("all"):
        raise _too_far(sampler, min(beyond))
    return pools


def _distinct(pool: Pool, wanted: int, is_unique: bool, rng: random.Random) -> Iterator[Any]:
    """A pool's boards in random order, once each. None is an attempt that found no new one."""
    if pool.every and pool.size is not None:
        is_small = is_unique and pool.size <= _LISTED_FOR_UNIQUE
        if is_small or wanted >= _LISTED_SHARE * pool.size:
            yield from rng.sample(list(pool.every()), pool.size)
            return
    seen = set()
    for board in pool.draws(rng):
        yield None if board in seen else board
        if board is not None:
            seen.add(board)
        if len(seen) == pool.size:
            return


def _has_one_solution(sampler: Sampler[Any], board: Any) -> bool:
    solver, budget = sampler.solver, sampler.budget
    result = solver.solve(board, budget, moves=False)
    if result.status == UNPROVEN:
        raise OutOfBudget
    if result.value is None:
        return False
    return len(list(islice(solver.solutions(board, result.value, budget), 2))) == 1


class _Drawer:
    """Draws the boards of one request. `excluded` has a key from `twins` for each unwanted one."""

    def __init__(
        self, sampler: Sampler[Any], request: SampleOptions, excluded: set[Hashable]
    ) -> None:
        self._sampler, self._request, self._excluded = sampler, request, excluded
        self._is_unique = bool(request.get("unique"))
        self._is_choosy = self._is_unique or bool(excluded)

    def _is_fit(self, board: Any) -> bool:
        if self._excluded and not self._excluded.isdisjoint(self._sampler.twins(board)):
            return False
        return not self._is_unique or _has_one_solution(self._sampler, board)

    def _next_board(self, attempts: Iterator[Any]) -> Any:
        """The next attempt that is a fit board, or None once there are no more.

        Each board has a budget of its own.
        """
        budget = self._sampler.budget = self._sampler.new_budget()
        with budget.running():
            for board in attempts:
                if board is not None and self._is_fit(board):
                    return board
                budget.require()
        return None

    def _too_few(self, exist: int, count: int) -> InvalidInput:
        boards = "board exists" if exist == 1 else "boards exist"
        outside = f" outside {option('exclude')}" if self._excluded else ""
        if exist:
            return InvalidInput(f"only {exist} such {boards}{outside}, not {count}; ask for fewer")
        return InvalidInput(f"no such board exists{outside}; ask for another kind")

    def every_board(self, pools: list[Pool]) -> Iterator[Any]:
        """All of the fit boards of some pools."""
        listings = [pool.every for pool in pools if pool.every]
        if len(listings) < len(pools):
            raise InvalidInput(
                f"{option('all')} needs a table that holds all such boards; give {option('count')}"
            )
        boards = chain.from_iterable(every() for every in listings)
        return iter(lambda: self._next_board(boards), None) if self._is_choosy else boards

    def some_boards(self, pools: list[Pool], count: int) -> Iterator[Any]:
        """So many fit boards, from each pool equally often."""
        seed = self._request.get("seed")
        sizes = [pool.size for pool in pools if pool.size is not None]
        needs_budget = self._is_choosy or len(sizes) < len(pools)
        if not needs_budget and count > sum(sizes):
            raise self._too_few(sum(sizes), count)
        rng = random.Random(seed if seed is None else str(seed).encode("utf-8", "surrogatepass"))
        streams = [
            _distinct(pool, count // len(pools) + len(self._excluded), self._is_unique, rng)
            for pool in pools
        ]
        next_board: Callable[[Iterator[Any]], Any] = self._next_board if needs_budget else _next_new
        found = 0
        unserved: list[Iterator[Any]] = []  # a round takes one board from each stream
        while found < count:
            if not (unserved := unserved or streams.copy()):
                raise self._too_few(found, count)
            for stream in spread(unserved, count - found, rng):
                unserved.remove(stream)
                if (board := next_board(stream)) is None:
                    streams.remove(stream)
                else:
                    found += 1
                    yield board


def _next_new(attempts: Iterator[Any]) -> Any:
    """The next board, or None, of a stream that needs no search and so no budget."""
    return next(filter(None, attempts), None)


def _excluded_keys(sampler: Sampler[Any], boards: Iterable[Any]) -> set[Hashable]:
    keys = {next(sampler.twins(board), None) for board in boards}
    if keys == {None}:
        sampler.solver.puzzle.notify(
            f"{option('exclude')} has no {sampler.noun}, so it leaves none out"
        )
    return keys - {None}


def _drawn(solver: Solver[Any], request: SampleOptions, excluded: Iterable[Any]) -> Iterator[Any]:
    sampler = sampler_for(solver, request.get("shape"), bool(request.get("judge")))
    given, is_all = request.get("count"), bool(request.get("all"))
    count = 1 if given is None else _whole_number("count", given)
    if is_all and given is not None:
        raise InvalidInput(f"give {option('count')} or {option('all')}, not both")
    drawer, found = _Drawer(sampler, request, _excluded_keys(sampler, excluded)), 0
    try:
        with sampler.budget.running():
            pools = _pools(sampler, request)
            for number, pool in enumerate(pools):
                if pool.census and (is_all or count > _CENSUS_SHARE * pool.census[0]):
                    pools[number] = pool.census[1]()
        for board in drawer.every_board(pools) if is_all else drawer.some_boards(pools, count):
            yield board
            found += 1
    except OutOfBudget:
        raise LimitReached(
            f"a limit came after {counted(found, 'board')}: such boards are rare or hard to "
            f"prove, or there are no more; ask for fewer, or {more_budget()}"
        ) from None


def draw_boards(
    solver: Solver[Any], request: SampleOptions, excluded: Iterable[Any] = ()
) -> Iterator[Any]:
    """Distinct boards as they are found, or else once they are sorted. The time limit is for each.

    None is one of the `excluded` boards, or a symmetric twin of one.
    """
    boards = _drawn(solver, request, excluded)
    if (field := request.get("sort")) is None:
        return boards
    return easiest_first(solver, boards, chosen("sort", field, SORT_FIELDS))
