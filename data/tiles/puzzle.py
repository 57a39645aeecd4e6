"""What the rules of the sliding puzzles and of the square share."""

from __future__ import annotations

import copy
import re
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from math import prod
from typing import Any, ClassVar, Self

from ..errors import InvalidBoard, InvalidInput
from ..notation import Move
from ..puzzle import Cell, Fields, Notify, Puzzle, Value, chosen, ignore
from ..table_spec import TableSpec
from ..text.clean import without_labels
from ..text.grids import row_texts
from ..wording import counted, option, quoted
from .board import Size, TileBoard, read_size
from .goal import ANY, Frame, Goal, goal_like, lettered, spelled
from .lines import is_row, resembles_board, row_width, stated_size
from .text import BY_COLUMNS, ORDERS, TileReader, Written, places_by_columns, settle_size

#: The largest board that is solved. A line for it takes about a second to find.
MAX_CELLS = 400
#: The largest shape with a table of every board: 10! entries are 4 MB, and 12! would be 480 MB.
MAX_FULL_CELLS = 10
#: A goal with alike tiles has a full table if its positions times its moves, each of which a build
#: makes once, are no more than this. That takes seconds, and covers every goal of 10 cells.
MAX_FULL_WORK = 30_000_000
#: It has none above so many cells either, where a distance might not fit in a byte.
MAX_ALIKE_FULL_CELLS = 16
#: Without a full table, up to so many numberings are searched as ordinary boards. On a sliding 4x4
#: that many take about as long as a search of the positions, whose time falls as theirs rises.
MAX_NUMBERINGS = 15_000
#: Where the ordinary boards have no table, each numbering is set up in Python, a cell at a time.
_MAX_NUMBERED_CELLS = 20_000
#: On any shape, a search of up to so many positions takes seconds. A 5x5's top row has 127 million.
_MAX_SEARCHED_POSITIONS = 2_000_000_000
#: With so few moves, as in single sliding, a search of positions goes deep and needs bounds.
FEW_MOVES = 4

#: The name of a full table for alike tiles: its shape, its goal in letters, and perhaps its metric.
_ALIKE_TABLE_NAME = r"[a-z]+-([2-8]x[2-8])-([0a-px]+)(?:-(single|multi))?"


