"""Turn a reply into plain text: no thoughts, HTML, LaTeX, Markdown or numbering.

What the later steps need of the markup is left as one of the control characters below.
"""

from __future__ import annotations

import html
import re
from itertools import zip_longest

from ....data.notation import without_quotes

#: Round an answer that a tag or a box encloses.
OPEN, CLOSE = "\x01\x02"
#: For a JSON key that names an answer.
KEY = "\x03"
#: For the number of a list's first item, for that of a later one, and for a bullet.
FIRST_ITEM, NEXT_ITEM, BULLET = "\x04\x05\x06"
#: For a drawn board; for a claim that there is no solution; and for one that no move is needed.
BOARD, NO_SOLUTION, NO_MOVES = "\x07\x0e\x0f"
_RESERVED = "[\x01-\x07\x0e\x0f]"

#: What a tag or a JSON key calls an answer.
ANSWER_NOUN = "(?:answer|solution|moves|actions|steps|path|plan|route|sequence|result|output)"

_THOUGHT = "(?:think|thinking|thought|reasoning|scratchpad)"
_JSON_KEY = rf"(?i)[\"']\w{{0,30}}?{ANSWER_NOUN}[\"'] ?:(?= ?[\"'\[])"
_BOX = r"\\(?:boxed|fbox) ?\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}"
_ARROWS = {"up": "\u2191", "down": "\u2193", "left": "\u2190", "right": "\u2192"}
_LATEX_STYLE = r"(?:text|math)[a-z]{0,4}|left|right|q?quad|displaystyle|hline|[bB]igg?[lr]?"

#: Patterns and their replacements, in order. Every repeat is bounded, or can't pass the start of
#: another match, so each pass takes linear time.
_JSON_AND_HTML = (
    (r"(?<! )\? ", "?\n"),  # a question mark is both a sign and the end of a sentence
    (r"[ \t]{2,}|\t", " "),
    (_JSON_KEY, f":{KEY}"),
    (r"\\n(?![a-z]{2})", "\n"),  # inside a JSON string
    # HTML. `<D>` and `<up>` are moves, so a tag is told by its name, attributes or slash.
    (rf"(?i)<(?:final[_-]?)?{ANSWER_NOUN}>", OPEN),
    (rf"(?i)</(?:final[_-]?)?{ANSWER_NOUN}>", CLOSE),
    (r"(?i)<(del|strike|s)>[^<]*+</\1>", "~~"),
    (r"(?i)</?(?:p|br|hr|li|div|tr|pre|table|[ou]l|h[1-6])(?: [^<>]{0,200})?/?>", "\n"),
    (r"<(\w++)>(?=[^<>]*+</\1>)|</\w++>|<\w++ [^<>=]{1,40}=[^<>]{0,200}>", " "),
    (r"(?i)<(?:b|i|em|strong|code|span|td|th|tbody|thead|html|body)>|<\|\w++\|>", " "),
)
#: A command that is not listed, such as `\overline`, stays as a sign.
_LATEX = (
    (_BOX, rf"{OPEN}\1{CLOSE}"),
    (r"\\(?:begin|end)\{[a-z*]++\}(?:\{[clr|]++\})?|\\\\| ?\\[\[\]] ?", "\n"),
    (rf"\\(?:{_LATEX_STYLE})\b|\\[,;! ()]|\\(?=[{{}}_])| & ", " "),
    (r"\\(?:to|Rightarrow|longrightarrow|implies)\b", "->"),
    (r"(?<![\w$])(\$\$?)([^$]++)\1(?![\w$])", r"\2"),
)
#: Without one of these a text is not LaTeX, so `\` and `&` in it are signs.
_IS_LATEX = r"\\[a-z]{2}|\\[(\[]|\$"
#: A mark without its mate stays as a sign.
_MARKDOWN = (
    (r"(?m)^ ?(?:```++|~~~++)(?:(?![UDLRudlr]++$)[a-z]{2}[\w+-]{0,20})? ?$|```", "\n"),
    (r"~~[^~\n]++~~", "~~"),
    (r"(?m)^ ?(?:#{1,6} (?=\W{0,3}[A-Za-z0-9]{2}|[0-9])|> )", ""),
    (r"(?m)^ ?[-*+\u2022\u2023\u25e6] (?![0-9] [0-9] ?$)", BULLET),
    (r"(?<![\w*])\*\*(?! )((?:[^*\n]|\*(?!\*))++)\*\*", r"\1"),
    (r"(?<![\w*)\]])(\*|__?|`)(?![ ,])([^*_`\n]++)(?<![ ,])\1(?!\w)", r"\2"),
)

