"""The reply rule: the last answer counts, a rival makes it unreadable, and nothing is dropped."""

from __future__ import annotations

import re
from functools import cache, partial
from typing import Generic

from ....data.errors import IllegalMove
from ....data.notation import NO_SOLUTION, Board
from ....data.playback import NO_LIST, Span
from ....data.puzzle import Puzzle
from ....data.wording import quoted
from . import markup
from .boards import Drawings
from .lists import Lists
from .runs import LABELS, PROSE, Run
from .tokens import ANSWER_LABEL, Kind, Lexer, Token

#: The end of a long reply is read first. This many characters hold a closing list of 500 moves.
_TAIL = 8000
_MARK = f"[{markup.OPEN}{markup.KEY}]|{ANSWER_LABEL}"
#: The line that `solve` prints above its moves, of which there may be one or none.
_HEADLINE = r"\A[0-9]+ (?:move|jump)s?(?: to [0-9]+ pegs?)?, optimal$"
_NO_CONTENT = rf"[\s\[\](){{}}\".,:{markup.OPEN}{markup.CLOSE}{markup.KEY}]*+"
#: A reply whose list is empty, such as `Moves: []`.
_EMPTY_LIST = rf"(?i){_NO_CONTENT}(?:(?:final )?{markup.ANSWER_NOUN} ?[:=]{_NO_CONTENT})?"
_CONDITIONS = ("if", "when", "unless", "whether")
_REMEDY = "end the reply with 'Final answer:' and the moves alone"

_lexer = cache(Lexer)


def _is_same(puzzle: Puzzle[Board], board: Board, first: str, second: str) -> bool:
    """Whether two texts spell the same moves in some notation, legal or not."""
    for notation in (each(puzzle.metric) for each in puzzle.notations.values()):
        try:
            ours, theirs = (
                [notation.respelled(board, word) for word in notation.split(board, text)]
                for text in (first, second)
            )
        except IllegalMove:
            continue
        if ours == theirs:
            return True
    return False


def _is_not(token: Token) -> bool:
    return token.text.lower() in ("not", "cannot", "never") or token.text.endswith("n't")


