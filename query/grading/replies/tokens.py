"""Cut plain text into tokens: moves, the fillers and signs between them, labels, and prose."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from ....data.notation import ARROW, Notation, any_move, whole_words
from . import markup
from .claims import with_claims_marked

#: Fillers that say that a list goes on.
SEQUELS = frozenset({"then", "next", "finally", "lastly", "afterwards", "followed", "after"})
#: The words that may stand between the moves of one list. Any other ends it.
_FILLERS = SEQUELS | frozenset(
    re.findall(
        r"\w+",
        "move moves moved moving go goes went slide slides slid sliding shift push jump jumps tap "
        "press click swipe play first second third and again at by from to into the it that we one "
        "once more now blank empty space gap tile tiles peg step action direction dir",
    )
)
#: Words that repeat or invert a list. The reader does not work them out, and can't drop them.
_OPERATOR = r"twice|thrice|times|repeat\w*+|revers\w++|backwards?|undo"
#: `answer:`, `answer in short:`, `answer is`, or a heading that ends in the word.
ANSWER_LABEL = (
    r"(?i:answers?\b(?:(?: \w++){0,5}(?: \([^()\n]{0,80}\))?\]? ?[:=]"
    r"| (?:is|would be)\b:?| ?(?=\n)))"
)
#: `i.e.`, `vs.`, `0.02s`, or a word with any hyphen or apostrophe.
_WORD = r"[a-z]\.[a-z]\.|vs\.|[0-9]++\.[0-9]\w*+|[^\W_]\w*+(?:-[a-z]{3,}|'[a-z]{1,2}\b)?"
_COUNT = r"[0-9]++[ -](?:moves?|steps?|jumps?|shifts?|slides?|turns?)\b"
#: `cost: 5`, but neither `move: 5` nor the first number of a list.
_STATISTIC = (
    r"(?!(?:answer|move|tile|action)\b)[a-z_]++\"? ?[:=] ?[0-9]++(?:\.[0-9]++)?(?: ?m?s\b)?"
    r"(?![-\w@]|[ ,;>\u2192]++(?:[-0-9(]|then|and|to|over))"
)
#: `Action.DOWN`, `Dir::Down`, or `<Action.DOWN: 2>` as Python prints it.
_ENUM = r"<?\b((?:[A-Za-z]\w{2,30}+(?:\.|::)){1,3})([A-Za-z]++)\b(?:: [^<>\n]{1,12}>)?"
#: The joint of `MOVE_DOWN` or `moveDown`.
_JOINT = r"(?<=(?i:move))(?:_|(?<=e)(?=[A-Z]))"
#: A row and a column after a word, where they can't be a move: `down to (1, 1)`.
_POSITION = rf"(?:(?<=[a-z] )|{ARROW} ?)\([0-9], ?[0-9]\)"
_REMARK = r"\((?P<bracket>[^()\n]{1,200}+)\)|/\*[^*\n]*+\*/|(?://|(?<= )# )[^\n\x02]*+"


class Kind(Enum):
    """What a token is."""

    MOVE = auto()  # one move, or several that are written together
    NUMBER = auto()  # a move in some notations; else a count, or a part of the prose
    STRAY = auto()  # no move, but it stands in a list as if it were one
    SIGN = auto()  # a character that is no separator
    FILLER = auto()
    PROSE = auto()
    OPERATOR = auto()
    COUNT = auto()
    CLAIM = auto()
    BOARD = auto()
    ITEM = auto()
    LABEL = auto()  # the colon or equals sign that ends one
    ANSWER_LABEL = auto()
    KEY = auto()
    OPEN = auto()
    CLOSE = auto()
    STOP = auto()  # the end of a sentence or line


class Token(NamedTuple):
    """A token, and the separators between it and the one before."""

    kind: Kind
    text: str
    gap: str


class Lexer:
    """Knows how a puzzle's moves look in all of its notations."""

    def __init__(self, notations: tuple[type[Notation[Any]], ...]) -> None:
        self._notations = notations
        self.reads_numbers = any(each.reads_numbers for each in notations)
        self._move = re.compile(any_move(notations))
        self._moves = re.compile(whole_words(self._move.pattern))
        patterns = {
            Kind.STOP: r"\n|[.\u3002](?![.0-9])|!(?=\s|$)|\Z",
            Kind.ANSWER_LABEL: ANSWER_LABEL,
            Kind.COUNT: f"(?i:{_COUNT}|{_STATISTIC})",
            Kind.MOVE: rf"(?![a-zA-Z]\.[a-z]\.|N/A){self._moves.pattern}",
            Kind.NUMBER: r"[0-9]++(?![\w%]|\.[0-9]|-[a-z]{3})",
            Kind.OPERATOR: rf"(?i:{_OPERATOR})\b",
            Kind.PROSE: _WORD,
            Kind.LABEL: "[:=]",
            Kind.CLAIM: f"[{markup.NO_SOLUTION}{markup.NO_MOVES}]",
            Kind.ITEM: f"[{markup.FIRST_ITEM}{markup.NEXT_ITEM}{markup.BULLET}]",
            Kind.BOARD: markup.BOARD,
            Kind.KEY: markup.KEY,
            Kind.OPEN: markup.OPEN,
            Kind.CLOSE: markup.CLOSE,
            Kind.SIGN: r"\\[A-Za-z]++|(?P<sign>.)(?P=sign)*+",
        }
        tokens = "|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in patterns.items())
        # A bracket is a separator, unless it begins a move such as `(0,0)->(0,2)`.
        separator = rf"[^\S\n]|[,;|/\])}}{{\"<\u3001]|{ARROW}|(?!{self._move.pattern})[(\[]"
        self._token = re.compile(f"(?P<gap>(?:{separator})*+)(?:{tokens})")

    def count_moves(self, token: Token) -> int:
        """How many moves a token writes, rightly or not."""
        if token.kind == Kind.MOVE:
            return len(self._move.findall(token.text)) if len(token.text) > 1 else 1
        return token.kind in (Kind.NUMBER, Kind.STRAY)

    def tokens(self, text: str) -> list[Token]:
        """The tokens of plain text, without its remarks. The last is a `STOP`."""
        text = with_claims_marked(re.sub(_JOINT, " ", re.sub(_ENUM, self._enum_name, text)))
        if self.reads_numbers:
            text = re.sub(_POSITION, " ", text)
        for notation in self._notations:
            text = notation.rephrased(text)
        return self._scan(re.sub(_REMARK, self._without_remark, text))

    def _scan(self, text: str) -> list[Token]:
        @cache  # a long reply repeats its words
        def token(kind: str, word: str, gap: str) -> Token:
            is_filler = kind == Kind.PROSE.name and word.lower() in _FILLERS
            return Token(Kind.FILLER if is_filler else Kind[kind], word, gap)

        return [
            token(found.lastgroup, found[found.lastindex or 0], found["gap"])
            for found in self._token.finditer(text)
        ]

    def _enum_name(self, found: re.Match[str]) -> str:
        is_enum = not self._moves.match(found[1])  # as it is not in `down.right`
        return f" {found[2]} " if is_enum and self._moves.fullmatch(found[2]) else found[0]

    def _without_remark(self, found: re.Match[str]) -> str:
        """Nothing for a comment or a bracket of prose, unless it may bear on the answer."""
        words = found["bracket"] or found[0].strip("/*#")
        if not re.search("[A-Za-z]", words):
            return found[0]
        tokens = self._scan(words)
        kinds, texts = {token.kind for token in tokens}, {token.text.lower() for token in tokens}
        if Kind.OPERATOR in kinds or not texts.isdisjoint({"?", "or", "not", *SEQUELS}):
            return f" ({words})"
        moves = [token for token in tokens if token.kind == Kind.MOVE]
        is_prose = bool(kinds & {Kind.PROSE, Kind.COUNT}) or "tile" in texts
        is_remark = is_prose or not found["bracket"]
        has_list = sum(map(self.count_moves, moves)) > 1
        is_weighty = has_list or (len(tokens) <= 2 and self.looks_like_move(tokens[0].text))
        return " " if is_remark and not is_weighty else f" ({words})"

    def looks_like_move(self, word: str) -> bool:
        """Whether a word that is no move passes for one, as `X`, `x2`, `DXD` and `rihgt` do."""
        if re.fullmatch(r"[b-hj-zB-HJ-Z]|[A-Za-z]{1,2}[0-9]\w{0,3}|[0-9]+[A-Za-z]", word):
            return True
        # With no vowel, one wrong letter is a slip. With one, it makes English: `RED`, `rude`.
        if len(word) > len("DX") and set(word).isdisjoint(
            "AEIO" if word.isupper() else "aeiouyAEIOU"
        ):
            return len(self._move.sub("", word)) == 1
        swapped = (word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1))
        return len("up") < len(word) <= len("right") and any(map(self._move.fullmatch, swapped))
