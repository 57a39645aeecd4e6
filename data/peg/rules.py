"""The rules of peg solitaire."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice, pairwise
from types import MappingProxyType
from typing import Any

from ..errors import InvalidBoard, InvalidInput
from ..notation import MULTI, SINGLE
from ..puzzle import Cell, Fields, Notify, Puzzle, Value, ignore
from ..table_spec import TableSpec
from ..wording import counted, option, quoted
from .moves import legal_moves
from .notations import ByCoordinates, ByHole, ByHoleNumber, ByHoleNumberFromZero
from .rows import TRIANGULAR
from .shape import Chain, PegBoard, Shape, bits, read_hole, read_hole_number
from .tables import MAX_TABLE_HOLES, peg_table, peg_table_named
from .text import HOLES_OF_A_JUMP, NAMED_SHAPES, named_shape, parse_board, read_symbols, write_board

#: Boards of real games have tens of chains. A contrived one has millions, which nobody could read.
_MOST_CHAINS = 20_000


class Peg(Puzzle[PegBoard]):
    """A peg jumps a neighbour into an empty hole and removes it. Fewer pegs left is better.

    In the `single` metric a move is one jump. In `multi` it is one peg's chain of jumps.
    """

    name = family = "peg"
    options = ("finish", "symbols", "metric", "notation")
    notations = MappingProxyType(
        {
            "hole": ByHole,
            "number": ByHoleNumber,
            "number0": ByHoleNumberFromZero,
            "coordinates": ByCoordinates,
        }
    )
    table_options = ("shape", "finish")
    asked_facts = ("win_chance",)
    row_option = "finish"
    fact_names = ("pegs_left",)
    plain_fields = ("pegs_left", "distance")

    notation: ByHole

    def __init__(
        self,
        notify: Notify = ignore,
        *,
        finish: str | int | None = None,
        symbols: str | None = None,
        metric: str | None = None,
        notation: str | None = None,
    ) -> None:
        super().__init__(notify, metric, notation)
        self.finish = None if finish is None else str(finish)
        if self.finish is not None and not (
            read_hole(self.finish) or read_hole_number(self.finish)
        ):
            raise InvalidInput(
                f"{option('finish')} {quoted(finish)}: name a hole by column letter and row "
                "number, such as d4, or by its number from 1"
            )
        self.symbols = read_symbols(symbols)

    def unusual_rules(self) -> dict[str, str]:
        finish = {} if self.finish is None else {"finish": self.finish}
        return finish | super().unusual_rules()

    def finish_mask(self, shape: Shape) -> int:
        """The hole that must hold the last peg, as a set; empty where none was asked for."""
        if self.finish is None:
            return 0
        hole = shape.find_hole(self.finish)
        if hole is None:
            raise InvalidBoard(f"the board has no hole {self.finish} to finish in")
        return 1 << hole

    def parse(self, value: object) -> PegBoard:
        board = parse_board(value, self.symbols, self.notify)
        self.finish_mask(board.shape)
        return board

    def resembles_board(self, text: str) -> bool:
        if ":" in text.strip()[:-1] or text.strip() == TRIANGULAR:
            return True
        cells = sum(char in self.symbols or char == "/" for char in text)
        return len(text) >= HOLES_OF_A_JUMP and 2 * cells > len(text)

    def read_shape(self, value: object) -> Shape:
        """The shape with this name, or of this board."""
        is_word = str(value).isalpha() and not self.is_board(value)
        is_named = is_word or str(value).strip().lower() in NAMED_SHAPES
        return named_shape(str(value)) if is_named else self.parse(value).shape

    def format(self, board: PegBoard) -> str:
        return write_board(board)

    def cells(self, board: PegBoard) -> list[Cell]:
        shape = board.shape
        lean = 0.5 if shape.triangular else 0  # how far a row stands right of the one below

        def cell(row: int, column: int, kind: str, label: str = "") -> Cell:
            return Cell(column + lean * (shape.height - 1 - row), row, kind, label)

        def place(hole: int) -> Cell:
            found = cell(*divmod(hole, shape.stride), "peg" if board.pegs >> hole & 1 else "hole")
            return found._replace(name=self.notation.hole_name(shape, hole))

        holes = list(map(place, bits(shape.holes)))
        axes = [cell(row, column, "axis", text) for row, column, text in self.notation.axes(shape)]
        return holes + axes

    def moves(self, board: PegBoard) -> list[Chain]:
        every = legal_moves(board.shape, board.pegs, self.metric == MULTI)
        chains = [chain for chain, _ in islice(every, _MOST_CHAINS + 1)]
        if len(chains) > _MOST_CHAINS:
            raise InvalidBoard(
                f"this board has over {_MOST_CHAINS:,} chains of jumps, too many to list; "
                f"use {option('metric', SINGLE)}"
            )
        return chains

    def apply(self, board: PegBoard, move: Chain) -> PegBoard:
        for start, landing in pairwise(move):
            board = board.after_jump(start, landing)
        return board

    def paths(self, board: PegBoard, move: Chain) -> list[tuple[int, ...]]:
        return [tuple(board.shape.hole_number(hole) - 1 for hole in move)]

    def steps(self, board: PegBoard, move: Chain) -> list[Chain]:
        return list(pairwise(move))

    def joined(self, move: Chain, step: Chain) -> Chain | None:
        goes_on = self.metric == MULTI and move[-1] == step[0]
        return move + step[1:] if goes_on else None

    def is_finished(self, board: PegBoard) -> bool:
        return self.finish is None or board.pegs == self.finish_mask(board.shape)

    def leftover(self, board: PegBoard) -> int:
        return board.pegs.bit_count()

    def describe(self, value: Value) -> str:
        moves = counted(value.moves, "jump" if self.metric == SINGLE else "move")
        return f"{moves} to {counted(value.leftover, 'peg')}"

    def facts(self, board: PegBoard, value: Value | None, bound: Value | None) -> Fields:
        facts = {
            "pegs_left": value.leftover if value else None,
            "lower_bound": bound.leftover if bound else None,
        }
        if self.metric == MULTI and value and bound and value.leftover == bound.leftover:
            facts["moves_lower_bound"] = bound.moves
        return facts

    def value_in(self, fields: Fields) -> Value:
        return Value(fields["pegs_left"], fields["distance"])

    def describe_bound(self, fields: Fields) -> str:
        pegs = f"none leaves fewer than {counted(fields['lower_bound'], 'peg')}"
        if (moves := fields.get("moves_lower_bound")) is None:
            return pegs
        return f"{pegs}, or does so in fewer than {counted(moves, 'move')}"

    @classmethod
    def table_named(cls, name: str) -> TableSpec | None:
        return peg_table_named("peg-english" if name == cls.name else name)

    @classmethod
    def varied_tables(cls, table: TableSpec, options: Mapping[str, Any]) -> list[TableSpec]:
        shape, named_finish = table.goal
        rules = cls(finish=options.get("finish"), metric=options.get("metric"))
        if "shape" in options:
            shape = rules.read_shape(options["shape"])
        if (holes := shape.holes.bit_count()) > MAX_TABLE_HOLES:
            raise InvalidInput(
                f"that shape has {holes} holes, and a table at most {MAX_TABLE_HOLES}; its boards "
                "are searched live"
            )
        finish = rules.finish_mask(shape) or named_finish
        if named_finish not in (0, finish):
            given = option("finish", rules.finish)
            raise InvalidInput(f"table {table.name} and {given} disagree; drop one")
        return list(filter(None, [peg_table(shape, finish)]))

    def table_of(self, board: PegBoard) -> TableSpec | None:
        return peg_table(board.shape, self.finish_mask(board.shape))


RULES = Peg