class _Reading(Generic[Board]):
    """The rule, applied to plain text. `answer` is its last list or claim, if it has one."""

    def __init__(self, puzzle: Puzzle[Board], board: Board, text: str) -> None:
        self._is_same = cache(partial(_is_same, puzzle, board))
        self.drawings = Drawings(puzzle, board, text)
        lexer = _lexer(tuple(puzzle.notations.values()))
        self.lists = Lists(lexer, self.drawings.rest, self._is_same)
        self._tokens, self._runs = self.lists.tokens, self.lists.runs
        words = (n for n, token in enumerate(self._tokens) if token.kind == Kind.PROSE)
        self._last_word = max(words, default=-1)
        self._answers = list(filter(self._is_answer, self._runs))
        if len(self._answers) > 1 and self._answers[-1].text == str(self._answers[-2].count):
            self._answers.pop()  # a boxed count of the list before it
        self.answer = self._answers[-1] if self._answers else None

    def _is_answer(self, run: Run) -> bool:
        if run.is_claim:
            return run.is_marked or run.last > self._last_word
        return self.lists.is_list(run)

    def _reach(self, place: int, step: int, ends: tuple[Kind, ...]) -> range:
        """The places beside one, in a direction, up to a token of some kinds."""
        end = place + step
        while 0 <= end < len(self._tokens) and self._tokens[end].kind not in ends:
            end += step
        return range(place + step, end, step)

    def rival(self, answer: Run) -> Run | None:
        """Other moves, or a claim, that the reply may mean in place of its answer."""
        after_label = self._reach(answer.first, -1, (Kind.STOP, *LABELS))
        before = self._reach(answer.first, -1, (Kind.STOP,))
        if answer.is_enclosed:  # all of a tag or box is as one sentence
            after_label = max(
                after_label, self._reach(answer.first, -1, (Kind.OPEN, *LABELS)), key=len
            )
        after = self._reach(answer.last, 1, (Kind.STOP, *LABELS))
        answers = set(map(id, self._answers))
        for run in self._runs:
            is_near = run.last in after_label or run.first in after
            if id(run) in answers:
                is_near |= run.is_enclosed and run.last in before
                is_rival = is_near or (run.is_marked and not answer.is_marked)
            else:  # a lone move is no list, but it may be a part of one, or a correction
                is_later = run.first > answer.last and run.after.kind not in PROSE
                is_bare = self._tokens[run.first].kind == Kind.MOVE and run.before.kind not in PROSE
                is_rival = (is_near or is_later) and (is_bare or self.lists.is_code(run))
            if is_rival and run is not answer and not self._is_same(run.text, answer.text):
                return run
        return None

    def dropped(self, answer: Run) -> str | None:
        """A sign or word that changes the answer, and that grading its moves would leave out."""
        before = self._reach(answer.first, -1, (Kind.STOP,))
        after = self._reach(answer.last, 1, (Kind.STOP,))
        tokens = self._tokens
        for token in tokens[before.stop + 1 : after.stop]:
            is_condition = answer.is_claim and token.text.lower() in _CONDITIONS
            if token.kind == Kind.OPERATOR or is_condition:
                return token.text
        for token in (tokens[place] for place in after):
            if token.text.startswith(("?", "..")) or _is_not(token):
                return token.text
        # `not` reaches back to the start of its clause: `It can't go up, so D R D` is an answer.
        for place in before:
            if re.search("[,;]", tokens[place + 1].gap):
                break
            if _is_not(tokens[place]):
                return tokens[place].text
        return self._or(answer) or self._touching_sign(answer) or self._loose_word(answer)

    def _or(self, answer: Run) -> str | None:
        """An `or` that leads the answer's clause, or is the nearest word on either side of it."""
        places = list(self._reach(answer.first, -1, (Kind.STOP, Kind.LABEL)))
        for edge, step in ((answer.first, -1), (answer.last, 1)):
            places.append(self._reach(edge, step, PROSE).stop % len(self._tokens))
        return next(
            (self._tokens[n].text for n in places if self._tokens[n].text.lower() == "or"), None
        )

    def _touching_sign(self, answer: Run) -> str | None:
        """A sign with nothing but brackets and marks between it and the answer."""
        for edge, step in ((answer.first, -1), (answer.last, 1)):
            for place in self._reach(edge, step, (Kind.STOP,)):
                token, gap = self._tokens[place], self._tokens[place + (step < 0)].gap
                if re.search("[ ,;|]", gap) or token.kind not in (Kind.SIGN, Kind.OPEN, Kind.CLOSE):
                    break
                if token.kind == Kind.SIGN:
                    return token.text
        return None

    def _loose_word(self, answer: Run) -> str | None:
        """A word that ends the sentence as if it were one more move, as in `up, left, jump`."""
        if answer.first == answer.last or self._tokens[answer.last + 1].kind != Kind.PROSE:
            return None
        last, word, following = self._tokens[answer.last : answer.last + 3]
        is_item = word.gap == last.gap and following.kind in (Kind.STOP, Kind.CLOSE)
        return word.text if is_item and word.text.isascii() else None

    def is_fragment(self, answer: Run) -> bool:
        """Whether the answer is only some of the steps of a numbered list."""
        if answer.step > 1 and not answer.is_marked:
            earlier = (run for run in self._runs if run.first < answer.first)
            if answer.before.kind == Kind.ITEM or any(run.step for run in earlier):
                return True
        items = (t.text for t in self._tokens[answer.last :] if t.text != markup.BULLET)
        following = next((t for t in items if t in (markup.FIRST_ITEM, markup.NEXT_ITEM)), None)
        return answer.last_step > answer.step and following == markup.NEXT_ITEM

    def span(self, answer: Run) -> Span:
        """The answer, or else why it can't be trusted."""
        if rival := self.rival(answer):
            both = " and ".join(quoted(_text(run).replace("\n", " ")) for run in (rival, answer))
            return Span(fault=f"the reply has several answers, {both}; {_REMEDY}")
        if self.lists.empty_mark > answer.last:
            return Span(fault=f"what the reply marks as its answer has no moves; {_REMEDY}")
        if (dropped := self.dropped(answer)) is not None:
            return Span(fault=f"{quoted(dropped)} puts the answer beside it in doubt; {_REMEDY}")
        if self.is_fragment(answer):
            return Span(fault=f"not every step of the reply's list gives one move; {_REMEDY}")
        return Span(_text(answer))


def _text(run: Run) -> str:
    """What `Span.text` holds for a list or a claim."""
    if not run.is_claim:
        return run.text
    return NO_SOLUTION if markup.NO_SOLUTION in run.text else ""


def find_answer(puzzle: Puzzle[Board], board: Board, reply: str) -> Span:
    """The part of a reply that is its answer. It is the same under every notation."""
    text = re.sub(_HEADLINE, "[]", markup.plain_text(reply), flags=re.MULTILINE)
    if len(text) > 2 * _TAIL:
        tail = _Reading(puzzle, board, text[-_TAIL:])
        # The rest matters only if the answer may begin there, or a mark there may be its rival.
        if (answer := tail.answer) and 2 * answer.first > len(tail.lists.tokens):
            is_settled = answer.is_marked or not re.search(_MARK, text[: -_TAIL // 2])
            if is_settled and not answer.step:
                return tail.span(answer)
    whole = _Reading(puzzle, board, text)
    if whole.answer:
        return whole.span(whole.answer)
    if (path := whole.drawings.path(whole.lists.has_prose)) is not None:
        return Span(boards=path)
    if text.strip() and re.fullmatch(_EMPTY_LIST, text):
        return Span("")
    return Span(fault=f"{NO_LIST} in {quoted(reply.strip())}")
