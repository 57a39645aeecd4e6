"""Write CSV and TSV. Python writes a small block cell by cell, and PyArrow a large one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.wording import option
from ..reading.block import Block, all_texts
from ..reading.plan import Plan
from .answers import Answers, merged_rows
from .cells import guarded, quoted_if_needed
from .encoding import Recoder
from .writer import Field, Output, TextWriter, added_names, answer_text, own_text


class CsvWriter(TextWriter):
    """CSV or TSV, with a header. CSV has semicolons if the input has."""

    def __init__(
        self, plan: Plan, puzzle: Puzzle[Any], fields: Sequence[Field], output: Output
    ) -> None:
        super().__init__(plan, puzzle, fields, output)
        in_csv = ";" if plan.dialect.delimiter == ";" else ","
        self._delimiter = "\t" if output.format == "tsv" else in_csv

    def _safe(self, text: str) -> str:
        """A cell that a spreadsheet won't run as a formula, in quotes if it needs them."""
        text = guarded(text) if self.output.guards_formulas else text
        return quoted_if_needed(text, self._delimiter)

    def _row(self, values: Sequence[object], line: int | None = None) -> bytes:
        text = self._delimiter.join([self._safe(own_text(value)) for value in values])
        if "\0" in text:
            place = f"the header of {self.plan.name}" if line is None else self.plan.place(line)
            raise InvalidInput(
                f"{place} has a NUL character, which {self.output.format.upper()} can't hold; "
                f"remove it, or use {option('format', 'jsonl')} or {option('format', 'parquet')}"
            )
        return text.encode("utf-8", "replace")

    def cell(self, name: str, value: object) -> str:
        text = self._safe(answer_text(value).replace("\0", "\ufffd"))
        if name != self.field_names[0]:
            return self._delimiter + text
        is_alone = len(self.fields) == 1 and not self.has_own_part
        return '""' if is_alone and not text else text  # an empty line would be no record

    def encode(self, block: Block, parts: Sequence[Answers]) -> bytes | memoryview:
        if not self.has_own_part:
            return super().encode(block, parts)
        self.require_planned_columns(block)
        rows, _ = merged_rows(parts)
        if columns := all_texts(block.cells):
            from .csv_arrow import records

            answers, guards = self._answer_text.array(parts), self.output.guards_formulas
            own_lines = block.csv_lines if self._delimiter == self.plan.dialect.delimiter else None
            if lines := records(columns, own_lines, rows, answers, self._delimiter, guards):
                return lines
        numbers = rows.tolist()
        own = map(self._row, block.rows(numbers), map(block.lines.__getitem__, numbers))
        pairs = zip(own, self._answer_text.lines(parts), strict=True)
        return b"".join(map(self._delimiter.encode().join, pairs))

    @contextmanager
    def writing(self, out: IO[bytes]) -> Iterator[Callable[[Any], object]]:
        own, recoder = self.plan.names or (), Recoder(self.plan, self.output)
        header = self._row([*own, *added_names(self.field_names, own)]) + b"\n"
        with super().writing(out) as write:
            write(recoder.recoded(recoder.mark + header))
            yield lambda lines: write(recoder.recoded(lines))
