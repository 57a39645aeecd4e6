"""Write JSON Lines, or one JSON array."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

from ...data.puzzle import Puzzle
from ..reading.block import Block
from ..reading.plan import Plan
from .answers import Answers, merged_rows
from .writer import Field, Output, TextWriter, distinct_names, free_name, jsonable


def _opening(text: str) -> bytes:
    """An object without its closing brace, ready for more keys."""
    members = text[:-1].rstrip()
    return (members if members == "{" else members + ", ").encode("utf-8", "backslashreplace")


class JsonLinesWriter(TextWriter):
    """An object a line. The user's own JSON is repeated as it was written."""

    line_end = "}\n"

    def __init__(
        self, plan: Plan, puzzle: Puzzle[Any], fields: Sequence[Field], output: Output
    ) -> None:
        super().__init__(plan, puzzle, fields, output)
        self._own_keys = distinct_names(plan.names or ())
        self._optional = {field.name for field in fields if field.is_optional}
        # In JSON each record has keys of its own, so a name is made free record by record.
        taken = set() if plan.format == "jsonl" else set(self._own_keys)
        self._keys = {name: free_name(name, taken) for name in self.field_names}

    def cell(self, name: str, value: object) -> str:
        if value is None and name in self._optional:
            return ""
        is_first = name == self.field_names[0]
        before = ", " if not is_first else "" if self.has_own_part else "{"
        return f'{before}"{self._keys[name]}": {json.dumps(value, ensure_ascii=False)}'

    def _with_free_keys(self, block: Block, rows: list[int], answers: list[bytes]) -> list[bytes]:
        """The text of some answers, with our prefix on each key that its record has already."""
        ours = tuple(self.field_names)
        columns = zip(block.names, block.cells, strict=True)
        rivals = {name: column.missing for name, column in columns if name.endswith(ours)}

        def renamed(row: int, answer: bytes) -> bytes:
            keys = [name for name, missing in rivals.items() if row not in missing]
            for name in keys:
                if name in self._keys:
                    free = free_name(name, keys)
                    answer = answer.replace(f'"{name}": '.encode(), f'"{free}": '.encode(), 1)
            return answer

        return list(map(renamed, rows, answers))

    def encode(self, block: Block, parts: Sequence[Answers]) -> bytes | memoryview:
        if not self.has_own_part:
            return super().encode(block, parts)
        numbers, answers = merged_rows(parts)[0].tolist(), self._answer_text.lines(parts)
        if self.plan.format == "jsonl" and block.verbatim:
            texts = map(str, map(block.verbatim.values.__getitem__, numbers))
            if not self._keys.keys().isdisjoint(block.names):
                answers = self._with_free_keys(block, numbers, answers)
        else:
            values: Iterator[Any] = block.rows(numbers)
            if self.plan.format == "parquet":
                values = map(jsonable, values)
            objects = (dict(zip(self._own_keys, row, strict=True)) for row in values)
            texts = map(json.JSONEncoder(ensure_ascii=False).encode, objects)
        return b"".join(map(bytes.__add__, map(_opening, texts), answers))


class JsonArrayWriter(JsonLinesWriter):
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
