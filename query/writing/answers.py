"""Answers as columns, which is what the labeller hands a writer; and those columns as text.

A table's answers are written with no loop over the boards: each distinct value is written once,
and the cells are laid side by side as bytes, padded with zeros, which then go.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import chain, groupby, repeat
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...data.runtime.arrays import Array
from ..solvers.bulk_table import NO_MOVE

#: Stands for a value whose place in its cell is wanted. Every format writes it as it is.
_MARK = "<mark>"
#: The cells of this many values are remembered: more than the reasons of a file's verdicts.
_KEPT_CELLS = 1 << 15
_KEPT_TABLES = 32  # more than the pieces of one record
#: NumPy copies items of 1, 2, 4 and so on up to this many bytes faster than any others.
_WIDEST_FAST_COPY = 32
#: A block of so many rows is likely one of many, which repay the loading of PyArrow.
_FEWEST_ARROW_ROWS = 10_000


class Categorical(NamedTuple):
    """A column of few values. Row `n` has `values[codes[n]]`."""

    values: tuple[Any, ...]
    codes: Array

    @classmethod
    def of(cls, values: Sequence[Hashable]) -> Categorical:
        """The column of any values."""
        code_of = {value: code for code, value in enumerate(dict.fromkeys(values))}
        return cls(tuple(code_of), np.fromiter(map(code_of.get, values), np.intp, len(values)))

    @classmethod
    def of_numbers(cls, numbers: Array) -> Categorical:
        """The column of some whole numbers, in which one below 0 is None."""
        values, codes = np.unique(numbers, return_inverse=True)
        return cls(tuple(None if value < 0 else value for value in values.tolist()), codes)

    def part(self, rows: slice | Array) -> Categorical:
        return self._replace(codes=self.codes[rows])


class MoveLists(NamedTuple):
    """A column of lists of moves. A row of `moves` numbers some `names`, and then has `NO_MOVE`."""

    names: Sequence[str]
    moves: Array
    is_null: Array

    def part(self, rows: slice | Array) -> MoveLists:
        return MoveLists(self.names, self.moves[rows], self.is_null[rows])


class Boards(NamedTuple):
    """A column of boards that are `width` tiles wide."""

    tiles: Array
    width: int

    def part(self, rows: slice) -> Boards:
        return self._replace(tiles=self.tiles[rows])


#: A table's answers are columns of the first three kinds. Those found one by one are plain lists.
AnswerColumn: TypeAlias = Categorical | MoveLists | Boards | list[Any]


class Answers(NamedTuple):
    """The answers for some rows of a block, which rise: a column for each field."""

    rows: Array
    columns: dict[str, AnswerColumn]

    def between(self, start: int, end: int) -> Answers:
        """Those for the block's rows from `start` to before `end`."""
        kept = slice(*self.rows.searchsorted([start, end]))
        columns = {
            name: column[kept] if isinstance(column, list) else column.part(kept)
            for name, column in self.columns.items()
        }
        return Answers(self.rows[kept], columns)


def merged_rows(parts: Sequence[Answers]) -> tuple[Array, Array | None]:
    """The rows of several parts, rising; and the order that puts their answers so, if any does."""
    if len(parts) == 1:
        return parts[0].rows, None
    rows = np.concatenate([part.rows for part in parts])
    order = rows.argsort(kind="stable")
    return rows[order], order


@lru_cache(_KEPT_TABLES)
def _table(values: tuple[str, ...]) -> Array:
    """Texts in one width. After them comes nothing, for any higher code such as `NO_MOVE`."""
    texts = [text.encode() for text in values]
    width = max(1, *map(len, texts))
    if width < _WIDEST_FAST_COPY:
        width = 1 << (width - 1).bit_length()
    return np.array([*texts, b""], f"S{width}")


def _padded(piece: Categorical) -> Array:
    """A column of texts as rows of bytes. A row with several codes has their texts in turn."""
    texts = _table(piece.values).take(piece.codes, mode="clip")
    return texts.view(np.uint8).reshape(len(piece.codes), -1)


def _move_pieces(lists: MoveLists, between: str) -> list[Categorical]:
    """The moves of each list as pieces of text, with something between them."""
    later = tuple(between + name for name in lists.names)
    pieces = [
        Categorical(tuple(lists.names), lists.moves[:, 0]),
        Categorical(later, lists.moves[:, 1:]),
    ]
    return [piece for piece in pieces if piece.codes.size]


