"""Write CSV and TSV."""

from __future__ import annotations

import codecs
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.wording import option
from ..reading.block import (
    Block,
    all_strings,
)
from ..reading.plan import Plan
from .writer import Field, Output, TextWriter, added_names, answer_text, own_text

if TYPE_CHECKING:
    from ...data.runtime.arrays import Array
    from ..reading.byte_strings import Strings

_FORMULA_STARTS = "=+-@\t\r"
# Each run of digits is taken whole, so that a long one that fails is tried only once.
_NUMBER = r"[+-]?(?:[0-9]++(?:[.,][0-9]*+)?|\.[0-9]++)(?:[eE][+-]?[0-9]++)?"
#: Signs with nothing to work on, such as the `-` of a blank tile or a row of empty holes.
_NO_FORMULA = r"[-=+@]|-++"


class CsvWriter(TextWriter):
    """CSV or TSV, with a header. CSV has semicolons if the input has."""

    def __init__(
        self, plan: Plan, puzzle: Puzzle[Any], fields: Sequence[Field], output: Output
    ) -> None:
        super().__init__(plan, puzzle, fields, output)
        in_csv = ";" if plan.dialect.delimiter == ";" else ","
        self._delimiter = delimiter = "\t" if output.format == "tsv" else in_csv
        self._needs_quotes = re.compile(rf'[{delimiter}"\r\n]').search
        number = _NUMBER.replace(",", "") if delimiter == "," else _NUMBER
        end = rf"[{delimiter}\n]"
        self._formula = re.compile(
            rf"(?<![^{delimiter}\n])(?!(?:{number}|{_NO_FORMULA})?{end})[-=+@\t]".encode()
        )

    def _is_formula(self, text: str) -> bool:
        """Whether a spreadsheet may run a cell. A number, a lone sign and a board run nothing."""
        if not text or text[0] not in _FORMULA_STARTS:
            return False
        return not (re.fullmatch(f"{_NUMBER}|{_NO_FORMULA}", text) or self.puzzle.is_board(text))

    def _safe(self, text: str) -> str:
        """A cell that a spreadsheet won't run as a formula, in quotes if it needs them."""
        if self.output.guards_formulas and self._is_formula(text):
            text = "'" + text
        return '"' + text.replace('"', '""') + '"' if self._needs_quotes(text) else text

    def _row(self, values: Sequence[object], line: int | None = None) -> bytes:
        text = self._delimiter.join([self._safe(own_text(value)) for value in values])
        if "\0" in text:
            place = f"the header of {self.plan.name}" if line is None else self.plan.place(line)
            raise InvalidInput(
                f"{place} has a NUL character, which {self.output.format.upper()} can't hold; "
                f"remove it, or use {option('format', 'jsonl')} or {option('format', 'parquet')}"
            )
        return text.encode("utf-8", "replace")

    def heading(self) -> bytes:
        own = self.plan.names or ()
        mark = codecs.BOM_UTF8 if self.plan.has_mark and self.output.is_named else b""
        return mark + self._row([*own, *added_names(self.field_names, own)]) + b"\n"

    def cell(self, name: str, value: object) -> str:
        text = self._safe(answer_text(value).replace("\0", "\ufffd"))
        if self.has_own_part or name != self.field_names[0]:
            return self._delimiter + text
        return text if text or len(self.fields) > 1 else '""'  # an empty line would be no record

    def _may_hold_formula(self, lines: Array) -> bool:
        from ..reading.byte_strings import begins_a_cell

        starts = _FORMULA_STARTS.replace(self._delimiter, "").encode()
        is_possible = self.output.guards_formulas and begins_a_cell(lines, self._delimiter, starts)
        return is_possible and bool(self._formula.search(lines.data))

    def _whole_rows(self, block: Block) -> Strings | None:
        """The user's part of every row, if that needs no quotes, no guard and no loop."""
        from ..reading.byte_strings import Strings, as_lines

        if block.verbatim and (rows := block.verbatim.strings()):
            is_one_cell = len(block.cells) == 1 and ord(self._delimiter) not in rows.data
            if is_one_cell or self.plan.dialect.delimiter == self._delimiter:
                return None if self._may_hold_formula(rows.data) else rows
        if not (columns := all_strings(block.cells)):
            return None
        lines = as_lines(columns, self._delimiter)
        text = lines.tobytes()
        marks = len(text) - len(text.translate(None, f'{self._delimiter}"\r\n\0'.encode()))
        if marks > block.size * len(columns) or self._may_hold_formula(lines):
            return None
        rows = Strings.of_lines(text)
        return rows._replace(lengths=rows.lengths - 1)

    def records(self, block: Block, rows: Array, answers: Strings) -> list[Strings]:
        from ..reading.byte_strings import Strings

        self.require_planned_columns(block)
        if own := self._whole_rows(block):
            return [own if len(rows) == block.size else own.take(rows), answers]
        numbers = rows.tolist()
        lines = map(block.lines.__getitem__, numbers)
        return [Strings.of(list(map(self._row, block.rows(numbers), lines))), answers]
