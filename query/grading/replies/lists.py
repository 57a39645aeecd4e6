"""Join a reply's runs into lists, and note which are marked as its answer."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from . import markup
from .runs import LABELS, PROSE, Run, runs_of
from .tokens import SEQUELS, Kind, Lexer

#: Prose says "tiles 1 and 2", or "at (2, 2)". Three numbers in a row are a list.
_FEWEST_NUMBERS_IN_PROSE = 3
#: `DFS` is moves but for one letter too. Longer names of that kind are rare.
_SHORTEST_MISSPELT_LIST = 4
#: These may stand between two runs of one list.
_TRANSPARENT = (Kind.STOP, Kind.FILLER, Kind.SIGN, Kind.ITEM, Kind.BOARD)


def _is_set_apart(run: Run) -> bool:
    """Whether no prose stands beside a run, and it is not itself a label."""
    return run.before.kind not in PROSE and run.after.kind not in (*PROSE, *LABELS)


class Lists:
    """The `tokens` of plain text, and its `runs`: joined where one goes on from another.

    `is_same` says whether two texts spell the same moves.
    """

    def __init__(self, lexer: Lexer, text: str, is_same: Callable[[str, str], bool]) -> None:
        self._lexer, self._is_same = lexer, is_same
        self.tokens, runs = runs_of(lexer, text)
        self.has_prose = any(token.kind in PROSE for token in self.tokens)
        self._has_boards = markup.BOARD in text
        #: The place of the last mark of an answer that has no list after it; or -1.
        self.empty_mark = -1
        run_at = {run.first: run for run in runs}
        self._note_marks(run_at)
        self._note_steps(run_at)
        self.runs = list(self._joined(runs))

    def _note_marks(self, run_at: dict[int, Run]) -> None:
        """A tag or box marks all that is in it. A label marks the list in the sentence after it."""
        is_enclosed, is_pending, has_words, mark = False, False, False, Kind.STOP
        for place, token in enumerate(self.tokens):
            if token.kind in (Kind.OPEN, Kind.KEY, Kind.ANSWER_LABEL):
                is_pending, has_words, mark = True, False, token.kind
                is_enclosed |= mark == Kind.OPEN
                if mark == Kind.OPEN or token.text.endswith(":"):
                    self.empty_mark = place
            elif (run := run_at.get(place)) and (is_enclosed or is_pending):
                run.is_marked, run.is_enclosed = True, is_enclosed or mark == Kind.KEY
                if run.count > 1 or run.after.kind not in PROSE:
                    is_pending, self.empty_mark = False, -1
            elif token.kind == Kind.CLOSE or (token.kind == Kind.STOP and has_words):
                is_pending, is_enclosed = False, is_enclosed and token.kind != Kind.CLOSE
            elif token.kind == Kind.LABEL:
                has_words, is_pending = False, is_pending and mark != Kind.KEY
            elif token.kind in PROSE:
                has_words = True
                if token.kind == Kind.COUNT and is_pending:
                    self.empty_mark = -1

    def _note_steps(self, run_at: dict[int, Run]) -> None:
        """Give each item's number to its run: the first in its line, or a lone move below."""
        numbered = bullets = step = 0
        is_own_line = is_bulleted = False
        for place, token in enumerate(self.tokens):
            if token.text == markup.BULLET:
                bullets, is_bulleted, is_own_line = bullets + 1, True, True
                step = step if step and bullets == 1 else bullets
            elif token.kind == Kind.ITEM:
                step = numbered = 1 if token.text == markup.FIRST_ITEM else max(numbered, 1) + 1
                is_own_line, is_bulleted, bullets = True, False, 0
            elif token.text == "\n":
                if not is_bulleted and self.tokens[place - 1].text != "\n":
                    bullets = 0
                step, is_own_line, is_bulleted = 0 if is_bulleted else step, False, False
            elif step and (run := run_at.get(place)) and not run.is_claim:
                is_in_prose = run.before.kind in PROSE
                if run.has_letters or not is_in_prose:
                    if is_own_line or (run.count == 1 and not is_in_prose):
                        run.step = run.last_step = step
                    step = 0

    def _joined(self, runs: list[Run]) -> Iterator[Run]:
        """The runs in order of their starts, each with those that go on from it."""
        current = None  # the run that a later one may go on from
        for run in runs:
            if current and self._restates(current, run):
                continue
            if current and self._goes_on(current, run):
                current.pieces += [self._joint(current, run), *run.pieces]
                current.last, current.after = run.last, run.after
                current.count, current.parts = current.count + run.count, current.parts + 1
                current.has_letters |= run.has_letters
                current.last_step = run.step or current.last_step
                continue
            yield run
            is_told = run.has_letters and (not current or (run.cues and not current.step))
            if run.step or is_told or run.is_claim or self.is_list(run) or _is_set_apart(run):
                current = run

    def _joint(self, current: Run, run: Run) -> str:
        """A line break, with any sign that touches either run, so that a notation refuses it."""
        after, before = self.tokens[current.last + 1], self.tokens[run.first - 1]
        # An exclamation mark may end a list, but it is no separator.
        is_after = (after.kind == Kind.SIGN or after.text == "!") and " " not in after.gap
        is_before = before.kind == Kind.SIGN and " " not in self.tokens[run.first].gap
        return f"{after.text * is_after}\n{before.text * is_before}"

    def _restates(self, current: Run, run: Run) -> bool:
        """Whether a lone move in brackets respells the move before it, as in `D (down)`."""
        if run.count != 1 or run.first != current.last + 1 or not run.text.startswith("("):
            return False
        earlier, later = self.tokens[current.last].text, self.tokens[run.first].text
        if earlier == later or not self._is_same(earlier, later):
            return False
        current.last, current.after = run.last, run.after
        return True

    def _goes_on(self, current: Run, run: Run) -> bool:
        """Whether a run is more of the list before it."""
        if current.is_claim or run.is_claim or "first" in run.cues:
            return False
        if run.first == current.last + 1:  # a list in brackets restates the last, or is its rival
            return run.count == 1 or not run.text.startswith("(")
        is_alike = current.has_letters == run.has_letters
        if run.step and current.last_step and run.step == current.last_step + 1:
            return is_alike and (run.count == 1 or run.before.kind == Kind.ITEM)
        if run.before.text == markup.FIRST_ITEM or (run.step == 1 and current.count > 1):
            return False
        if is_alike and not SEQUELS.isdisjoint(run.cues) and not run.is_marked > current.is_marked:
            return run.has_letters or run.before.kind not in PROSE
        is_mention = current.count == 1 and current.before.kind in PROSE and not current.cues
        if run.before.kind in PROSE or (is_mention and not current.step):
            return False
        # `Move down.` is the next step of a list of such sentences, whatever is said between them.
        is_told = run.cues if run.before.kind == Kind.STOP else self._is_named_step(run)
        if (
            is_told
            and is_alike
            and run.has_letters
            and run.count == 1
            and current.count == current.parts
        ):
            return True
        return self._is_straight_on(current, run)

    def _is_named_step(self, run: Run) -> bool:
        """Whether a run's label is a filler, as in `Action: up`."""
        return run.before.kind == Kind.LABEL and self.tokens[run.first - 2].kind == Kind.FILLER

    def _is_straight_on(self, current: Run, run: Run) -> bool:
        """Whether only separators and fillers part a run from the list before it."""
        is_lone = run.count == 1
        # `Action: up` is a step, where `Moves: up, left` begins a list.
        allowed = (*_TRANSPARENT, Kind.LABEL) if is_lone else _TRANSPARENT
        places = range(run.first - 1, current.last, -1)
        if not all(self.tokens[place].kind in allowed for place in places):
            return False
        between = "".join(self.tokens[place].text for place in places)
        if is_lone and current.has_letters and not run.has_letters:  # a bare count, right or wrong
            return not run.cues and between.strip("\n") == "" and run.after.kind == Kind.STOP
        if is_lone:
            is_size_line = markup.BOARD in between and not (run.has_letters or run.cues)
            return bool(run.cues) or not (is_size_line or run.after.kind in PROSE)
        is_new_paragraph = between.count("\n") > 1 or markup.BOARD in between
        is_new_paragraph &= "," not in self.tokens[current.last + 1].gap
        if "?" in between or (is_new_paragraph and (current.has_letters or not run.has_letters)):
            return False
        if current.before.kind in PROSE and not run.cues and (current.count == 1 or "." in between):
            return False
        is_respelled = current.count == run.count and current.text != run.text
        return not (is_respelled and self._is_same(current.text, run.text))

    def is_code(self, run: Run) -> bool:
        """Whether a run is of moves that are no English words, such as `R` or `d2-d4`."""
        kind, text, _ = self.tokens[run.first]
        if kind == Kind.STRAY:
            return text.isupper() and len(text) >= _SHORTEST_MISSPELT_LIST
        return kind == Kind.MOVE and (text.isupper() or not text.isalpha())

    def is_list(self, run: Run) -> bool:
        """Whether a run is a list. A lone move in prose is none."""
        if run.is_claim or not (run.has_letters or self._lexer.reads_numbers):
            return False
        stands_alone = _is_set_apart(run)
        if run.count > 1 and not run.has_letters:
            is_subject = "tiles" in run.cues and run.after.kind in PROSE  # `tiles 1, 2, 3 are home`
            is_long = run.count >= _FEWEST_NUMBERS_IN_PROSE and not is_subject
            return stands_alone or is_long or run.text[0] == "["
        if run.count > 1:
            return any(token.kind == Kind.MOVE for token in self.tokens[run.first : run.last + 1])
        if not stands_alone:
            return False
        if self.tokens[run.first].kind != Kind.MOVE:  # a number or a stray word
            return run.is_marked or not (self.has_prose or self._has_boards)
        if run.before.kind == Kind.ANSWER_LABEL and run.before.text.endswith("is"):
            return self.is_code(run)  # unlike `my answer is right`
        is_offered = bool(run.cues) or run.is_marked or run.before.kind in LABELS
        return is_offered or self.is_code(run) or not self.has_prose
