"""Cut a reply into sentences of whole words, and tell the moves among them from the prose."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from ....data.notation import Notation, any_move, whole_words
from ....data.text.clean import is_fence, without_numbering
from . import english

#: Stands where text was taken out that must still end a list.
_PROSE = " some prose "
_REMARK = r"\(([^()\n]{1,200})\)|/\*(.{0,200}?)\*/|(?://|(?<!\S)(?:#|% |-- ))(.*)"
_HEADING = r"(?m)^ {0,3}#{1,6} (?=.*(?i:answer|solution|step))|^#### "
_BULLET = r"(?m)^[ \t]{0,8}[-*+>\u2022\u2023\u25e6][ \t]+"
#: `Action.DOWN`, `Dir::Down`, or `<Action.DOWN: 2>` as Python prints it.
_ENUM = r"<?\b((?:[A-Za-z]\w{2,30}(?:\.|::)){1,3})([A-Za-z]+)\b(?:: [^<>\n]{1,12}>)?"
_JOINED_VERB = r"_|(?<=[mM]ove)(?=[A-Z])"
#: `cost: 5` or `time = 0.2 s`, but not the first number of a list.
_STATISTIC = (
    r"(?im)\b(?!(?:answer|move|tile|action)\b)[a-z]{1,30}[\"'*]{0,2} ?[:=]\*{0,2} {0,9}"
    r"[0-9]+(?:\.[0-9]+)?(?: ?(?:ms|s|sec|seconds)\b)?"
    r"(?= {0,9}(?:$(?!\n[0-9]+$)|[,;.|)}](?! ?(?:[0-9]|then|and))|[a-z]{1,30}[:=]))"
)
_COUNT = rf"(?i)(?<![\w+-])(?:in )?[0-9]{{1,9}}[ -]{english.COUNTED}"
#: `13 jumps to 1 peg`, as `solve` prints it. Without its last word it is a jump from hole 13.
_COUNT_TO_PEGS = rf"{_COUNT} to [0-9]{{1,2}} pegs?\b"
#: All that `solve` prints for a board that needs no move.
_EMPTY_SOLUTION = rf"\A0 {english.COUNTED}(?: to [0-9]{{1,2}} pegs?)?, optimal\s*\Z"
#: A misspelt move is no longer than this, and a longer word would be slow to try.
_LONGEST_SLIP = 200


class Kind(Enum):
    """What a word is to the reader."""

    MOVE = auto()
    NUMBER = auto()  # a move in some notations, a count or a part of the prose in others
    STRAY = auto()  # no move, but it stands in a list as if it were one
    CLAIM = auto()  # that there is no solution
    NO_MOVES = auto()
    COLON = auto()
    FILLER = auto()
    PROSE = auto()


class Word(NamedTuple):
    """A word in lower case, and where it stands in the text."""

    kind: Kind
    text: str
    start: int
    end: int


class Lexer:
    """Knows the moves of a puzzle in all of its notations."""

    def __init__(self, notations: tuple[type[Notation[Any]], ...]) -> None:
        #: A pattern for a word that is nothing but moves.
        self.move_word = moves = whole_words(any_move(notations))
        self._move, self._moves = re.compile(any_move(notations)), re.compile(moves)
        self._notations = notations
        self._word = re.compile(
            rf"(?P<CLAIM>\b(?i:{english.NO_SOLUTION})\b|(?<![\w-])-1(?![\w-]))"
            rf"|(?P<NO_MOVES>\b(?i:{english.NO_MOVES})\b)|(?P<MOVE>{moves})"
            r"|(?P<NUMBER>[0-9]++(?!\w|-[a-z]{3}))|(?P<PROSE>\w+(?:['-][a-z]{3,}|'[a-z]+)?)"
            r"|(?P<COLON>:|=(?![=>]))|(?P<STOP>[\n.!?\u3002]|\Z)"
        )

    def count_moves(self, text: str) -> int:
        """How many moves are written in a text."""
        return len(self._move.findall(text))

    def plain(self, text: str) -> str:
        """The text without what is never part of a list, and with its phrases made into moves."""
        text = re.sub(_EMPTY_SOLUTION, "no moves needed", re.sub(r"[ \t]+", " ", text))
        text = re.sub(rf"(```|~~~)(?!r\n)(?={self._moves.pattern})", "\\1\n", text)
        text = "\n".join("```" if is_fence(line) else line for line in text.split("\n"))
        text = re.sub(_BULLET, "", re.sub(_HEADING, "", text))
        text = re.sub(_JOINED_VERB, " ", re.sub(_ENUM, self._enum_name, text))
        text = re.sub(f"(?im){english.IDIOM}", _PROSE, text)
        text = without_numbering(text, f"\n{english.OPENER} ", "\nthen ")
        text = re.sub(_REMARK, self._without_remark, text)
        text = re.sub(_COUNT_TO_PEGS, _PROSE + "moves", text)
        for notation in self._notations:
            text = notation.rephrased(text)
        return re.sub(_COUNT, _PROSE + "moves", text)  # which is still a label, before a colon

    def _enum_name(self, found: re.Match[str]) -> str:
        is_enum = not self._moves.match(found[1])  # as it is not in `down.right`
        name = self._moves.fullmatch(found[2])
        return f" {found[2]} " if is_enum and name else found[0]

    def _without_remark(self, found: re.Match[str]) -> str:
        """Nothing for a remark. What only stands in brackets, or bears on the answer, stays."""
        remark = found[found.lastindex or 0]
        if re.search(f"(?i){english.WEIGHTY_REMARK}", remark):
            return f" {remark} "
        if found[1] is None:
            return " "
        sentences = (with_strays(each, False) for each in self.sentences(remark))
        kinds = {word.kind for sentence in sentences for word in sentence}
        is_count = re.fullmatch(_COUNT, remark)
        is_gloss = "tile" in remark.lower()  # as in `down (tile 2 goes up)`
        return " " if is_count or is_gloss or kinds & {Kind.PROSE, Kind.COLON} else found[0]

    def _kind(self, found: re.Match[str]) -> Kind:
        word = found[0]
        if found.lastgroup != "PROSE":
            return Kind[str(found.lastgroup)]
        if word.lower() in english.FILLERS:
            return Kind.FILLER
        return Kind.MOVE if self._is_slip(word) else Kind.PROSE

    def _is_slip(self, word: str) -> bool:
        """Whether a word is moves but for one character, as `DXD` is, and not English."""
        vowels = "AEIO" if word.isupper() else "aeiouAEIOU"
        if not len("DX") < len(word) <= _LONGEST_SLIP or not set(word).isdisjoint(vowels):
            return False
        shorter = (word[:place] + word[place + 1 :] for place in range(len(word)))
        return word.lower() not in english.COURTESIES and any(map(self._moves.fullmatch, shorter))

    def sentences(self, text: str) -> Iterator[list[Word]]:
        """The words of each sentence or line that has any."""
        words: list[Word] = []
        for found in self._word.finditer(text):
            if found.lastgroup != "STOP":
                words.append(Word(self._kind(found), found[0].lower(), *found.span()))
            elif words:
                yield words
                words = []


def without_statistics(text: str) -> str:
    """The text without the labelled numbers that a program prints beside its answer."""
    return re.sub(_STATISTIC, _PROSE, text)


def looks_like_move(word: Word) -> bool:
    """Whether a word is a lone letter, or a letter or two and a number."""
    return bool(re.fullmatch(r"[b-hj-z]|[a-z]{1,2}[0-9]\w{0,3}|[0-9]+[a-z]", word.text))


def with_strays(sentence: list[Word], follows_lone_move: bool) -> list[Word]:
    """A sentence in which each word that passes for a move, but is none, is marked so.

    That is a word beside a move that looks like one, or that has no other prose beside it. Left
    out as prose, it would make a list better than it was written.
    """
    words = [word for word in sentence if word.text not in (english.OPENER, "then", "and")]
    is_step = follows_lone_move or sentence[0].text in (english.OPENER, "then")
    kinds = [None, *(word.kind for word in words), None]
    strays = set()
    for before, word, after in zip(kinds, words, kinds[2:], strict=False):
        if word.kind != Kind.PROSE or after == Kind.COLON or word.text in english.COURTESIES:
            continue
        if not word.text.isascii():  # so it is another language, and no slip of the pen
            continue
        is_beside = is_step if len(words) == 1 else Kind.MOVE in (before, after)
        is_among_numbers = before == Kind.NUMBER and after in (Kind.NUMBER, None)
        is_alone = not {before, after} & {Kind.PROSE, Kind.FILLER, Kind.CLAIM}
        if looks_like_move(word):
            is_item = before in (None, Kind.COLON) and after in (Kind.NUMBER, None)
            is_stray = is_beside or is_among_numbers or is_item
        else:
            is_stray = is_alone and (is_beside or is_among_numbers)
        if is_stray:
            strays.add(word)
    return [word._replace(kind=Kind.STRAY) if word in strays else word for word in sentence]