def board_pieces(boards: Boards) -> list[Categorical]:
    """Each board as pieces of text, which together are what `TilePuzzle.format` gives."""
    numbers = range(int(boards.tiles.max(initial=0)) + 1)
    pieces = []
    for start in range(0, boards.tiles.shape[1], boards.width):
        first = tuple(f"/{tile}" if start else str(tile) for tile in numbers)
        others = boards.tiles[:, start + 1 : start + boards.width]
        pieces += [Categorical(first, boards.tiles[:, start])]
        pieces += [Categorical(tuple(f" {tile}" for tile in numbers), others)]
    return pieces


def joined(pieces: Sequence[Categorical]) -> bytes:
    """The texts of every piece's first row, then of every piece's second, and so on."""
    padded = list(map(_padded, pieces))
    laid_out = np.hstack(padded) if len(padded) > 1 else padded[0]
    return laid_out.tobytes().translate(None, b"\0")


def _fused(pieces: Sequence[Categorical]) -> list[Categorical]:
    """The same texts in fewer pieces: neighbours that have the same codes become one."""
    runs = [list(run) for _, run in groupby(pieces, lambda piece: id(piece.codes))]
    return [
        Categorical(
            tuple(map("".join, zip(*(each.values for each in run), strict=True))), run[0].codes
        )
        for run in runs
    ]


def _is_listed(answers: Answers) -> bool:
    """Whether some answers were found one by one, so that their columns are plain lists."""
    return all(isinstance(column, list) for column in answers.columns.values())


class AnswerText:
    """Writes answers, given the text of a field's cell and what follows the last cell."""

    def __init__(self, cell: Callable[[str, object], str], line_end: str) -> None:
        self._cell, self._line_end = cell, line_end
        self._kept_cell = lru_cache(_KEPT_CELLS)(cell)

    def _pieces(self, name: str, column: AnswerColumn) -> list[Categorical]:
        """A column as pieces of text. The last has one code for each row."""
        if isinstance(column, MoveLists):
            before, between, after = self._cell(name, (_MARK, _MARK)).split(_MARK)
            states = (column.moves[:, 0] != NO_MOVE).view(np.uint8) + ~column.is_null
            heads = Categorical((self._cell(name, None), self._cell(name, ()), before), states)
            return [heads, *_move_pieces(column, between), Categorical(("", "", after), states)]
        if isinstance(column, Boards):
            before, after = self._cell(name, _MARK).split(_MARK)
            same = np.zeros(len(column.tiles), np.uint8)
            return [
                Categorical((before,), same),
                *board_pieces(column),
                Categorical((after,), same),
            ]
        values, codes = column
        return [Categorical(tuple(self._kept_cell(name, value) for value in values), codes)]

    def _table_pieces(self, answers: Answers) -> list[Categorical]:
        """A table's answers, as pieces of text."""
        pieces = [each for item in answers.columns.items() for each in self._pieces(*item)]
        values, codes = pieces[-1]
        return _fused([*pieces, Categorical((self._line_end,) * len(values), codes)])

    def _lines(self, answers: Answers) -> list[bytes]:
        if not _is_listed(answers):
            return joined(self._table_pieces(answers)).splitlines(keepends=True)
        columns = []
        for name, values in answers.columns.items():
            cells = {value: self._cell(name, value) for value in set(values)}
            columns.append(map(cells.__getitem__, values))
        lines = map("".join, zip(*columns, repeat(self._line_end)))
        return [line.encode("utf-8", "replace") for line in lines]

    def lines(self, parts: Sequence[Answers]) -> list[bytes]:
        """A line for each of some answers, in the order of their rows."""
        _, order = merged_rows(parts)
        lines = list(chain.from_iterable(map(self._lines, parts)))
        return lines if order is None else list(map(lines.__getitem__, order.tolist()))

    def array(self, parts: Sequence[Answers]) -> Any:
        """The same lines as an Arrow array."""
        import pyarrow as pa

        from ..reading.arrow import from_numbers
        from ..reading.arrow_text import from_bytes, from_lines

        def array_of(answers: Answers) -> Any:
            if _is_listed(answers):
                return from_bytes(self._lines(answers))
            if len(pieces := self._table_pieces(answers)) > 1:
                return from_lines(joined(pieces))
            texts, codes = pieces[0]
            return from_bytes([text.encode() for text in texts]).take(from_numbers(codes))

        _, order = merged_rows(parts)
        each = list(map(array_of, parts))
        return each[0] if order is None else pa.concat_arrays(each).take(from_numbers(order))

    def text(self, parts: Sequence[Answers]) -> bytes | memoryview:
        """The same lines end to end."""
        if len(parts) == 1 and not _is_listed(parts[0]):
            return joined(self._table_pieces(parts[0]))
        if sum(len(part.rows) for part in parts if not _is_listed(part)) < _FEWEST_ARROW_ROWS:
            return b"".join(self.lines(parts))
        from ..reading.arrow_text import bytes_of

        return bytes_of(self.array(parts))
