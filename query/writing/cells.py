"""The two things that CSV does to a cell's text: a guard against formulas, and quotes."""

from __future__ import annotations

import re

FORMULA_STARTS = "=+-@\t\r"
#: What begins like a formula and runs nothing: a number, or signs with nothing to work on, such as
#: the `-` of a blank tile. Python and PyArrow read this pattern alike, and in linear time.
HARMLESS = r"[+-]([0-9]+([.,][0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?|[=+@]|-+"
#: Beside the delimiter, the characters that call for quotes.
QUOTED = '"\r\n'


def guarded(text: str) -> str:
    """A cell with an apostrophe before it, if a spreadsheet would run it as a formula."""
    is_formula = text and text[0] in FORMULA_STARTS and not re.fullmatch(HARMLESS, text)
    return "'" + text if is_formula else text


def quoted_if_needed(text: str, delimiter: str) -> str:
    """A cell in quotes, if it holds the delimiter, a quote or a line break."""
    if delimiter in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text
