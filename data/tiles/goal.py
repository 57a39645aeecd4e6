"""A goal, and the frame that shows a user's boards to the table or the search that answers them.

A goal may have equal tiles, and cells that any unnamed tile may end in. Tiles that the goal does
not tell apart form a *class*. A board seen as classes is a *position*, and is what a table holds.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import count, product
from math import dist, factorial, prod
from typing import NamedTuple

from ..notation import Move
from .board import TileBoard
from .ranks import count_arrangements

#: In a goal, `?`: a cell for any tile that the goal does not name.
ANY = -1


class Frame(NamedTuple):
    """A turn or mirror of the board, and a renaming of its tiles to classes numbered from 0."""

    sources: tuple[int, ...]  # stored cell -> the user's cell
    names: Mapping[int, int]  # the user's tile -> its class; `ANY` stands for the unnamed ones
    moves: Mapping[Move, Move]  # stored move -> the user's move, where they differ

    def stored(self, tiles: Sequence[int]) -> list[int]:
        """The user's board as the table knows it."""
        names = self.names
        if ANY in names:
            return [names.get(tiles[cell], names[ANY]) for cell in self.sources]
        return [names[tiles[cell]] for cell in self.sources]

    def restored(self, tiles: Sequence[int]) -> tuple[int, ...]:
        """A position of the table as a board of the user's."""
        board, tile_of = [0] * len(tiles), list(self.names)
        for cell, name in zip(self.sources, tiles, strict=True):
            board[cell] = tile_of[name]
        return _filled(board) if ANY in self.names else tuple(board)

    def restored_line(self, moves: Iterable[Move]) -> list[Move]:
        """Moves on the stored board as moves on the user's."""
        return [self.moves.get(move, move) for move in moves]


def _filled(tiles: Sequence[int]) -> tuple[int, ...]:
    """Tiles with the lowest unused numbers, in reading order, in place of `ANY`."""
    used = set(tiles)
    unused = (number for number in count(1) if number not in used)
    return tuple(next(unused) if tile == ANY else tile for tile in tiles)


