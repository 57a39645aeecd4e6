"""The rules of the Rubik square, which players know as Loopover or Sixteen."""

from __future__ import annotations

from collections.abc import Sequence
from types import MappingProxyType

from ..errors import InvalidBoard
from ..notation import MULTI, SINGLE
from ..puzzle import Notify, ignore
from ..storage.spec import TableSpec
from ..tiles.board import Size, TileBoard, is_odd
from ..tiles.frame import Frame
from ..tiles.puzzle import TilePuzzle
from ..tiles.text import TileReader, Written, require_each_once
from .moves import Shift, line_cells, line_length, shifts, shorter_way
from .notations import ByLetters, ByShift, BySign
from .tables import FOUR_BY_FOUR, solved_square, square_table, square_tables


class Square(TilePuzzle):
    """Tiles from 1 on a torus. With `strict`, they may not be numbered from 0.

    In the `multi` metric a move cycles a row or a column by any amount, and in `single` by one.
    """

    name = "square"
    options = ("size", "order", "metric", "notation")
    metrics = (MULTI, SINGLE)
    notations = MappingProxyType({"shift": ByShift, "sign": BySign, "letters": ByLetters})
    usual_size = FOUR_BY_FOUR

    def __init__(
        self,
        notify: Notify = ignore,
        *,
        size: str | Sequence[int] | None = None,
        metric: str | None = None,
        notation: str | None = None,
        order: str | None = None,
        strict: bool = False,
    ) -> None:
        super().__init__(notify, size, metric, notation, order)
        self._strict = strict
        self._reader = TileReader(allows_blank=False, size=self.size, order=self.order)

    def parse(self, value: object) -> TileBoard:
        return self._reader.read(value, self._board_in)

    def _board_in(self, written: Written) -> TileBoard:
        rows, columns = self._reader.shape(written)
        tiles = self._reader.numbers(written)
        count = len(tiles)
        if 0 in tiles and count not in tiles:
            if self._strict:
                raise InvalidBoard(f"the judge numbers the tiles 1..{count}, so 0 is not a tile")
            require_each_once(tiles, 0)
            self.notify(f"a board's tiles run 0..{count - 1}, so each is read as one higher")
            tiles = [tile + 1 for tile in tiles]
        require_each_once(tiles, 1)
        return TileBoard(rows, columns, tuple(tiles))

    def goal(self, rows: int, columns: int) -> TileBoard:
        return solved_square(rows, columns)

    def is_solvable(self, board: TileBoard) -> bool:
        """Cycling a line of odd length is an even permutation. An even line gives all the rest."""
        has_even_line = board.rows % 2 == 0 or board.columns % 2 == 0
        return has_even_line or not is_odd([tile - 1 for tile in board.tiles])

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

    def frame(self, size: Size) -> Frame:
        cells = size[0] * size[1]
        return Frame(tuple(range(cells)), tuple(range(-1, cells)), {})

    def table_for(self, size: Size) -> TableSpec | None:
        return square_table(size, self.metric)

    def is_provable(self, size: Size) -> bool:
        return self.table_for(size) is not None

    @classmethod
    def tables(cls) -> dict[str, TableSpec]:
        return square_tables()


RULES = Square
