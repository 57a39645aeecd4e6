"""Export the peg positions that lie on best lines from some levels."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import cast

import numpy as np

from ....data.errors import InvalidInput, LimitReached
from ....data.notation import SINGLE
from ....data.peg.moves import all_jumps
from ....data.peg.rules import Peg
from ....data.peg.shape import PegBoard, bits
from ....data.puzzle import Fields
from ....data.runtime.arrays import Array
from ....data.runtime.budget import Budget, OutOfBudget
from ....data.wording import option
from ...answer import UNPROVEN, UNSOLVABLE
from ...export.hints_file import USE_THE_SERVER, Level, Work, packed, refusal
from ...settings import more_budget
from .compiled import CompiledSweeper, Winners
from .game import Aim, Game
from .packing import Packing, by_byte, least_images, words
from .solver import PegSolver
from .sweep import Width

#: A JavaScript number holds so many bits exactly.
_MOST_HOLES = 53
#: Any game on so many holes can be swept. On more, the positions outgrow memory past so many pegs.
_HOLES_FOR_ANY_PEGS, _MOST_PEGS_BEYOND = 33, 20
#: The reader takes 8 bytes for each position, and a phone has about this much to spare.
_MOST_POSITIONS = 20_000_000
_UNCUT = Width(1 << 62)
_VARINT_BITS = 7


def plan(solver: PegSolver, levels: Sequence[Level]) -> Work:
    """The export of some levels; or raise `InvalidInput`."""
    if not levels:
        raise InvalidInput("give the levels: a board such as english:d4, or a file of boards")
    if solver.puzzle.metric != SINGLE:
        raise refusal(f"pegs can be exported only with {option('metric', SINGLE)}")
    for place, (shape, pegs), _ in levels:
        holes = shape.holes.bit_count()
        if holes > _MOST_HOLES:
            raise refusal(f"{place} has {holes} holes, and an export may have {_MOST_HOLES}")
        if holes > _HOLES_FOR_ANY_PEGS and pegs.bit_count() > _MOST_PEGS_BEYOND:
            raise refusal(
                f"{place} has {pegs.bit_count()} pegs, and on over {_HOLES_FOR_ANY_PEGS} holes an "
                f"export may have {_MOST_PEGS_BEYOND}"
            )
    return partial(_position_sets, solver, levels)


def _position_sets(solver: PegSolver, levels: Sequence[Level]) -> bytes:
    puzzle, sets, data, total = solver.puzzle, [], [], 0
    for (game, pegs_left), roots in _by_outcome(solver, levels).items():
        packing = Packing(game.shape, sorted(all_jumps(game.shape)))
        symmetries = _symmetries(game, packing, roots)
        budget = solver.settings.new_budget()
        try:
            with budget.running():
                keys = _on_best_lines(solver, game, pegs_left, roots, packing, symmetries, budget)
        except OutOfBudget:
            raise _limit("every best line was found") from None
        if (total := total + len(keys)) > _MOST_POSITIONS:
            raise refusal(f"over {_MOST_POSITIONS:,} positions are on best lines, too many to ship")
        facts = {"symmetries": symmetries, "pegsLeft": pegs_left, "count": len(keys)}
        sets.append(_shape_fields(puzzle, packing) | facts)
        data.append(varints(np.diff(keys, prepend=np.uint64(0))))
    boards = [puzzle.format(level.board) for level in levels]
    spellings = [
        (level.given, board)
        for level, board in zip(levels, boards, strict=True)
        if isinstance(level.given, str | list) and level.given != board
    ]
    header = {"kind": "pegs", "finish": puzzle.finish, "levels": boards, "spellings": spellings}
    return packed(puzzle, header | {"sets": sets}, b"".join(data))


def _limit(before: str) -> LimitReached:
    return LimitReached(f"a limit came before {before}; {more_budget()}, or {USE_THE_SERVER}")


def _by_outcome(solver: PegSolver, levels: Sequence[Level]) -> dict[tuple[Game, int], set[int]]:
    """The levels' positions, by their game and the fewest pegs that they can leave."""
    roots = defaultdict(set)
    for place, board, _ in levels:
        result = solver.solve(board, solver.new_budget(board), moves=False)
        if result.status == UNSOLVABLE:
            raise InvalidInput(
                f"{place} can't end on one peg in {solver.puzzle.finish}; "
                f"leave it out, or change {option('finish')}"
            )
        if result.status == UNPROVEN:
            raise _limit(f"{place} was solved")
        game = Game.of(board, solver.puzzle.finish_mask(board.shape))
        roots[game, result.leftover].add(board.pegs)
    return roots