class Goal:
    """Where the tiles of one shape must end. With `has_blank`, tile 0 is the blank."""

    def __init__(self, pattern: TileBoard, has_blank: bool) -> None:
        self.pattern, self.has_blank = pattern, has_blank
        #: How many there are of each tile, and of `ANY`.
        self.counts = Counter(pattern.tiles)
        #: Whether the blank may end in any `?`.
        self.is_blank_free = has_blank and 0 not in self.counts
        #: Whether each tile has one home. Otherwise some tiles are alike.
        self.is_exact = len(self.counts) == pattern.cells
        lowest = 0 if has_blank else 1
        #: Whether the tiles are those of an ordinary puzzle: 1, 2, 3... and perhaps the blank.
        self.has_usual_tiles = sorted(self.counts) == list(range(lowest, lowest + pattern.cells))

    @cached_property
    def boards(self) -> list[TileBoard]:
        """A finished board for each cell that the blank may end in, the last cell first."""
        tiles = self.pattern.tiles
        patterns = [tiles]
        if self.is_blank_free:
            homes = [cell for cell, tile in enumerate(tiles) if tile == ANY]
            patterns = [(*tiles[:home], 0, *tiles[home + 1 :]) for home in reversed(homes)]
        return [self.pattern._replace(tiles=_filled(pattern)) for pattern in patterns]

    @cached_property
    def frame(self) -> Frame:
        """The frame that only renames tiles."""
        return self.seen_through(tuple(range(self.pattern.cells)), {})

    def seen_through(self, sources: tuple[int, ...], moves: Mapping[Move, Move]) -> Frame:
        """The frame of a turn or mirror. Classes are numbered as they come, after the blank's."""
        tiles = [self.pattern.tiles[cell] for cell in sources]
        if self.is_blank_free:  # a stored goal keeps its `?`, and names only the other classes
            tiles.sort(key=lambda tile: tile == ANY)
        classes = dict.fromkeys([0, *tiles] if self.has_blank else tiles)
        return Frame(sources, {tile: name for name, tile in enumerate(classes)}, moves)

    def stored(self, frame: Frame) -> TileBoard:
        """The goal as a frame shows it, which stands for every goal that differs only in labels."""
        names = frame.stored(self.pattern.tiles)
        if self.is_blank_free:
            names = [ANY if name == frame.names[ANY] else name for name in names]
        lowest = 0 if self.has_blank else 1
        return self.pattern._replace(tiles=tuple(name + lowest for name in names))

    @cached_property
    def _class_sizes(self) -> list[int]:
        return list(Counter(self.frame.stored(self.boards[0].tiles)).values())

    @property
    def has_alike_pair(self) -> bool:
        """Whether some two tiles are of one class. Swapping them changes only a board's parity."""
        return len(self._class_sizes) < self.pattern.cells

    @cached_property
    def positions(self) -> int:
        """How many positions there are, solvable or not."""
        return count_arrangements(self._class_sizes)

    @property
    def numberings(self) -> int:
        """In how many ways the tiles of a board can be given a home each, solvable or not."""
        return prod(map(factorial, self.counts.values()))

    def numbered(self, finished: TileBoard) -> TileBoard:
        """One of `boards` as an ordinary goal: each tile is the number of its cell, from 1."""
        tiles = enumerate(finished.tiles, 1)
        numbers = (number if tile or not self.has_blank else 0 for number, tile in tiles)
        return finished._replace(tiles=tuple(numbers))

    def _naming(self, kept: set[int]) -> Goal:
        tiles = tuple(tile if tile in kept else ANY for tile in self.pattern.tiles)
        return goal_like(self.pattern._replace(tiles=tiles), self.has_blank)

    def coarser(self, fits: Callable[[Goal], bool]) -> list[TileBoard]:
        """For each corner, the pattern that names only the tiles near it, as many as still fit."""
        rows, columns, tiles = self.pattern
        patterns = []
        for corner in product((0, rows - 1), (0, columns - 1)):
            kept = {0} if self.has_blank else set()
            by_distance = sorted((dist(divmod(n, columns), corner), n) for n in range(len(tiles)))
            for _, cell in by_distance:
                if fits(self._naming(kept | {tiles[cell]})):
                    kept.add(tiles[cell])
            patterns.append(self._naming(kept).pattern)
        return list(dict.fromkeys(patterns))

    def is_named(self, tile: int) -> bool:
        """Whether the goal says where a tile must end."""
        return tile in self.counts

    def is_met(self, board: TileBoard) -> bool:
        """Whether a board, which has the goal's tiles, is finished."""
        if ANY not in self.counts:
            return board.tiles == self.pattern.tiles
        pairs = zip(board.tiles, self.pattern.tiles, strict=True)
        return all(wanted in (tile, ANY) for tile, wanted in pairs)

    def difference(self, tiles: Sequence[int]) -> str | None:
        """How the tiles of a board of the goal's shape differ from the goal's, if they do."""
        held = Counter(tiles)
        wanted = Counter(self.boards[0].tiles)
        compared = sorted(set(self.frame.names) - {ANY} if ANY in self.counts else wanted | held)
        extra = [tile for tile in compared if held[tile] > wanted[tile]]
        lacking = [tile for tile in compared if held[tile] < wanted[tile]]
        faults = [self._fault(tile, held[tile], wanted[tile]) for tile in extra[:1] + lacking[:1]]
        return ", and ".join(faults) or None

    def _fault(self, tile: int, held: int, wanted: int) -> str:
        name = "the blank" if self.has_blank and tile == 0 else f"tile {tile}"
        if not wanted:
            return f"{name} is not in the goal"
        if not held:
            return f"{name} is missing"
        often = {1: "once", 2: "twice"}.get(held, f"{held} times")
        return f"{name} appears {often} but the goal has {wanted}"


@lru_cache(maxsize=256)
def goal_like(pattern: TileBoard, has_blank: bool) -> Goal:
    """The one `Goal` of a pattern, so that what follows from it is worked out once."""
    return Goal(pattern, has_blank)


def spelled(board: TileBoard) -> str:
    """A board, or a goal's pattern, on one line."""
    row = " ".join(["%d"] * board.columns)
    return ("/".join([row] * board.rows) % board.tiles).replace(str(ANY), "?")


def lettered(stored: TileBoard) -> str:
    """A stored goal as one word: 0 for the blank, a letter from a for each class, and x for `?`."""
    special = {0: "0", ANY: "x"}
    return "".join(special.get(tile) or chr(ord("a") + tile - 1) for tile in stored.tiles)
