"""What the text formats share. Each says how one cell is written, and the rest follows.

A table's answers are written with no loop over the boards: each distinct value is written once,
and the cells are laid side by side as bytes, padded with zeros, which then go.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby, repeat
from typing import IO, Any

import numpy as np

from ...data.puzzle import Puzzle
from ...data.runtime.arrays import Array
from ..reading.records import Block, Records
from ..solving.bulk_table import NO_MOVE
from .byte_strings import Strings, side_by_side
from .columns import Answers, Boards, Coded, Column, MoveLists, merged_rows
from .fields import Selection
from .writer import Writer

Text = bytes | bytearray | memoryview
#: Stands for a value whose place in its cell is wanted. Every format writes it as it is.
_MARK = "<mark>"
#: The cells of this many values are remembered: more than the reasons of a file's verdicts.
_KEPT_CELLS = 1 << 15
_KEPT_TABLES = 32  # more than the pieces of one record
#: NumPy copies items of 1, 2, 4 and so on up to this many bytes faster than any others.
_WIDEST_FAST_COPY = 32


@lru_cache(_KEPT_TABLES)
def _table(values: tuple[str, ...]) -> Array:
    """Texts in one width. After them comes nothing, for any higher code such as `NO_MOVE`."""
    texts = [text.encode() for text in values]
    width = max(1, *map(len, texts))
    if width < _WIDEST_FAST_COPY:
        width = 1 << (width - 1).bit_length()
    return np.array([*texts, b""], f"S{width}")


def _padded(piece: Coded) -> Array:
    """A column of texts as rows of bytes. A row with several codes has their texts in turn."""
    texts = _table(piece.values).take(piece.codes, mode="clip")
    return texts.view(np.uint8).reshape(len(piece.codes), -1)


def _move_pieces(lists: MoveLists, between: str) -> list[Coded]:
    """The moves of each list as pieces of text, with something between them."""
    later = tuple(between + name for name in lists.names)
    pieces = [Coded(tuple(lists.names), lists.moves[:, 0]), Coded(later, lists.moves[:, 1:])]
    return [piece for piece in pieces if piece.codes.size]


def board_pieces(boards: Boards) -> list[Coded]:
    """Each board as pieces of text, which together are what `TilePuzzle.format` gives."""
    numbers = range(boards.tiles.shape[1] + 1)
    pieces = []
    for start in range(0, boards.tiles.shape[1], boards.width):
        first = tuple(f"/{tile}" if start else str(tile) for tile in numbers)
        others = boards.tiles[:, start + 1 : start + boards.width]
        pieces += [Coded(first, boards.tiles[:, start])]
        pieces += [Coded(tuple(f" {tile}" for tile in numbers), others)]
    return pieces


def joined(pieces: Sequence[Coded]) -> bytes:
    """The texts of every piece's first row, then of every piece's second, and so on."""
    padded = list(map(_padded, pieces))
    laid_out = np.hstack(padded) if len(padded) > 1 else padded[0]
    return laid_out.tobytes().translate(None, b"\0")


def _fused(pieces: Sequence[Coded]) -> list[Coded]:
    """The same texts in fewer pieces: neighbours that have the same codes become one."""
    runs = [list(run) for _, run in groupby(pieces, lambda piece: id(piece.codes))]
    return [
        Coded(tuple(map("".join, zip(*(each.values for each in run), strict=True))), run[0].codes)
        for run in runs
    ]


class TextWriter(Writer):
    """A record a line: the user's own part, and then an *ending* of the answer's cells."""

    #: What follows the last cell.
    line_end = "\n"

    def __init__(self, records: Records, puzzle: Puzzle[Any], selection: Selection) -> None:
        super().__init__(records, puzzle, selection)
        #: Whether a record has a part of the user's.
        self.carries = records.header is not None
        self._cell = lru_cache(_KEPT_CELLS)(self.cell)

    def heading(self) -> bytes:
        """What comes before the first record."""
        return b""

    @abstractmethod
    def cell(self, name: str, value: object) -> str:
        """A field's value, after what parts it from the one before. A move list is a tuple."""

    @abstractmethod
    def records_of(self, block: Block, rows: Array, endings: Strings) -> list[Strings]:
        """The pieces of the whole records of some rows, given their endings."""

    def _pieces(self, name: str, column: Column) -> list[Coded]:
        """A column as pieces of text. The last has one code for each row."""
        if isinstance(column, MoveLists):
            before, between, after = self.cell(name, (_MARK, _MARK)).split(_MARK)
            states = (column.moves[:, 0] != NO_MOVE).view(np.uint8) + ~column.is_null
            heads = Coded((self.cell(name, None), self.cell(name, ()), before), states)
            return [heads, *_move_pieces(column, between), Coded(("", "", after), states)]
        if isinstance(column, Boards):
            before, after = self.cell(name, _MARK).split(_MARK)
            same = np.zeros(len(column.tiles), np.uint8)
            return [Coded((before,), same), *board_pieces(column), Coded((after,), same)]
        values, codes = column
        return [Coded(tuple(self._cell(name, value) for value in values), codes)]

    def table_pieces(self, answers: Answers) -> list[Coded]:
        """The endings of a table's answers, as pieces of text."""
        pieces = [each for item in answers.columns.items() for each in self._pieces(*item)]
        values, codes = pieces[-1]
        return _fused([*pieces, Coded((self.line_end,) * len(values), codes)])

    def _endings(self, answers: Answers) -> Strings:
        if not _is_listed(answers):
            pieces = self.table_pieces(answers)
            if len(pieces) > 1:
                return Strings.of_lines(joined(pieces))
            return Strings.of([text.encode() for text in pieces[0].values]).take(pieces[0].codes)
        columns = []
        for name, values in answers.columns.items():
            cells = {value: self.cell(name, value) for value in set(values)}
            columns.append(map(cells.__getitem__, values))
        lines = map("".join, zip(*columns, repeat(self.line_end)))
        return Strings.of([line.encode("utf-8", "replace") for line in lines])

    def encode(self, block: Block, parts: Sequence[Answers]) -> Text:
        if len(parts) == 1 and not self.carries and not _is_listed(parts[0]):
            return joined(self.table_pieces(parts[0]))
        rows, order = merged_rows(parts)
        each = list(map(self._endings, parts))
        endings = each[0] if order is None else Strings.chained(each).take(order)
        pieces = self.records_of(block, rows, endings) if self.carries else [endings]
        return side_by_side(pieces).data

    @contextmanager
    def writing(self, out: IO[bytes]) -> Iterator[Callable[[Any], object]]:
        def write(text: bytes) -> None:
            out.write(text)
            out.flush()

        write(self.heading())
        yield write


def _is_listed(answers: Answers) -> bool:
    """Whether some answers were found one by one, so that their columns are plain lists."""
    return all(isinstance(column, list) for column in answers.columns.values())
