"""Draw distinct boards from a sampler's pools, as a request asks."""

from __future__ import annotations

import random
import re
from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, islice, takewhile, zip_longest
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
from .order import easiest_first

#: A range is cut to this many distances, as no board that can be proven is so far from its goal.
_MOST_DISTANCES = 1000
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


def _distances(given: int | range | str) -> range:
    """The distances in a number, a range, or text such as `12` or `10-20`."""
    if isinstance(given, str) and (found := re.fullmatch(r" *(\d{1,9})(?:-(\d{1,9}))? *", given)):
        distances = range(int(found[1]), int(found[2] or found[1]) + 1)
    elif isinstance(given, range):
        distances = given if given.step > 0 else given[::-1]
    elif hasattr(given, "__index__"):
        distances = range(int(given), int(given) + 1)
    else:
        distances = range(0)
    if not distances or distances[0] < 0:
        raise InvalidInput(
            f"{option('distance')} {quoted(given)}: give a whole number, 0 or more, or a rising "
            "range of them, or max"
        )
    return distances[:_MOST_DISTANCES]


def _farthest(sampler: Sampler[Any]) -> int | None:
    """The greatest distance of any board, where the boards at every distance can be counted."""
    for distance in range(_MOST_DISTANCES):
        pool = sampler.at_distance(distance)
        if not (size := (pool.census[1]() if pool.census else pool).size):
            return None if size is None else distance - 1
    return None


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
    pools = map(sampler.at_distance, _distances(distance))
    return list(takewhile(lambda pool: pool.size != 0, pools))  # none is farther than an empty one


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
        """The next attempt that is a fit board, or None once there are no more."""
        with self._sampler.budget.running():
            for board in attempts:
                if board is not None and self._is_fit(board):
                    return board
                self._sampler.budget.require()
        return None

    def _in_turn(self, streams: list[Iterator[Any]]) -> Iterator[Any]:
        """A board from each stream in turn, until all are empty. Each has a budget of its own."""
        waiting = deque(streams)
        while waiting:
            stream = waiting.popleft()
            if (board := self._next_board(stream)) is not None:
                waiting.append(stream)
                yield board
                self._sampler.budget = self._sampler.new_budget()

    def _too_few(self, exist: int, count: int) -> InvalidInput:
        boards = "board exists" if exist == 1 else "boards exist"
        outside = f" outside {option('exclude')}" if self._excluded else ""
        if exist:
            return InvalidInput(f"only {exist} such {boards}{outside}, not {count}; ask for fewer")
        return InvalidInput(f"no such board exists{outside}; ask for another kind")

    def _too_far(self, distance: int | range | str) -> InvalidInput:
        message = (
            f"no {self._sampler.noun} is {counted(_distances(distance)[0], 'move')} from the goal"
        )
        with self._sampler.budget.running():
            farthest = _farthest(self._sampler)
        remedy = "ask for a nearer one" if farthest is None else f"the farthest are {farthest}"
        return InvalidInput(f"{message}; {remedy}")

    def every_board(self, pools: list[Pool]) -> Iterator[Any]:
        """All of the fit boards of some pools."""
        listings = [pool.every for pool in pools if pool.every]
        if len(listings) < len(pools):
            raise InvalidInput(
                f"{option('all')} needs a table that holds all such boards; give {option('count')}"
            )
        boards = chain.from_iterable(every() for every in listings)
        return self._in_turn([boards]) if self._is_choosy else boards

    def some_boards(self, pools: list[Pool], count: int) -> Iterator[Any]:
        """So many fit boards, from each pool equally often."""
        distance, seed = self._request.get("distance"), self._request.get("seed")
        if count and distance is not None and all(pool.size == 0 for pool in pools):
            raise self._too_far(distance)
        sizes = [pool.size for pool in pools if pool.size is not None]
        needs_budget = self._is_choosy or len(sizes) < len(pools)
        if not needs_budget and count > sum(sizes):
            raise self._too_few(sum(sizes), count)
        rng = random.Random(seed if seed is None else str(seed).encode("utf-8", "surrogatepass"))
        rng.shuffle(pools)  # so that no distance is favoured when the count does not divide evenly
        streams = [
            _distinct(pool, count // len(pools) + len(self._excluded), self._is_unique, rng)
            for pool in pools
        ]
        boards = self._in_turn(streams) if needs_budget else _interleaved(streams)
        found = 0
        for board in islice(boards, count):
            yield board
            found += 1
        if found < count:
            raise self._too_few(found, count)


def _interleaved(streams: list[Iterator[Any]]) -> Iterator[Any]:
    """A board from each stream in turn, for streams that need no search and so no budget."""
    rounds = zip_longest(*(filter(None, stream) for stream in streams))
    return filter(None, chain.from_iterable(rounds))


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