def _symmetries(game: Game, packing: Packing, roots: set[int]) -> list[list[int]]:
    """The turns and mirrors that keep the finish and the levels, as each hole's new number."""

    def keeps(turn: dict[int, int], positions: set[int]) -> bool:
        return all(sum(1 << turn[hole] for hole in bits(pegs)) in positions for pegs in positions)

    return [
        [packing.numbers[turn[hole]] for hole in packing.holes]
        for turn in game.shape.symmetries()
        if keeps(turn, {game.finish}) and keeps(turn, roots)
    ]


def _on_best_lines(
    solver: PegSolver,
    game: Game,
    pegs_left: int,
    roots: set[int],
    packing: Packing,
    symmetries: list[list[int]],
    budget: Budget,
) -> Array:
    """The sorted keys of the positions on best lines from some roots.

    A sweep's winners may be mirror images that no root leads to, so this goes forwards again.
    """
    images = by_byte(np.uint64(1) << np.array(symmetries, np.uint64).T)
    most_pegs = max(root.bit_count() for root in roots)
    winners: list[Winners] = []
    if unfinished := [root for root in roots if root.bit_count() > pegs_left]:
        sweeper = CompiledSweeper(game, budget, solver.table(game.shape), solver.settings.jobs)
        winners = cast(list[Winners], sweeper.sweep(unfinished, Aim(pegs_left), _UNCUT).winners)
    layers: list[Array] = []
    reached = words([])
    for depth, pegs in enumerate(range(most_pegs, pegs_left - 1, -1)):
        budget.require()
        if depth:
            reached = _children(packing, images, layers[-1])
            reached = reached[winners[depth].holds(reached)]
        entering = words([packing.pack(root) for root in roots if root.bit_count() == pegs])
        layers.append(_distinct([reached, least_images(images, entering)]))
    return _distinct(layers)


def _children(packing: Packing, images: Array, layer: Array) -> Array:
    """The keys one jump on from a layer."""
    jumps = zip(packing.needed, packing.changed, strict=True)
    children = (layer[layer & changed == needed] ^ changed for needed, changed in jumps)
    return _distinct([least_images(images, some) for some in children])


def _distinct(parts: list[Array]) -> Array:
    """The keys of some arrays, sorted, once each."""
    keys = np.sort(np.concatenate(parts))  # several times faster than `np.unique`
    return np.concatenate([keys[:1], keys[1:][keys[1:] != keys[:-1]]])


def _shape_fields(puzzle: Peg, packing: Packing) -> Fields:
    empty = PegBoard(packing.shape, 0)
    jumps = [
        {"name": puzzle.notation.write(empty, (jump.start, jump.landing)), "holes": holes}
        for jump, holes in zip(packing.jumps, packing.jump_holes.tolist(), strict=True)
    ]
    finish = packing.numbers.get(puzzle.finish_mask(packing.shape).bit_length() - 1)
    return {"layout": puzzle.format(empty), "jumps": jumps, "finish": finish}


def varints(numbers: Array) -> bytes:
    """Numbers as bytes of seven bits, lowest first. The top bit says that another byte follows."""
    shifts = range(0, _MOST_HOLES, _VARINT_BITS)
    digits = np.stack([(numbers >> shift & 127).astype(np.uint8) for shift in shifts], axis=1)
    goes_on = np.stack([numbers >> shift + _VARINT_BITS > 0 for shift in shifts], axis=1)
    digits[goes_on] |= 128
    is_written = np.insert(goes_on[:, :-1], 0, True, axis=1)
    return bytes(digits[is_written].tobytes())
