"""Read the boards that a sample must leave out."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator
from typing import Any

from ...data.errors import InvalidBoard, InvalidInput
from ...data.puzzle import Puzzle
from ...data.wording import option
from ..reading.block import parse_record
from ..reading.inputs import opened, records_in


def _values(puzzle: Puzzle[Any], given: Any) -> Iterator[tuple[str, object]]:
    """Where each board is, and its unparsed value."""
    if isinstance(given, str | bytes):  # the text of a file, and never its name
        given = io.BytesIO(given.encode("utf-8", "replace") if isinstance(given, str) else given)
    if isinstance(given, os.PathLike) or hasattr(given, "read"):
        with opened(given, puzzle, {}) as records:
            yield from ((place, board) for place, board, _ in records)
        for complaint in records.complaints:
            raise InvalidInput(f"{option('exclude')}: {complaint}")
    elif isinstance(given, Iterable) and not hasattr(given, "columns"):
        for number, (board, _) in enumerate(records_in(given, puzzle, {})):
            yield f"row {number}", board
    else:
        raise InvalidInput(f"{option('exclude')}: give a list of boards, an open file or a Path")


def excluded_boards(puzzle: Puzzle[Any], given: object) -> list[Any]:
    """The boards of a list, a file or a text. A bad one is an error, lest its board be drawn."""
    boards = []
    for place, value in _values(puzzle, given):
        try:
            boards.append(parse_record(puzzle, value))
        except InvalidBoard as error:
            raise InvalidBoard(f"{option('exclude')}: {place}: {error}") from None
    return boards
