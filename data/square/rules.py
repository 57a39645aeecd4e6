"""The rules of the Rubik square, which players know as Loopover or Sixteen."""

from __future__ import annotations

from collections.abc import Sequence
from types import MappingProxyType

from ..errors import InvalidBoard
from ..notation import MULTI, SINGLE
from ..puzzle import Notify, ignore
from ..table_spec import TableSpec
from ..tiles.board import Size, TileBoard, is_odd
from ..tiles.puzzle import TilePuzzle
from ..tiles.text import Written, require_each_once
from .moves import Shift, line_cells, line_length, shifts, shorter_way
from .notations import ByDirection, ByLetters, ByLettersFromOne, ByShift, BySign
from .tables import FOUR_BY_FOUR, solved_square, square_table, square_tables


class Square(TilePuzzle):
    """Tiles from 1 on a torus. With `strict`, they may not be numbered from 0.

    In the `multi` metric a move cycles a row or a column by any amount, and in `single` by one.
    """

    name = "square"
    metrics = (MULTI, SINGLE)
    notations = MappingProxyType(
        {
            "shift": ByShift,
            "sign": BySign,
            "letters": ByLetters,
            "letters1": ByLettersFromOne,
            "direction": ByDirection,
        }
    )
    usual_size = FOUR_BY_FOUR
    has_blank = False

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
        self._strict = strict
        super().__init__(notify, size, goal, metric, notation, order)

    def usual_tiles(self, written: Written) -> tuple[int, ...]:
        tiles = self._reader.numbers(written)
        count = len(tiles)
        if 0 in tiles and count not in tiles:
            if self._strict:
                raise InvalidBoard(f"the judge numbers the tiles 1..{count}, so 0 is not a tile")
            require_each_once(tiles, 0)
            self.notify(f"a board's tiles run 0..{count - 1}, so each is read as one higher")
            tiles = [tile + 1 for tile in tiles]
        require_each_once(tiles, 1)
        return tuple(tiles)

    def usual_goal(self, size: Size) -> TileBoard:
        return solved_square(*size)

    @staticmethod
    def parity(size: Size, tiles: Sequence[int]) -> int:
        """Cycling a line of odd length is an even permutation. An even line gives all the rest."""
        has_even_line = size[0] % 2 == 0 or size[1] % 2 == 0
        return 0 if has_even_line else int(is_odd(tiles))

    def move_set(self, size: Size) -> tuple[Shift, ...]:
        return shifts(size, self.metric)

    def moves(self, board: TileBoard) -> tuple[Shift, ...]:
        return self.move_set(board.size)

    def apply(self, board: TileBoard, move: Shift) -> TileBoard:
        tiles, cells = list(board.tiles), line_cells(board.size, move.line)
        tiles[cells] = tiles[cells][-move.steps :] + tiles[cells][: -move.steps]
        return TileBoard(board.rows, board.columns, tuple(tiles))

    def inverse(self, size: Size, move: Shift) -> Shift:
        return Shift(move.line, line_length(size, move.line) - move.steps)

    def steps(self, board: TileBoard, move: Shift) -> list[Shift]:
        if self.metric == MULTI:
            return [move]
        places, forwards = shorter_way(board.size, move), Shift(move.line, 1)
        return [forwards if places > 0 else self.inverse(board.size, forwards)] * abs(places)

    def joined(self, move: Shift, step: Shift) -> None:
        """Two shifts of one line stay two moves, as the judge counts them."""

    def apart(self, side: int, first: int, second: int) -> int:
        return min((first - second) % side, (second - first) % side)

    def exact_table(self, goal: TileBoard) -> TableSpec | None:
        return square_table(goal.size, self.metric)

    def is_provable(self, size: Size) -> bool:
        return square_table(size, self.metric) is not None

    @classmethod
    def tables(cls) -> dict[str, TableSpec]:
        return square_tables()


RULES = Square
