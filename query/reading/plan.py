"""How a file will be read. `detect` makes the plan, and the readers follow it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.wording import quoted
from .decoding import TextStream

BINARY_FORMATS = ("parquet", "npy")
#: The delimiter of a table with a single column: no text holds it.
NO_DELIMITER = "\0"
#: Columns that hold boards or holes, but never the board to solve.
OPTION_COLUMNS = ("goal", "finish")
#: A table has fewer than a million columns, so a longer number is a column's name.
_MOST_COLUMN_DIGITS = 6


def extension(name: str) -> str:
    """The extension that tells a file's format, in lower case: `csv` for `a.csv` and `a.csv.gz`."""
    return os.path.splitext(name.lower().removesuffix(".gz"))[1][1:]


def same_name(name: object, wanted: str) -> bool:
    """Whether a header or a key is the one wanted, in any case."""
    return str(name).strip().casefold() == wanted.strip().casefold()


def find_named(names: Sequence[str], wanted: str) -> int | None:
    """The column of this name in any case, or of this number from 1."""
    is_number = wanted.isascii() and wanted.isdigit() and len(wanted) <= _MOST_COLUMN_DIGITS
    if is_number and 0 < int(wanted) <= len(names):
        return int(wanted) - 1
    exact = [number for number, name in enumerate(names) if name == wanted]
    found = exact or [number for number, name in enumerate(names) if same_name(name, wanted)]
    if len(found) > 1:
        raise InvalidInput(f"{len(found)} columns are called {quoted(wanted)}; give its number")
    return found[0] if found else None


def find_path(names: Sequence[str], wanted: str) -> tuple[int | None, tuple[str, ...]]:
    """The column that a dotted path begins with, and the rest of the path. A whole name wins."""
    if (number := find_named(names, wanted)) is not None:
        return number, ()
    outer, *path = wanted.split(".")
    return find_named(names, outer), tuple(path)


class Hints(NamedTuple):
    """What the user said about a file, by an option or by its name."""

    column: str | None = None
    layout: str | None = None
    header: bool | None = None
    encoding: str | None = None
    check: str | None = None  # the column of move lists
    extension: str = ""
    carry: tuple[str, ...] = ()  # the columns that are the user's own, whatever their names
    board: object = None  # the one board of every row

    def own_names(self, names: Sequence[str]) -> list[str]:
        """The names in a header that are carried."""
        numbers = (find_named(names, wanted) for wanted in self.carry)
        return [names[number] for number in numbers if number is not None]


class Dialect(NamedTuple):
    """How the cells of a table are parted."""

    delimiter: str = ","
    skips_spaces: bool = False  # after a delimiter, as in `1, "a, b"`


class Plan(NamedTuple):
    """All that is settled about a file before its first record is read."""

    name: str
    #: `plain`, `csv`, `tsv`, `jsonl` for any JSON, `parquet` or `npy`.
    format: str = "plain"
    is_gzip: bool = False
    #: None for a binary file. Text that is ASCII so far may yet turn out to be in another.
    encoding: str | None = None
    #: What decodes the text. It knows the encoding at last, and how to write text back in it.
    decoded: TextStream | None = None
    has_mark: bool = False  # a byte order mark
    is_empty: bool = False  # whether it is text with only blank lines
    #: What is taken off the lines: keys of `text.DECORATIONS`, in order.
    decorations: tuple[str, ...] = ()
    #: Where the records begin.
    first_line: int = 1
    #: Plain text has `lines` or `grids`; JSON has `lines`, `values`, `array` or `wrapped array`.
    layout: str | None = None
    #: The keys that lead to a wrapped array.
    array_path: tuple[str, ...] = ()
    #: The number of boards that the text says it has, and where it does so.
    stated_count: int | None = None
    count_line: int = 0
    dialect: Dialect = Dialect()
    header_line: int | None = None
    #: The names of the user's columns or keys. A file of boards alone has None.
    names: tuple[str, ...] | None = None
    #: The column that holds the board, or a column for each tile, in the order of the cells.
    board_columns: tuple[int, ...] = ()
    #: The keys that lead to the board within its column.
    board_path: tuple[str, ...] = ()
    #: The same for the move lists.
    moves_column: int | None = None
    moves_path: tuple[str, ...] = ()
    #: The names of the columns that say nothing of the question, whatever they are called.
    carried: tuple[str, ...] = ()
    #: The one board of every row. The board's column is then that of the move lists.
    shared_board: object = None
    #: For boards that were drawn, and come from no file: the rules that are not the defaults.
    drawn_with: dict[str, str] | None = None
    #: The Arrow schema of a Parquet file.
    schema: Any = None
    #: The shape of the first board.
    shape: str | None = None
    #: The titles of the settings that no option gave, and what the user is told of the bolder ones.
    guesses: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()

    @property
    def board_names(self) -> list[str]:
        """The names of the board's columns, with dots before any inner keys."""
        names = self.names or ()
        return [".".join([names[column], *self.board_path]) for column in self.board_columns]

    def rule_columns(self, puzzle: Puzzle[Any]) -> list[str]:
        """The options that a column of their name may set for its row."""
        carried = self.carried
        return [
            rule for rule in puzzle.rule_columns if not any(same_name(n, rule) for n in carried)
        ]

    def place(self, line: int) -> str:
        """`boards.txt line 41`; or `boards.npy row 40`, for a file that has no lines."""
        return f"{self.name} {'row' if self.format in BINARY_FORMATS else 'line'} {line}"

    def settings(self) -> dict[str, str]:
        """The settings that apply to this file, in words, by title."""
        is_delimited = self.format in ("csv", "tsv")
        header = f"line {self.header_line}" if self.header_line else "none"
        delimiter = self.dialect.delimiter
        count = self.stated_count
        board_columns = zip(self.board_columns, self.board_names, strict=True)
        found = {
            "format": {"jsonl": "json"}.get(self.format, self.format),
            "compression": "gzip" if self.is_gzip else None,
            "encoding": self.encoding,
            "passed over": ", ".join(self.decorations),
            "layout": self.layout,
            "records under": ".".join(self.array_path) and quoted(".".join(self.array_path)),
            "count": None if count is None else f"{count:,}, on line {self.count_line}",
            "delimiter": is_delimited
            and ("none" if delimiter == NO_DELIMITER else repr(delimiter)),
            "header": is_delimited and header,
            "board column": ", ".join(
                f"{n + 1} {quoted(name)}" for n, name in board_columns if self.shared_board is None
            ),
            "shape": self.shape,
        }
        return {title: str(value) for title, value in found.items() if value}

    def __str__(self) -> str:
        lines = [
            f"{title + ':':15}{value}{' (guessed)' if title in self.guesses else ''}"
            for title, value in self.settings().items()
        ]
        return "\n".join(lines)
