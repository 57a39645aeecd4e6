"""What the rules of the sliding puzzles and of the square share."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from ..notation import Move
from ..puzzle import Cell, Notify, Puzzle, chosen, ignore
from ..storage.spec import TableSpec
from ..wording import option
from .board import Size, TileBoard, read_size
from .frame import Frame
from .text import BY_COLUMNS, ORDERS, places_by_columns

#: The largest board that is solved. A line for it takes about a second to find.
MAX_CELLS = 400
#: The largest shape with a table of every board: 10! entries are 4 MB, and 12! would be 480 MB.
MAX_FULL_CELLS = 10


def shapes(most_cells: int) -> list[Size]:
    """Every shape from 2x2 up to so many cells."""
    return [
        (rows, columns)
        for rows in range(2, most_cells // 2 + 1)
        for columns in range(2, most_cells // rows + 1)
    ]


class TilePuzzle(Puzzle[TileBoard]):
    """A rectangle of tiles with one goal, in which every move can be undone."""

    family = "tiles"
    #: The shape to use where neither a board nor an option shows one.
    usual_size: ClassVar[Size]

    def __init__(
        self,
        notify: Notify,
        size: str | Sequence[int] | None,
        metric: str | None,
        notation: str | None,
        order: str | None,
    ) -> None:
        super().__init__(notify, metric, notation)
        #: The shape that every board has, where the user fixes it.
        self.size = None if size is None else read_size(size)
        #: How a flat list of tiles fills a board.
        self.order = chosen("order", order, ORDERS)

    @abstractmethod
    def goal(self, rows: int, columns: int) -> TileBoard:
        """The goal for boards of this shape."""

    @abstractmethod
    def is_solvable(self, board: TileBoard) -> bool:
        """Whether any line leads from the board to the goal."""

    @abstractmethod
    def move_set(self, size: Size) -> Sequence[Move]:
        """Every move of the metric that some board of a shape allows, in the order of `moves`."""

    @abstractmethod
    def inverse(self, size: Size, move: Move) -> Move:
        """The move that undoes a move."""

    @abstractmethod
    def frame(self, size: Size) -> Frame:
        """How the boards of a shape look from the goal of their table."""

    @abstractmethod
    def table_for(self, size: Size) -> TableSpec | None:
        """The table for a shape under this goal and metric, if there can be one."""

    @abstractmethod
    def is_provable(self, size: Size) -> bool:
        """Whether a proof is usually within reach for a random board of this shape."""

    def other_goals(self, board: TileBoard) -> list[str]:
        """The options that name another goal, which the board can reach."""
        return []

    def advice(self, board: TileBoard) -> str | None:
        remedies = self.other_goals(board)
        if self.order != BY_COLUMNS:
            reordered = tuple(board.tiles[place] for place in places_by_columns(board.size))
            if self.is_solvable(board._replace(tiles=reordered)):
                listed = "if its tiles are listed column by column"
                remedies.append(f"{option('order', BY_COLUMNS)}, {listed}")
        return f"solvable with {' or '.join(remedies)}" if remedies else None

    def default_size(self) -> Size:
        """The shape to use where there is no board to show it."""
        return self.size or self.usual_size

    @classmethod
    def varied_table(cls, table: TableSpec, options: Mapping[str, Any]) -> TableSpec | None:
        own = {"size": table.goal.size, "goal": table.goal.tiles, "metric": table.metric}
        merged = {**own, "notation": None, **options}
        return cls(ignore, **{name: merged.get(name) for name in cls.options}).default_table()

    def default_table(self) -> TableSpec | None:
        return self.table_for(self.default_size())

    def table_of(self, board: TileBoard) -> TableSpec | None:
        return self.table_for(board.size)

    def solved_board(self) -> TileBoard:
        return self.goal(*self.default_size())

    def is_finished(self, board: TileBoard) -> bool:
        return board == self.goal(*board.size)

    def format(self, board: TileBoard) -> str:
        words = list(map(str, board.tiles))
        starts = range(0, len(words), board.columns)
        return "/".join(" ".join(words[start : start + board.columns]) for start in starts)

    def cells(self, board: TileBoard) -> list[Cell]:
        goal, cells = self.goal(*board.size).tiles, []
        for cell, tile in enumerate(board.tiles):
            y, x = divmod(cell, board.columns)
            is_home = tile == goal[cell]
            cells.append(Cell(x, y, "tile", str(tile), is_home) if tile else Cell(x, y, "blank"))
        return cells

    def paths(self, board: TileBoard, move: Move) -> list[tuple[int, ...]]:
        landing = {tile: cell for cell, tile in enumerate(self.apply(board, move).tiles)}
        paths = [(cell, landing[tile]) for cell, tile in enumerate(board.tiles) if tile]
        return [(start, end) for start, end in paths if start != end]
