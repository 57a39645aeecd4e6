"""The text formats: plain, CSV and TSV, JSON Lines, and one JSON array."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any, TypeGuard

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.runtime.arrays import Array
from ...data.wording import option, quoted
from ..reading.array_blocks import ArrayBlock
from ..reading.delimited import PlainRowBlock
from ..reading.json_records import JsonBlock
from ..reading.records import Block, Records
from ..reading.values import shown
from .byte_strings import Strings, as_lines
from .cells import cells, first_bytes, with_endings
from .columns import Answers, Coded
from .fields import Selection
from .text_writer import Text, TextWriter
from .writer import added_names, distinct_names, free_name

_FORMULA_STARTS = "=+-@\t\r"
# Each run of digits is taken whole, so that a long one that fails is tried only once.
_NUMBER = r"[+-]?(?:[0-9]++(?:[.,][0-9]*+)?|\.[0-9]++)(?:[eE][+-]?[0-9]++)?"
#: JSON leaves these out where they don't apply, as `solve --json` does.
_OPTIONAL_FIELDS = ("lower_bound", "moves_lower_bound", "error")


def _jsonable(value: object) -> object:
    """A value of a Parquet file in JSON's terms. What JSON has no type for becomes text."""
    if isinstance(value, list | tuple):
        return list(map(_jsonable, value))
    if isinstance(value, dict):
        return {str(key): _jsonable(item) for key, item in value.items()}
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    return value if value is None or isinstance(value, str | int) else str(value)


def own_text(value: object) -> str:
    """One of the user's values as the text of a cell."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list | dict | int | float):
        return json.dumps(value, ensure_ascii=False, default=_jsonable)
    return str(_jsonable(value))


def own_rows(records: Records, block: Block, rows: Array) -> list[Sequence[object]]:
    """The user's values in some rows of a block, one for each name of the header."""
    every = block.rows or []
    if not isinstance(block, JsonBlock):
        return [every[row] for row in rows.tolist()]
    header, found = dict.fromkeys(records.header or []), list[Sequence[object]]()
    for row in rows.tolist():
        value = every[row].value
        own = value if isinstance(value, dict) else {records.board_columns[0]: shown(value)}
        if new := [key for key in own if key not in header]:
            raise InvalidInput(
                f"{records.place(block, row)}: key {quoted(min(new))} is not in the first "
                f"records, so it has no column; use {option('format', 'jsonl')}"
            )
        found.append(list(map(own.get, header)))
    return found


def _answer_text(value: object) -> str:
    return " ".join(value) if isinstance(value, tuple) else shown(value)


class Plain(TextWriter):
    """The fields alone, with tabs between."""

    def __init__(self, records: Records, puzzle: Puzzle[Any], selection: Selection) -> None:
        super().__init__(records, puzzle, selection)
        self.carries = False

    def cell(self, name: str, value: object) -> str:
        text = re.sub(
            r"[\t\r\n]", " ", _answer_text(value)
        )  # as a record that is no board may have
        return text if name == self.selection.names[0] else "\t" + text

    def records_of(self, block: Block, rows: Array, endings: Strings) -> list[Strings]:
        return [endings]


