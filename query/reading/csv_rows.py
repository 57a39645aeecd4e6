"""Take lines of CSV apart, so that one stray quote can't swallow the rows after it."""

from __future__ import annotations

import importlib.util
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ...data.text.values import RECORD_LIMIT
from .plan import Dialect


def _private_csv_module() -> Any:
    """A copy of the parser behind `csv`, so that its limit on a cell is not the whole process's."""
    spec: Any = importlib.util.find_spec("_csv")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(3 * RECORD_LIMIT)  # so that our own limit, with its message, is first
    return module


_CSV = _private_csv_module()


class ParsedRow(NamedTuple):
    """One row, and the lines that it took."""

    lines: list[str]
    cells: list[str]
    has_stray_quote: bool


class RowTooLong(Exception):
    """A quoted cell that is still open after the limit on a record."""


def parse_rows(
    waiting: deque[str],
    dialect: Dialect,
    read_on: Callable[[], Iterable[str]] = tuple,
    is_record: Callable[[str], bool] = lambda line: False,
) -> Iterator[ParsedRow]:
    """The rows of the waiting lines. More are read only while a quoted cell is open.

    Where the quotes are not those of CSV, or would join two lines that are each a record, the
    first line is a row by itself and they are its text.
    """
    taken: list[str] = []
    size = 0
    joins_records = False
    # A quote that is open at the end of one of these next lines is known never to close properly.
    hopeless_lines = 0

    def next_line() -> str | None:
        nonlocal size, joins_records
        if size > RECORD_LIMIT:
            raise RowTooLong
        if taken and hopeless_lines:
            return None
        if not waiting:
            waiting.extend(read_on())
        if not waiting:
            return None
        taken.append(waiting.popleft())
        size += len(taken[-1])
        joins_records = len(taken) > 1 and is_record(taken[-1]) and is_record(taken[0])
        return None if joins_records else taken[-1]

    while waiting:
        rows = _CSV.reader(
            iter(next_line, None),
            delimiter=dialect.delimiter,
            skipinitialspace=dialect.skips_spaces,
            strict=True,
        )
        try:
            while waiting:
                taken, size = [], 0
                yield ParsedRow(taken, next(rows), False)
                hopeless_lines = max(hopeless_lines - 1, 0)
        except _CSV.Error:
            inner_lines = 0 if joins_records else len(taken) - 2
            hopeless_lines = max(hopeless_lines - 1, inner_lines, 0)
            waiting.extendleft(reversed(taken[1:]))
            yield ParsedRow(taken[:1], taken[0].rstrip("\r\n").split(dialect.delimiter), True)
