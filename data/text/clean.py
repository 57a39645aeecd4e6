"""Strip what people put round a board when they paste it: fences, rules, labels and markup.

A puzzle may let users choose its `symbols`. A character that is one of those is never decoration.

Patterns stay text here, as in all of the reader: `re` compiles each on first use, and a clean
board needs none of them.
"""

from __future__ import annotations

import re
from collections.abc import Container

from ..wording import option

#: Box-drawing characters that stand between two cells of a row.
_BOX_BARS = dict.fromkeys(map(ord, "\u2502\u2503\u2506\u250a\u2551\u00a6"), "|")
_FENCE = r"(?:```+|~~~+) ?(?:[A-Za-z][\w+-]{0,20})?"
_RULE = r"[-=_+|: \t\u2500-\u257f]+"
_RULE_STROKE = r"[-=_+\u2500-\u257f]"
_COMMENT = r"#[^\n]*"
#: Markdown's marks for code, bold text and a quotation.
_MARKUP = r"(?m)`|\*\*(?=\w)|(?<=\w)\*\*|(?:^|(?<=/)) {0,3}>"
_ARRAY_CALL = r"(?i),?\s{0,20}dtype=[\w.]+|(?:np\.|numpy\.|torch\.)?(?:array|tensor)(?=\()"
_NUMPY_SCALAR = r"np\.\w{1,10}\(([^()]{0,30})\)"
#: The only quoted item of a list, as in `[1, "x", 3]`.
_LONE_QUOTED_ITEM = r"""([^'"]*)(['"])([^\s\d'"/,]{1,5})\2([^'"]*)"""

#: A label is a few words, so a colon or an equals sign further on than this ends none.
_LONGEST_LABEL = 80
#: `Example 1 (3x3)` has three numbers of one or two digits. Four could be a board's tiles.
_MOST_LABEL_NUMBERS = 3
#: What a label may hold: nothing that parts rows or cells, or that begins a comment.
_LABEL_CHARACTER = r"[^\n\t:=/{;|,#]|,(?= [a-z]{2})|#(?=[0-9])"
_LABEL = rf"\s*+((?:{_LABEL_CHARACTER}){{1,{_LONGEST_LABEL}}})[:=](?:\*\*)?"
_LABEL_WORD = r"^[^\W\d_]|[^\W\d_]{2}"
_ITEM_NUMBER = r"\s*+\(?[0-9]{1,9}(?:[):]|\.(?![^\s/\[({]))"
_GOAL_NAME = (
    r"(?:goal|target|final|end|desired|solved|finish)"
    r"(?:[ _]?(?:state|board|position|configuration|config|grid|puzzle))?(?: ?[0-9]{1,9})?"
)
#: Before a colon or an equals sign; or as a heading, alone or beside another.
_GOAL_LABEL = rf"(?im)(?<![a-z]){_GOAL_NAME}[*\"']{{0,2}} ?[:=]|(?:^|  |\t){_GOAL_NAME} ?\r?$"
#: More than the largest board takes with all its rules, so a goal's label comes before this.
_LONGEST_DRAWING = 10_000


def is_fence(line: str, symbols: Container[str] = "") -> bool:
    """Whether a line opens or closes a block of code in Markdown."""
    if "```" not in line and "~~~" not in line:
        return False
    return line.strip()[0] not in symbols and bool(re.fullmatch(_FENCE, line.strip()))


def without_fences(text: str, symbols: Container[str] = "") -> str:
    """The text without the code fences, or the backticks, round it."""
    text = "\n".join(line for line in text.split("\n") if not is_fence(line, symbols))
    return text if "`" in symbols else text.replace("`", "")


def without_comments(text: str) -> str:
    """The text without what follows a `#` on each line."""
    return re.sub(_COMMENT, "", text)


def with_plain_bars(text: str) -> str:
    """The text with `|` for each upright line of box-drawing."""
    return text if text.isascii() else text.translate(_BOX_BARS)


def is_rule(line: str) -> bool:
    """Whether a line is drawn across a grid, as `+---+---+` and `|:-:|:-:|` are."""
    line = line.strip()
    if len(line) <= len("--") or line[0].isalnum() or not re.fullmatch(_RULE, line):
        return False
    return len(re.findall(_RULE_STROKE, line)) > 1


def bare_grid(text: str) -> str:
    """A grid of tiles without its fences, ruled lines, comments, markup and NumPy's wrapping."""
    text = with_plain_bars(text)
    if "\n" in text:
        text = "\n".join(line for line in without_fences(text).split("\n") if not is_rule(line))
    text = re.sub(_MARKUP, "", without_comments(text))
    text = re.sub(_ARRAY_CALL, "", re.sub(_NUMPY_SCALAR, r"\1", text))
    if text.count("'") + text.count('"') == 2 and (item := re.fullmatch(_LONE_QUOTED_ITEM, text)):
        return item[1] + item[3] + item[4]
    return text


def label_length(text: str) -> int:
    """The length of the label that begins a text, such as `Input:` or `board =`; or 0."""
    found = (":" in text or "=" in text) and re.match(_LABEL, text)
    if not found:
        return 0
    label = found[1].strip()
    has_few_numbers = len(re.findall("[0-9]{1,2}", label)) <= _MOST_LABEL_NUMBERS
    is_label = has_few_numbers and re.search(_LABEL_WORD, label) and not label.endswith("dtype")
    return found.end() if is_label else 0


def item_number_length(text: str) -> int:
    """The length of the `1.`, `1)` or `1:` that begins a text; or 0, as for `1. 0. 3.`."""
    found = re.match(_ITEM_NUMBER, text)
    if not found:
        return 0
    is_first_of_many = found[0].endswith(".") and re.search(r"[0-9]\.\s*[0-9]", text[found.end() :])
    return 0 if is_first_of_many else found.end()


def blanked(text: str, length: int) -> str:
    """The text with spaces for its first characters, so that a grid's columns still line up."""
    return re.sub(r"\S", " ", text[:length]) + text[length:]


def without_labels(text: str) -> str:
    """The text with spaces for its labels, of which `Input: board =` has two."""
    for _ in range(2):
        if length := label_length(text):
            text = blanked(text, length)
    return text


def labels_goal(text: str) -> bool:
    """Whether a text calls a board the goal. Taken for a start, that would get a wrong answer."""
    return bool(re.search(_GOAL_LABEL, text[:_LONGEST_DRAWING]))


def goal_refusal(keyword: str | None) -> str:
    """Why a text that labels a goal is refused. `keyword` is the option that takes one, if any."""
    remedy = f"the goal with {option(keyword)}" if keyword else "its tiles numbered as in the goal"
    return f"this labels a goal; give the start alone, and {remedy}"
