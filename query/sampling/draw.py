"""Draw distinct boards from a sampler's pools, as a request asks."""

from __future__ import annotations

import random
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice, takewhile, zip_longest
from typing import Any

from ...data.errors import InvalidInput, LimitReached
from ...data.runtime.budget import OutOfBudget
from ...data.wording import counted, option, quoted
from ..answer import UNPROVEN
from ..options import SampleOptions
from ..settings import more_budget
from ..solving.parts import sampler_for
from ..solving.solver import Solver
from .pools import Pool, Sampler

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
            "range of them"
        )
    return distances[:_MOST_DISTANCES]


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


def _next_board(sampler: Sampler[Any], attempts: Iterator[Any], is_unique: bool) -> Any:
    """The next attempt that is a fit board, or None once there are no more."""
    with sampler.budget.running():
        for board in attempts:
            if board is not None and (not is_unique or _has_one_solution(sampler, board)):
                return board
            sampler.budget.require()
    return None


def _in_turn(sampler: Sampler[Any], streams: list[Iterator[Any]], is_unique: bool) -> Iterator[Any]:
    """A board from each stream in turn, until all are empty. Each board has a budget of its own."""
    waiting = deque(streams)
    while waiting:
        stream = waiting.popleft()
        if (board := _next_board(sampler, stream, is_unique)) is not None:
            waiting.append(stream)
            yield board
            sampler.budget = sampler.new_budget()


def _interleaved(streams: list[Iterator[Any]]) -> Iterator[Any]:
    """As `_in_turn`, for streams that need no search and so no budget."""
    rounds = zip_longest(*(filter(None, stream) for stream in streams))
    return filter(None, chain.from_iterable(rounds))


def _too_few(exist: int, count: int) -> InvalidInput:
    boards = "board exists" if exist == 1 else "boards exist"
    return InvalidInput(f"only {exist} such {boards}, not {count}; ask for fewer")


def _every_board(sampler: Sampler[Any], pools: list[Pool], is_unique: bool) -> Iterator[Any]:
    listings = [pool.every for pool in pools if pool.every]
    if len(listings) < len(pools):
        raise InvalidInput(
            f"{option('all')} needs a table that holds all such boards; give {option('count')}"
        )
    boards = chain.from_iterable(every() for every in listings)
    return _in_turn(sampler, [boards], is_unique) if is_unique else boards


def _some_boards(
    sampler: Sampler[Any], pools: list[Pool], count: int, is_unique: bool, seed: object
) -> Iterator[Any]:
    sizes = [pool.size for pool in pools if pool.size is not None]
    needs_search = is_unique or len(sizes) < len(pools)
    if not needs_search and count > sum(sizes):
        raise _too_few(sum(sizes), count)
    rng = random.Random(seed if seed is None else str(seed).encode("utf-8", "surrogatepass"))
    rng.shuffle(pools)  # so that no distance is favoured when the count does not divide evenly
    streams = [_distinct(pool, count // len(pools), is_unique, rng) for pool in pools]
    boards = _in_turn(sampler, streams, is_unique) if needs_search else _interleaved(streams)
    found = 0
    for board in islice(boards, count):
        yield board
        found += 1
    if found < count:
        raise _too_few(found, count)


def draw_boards(solver: Solver[Any], request: SampleOptions) -> Iterator[Any]:
    """Distinct boards as they are found. The time limit is for each one."""
    sampler = sampler_for(solver, request.get("shape"), bool(request.get("judge")))
    given, is_all = request.get("count"), bool(request.get("all"))
    count = 1 if given is None else _whole_number("count", given)
    is_unique = bool(request.get("unique"))
    if is_all and given is not None:
        raise InvalidInput(f"give {option('count')} or {option('all')}, not both")
    found = 0
    try:
        with sampler.budget.running():
            pools = _pools(sampler, request)
            for number, pool in enumerate(pools):
                if pool.census and (is_all or count > _CENSUS_SHARE * pool.census[0]):
                    pools[number] = pool.census[1]()
        if is_all:
            boards = _every_board(sampler, pools, is_unique)
        else:
            boards = _some_boards(sampler, pools, count, is_unique, request.get("seed"))
        for board in boards:
            yield board
            found += 1
    except OutOfBudget:
        raise LimitReached(
            f"a limit came after {counted(found, 'board')}: such boards are rare or hard to "
            f"prove, or there are no more; ask for fewer, or {more_budget()}"
        ) from None