class Delimited(TextWriter):
    """CSV, with a header. It has semicolons if the input has."""

    def __init__(
        self, records: Records, puzzle: Puzzle[Any], selection: Selection, delimiter: str
    ) -> None:
        super().__init__(records, puzzle, selection)
        self._delimiter = delimiter
        self._needs_quotes = re.compile(rf'[{delimiter}"\r\n]').search
        number = _NUMBER.replace(",", "") if delimiter == "," else _NUMBER
        end = rf"[{delimiter}\n]"
        self._formula = re.compile(
            rf"(?<![^{delimiter}\n])(?!{number}{end}|{end})[-=+@\t]".encode()
        )

    def _safe(self, text: str) -> str:
        """A cell that a spreadsheet won't run as a formula, in quotes if it needs them."""
        is_formula = text and text[0] in _FORMULA_STARTS and not re.fullmatch(_NUMBER, text)
        if is_formula and not self.puzzle.is_board(text):
            text = "'" + text
        return '"' + text.replace('"', '""') + '"' if self._needs_quotes(text) else text

    def _row(self, values: Sequence[object]) -> bytes:
        texts = [self._safe(own_text(value)) for value in values]
        return self._delimiter.join(texts).encode("utf-8", "replace")

    def heading(self) -> bytes:
        own = self.records.header or []
        return self._row([*own, *added_names(self.selection.names, own)]) + b"\n"

    def cell(self, name: str, value: object) -> str:
        text, names = self._safe(_answer_text(value)), self.selection.names
        if self.carries or name != names[0]:
            return self._delimiter + text
        return text if text or len(names) > 1 else '""'  # an empty line would be no record

    def _may_hold_formula(self, block: PlainRowBlock) -> bool:
        starts = _FORMULA_STARTS.replace(self._delimiter, "").encode()
        if not any(byte in block.data for byte in starts):
            return False
        firsts = first_bytes(block)
        return any(byte in firsts for byte in starts) and bool(self._formula.search(block.data))

    def _is_repeatable(self, block: Block) -> TypeGuard[PlainRowBlock]:
        """Whether a block's rows can be written just as they came."""
        if not isinstance(block, PlainRowBlock):
            return False
        has_no_delimiter = block.width == 1 and self._delimiter.encode() not in block.data
        is_alike = block.delimiter == self._delimiter or has_no_delimiter
        return is_alike and not self._may_hold_formula(block)

    def _joined_cells(self, block: Block) -> Strings | None:
        """The rows of a binary file, if no cell of theirs needs quotes or a guard."""
        if not isinstance(block, ArrayBlock) or not (columns := block.cell_texts()):
            return None
        text = as_lines(columns, self._delimiter).tobytes()
        marks = len(text) - len(text.translate(None, f'{self._delimiter}"\r\n'.encode()))
        has_starts = any(byte in text for byte in _FORMULA_STARTS.encode())
        if marks > block.count * len(columns) or (has_starts and self._formula.search(text)):
            return None
        lines = Strings.of_lines(text)
        return lines._replace(lengths=lines.lengths - 1)

    def encode(self, block: Block, parts: Sequence[Answers]) -> Text:
        # Where the distance decides all of an ending, the rows need not be taken apart.
        first, *others = parts[0].columns.values()
        if isinstance(first, Coded) and len(first.codes) == block.count:
            is_one_piece = all(isinstance(c, Coded) and c.codes is first.codes for c in others)
            if is_one_piece and self._is_repeatable(block):
                [(endings, codes)] = self.table_pieces(parts[0])
                return with_endings(block, [ending.encode() for ending in endings], codes)
        return super().encode(block, parts)

    def records_of(self, block: Block, rows: Array, endings: Strings) -> list[Strings]:
        lines = cells(block, 0, -1) if self._is_repeatable(block) else self._joined_cells(block)
        if lines:
            return [lines if len(rows) == block.count else lines.take(rows), endings]
        return [Strings.of(list(map(self._row, own_rows(self.records, block, rows)))), endings]


def _opening(text: str, has_keys: bool) -> bytes:
    """An object without its closing brace, ready for more keys."""
    return (text[:-1].rstrip() + (", " if has_keys else "")).encode("utf-8", "backslashreplace")


class JsonLines(TextWriter):
    """An object a line. The user's own JSON is repeated as it was written."""

    line_end = "}\n"

    def __init__(self, records: Records, puzzle: Puzzle[Any], selection: Selection) -> None:
        super().__init__(records, puzzle, selection)
        self._own_keys = distinct_names(records.header or [])
        # In JSON each record has keys of its own, so a name is made free record by record.
        taken = set() if records.format == "jsonl" else set(self._own_keys)
        self._keys = {name: free_name(name, taken) for name in selection.names}

    def cell(self, name: str, value: object) -> str:
        if value is None and name in _OPTIONAL_FIELDS and not self.selection.is_listed:
            return ""
        is_first = name == self.selection.names[0]
        before = ", " if not is_first else "" if self.carries else "{"
        return f'{before}"{self._keys[name]}": {json.dumps(value, ensure_ascii=False)}'

    def _beside(self, ending: bytes, keys: Collection[str]) -> bytes:
        """An ending in which no key is one of the user's."""
        for name in self.selection.names:
            if name in keys:
                free = free_name(name, keys)
                ending = ending.replace(f'"{name}": '.encode(), f'"{free}": '.encode(), 1)
        return ending

    def records_of(self, block: Block, rows: Array, endings: Strings) -> list[Strings]:
        if isinstance(block, JsonBlock):
            return self._json_records(block, rows, endings)
        values = own_rows(self.records, block, rows)
        if self.records.format == "parquet":
            values = [list(map(_jsonable, row)) for row in values]
        encode = json.JSONEncoder(ensure_ascii=False).encode
        texts = (encode(dict(zip(self._own_keys, row, strict=True))) for row in values)
        return [Strings.of([_opening(text, True) for text in texts]), endings]

    def _json_records(self, block: JsonBlock, rows: Array, endings: Strings) -> list[Strings]:
        openings, objects = [], []
        for row in rows.tolist():
            text, own = block.rows[row]
            if not isinstance(own, dict):
                own = {self.records.board_columns[0]: shown(own)}
                text = json.dumps(own)
            openings.append(_opening(text, bool(own)))
            objects.append(own)
        if not set(self.selection.names).isdisjoint(set().union(*objects)):
            endings = Strings.of(list(map(self._beside, endings.tolist(), objects)))
        return [Strings.of(openings), endings]


class JsonArray(JsonLines):
    """The same objects, as one array."""

    @contextmanager
    def writing(self, out: IO[bytes]) -> Iterator[Callable[[Any], object]]:
        before = b"\n"

        def write(lines: bytes) -> None:
            nonlocal before
            out.write(before + bytes(lines[:-1]).replace(b"\n", b",\n"))
            out.flush()
            before = b",\n"

        out.write(b"[")
        yield write
        out.write(b"\n]\n")
