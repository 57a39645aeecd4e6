"""Find the stretches of a line of tile moves that fewer moves replace. This proves nothing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...data.notation import Move
from ...data.runtime.budget import Budget
from ...data.tiles.board import TileBoard
from ...data.tiles.puzzle import TilePuzzle

#: The search holds boards of this many tiles in all: some 60 MB, and under a second of work.
_MOST_TILES = 3_000_000
_BYTES_A_TILE = 20


class Shortcut(NamedTuple):
    """Some moves that lead from the line's board number `start` to its board number `end`."""

    start: int
    end: int
    moves: Sequence[Move]

    @property
    def saved(self) -> int:
        """How many moves fewer than the line it takes."""
        return self.end - self.start - len(self.moves)


def find_shortcuts(
    puzzle: TilePuzzle, boards: Sequence[TileBoard], budget: Budget
) -> list[Shortcut]:
    """Shortcuts between a line's boards, by a breadth-first search from all of them at once.

    Each board that is reached keeps the first way to it. A second way, from another of the line's
    boards, joins the two.
    """
    size = boards[0].size
    most_boards = min(_MOST_TILES, budget.memory // _BYTES_A_TILE) // len(boards[0].tiles)
    ways: dict[TileBoard, tuple[int, tuple[Move, ...]]] = {}
    queue: list[TileBoard] = []
    found: dict[tuple[int, int], Shortcut] = {}

    def reach(board: TileBoard, origin: int, way: tuple[Move, ...]) -> None:
        if board not in ways:
            ways[board] = origin, way
            queue.append(board)
        elif ways[board][0] != origin:
            (start, out), (end, back) = sorted([ways[board], (origin, way)])
            old = found.get((start, end))
            if len(out) + len(back) < (len(old.moves) if old else end - start):
                undone = [puzzle.inverse(size, move) for move in reversed(back)]
                found[start, end] = Shortcut(start, end, [*out, *undone])

    for number, board in enumerate(boards):
        reach(board, number, ())
    with budget.running():
        for board in queue:  # which grows meanwhile
            if len(ways) > most_boards or budget.is_spent():
                break
            origin, way = ways[board]
            for move in puzzle.moves(board):
                reach(puzzle.apply(board, move), origin, (*way, move))
    return list(found.values())


def best_together(shortcuts: Sequence[Shortcut], length: int) -> list[Shortcut]:
    """The shortcuts that save the most without overlapping, in order, and as narrow as can be."""
    ending_at: dict[int, list[Shortcut]] = {}
    for shortcut in shortcuts:
        ending_at.setdefault(shortcut.end, []).append(shortcut)
    # For each board: the moves saved before it, the moves kept, and the shortcut that leads to it.
    best: list[tuple[int, int, Shortcut | None]] = [(0, 0, None)]
    for end in range(1, length + 1):
        saved, kept, _ = best[-1]
        choices: list[tuple[int, int, Shortcut | None]] = [(saved, kept + 1, None)]
        for shortcut in ending_at.get(end, ()):
            saved, kept, _ = best[shortcut.start]
            choices.append((saved + shortcut.saved, kept, shortcut))
        best.append(max(choices, key=lambda choice: choice[:2]))
    chosen, end = [], length
    while end:
        if last := best[end][2]:
            chosen.append(last)
        end = last.start if last else end - 1
    return chosen[::-1]
