"""Find the move lists among a reply's words, and which of them are offered as its answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby, takewhile

from ....data.notation import NO_SOLUTION
from . import english
from .words import Kind, Lexer, Word, looks_like_move, with_strays

#: How far from a list, in characters, a word may still bear on it.
_REACH = 120
#: Prose says "left and right", or "tiles 1 and 2". Three in a row are a list.
_FEWEST_IN_PROSE = 3
_PLAYED = (Kind.MOVE, Kind.NUMBER, Kind.STRAY)
_BETWEEN = (Kind.FILLER, Kind.COLON)
_CLAIMS = {Kind.CLAIM: NO_SOLUTION, Kind.NO_MOVES: ""}
#: What stands in a list's text, and means nothing to a notation.
_PUNCTUATION = r"[`~*:]|=(?![=>])|[.!\u3002](?![0-9.])"


class Rank(IntEnum):
    """How surely a list is the answer."""

    NONE = 0
    LABELLED = 1  # by any label, or set apart as code or in bold
    ANSWER = 2
    FINAL = 3


@dataclass
class Run:
    """Moves with no prose between them; or a claim."""

    words: list[Word]  # with the fillers between the moves
    lead: list[Word]  # what stands before it, back to the last run
    sentence: list[Word]  # in which it begins
    count: int  # of its moves
    is_open: bool  # whether prose follows in the sentence in which it ends

    @property
    def is_claim(self) -> bool:
        """Whether it says that there is no solution, or no need of one."""
        return self.words[0].kind in _CLAIMS

    @property
    def has_letters(self) -> bool:
        """Whether it is more than numbers."""
        return any(word.kind == Kind.MOVE for word in self.words)

    @property
    def own_lead(self) -> list[Word]:
        """The part of the lead that is in its sentence."""
        return [word for word in self.lead if word.start >= self.sentence[0].start]

    @property
    def cues(self) -> set[str]:
        """The fillers straight before it, such as `then move the blank`."""
        near = takewhile(lambda word: word.kind in _BETWEEN, reversed(self.own_lead))
        return {word.text for word in near}

    @property
    def begins_sentence(self) -> bool:
        """Whether only fillers stand before it in its sentence."""
        before = takewhile(lambda word: word.start < self.words[0].start, self.sentence)
        return all(word.kind in _BETWEEN for word in before)


def _is_prose_number(words: list[Word], place: int, step: int) -> bool:
    """Whether the word at one end of a run is a number that belongs to the prose beside it."""
    outer = place + step
    if words[place].kind != Kind.NUMBER or not 0 <= outer < len(words):
        return False
    ends_label = step < 0 and words[place + 1].kind == Kind.COLON  # as in `Solution 1:`
    is_apart = words[outer].text in english.COURTESIES and not ends_label
    return words[outer].kind == Kind.PROSE and not is_apart


def _places(words: list[Word]) -> Iterator[tuple[int, int]]:
    """The first and last word of each run of one sentence."""
    for is_list, group in groupby(range(len(words)), lambda n: words[n].kind in _PLAYED + _BETWEEN):
        if not is_list:
            yield from ((place, place) for place in group if words[place].kind in _CLAIMS)
            continue
        places = [place for place in group if words[place].kind in _PLAYED]
        if any(words[place].kind == Kind.MOVE for place in places):
            places = places[_is_prose_number(words, places[0], -1) :]
            places = places[: len(places) - _is_prose_number(words, places[-1], 1)]
        if places:
            yield places[0], places[-1]


class ListFinder:
    """The lists in a text that `Lexer.plain` has made."""

    def __init__(self, lexer: Lexer, text: str) -> None:
        self._lexer, self._text = lexer, text
        #: Whether the span has any word but moves, fillers, and the nouns of labels.
        self.has_prose = False
        self._runs = [run for run in self._joined() if not self._is_withdrawn(run)]

    def _pieces(self) -> Iterator[Run]:
        """The runs of each sentence."""
        lead: list[Word] = []
        follows_lone_move = False
        for sentence in self._lexer.sentences(self._text):
            words, end = with_strays(sentence, follows_lone_move), 0
            self.has_prose |= any(
                word.kind == Kind.PROSE and word.text not in english.COURTESIES for word in words
            )
            follows_lone_move = False
            for first, last in _places(words):
                own = words[first : last + 1]
                count = sum(map(self._count, own))
                is_open = any(word.kind == Kind.PROSE for word in words[last + 1 : last + 9])
                yield Run(own, lead + words[end:first], words, count, is_open)
                lead, end = [], last + 1
                follows_lone_move = count == 1 and not is_open
            lead += words[end:]

    def _count(self, word: Word) -> int:
        if word.kind == Kind.MOVE:
            return max(self._lexer.count_moves(self._text[word.start : word.end]), 1)
        return word.kind == Kind.NUMBER

    def _joined(self) -> Iterator[Run]:
        """The runs, each joined to the one that it goes on from."""
        last, is_in_steps = None, False
        for run in self._pieces():
            if self._is_denied(run):
                if last:
                    yield last
                last = None
            elif last and self._goes_on(last, run, is_in_steps):
                last.words += run.words
                last.count, last.is_open = last.count + run.count, run.is_open
                is_in_steps &= run.count == 1
            elif run.begins_sentence or self._is_mention(run):
                if last:
                    yield last
                last, is_in_steps = run, run.count == 1 and self._rank(run) < Rank.ANSWER
        if last:
            yield last

    def _goes_on(self, last: Run, run: Run, is_in_steps: bool) -> bool:
        """Whether a run is more of the list before it: straight on, or as its next step."""
        if last.is_claim or run.is_claim or english.OPENER in run.cues or not run.begins_sentence:
            return False
        between = self._text[last.words[-1].end : run.words[0].start]
        is_straight_on = not any(
            word.kind not in _BETWEEN for words in self._lexer.sentences(between) for word in words
        )
        if is_straight_on:
            return True
        # A step may have prose after it, and a label. A line of its own may be a step unread.
        lines = between.split("\n")[1:-1]
        has_whole_line = any(re.search(r"\w", line) and ":" not in line for line in lines)
        is_next = bool(run.cues & english.SEQUELS) or (is_in_steps and run.count == 1)
        is_alike = last.has_letters == run.has_letters
        return is_next and is_alike and not has_whole_line and not _says(english.HEDGE, between)

    def _before(self, run: Run) -> str:
        start = run.words[0].start
        return self._text[max(run.sentence[0].start, start - _REACH) : start]

    def _after(self, run: Run) -> str:
        return self._text[run.words[-1].end : run.words[-1].end + _REACH]

    def _is_denied(self, run: Run) -> bool:
        """Whether a run is spoken of, and not offered."""
        clause = re.split(f"(?i){english.CLAUSE_BREAK}", self._before(run))[-1]
        if _says(english.DENIAL, clause):
            return True
        if not run.is_claim:
            return False
        others = {word.kind for word in run.sentence[:_REACH] if word != run.words[0]}
        if run.words[0].text == NO_SOLUTION:
            return run.is_open or not others.isdisjoint(_PLAYED)
        said = self._before(run) + re.split(r"[.!\n]|because|since", self._after(run))[0]
        is_of_a_move = _says(self._lexer.move_word, clause, 0)
        return is_of_a_move or _says(english.QUALIFIER, said)

    def _is_withdrawn(self, run: Run) -> bool:
        after = self._after(run)
        if re.match(f"(?i){english.RETRACTION}", after):
            return True
        near = self._before(run) + " ".join(re.split(r"[.!\n]+", after)[:2])
        return not run.is_claim and _says(english.REPETITION, near)

    def _is_code(self, run: Run) -> bool:
        """Whether a run has a move that is no English word, such as `DRD` or `d2-d4`."""
        written = (self._text[w.start : w.end] for w in run.words if w.kind == Kind.MOVE)
        return any(not word.isalpha() or word.isupper() for word in written)

    def _is_mention(self, run: Run) -> bool:
        """Whether a run may be meant as moves. One `left` or `2` in a sentence is only prose."""
        if run.is_claim or self._is_code(run) or run.count > 1 or self._rank(run):
            return True
        return bool(run.cues & (english.VERBS | english.SEQUELS))

    def _is_list(self, run: Run) -> bool:
        """Whether a run is surely meant as moves."""
        if run.is_claim:
            return True
        if run.count == 1 and any(
            w.kind == Kind.STRAY and not looks_like_move(w) for w in run.words
        ):
            return self._rank(run) > Rank.NONE  # two words, such as `hurry up`
        if not run.count or self._rank(run) or not self.has_prose:
            return run.count > 0
        is_sentence = run.begins_sentence and not run.is_open
        is_told = bool(run.cues & (english.VERBS | english.SEQUELS | {english.OPENER}))
        if run.count >= _FEWEST_IN_PROSE or (is_sentence and run.count > 1):
            return True
        if not run.has_letters:
            return is_told and run.begins_sentence
        return is_told or (self._is_code(run) and len(self._written(run)) > 1)

    def _rank(self, run: Run) -> Rank:
        lead = run.lead[-_REACH:]
        while lead and lead[-1].kind == Kind.FILLER and lead[-1].text not in english.ANSWER_NOUNS:
            lead = lead[:-1]
        if run.is_open and run.count == 1 and not self._is_code(run):
            return Rank.NONE  # as in `the answer is up to you`
        if lead and not re.search(r"[.!?]", self._text[lead[-1].end : run.words[0].start]):
            line = self._text[max(lead[0].start, lead[-1].end - _REACH) : lead[-1].end]
            label = set(re.findall("[a-z]+", re.split(r"[\n.!?]", line.lower())[-1]))
            is_named = lead[-1].text in english.ANSWER_NOUNS | english.COPULAS
            if lead[-1].kind == Kind.COLON or (is_named and label & english.ANSWER_NOUNS):
                if "final" in label and label & english.ANSWER_NOUNS:
                    return Rank.FINAL
                if "answer" in label:
                    return Rank.ANSWER
                if not _says(english.ASIDE, " ".join(label)):
                    return Rank.LABELLED
        before = self._text[max(run.words[0].start - len("```\n["), 0) : run.words[0].start]
        is_set_apart = re.search(r"(`|\*\*)\W*$", before) and re.match(
            r"\W{0,3}(`|\*\*)", self._after(run)
        )
        return Rank.LABELLED if is_set_apart and run.count > 1 else Rank.NONE

    def _written(self, run: Run) -> str:
        """A run's moves as they were written, with what parts them, for a notation to read."""
        if run.is_claim:
            return _CLAIMS[run.words[0].kind]
        end = run.words[0].start
        pieces = ["'" if self._text[end - 1 : end] == "'" else ""]  # so its mate is no prime
        for word in run.words:
            gap = self._text[end : word.start]
            pieces.append("\n" if re.search(r"\w", gap) else gap)
            pieces.append(" " if word.kind in _BETWEEN else self._text[word.start : word.end])
            end = word.end
        return re.sub(_PUNCTUATION, " ", "".join(pieces))

    def answers(self) -> tuple[list[str], Rank]:
        """The lists that have the best claim to be the answer, and how sure that is.

        More than one means that the reply does not choose. None means that it has no list.
        """
        ranks = [self._rank(run) if self._is_list(run) else None for run in self._runs]
        if (best := max((rank for rank in ranks if rank is not None), default=None)) is None:
            return [], Rank.NONE
        first = self._runs[ranks.index(best)]
        chosen = []
        for run, rank in zip(self._runs, ranks, strict=True):
            if rank == best or self._is_rival(run, first, best):
                chosen.append(run)
        if any(run.has_letters or run.is_claim for run in chosen):
            chosen = [run for run in chosen if run.has_letters or run.is_claim or self._rank(run)]
        return list(dict.fromkeys(map(self._written, chosen))), best

    def _is_rival(self, run: Run, chosen: Run, rank: Rank) -> bool:
        """Whether a run puts the chosen one in doubt, though it has less of a claim."""
        if not run.count or not (run.has_letters or self._is_list(run)):
            return run.is_claim and run.words[0].start > chosen.words[0].start
        start = run.words[0].start
        before = self._text[max(chosen.words[-1].end, start - _REACH) : start]
        is_in_its_sentence = bool(before) and not re.search(r"[.!\n]", before)
        goes_on = is_in_its_sentence and bool(run.cues & english.SEQUELS)
        return rank == Rank.NONE or goes_on or _says(english.HEDGE, before)


def _says(pattern: str, text: str, flags: int = re.IGNORECASE) -> bool:
    return bool(re.search(pattern, text, flags))
