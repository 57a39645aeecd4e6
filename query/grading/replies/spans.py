"""Find the part of a reply that is marked as its answer, and take the markup off it."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress

from .english import ANSWER_NOUNS

_THOUGHTS = r"(?is)<(think|thinking|reasoning|scratchpad)>.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)"
#: The marks of an answer, the surest first. The last group of each is the answer.
_MARKS = (
    r"(?is)<(final[_-]?answer)>((?:(?!<\1>).)*?)</\1>",
    r"(?is)<(answer)>((?:(?!<\1>).)*?)</\1>",
    r"\\(?:boxed|fbox) ?\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}",
    r"(?is)<(solution|moves|result|output|path|plan)>((?:(?!<\1>).)*?)</\1>",
)
#: A reply holds a few objects. Trying every brace of a broken one would take quadratic time.
_MOST_OBJECTS = 50

_BLOCK_TAG = r"(?i)</?(?:p|br|hr|li|div|tr|pre|table|[ou]l|h[1-6])(?: [^<>]{0,200})?/?>"
#: `<D>` and `<up>` are moves, so other tags are told by their names, attributes or slash.
_OTHER_TAG = (
    r"(?i)</\w+>|<\w+ [^<>=]{1,40}=[^<>]{0,200}>|<(?-i:u)>(?=[^<>]{0,200}</u>)"
    r"|<(?:b|i|em|strong|code|span|td|th|tbody|thead|html|body|move|step|answer)>"
)
_LATEX_ARROW = r"\\(up|down|left|right)arrow\b"
_ARROWS = {"up": "\u2191", "down": "\u2193", "left": "\u2190", "right": "\u2192"}
_LATEX = r"\\[A-Za-z]+|\\[,;! ()\[\]\\]|\$"


def _objects(text: str) -> Iterator[dict[str, object]]:
    """The JSON objects that stand in a text, outside any other."""
    end = 0
    for _, opening in zip(range(_MOST_OBJECTS), re.finditer(r'\{\s*"', text), strict=False):
        if opening.start() >= end:
            with suppress(ValueError, RecursionError):
                found, end = json.JSONDecoder().raw_decode(text, opening.start())
                yield found


def _json_answers(text: str) -> list[str]:
    """The values whose keys name an answer. A bare number there may be a count, and is left."""
    answers: dict[bool, list[str]] = {True: [], False: []}
    for found in _objects(text):
        for key, value in found.items():
            words = re.findall("[a-z]+", re.sub("(?=[A-Z][a-z])", " ", key).lower())
            if words and words[-1] in ANSWER_NOUNS and value and isinstance(value, str | list):
                written = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
                answers[words[-1] == "answer"].append(written)
    return answers[True] or answers[False]


def _without_markup(text: str) -> str:
    """The text without HTML and LaTeX. An element such as a paragraph still ends its line."""
    text = re.sub(_OTHER_TAG, " ", re.sub(_BLOCK_TAG, "\n", text))
    text = re.sub(_LATEX_ARROW, lambda arrow: _ARROWS[arrow[1]], text.replace("\\to ", "-> "))
    text = re.sub(_LATEX, " ", re.sub(r"\\n(?![a-z]{2})", "\n", text))
    return html.unescape(text).replace("\xa0", " ")


def marked_spans(text: str) -> list[str]:
    """The spans with the surest mark that the reply uses, or else the whole; all as plain text."""
    text = re.sub(_THOUGHTS, "\n", text.replace("\r\n", "\n").replace("\r", "\n"))
    for mark in _MARKS:
        spans = [found.groups()[-1] for found in re.finditer(mark, text)]
        if spans:  # of which one such as `<answer>...</answer>` may only repeat the question
            spans = [span for span in spans if span.strip(". \n")] or [""]
            break
    else:
        spans = [text]
    return [_without_markup(each) for span in spans for each in _json_answers(span) or [span]]