def shapes(most_cells: int) -> list[Size]:
    """Every shape from 2x2 up to so many cells."""
    return [
        (rows, columns)
        for rows in range(2, most_cells // 2 + 1)
        for columns in range(2, most_cells // rows + 1)
    ]


def _with_cell_numbers(size: Size, blank: int) -> TileBoard:
    """The board with 0 in one cell, and in each other cell its number from 1."""
    return TileBoard(*size, (*range(1, blank + 1), 0, *range(blank + 2, size[0] * size[1] + 1)))


@lru_cache(maxsize=256)
def _parities(parity: Callable[[Size, Sequence[int]], int], goal: Goal) -> set[int]:
    """The parities of a goal's finished boards."""
    return {parity(board.size, goal.frame.stored(board.tiles)) for board in goal.boards}


class TilePuzzle(Puzzle[TileBoard]):
    """A rectangle of tiles with one goal, in which every move can be undone."""

    family = "tiles"
    options = ("size", "goal", "order", "metric", "notation")
    row_option = "goal"
    #: The shape to use where neither a board nor an option shows one.
    usual_size: ClassVar[Size]
    #: Whether tile 0 is the blank.
    has_blank: ClassVar[bool]
    #: What a goal may be, in words.
    goal_forms: ClassVar[str] = "a board"

    def __init__(
        self,
        notify: Notify,
        size: str | Sequence[int] | None,
        goal: object,
        metric: str | None,
        notation: str | None,
        order: str | None,
    ) -> None:
        """`goal` is a board, or None for `usual_goal`."""
        super().__init__(notify, metric, notation)
        #: The shape that every board has, where the user fixes it.
        self.size = None if size is None else read_size(size)
        #: How a flat list of tiles fills a board.
        self.order = chosen("order", order, ORDERS)
        self._is_goal_given = goal is not None
        self._goals: dict[Size, Goal] = {}
        self._goal_tiles: tuple[int, ...] = ()
        self._reader = TileReader(self.has_blank, self.size, self.order)
        if goal is not None:
            self._goal_tiles, self.size = self._read_goal(goal)
            self._reader = TileReader(self.has_blank, self.size, self.order)
            self._require_nameable([tile for tile in self._goal_tiles if tile != ANY])
            self.fact_names = ("goal",)

    # Reading goals and boards

    @abstractmethod
    def usual_tiles(self, written: Written) -> tuple[int, ...]:
        """The tiles of an ordinary board, which has each number once; or raise `InvalidBoard`."""

    def _read_goal(self, goal: object) -> tuple[tuple[int, ...], Size | None]:
        """A goal's tiles, and its shape. A flat goal leaves the shape to each board."""
        unlabelled = goal
        if isinstance(goal, str):  # in which quotes end a row, except round the `?` of a list
            unlabelled = without_labels(re.sub(r"""(['"])\?\1""", "?", goal))

        def read(
            tiles_in: Callable[[Written], tuple[int, ...]],
        ) -> tuple[tuple[int, ...], Size | None]:
            def parse(written: Written) -> tuple[tuple[int, ...], Size | None]:
                has_shape = written.size or self.size
                return tiles_in(written), self._reader.shape(written) if has_shape else None

            return self._reader.read(unlabelled, parse, self.notify)

        with suppress(InvalidBoard):  # first, so that an item's number is not taken for a tile
            return read(self.usual_tiles)
        try:
            return read(self._reader.goal_tiles)
        except InvalidBoard as error:
            forms = f"a goal is {self.goal_forms}"
            raise InvalidBoard(f"goal {quoted(goal)}: {error} ({forms})") from None

    def _require_nameable(self, tiles: Sequence[int]) -> None:
        if self.notation.names_pieces and len(set(tiles)) < len(tiles):
            raise InvalidInput(
                f"{option('notation', self.notation_name)} can't tell equal tiles apart; "
                "choose another notation"
            )

    def _tiles_under(self, goal: Goal, written: Written) -> tuple[int, ...]:
        """The tiles of a board, which must be those of a goal that says what the tiles are."""
        if "?" in written.words:
            raise InvalidBoard("only a goal may have ?; give each tile of a board a number")
        tiles = tuple(self._reader.numbers(written))
        if not (difference := goal.difference(tiles)):
            self._require_nameable(tiles)
            return tiles
        if ANY in goal.counts:  # which an ordinary board may meet, however that is numbered
            with suppress(InvalidBoard):
                if not goal.difference(tiles := self.usual_tiles(written)):
                    return tiles
        raise InvalidBoard(difference)

    def _wrong_count(self, written: Written) -> str:
        """The fault of a board that has more or fewer tiles than the goal."""
        count, wanted = len(written.words), len(self._goal_tiles)
        fault = f"the board has {counted(count, 'tile')} but the goal has {wanted}"
        # With no shape to go by, the goal is laid out as one row.
        goal = goal_like(TileBoard(1, wanted, self._goal_tiles), self.has_blank)
        difference = goal.difference(self._reader.numbers(written))
        return f"{fault}: {difference}" if difference else fault

    def _board_in(self, written: Written) -> TileBoard:
        if self._goal_tiles and len(self._goal_tiles) != len(written.words):
            raise InvalidBoard(self._wrong_count(written))
        rows, columns = size = self._reader.shape(written)
        if self._goal_tiles and not self.goal_of(size).has_usual_tiles:
            return TileBoard(rows, columns, self._tiles_under(self.goal_of(size), written))
        return TileBoard(rows, columns, self.usual_tiles(written))

    def parse(self, value: object) -> TileBoard:
        return self._reader.read(value, self._board_in, self.notify)

    def resembles_board(self, text: str) -> bool:
        return resembles_board(text)

    def is_heading(self, line: str) -> bool:
        content = line.partition("#")[0]
        return not (is_row(content) or resembles_board(content))

    def without_size_line(self, text: str) -> str:
        first, _, grid = text.lstrip().partition("\n")
        size = stated_size(first.partition("#")[0])
        if size is None:
            return text
        with suppress(InvalidBoard):
            # `03` or `3 2` may be a row itself, if the other rows are as short.
            may_be_row = row_width(first) == row_width(grid.lstrip().partition("\n")[0])
            if len(row_texts(grid)) == size[0] and not (may_be_row and self.is_board(text)):
                return grid
        return text

    def format(self, board: TileBoard) -> str:
        return spelled(board)

    # The goal

    @abstractmethod
    def usual_goal(self, size: Size) -> TileBoard:
        """The goal for boards of a shape, where no board is given as one."""

    @staticmethod
    @abstractmethod
    def parity(size: Size, tiles: Sequence[int]) -> int:
        """What no move changes in a permutation of 0..n-1. Boards that share it are connected."""

    def goal_of(self, size: Size) -> Goal:
        """The goal for boards of a shape."""
        if size not in self._goals:
            tiles = self._goal_tiles or self.usual_goal(size).tiles
            self._goals[size] = goal_like(TileBoard(*size, tiles), self.has_blank)
        return self._goals[size]

    def with_goal(self, pattern: TileBoard) -> Self:
        """The same moves with another goal, for boards that need no reading."""
        other = copy.copy(self)
        other.size, other._goal_tiles, other._goals = pattern.size, pattern.tiles, {}
        return other

    def goal(self, rows: int, columns: int) -> TileBoard:
        """A finished board of this shape: the only one, unless the goal has a `?`."""
        return self.goal_of((rows, columns)).boards[0]

    def solved_board(self) -> TileBoard:
        return self.goal(*self.default_size())

    def default_size(self) -> Size:
        """The shape to use where there is no board to show it."""
        if self._goal_tiles:
            return settle_size(len(self._goal_tiles), None, self.size)
        return self.size or self.usual_size

    def is_finished(self, board: TileBoard) -> bool:
        return self.goal_of(board.size).is_met(board)

    def is_solvable(self, board: TileBoard) -> bool:
        """Whether any line leads from the board to the goal."""
        goal = self.goal_of(board.size)
        if goal.has_alike_pair:
            return True
        parity = self.parity(board.size, goal.frame.stored(board.tiles))
        return parity in _parities(self.parity, goal)

    def facts(self, board: TileBoard, value: Value | None, bound: Value | None) -> Fields:
        facts = super().facts(board, value, bound)
        if "goal" in self.fact_names:
            facts["goal"] = spelled(self.goal_of(board.size).pattern)
        return facts

    def other_goals(self, board: TileBoard) -> list[str]:
        """The options that name another goal, which the board can reach."""
        return []

    def advice(self, board: TileBoard) -> str | None:
        if self._is_goal_given:  # whoever names a goal knows how their boards are written
            return None
        remedies = self.other_goals(board)
        if self.order != BY_COLUMNS:
            reordered = tuple(board.tiles[place] for place in places_by_columns(board.size))
            if self.is_solvable(board._replace(tiles=reordered)):
                listed = "if its tiles are one flat list, column by column"
                remedies.append(f"{option('order', BY_COLUMNS)}, {listed}")
        return f"solvable with {' or '.join(remedies)}" if remedies else None

    # Moves and pictures

    @abstractmethod
    def move_set(self, size: Size) -> Sequence[Move]:
        """Every move of the metric that some board of a shape allows, in the order of `moves`."""

    @abstractmethod
    def inverse(self, size: Size, move: Move) -> Move:
        """The move that undoes a move."""

    @abstractmethod
    def apart(self, side: int, first: int, second: int) -> int:
        """How many steps a tile takes between two places of a row or column of this length."""

    def cells(self, board: TileBoard) -> list[Cell]:
        goal, cells = self.goal_of(board.size), []
        for cell, tile in enumerate(board.tiles):
            y, x = divmod(cell, board.columns)
            if self.has_blank and not tile:
                cells.append(Cell(x, y, "blank"))
            else:
                is_home = tile == goal.pattern.tiles[cell]
                cells.append(Cell(x, y, "tile", str(tile), is_home, matters=goal.is_named(tile)))
        return cells

    def sources(self, size: Size, blank: int) -> dict[Move, tuple[int, ...]]:
        """For each move that is legal with any blank in this cell: where each tile comes from."""
        board = _with_cell_numbers(size, blank)
        return {move: self._sources(board, move) for move in self.moves(board)}

    def _sources(self, numbered: TileBoard, move: Move) -> tuple[int, ...]:
        blank = numbered.tiles.index(0)
        return tuple(tile - 1 if tile else blank for tile in self.apply(numbered, move).tiles)

    def paths(self, board: TileBoard, move: Move) -> list[tuple[int, ...]]:
        blank = board.tiles.index(0) if self.has_blank else 0
        sources = self._sources(_with_cell_numbers(board.size, blank), move)
        paths = sorted((start, end) for end, start in enumerate(sources) if start != end)
        return [path for path in paths if path[0] != blank or not self.has_blank]

    # Tables

    def frame(self, size: Size) -> Frame:
        """How the boards of a shape look from the goal of their table."""
        return self.goal_of(size).frame

    @abstractmethod
    def exact_table(self, goal: TileBoard) -> TableSpec | None:
        """The table in this metric for a goal in which each tile has one home, if there is one."""

    @abstractmethod
    def is_provable(self, size: Size) -> bool:
        """Whether a proof is usually within reach for a random ordinary board of this shape."""

    def expects_proof(self, size: Size) -> bool:
        """As `is_provable`, under this goal."""
        goal = self.goal_of(size)
        if self.is_provable(size):
            return True
        return not goal.is_exact and goal.positions <= _MAX_SEARCHED_POSITIONS

    def _fits_full_table(self, goal: Goal) -> bool:
        if goal.pattern.cells > MAX_ALIKE_FULL_CELLS:
            return False
        return goal.positions * len(self.move_set(goal.pattern.size)) <= MAX_FULL_WORK

    def has_few_numberings(self, size: Size) -> bool:
        """Whether a goal without a full table is searched by its numberings, not its positions."""
        numberings = self.goal_of(size).numberings
        if self.is_provable(size):
            return numberings <= MAX_NUMBERINGS
        return numberings * prod(size) <= _MAX_NUMBERED_CELLS and not self.expects_proof(size)

    def coarser(self, size: Size) -> list[Self]:
        """The rules whose full tables bound a search of the stored goal's positions, if any."""
        if not self.is_provable(size) or len(self.move_set(size)) > FEW_MOVES:
            return []
        stored = goal_like(self.goal_of(size).stored(self.frame(size)), self.has_blank)
        return list(map(self.with_goal, stored.coarser(self._fits_full_table)))

    def table_for(self, size: Size) -> TableSpec | None:
        """The one table for a shape under this goal and metric, if there is such."""
        goal = self.goal_of(size)
        if goal.is_exact:
            return self.exact_table(goal.pattern)
        if not self._fits_full_table(goal):
            return None
        stored = goal.stored(self.frame(size))
        suffix = "" if self.metric == self.metrics[0] else f"-{self.metric}"
        name = f"{self.name}-{size[0]}x{size[1]}-{lettered(stored)}{suffix}"
        return TableSpec(self.name, stored, self.metric, "full", name, has_rows=False)

    def tables_for(self, size: Size) -> list[TableSpec]:
        """Every table that answers for a shape under this goal and metric, or helps to."""
        goal, tables = self.goal_of(size), [self.table_for(size)]
        if not tables[0] and self.has_few_numberings(size):
            tables = [self.exact_table(goal.numbered(board)) for board in goal.boards]
        elif not tables[0]:
            tables = [rules.table_for(size) for rules in self.coarser(size)]
        return list(dict.fromkeys(filter(None, tables)))

    def default_table(self) -> TableSpec | None:
        return self.table_for(self.default_size())

    def table_of(self, board: TileBoard) -> TableSpec | None:
        return self.table_for(board.size)

    @classmethod
    def _under(cls, **options: Any) -> Self:
        return cls(ignore, **{name: options.get(name) for name in cls.options})

    @classmethod
    def table_named(cls, name: str) -> TableSpec | None:
        if not (found := re.fullmatch(_ALIKE_TABLE_NAME, name)):
            return super().table_named(name)
        size, letters, metric = found.groups()
        with suppress(InvalidInput):
            goal = " ".join(letters).replace("x", "?")
            return cls._under(size=size, goal=goal, metric=metric).default_table()
        return None

    @classmethod
    def varied_tables(cls, table: TableSpec, options: Mapping[str, Any]) -> list[TableSpec]:
        own = {"size": table.goal.size, "goal": spelled(table.goal), "metric": table.metric}
        return cls._under(**{**own, **options}).tables_for(table.goal.size)
