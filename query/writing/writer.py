"""What the writer of every format provides, and what those of text share."""

from __future__ import annotations

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.wording import option, quoted
from ..reading.block import Block, shown
from ..reading.plan import Plan
from .answers import Answers, AnswerText

_PREFIX = "puzzlebase_"


class Field(NamedTuple):
    """A column of answers. JSON leaves an optional one out where it is null."""

    name: str
    type: str  # as `Declared` has it
    is_optional: bool = False


class Output(NamedTuple):
    """How records are written."""

    format: str
    is_gzip: bool = False
    is_terminal: bool = False
    #: For CSV and TSV: the encoding that the user or the terminal wants in place of the input's.
    encoding: str | None = None
    guards_formulas: bool = True


def free_name(name: str, taken: Collection[str]) -> str:
    """A field's name, with our prefix where the user has a column of that name."""
    while name in taken:
        name = _PREFIX + name
    return name


def added_names(names: Sequence[str], header: Sequence[str]) -> list[str]:
    """The names of our columns beside the user's, which differ from theirs in any case."""
    taken = {name.strip().casefold() for name in header}
    return [free_name(name, taken) for name in names]


def distinct_names(names: Sequence[str]) -> list[str]:
    """Names with `_2`, `_3` and so on after a repeated one, so that it hides no other."""
    found: dict[str, None] = {}
    last_numbers: dict[str, int] = {}
    for name in names:
        own = name
        while own in found:
            last_numbers[name] = last_numbers.get(name, 1) + 1
            own = f"{name}_{last_numbers[name]}"
        found[own] = None
    return list(found)


def jsonable(value: object) -> object:
    """A value of a Parquet file in JSON's terms. What JSON has no type for becomes text."""
    if isinstance(value, list | tuple):
        return list(map(jsonable, value))
    if isinstance(value, dict):
        return {str(key): jsonable(item) for key, item in value.items()}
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
        return json.dumps(value, ensure_ascii=False, default=jsonable)
    return str(jsonable(value))


def answer_text(value: object) -> str:
    """One of our values as the text of a cell."""
    if isinstance(value, bool):
        return json.dumps(value)
    return " ".join(value) if isinstance(value, tuple) else shown(value)


class Writer(ABC):
    """Writes the records of one input: each is the user's own cells, and then the answer's."""

    def __init__(
        self, plan: Plan, puzzle: Puzzle[Any], fields: Sequence[Field], output: Output
    ) -> None:
        self.plan, self.puzzle, self.fields, self.output = plan, puzzle, fields, output
        self.field_names = [field.name for field in fields]

    def require_planned_columns(self, block: Block) -> None:
        """Raise if a block has a key that came too late to get a column."""
        planned = len(self.plan.names or ())
        if len(block.names) > planned:
            name, column = block.names[planned], block.cells[planned]
            line = next(line for row, line in enumerate(block.lines) if row not in column.missing)
            raise InvalidInput(
                f"{self.plan.place(line)}: key {quoted(name)} is not in the first records, so it "
                f"has no column; use {option('format', 'jsonl')}"
            )

    @abstractmethod
    def encode(self, block: Block, parts: Sequence[Answers]) -> Any:
        """The records that some answers are for, ready to write. Threads may call this at once."""

    @abstractmethod
    @contextmanager
    def writing(self, out: IO[bytes]) -> Iterator[Callable[[Any], object]]:
        """The function that writes what `encode` made. The file is complete at the block's end."""


class TextWriter(Writer):
    """Writes a record a line."""

    #: What follows the last cell.
    line_end = "\n"

    def __init__(
        self, plan: Plan, puzzle: Puzzle[Any], fields: Sequence[Field], output: Output
    ) -> None:
        super().__init__(plan, puzzle, fields, output)
        #: Whether a record has a part of the user's before its answer.
        self.has_own_part = plan.names is not None and output.format != "plain"
        self._answer_text = AnswerText(self.cell, self.line_end)

    @abstractmethod
    def cell(self, name: str, value: object) -> str:
        """A field's value, after what parts it from the one before. A move list is a tuple."""

    def encode(self, block: Block, parts: Sequence[Answers]) -> bytes | memoryview:
        """The answers alone. A subclass puts the user's part before them, if there is one."""
        return self._answer_text.text(parts)

    @contextmanager
    def writing(self, out: IO[bytes]) -> Iterator[Callable[[Any], object]]:
        def write(text: bytes) -> None:
            out.write(text)
            out.flush()

        yield write