#: `Step 2:`; `2.` or `(2)`, but not the end of `(0, 2)` or of a line; and a bare number that begins
#: a line or a table's row, before a word. `x` and `b` are no words there: they draw the blank.
_ITEM_NUMBER = (
    r"(?i)\b(?:step|move) #?(?P<named>[0-9]{1,6})(?:[:)]|\.(?= \S)| -|(?<=step [0-9])(?=\n))"
    r"|(?<![^\s,;\x01\x06])(?<!\([0-9],)(?<!\([0-9], )\(?(?P<marked>[0-9]{1,6})"
    r"(?:[.)]|(?<![a-z] [0-9]):)(?![0-9]| ?(?:\n|$))"
    r"|(?<![^\n])(?:\| ?|step )?(?P<bare>[0-9]{1,6})(?: ?\| ?| )"
    r"(?!to |over |and |then |jumps? (?:to|over) |[xb]\b)(?=[a-z])"
)


def _without_thoughts(text: str) -> str:
    """The text outside thought tags and HTML comments. Empty if it ends inside a thought."""
    kept, is_thinking = list[str](), False
    for piece in re.split(rf"(?i)(</?{_THOUGHT}>|<!--(?s:.*?)(?:-->|\Z))", text):
        if re.fullmatch(f"(?i)<{_THOUGHT}>", piece):
            is_thinking = True
        elif re.fullmatch(f"(?i)</{_THOUGHT}>", piece):
            # Some models' prompts hold the opening tag, so their replies begin in a thought.
            kept, is_thinking = kept if is_thinking else [], False
        elif not is_thinking and not piece.startswith("<!--"):
            kept.append(piece)
    return "" if is_thinking else "\n".join(kept)


def _without_numbering(text: str) -> str:
    """The text with `FIRST_ITEM` or `NEXT_ITEM` for item numbers: those that count from 0 or 1."""
    matches = list(re.finditer(_ITEM_NUMBER, text))
    pieces, end, expected = [], 0, None
    for found, following in zip_longest(matches, matches[1:]):
        number = int(found[found.lastindex or 0])
        item = text[found.end() : following.start() if following else None]
        before = text[max(found.start() - len(": "), 0) : found.start()].rstrip(" ")
        begins_line = not before or before[-1] in f"\n:={OPEN}{BULLET}"
        goes_on = following and int(following[following.lastindex or 0]) == number + 1
        can_be_first = goes_on or found["named"] or (found["marked"] and begins_line)
        is_first = number <= 1 and number != expected and can_be_first
        if (is_first or number == expected) and (found["named"] or item.strip(" \n,;)]")):
            pieces += [text[end : found.start()], "\n", FIRST_ITEM if is_first else NEXT_ITEM]
            end, expected = found.end(), number + 1
    return "".join(pieces) + text[end:]


def plain_text(reply: str) -> str:
    """A reply without its thoughts and markup, and with this module's control characters."""
    text = re.sub(r"\r\n?", "\n", re.sub(_RESERVED, "\ufffd", reply))
    text = _without_thoughts(text)
    text = re.sub(r"\\(up|down|left|right)arrow\b", lambda arrow: _ARROWS[arrow[1]], text)
    text = re.sub(r"&(?:[a-z]{2,6}|#[0-9]{2,5});", lambda entity: html.unescape(entity[0]), text)
    latex = _LATEX if re.search(_IS_LATEX, text) else ()
    for pattern, replacement in (*_JSON_AND_HTML, *latex, *_MARKDOWN):
        text = re.sub(pattern, replacement, text)
    text = re.sub("\n{3,}", "\n\n", re.sub("[ \xa0]{2,}|\xa0", " ", text))
    return _without_numbering(without_quotes(text))
