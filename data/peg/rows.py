"""Find the rows of a peg board, and line them up.

Any character may be one of the user's symbols, and then it is never decoration.
"""

from __future__ import annotations

import re

from ..errors import InvalidBoard
from ..text.clean import is_rule, with_plain_bars

#: The map from the user's characters to `o`, `.` and `#`.
Symbols = dict[str, str]
TRIANGULAR = "triangular:"
#: Room for the most holes in one line, with a place that is no hole after each.
MAX_SIDE = 128
_LIST_MARKS = frozenset("[],\"'")
#: Markdown's rule. A row of empty holes has one dash in a cell, or no bars between its cells.
_MARKDOWN_RULE = r"-- ?\| ?--"


def symbol_rows(text: str, symbols: Symbols) -> str:
    """The rows of symbols in a ruled grid, a list of rows, a list of lists, or CSV."""
    barred = with_plain_bars(text)
    if "|" in barred and "|" not in symbols and not (set(text) - set(barred)) & set(symbols):
        return _unruled(barred, symbols)
    if _LIST_MARKS.isdisjoint(symbols) and not _LIST_MARKS.isdisjoint(text):
        return _unlisted(text)
    return text


def _unlisted(text: str) -> str:
    if re.match(r"\s*\[\s*\[", text):
        rows = [re.sub(r"\s", "", row) for row in re.findall(r"\[([^][]*)\]", text)]
    elif text.lstrip().startswith("["):
        rows = [row for _, row in re.findall(r"([\"'])(.*?)\1", text)] or [text]
    else:
        rows = text.split("\n")
    return "\n".join(_without_commas(re.sub(r"[][\"']", "", row)) for row in rows)


def _without_commas(row: str) -> str:
    """A row of CSV, in which an empty cell is no hole."""
    return "".join(cell.strip() or "#" for cell in row.split(",")) if "," in row else row


def _unruled(text: str, symbols: Symbols) -> str:
    """The rows of a grid with bars. An empty cell is no hole, if the empty holes are marked."""
    lines = text.split("\n")
    holes = {char for char, usual in symbols.items() if usual == "."}
    has_other_holes = not (holes - {"-"}).isdisjoint(text)

    def is_row(line: str) -> bool:
        if not line.strip(" |"):
            return False
        may_be_holes = set(line) <= {*symbols, "|", " "} and not re.search(_MARKDOWN_RULE, line)
        return not is_rule(line) or (may_be_holes and "|" in line and not has_other_holes)

    rows = list(filter(is_row, lines))
    is_framed = all(row.strip().startswith("|") and row.strip().endswith("|") for row in rows)
    if not is_framed or not rows:
        return "\n".join(row.replace("|", " ") for row in rows)
    cells = [row.split("|")[1:-1] for row in rows]
    if all(len(row) == 1 for row in cells):  # a frame, with no bars inside it
        return "\n".join(row.replace("|", " ") for row in rows)
    if any(not cell.strip() for row in cells for cell in row) and holes.isdisjoint("".join(rows)):
        raise InvalidBoard("an empty cell may be a hole or no hole; mark the empty holes")
    # Cells that are not drawn, as in the corners of a cross, show only by the indent.
    margin = min(row.index("|") for row in rows)
    no_hole = next(char for char in reversed(symbols) if symbols[char] == "#")
    tight = [
        no_hole * ((row.index("|") - margin) // (len(own[0]) + 1))
        + "".join(cell.strip() or no_hole for cell in own)
        for row, own in zip(rows, cells, strict=True)
    ]
    is_indented = any(row.index("|") > margin for row in rows)
    width = min(max(map(len, tight)), MAX_SIDE) if is_indented else 0
    return "\n".join(row.ljust(width, no_hole) for row in tight)


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def aligned(rows: list[str], spaces_mean_no_hole: bool) -> list[str]:
    """Rows that start in one column. Spaces part cells, or plainly stand for corners."""
    tight = [row.replace(" ", "") for row in rows]
    lengths = list(map(len, tight))
    if len(rows) > 1 and lengths == list(range(1, len(rows) + 1)):
        raise InvalidBoard(
            f"these rows make a staircase; for a triangular board write {TRIANGULAR}"
            f"{'/'.join(tight)}, or else fill the rows out with #"
        )
    margin = min(map(_indent, rows))
    kept = [row[margin:].rstrip() for row in rows]
    if not any(row[1::2].strip() for row in kept):
        kept = [row[::2] for row in kept]  # cells with spaces between
    elif _are_staggered(kept):
        raise InvalidBoard(
            "each row stands half a cell from the next, as on a triangular board; write "
            f"{TRIANGULAR} before the rows, or fill the places between square cells"
        )
    if not spaces_mean_no_hole:
        has_same_gaps = len({re.sub(r"\S", "o", row) for row in kept}) == 1
        marks_corners = any("#" in row for row in rows)
        if len(set(lengths)) == 1 and (has_same_gaps or marks_corners):
            return tight
        if marks_corners or not _are_spaces_corners(rows, kept, lengths):
            raise InvalidBoard(f"{_misalignment(lengths)}; write # wherever there is no hole")
    return [row.replace(" ", "#") for row in kept]


def _are_staggered(rows: list[str]) -> bool:
    """Whether the cells stand like bricks, so that none has a neighbour in its row or column."""
    places = [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != " "]
    has_gaps = any(" " in row.strip() for row in rows)
    return has_gaps and len({(y + x) % 2 for y, x in places}) == 1


def _are_spaces_corners(rows: list[str], kept: list[str], lengths: list[int]) -> bool:
    """Whether the rows have no spaces inside, and are centred or padded to one width."""
    width = max(map(len, kept))
    is_centred = all(_indent(row) == width - len(row) for row in kept)
    is_padded = len(set(map(len, rows))) == 1 and len(set(lengths)) > 1
    return (is_centred or is_padded) and all(" " not in row.strip() for row in kept)


def _misalignment(lengths: list[int]) -> str:
    for number, length in enumerate(lengths, 1):
        if length != lengths[0]:
            return f"row {number} has {length} cells but row 1 has {lengths[0]}"
    return "the rows' columns don't line up"
