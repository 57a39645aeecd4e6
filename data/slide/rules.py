"""The rules of the sliding puzzles."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from types import MappingProxyType

from ..errors import InvalidBoard
from ..notation import MULTI
from ..puzzle import Notify, ignore
from ..table_spec import TableSpec
from ..text.values import board_text, narrow
from ..tiles.board import Size, TileBoard
from ..tiles.goal import Frame
from ..tiles.puzzle import TilePuzzle
from ..tiles.text import Written, mend_number, require_each_once
from ..wording import option
from .frames import frame_of
from .goals import NAMED_GOALS, named_goal, parity
from .moves import direction_of, length_of, room, run, stride
from .notations import ByBlank, ByNumber, ByTile
from .tables import MAX_EXACT_CELLS, slide_table, slide_tables

#: As in `1.03E+08`.
_ROUNDED_NUMBER = r"[0-9][.,][0-9]+[eE]\+[0-9]+"


class Slide(TilePuzzle):
    """The 8-puzzle and its family. With `strict`, the highest number is never the blank.

    In the `single` metric a move slides one tile. In `multi` it slides any number of them one way.
    """

    name = "slide"
    notations = MappingProxyType({"blank": ByBlank, "tile": ByTile, "number": ByNumber})
    fact_names = ("goal",)
    usual_size = (3, 3)
    has_blank = True
    goal_forms = "last, first, snail or a board"
    parity = staticmethod(parity)

    def __init__(
        self,
        notify: Notify = ignore,
        *,
        size: str | Sequence[int] | None = None,
        goal: object = None,
        metric: str | None = None,
        notation: str | None = None,
        order: str | None = None,
        strict: bool = False,
    ) -> None:
        self._strict, is_goal_given = strict, goal is not None
        self._goal_name = "last"
        if isinstance(goal, str) and (name := narrow(goal).strip().lower()) in NAMED_GOALS:
            self._goal_name, goal = name, None
        super().__init__(notify, size, goal, metric, notation, order)
        self._is_goal_given = is_goal_given  # as a name, too

    def usual_tiles(self, written: Written) -> tuple[int, ...]:
        reader = self._reader
        tiles = (
            reader.numbers(written)
            if self._strict
            else reader.numbers_from_one(written, self.notify)
        )
        count = len(tiles)
        if not self._strict and 0 not in tiles and sorted(tiles) == list(range(1, count + 1)):
            self.notify(f"a board has no 0, so its highest tile, {count}, is read as the blank")
            tiles[tiles.index(count)] = 0
        require_each_once(tiles, 0)
        return tuple(tiles)

    def parse(self, value: object) -> TileBoard:
        try:
            return super().parse(value)
        except InvalidBoard:
            text = board_text(value).strip()
            if mended := self.mend(text):
                remedy = f"which drops a leading 0 and may add .0; if so, write {mended}"
            elif re.fullmatch(_ROUNDED_NUMBER, text):
                remedy = "which has rounded its digits away; format the column as text"
            else:
                raise
            raise InvalidBoard(
                f"this looks like a board that a spreadsheet stored as a number, {remedy}"
            ) from None

    def mend(self, text: str) -> str | None:
        rows, columns = self.size or self.usual_size
        return mend_number(text, rows * columns)

    def usual_goal(self, size: Size) -> TileBoard:
        return named_goal(self._goal_name, *size)

    def _runs(self, space: Sequence[int]) -> list[int]:
        """The moves of the metric, given how far the blank can go in each direction."""
        longest = max(space) if self.metric == MULTI else 1
        return [
            run(direction, length)
            for length in range(1, longest + 1)
            for direction, cells in enumerate(space)
            if length <= cells
        ]

    def move_set(self, size: Size) -> list[int]:
        rows, columns = size
        return self._runs((rows - 1, rows - 1, columns - 1, columns - 1))

    def moves(self, board: TileBoard) -> list[int]:
        return self._runs(room(*board.size, board.tiles.index(0)))

    def apply(self, board: TileBoard, move: int) -> TileBoard:
        tiles = list(board.tiles)
        blank, step = tiles.index(0), stride(board.columns, move)
        end = blank + step * length_of(move)
        while blank != end:
            tiles[blank] = tiles[blank + step]
            blank += step
        tiles[end] = 0
        return TileBoard(board.rows, board.columns, tuple(tiles))

    def inverse(self, size: Size, move: int) -> int:
        return move ^ 1  # opposite directions differ in their lowest bit

    def steps(self, board: TileBoard, move: int) -> list[int]:
        return [direction_of(move)] * length_of(move)

    def joined(self, move: int, step: int) -> int | None:
        goes_on = self.metric == MULTI and direction_of(move) == step
        return run(step, length_of(move) + 1) if goes_on else None

    def measured(self, board: TileBoard, moves: Iterable[int]) -> list[int]:
        line = list(moves)
        is_measured = self.metric != MULTI and length_of(max(line, default=0)) == 1
        return line if is_measured else super().measured(board, line)

    def apart(self, side: int, first: int, second: int) -> int:
        return abs(first - second)

    def named_goals(self, board: TileBoard) -> dict[str, TileBoard]:
        return {name: named_goal(name, *board.size) for name in NAMED_GOALS}

    def other_goals(self, board: TileBoard) -> list[str]:
        own = parity(board.size, board.tiles)
        return [
            option("goal", name)
            for name in NAMED_GOALS
            if own == parity(board.size, named_goal(name, *board.size).tiles)
        ]

    def frame(self, size: Size) -> Frame:
        return frame_of(self.goal_of(size).pattern)

    def exact_table(self, goal: TileBoard) -> TableSpec | None:
        return slide_table(goal, self.metric)

    def is_provable(self, size: Size) -> bool:
        return size[0] * size[1] <= MAX_EXACT_CELLS

    @classmethod
    def tables(cls) -> dict[str, TableSpec]:
        return slide_tables()


RULES = Slide
