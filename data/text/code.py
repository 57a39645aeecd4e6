"""Take off what a program puts round a board's tiles: a constructor, or labels on the axes."""

from __future__ import annotations

import re

#: What makes an array or a list in Java, C#, Kotlin, Go and Rust.
_CONSTRUCTOR = (
    r"\bnew ?\w{0,20} ?(?:\[[0-9, ]{0,9}\] ?){1,2}(?=\{|$)"
    r"|(?:\[[0-9]{0,3}\]){1,2}u?int[0-9]{0,2}(?=\{)"
    r"|\b(?:Arrays\.asList|List\.of|listOf|(?:intA|a)rrayOf)(?=\()|\bvec!"
)
#: `C1 C2 C3`. With nine or more, they name the tiles of a table, whose rows are whole boards.
_COLUMN_LABELS = r"(?i)[ \t|]*+(?:c(?:ol(?:umn)?)? ?[0-9][ \t|]*+){2,8}"
_ROW_LABEL = r"(?i)[ |]*+r(?:ow)? ?[0-9](?: ?[:|]|(?=[ \t]))"


def without_constructors(text: str) -> str:
    """The text without `new int[]` and the like."""
    return re.sub(_CONSTRUCTOR, "", text, flags=re.M)


def may_begin_axis_labels(line: str) -> bool:
    """Whether a line labels the columns of a grid, or begins with the label of a row."""
    is_row = re.match(_ROW_LABEL, line) and "\t" not in line  # or else a table's first column
    return bool(is_row or re.fullmatch(_COLUMN_LABELS, line))


def has_axis_labels(lines: list[str]) -> bool:
    """Whether a grid's first lines label its rows, as `R1` or `Row 1:`, and perhaps its columns."""
    return (
        len(lines) > 1 and may_begin_axis_labels(lines[0]) and bool(re.match(_ROW_LABEL, lines[1]))
    )


def without_axis_label(line: str) -> str:
    """A line of such a grid without its row's label; or nothing, if it labels the columns."""
    found = re.fullmatch(_COLUMN_LABELS, line) or re.match(_ROW_LABEL, line)
    return line[found.end() :] if found else line
