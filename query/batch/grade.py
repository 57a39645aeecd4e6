"""Grade the move lists of a group of boards at once, as `Grader` would grade each one."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from ...data.errors import IllegalMove
from ...data.playback import illegal_reason
from ...data.puzzle import Value
from ...data.runtime.arrays import Array
from ...data.tiles.arrays import rearranged
from ...data.tiles.board import Size
from ...data.tiles.puzzle import TilePuzzle
from ..answer import ILLEGAL, LONGER, OPTIMAL, UNFINISHED
from ..grading.grader import (
    finished_reason,
    goal_clause,
    solves_clause,
    unfinished_reason,
    wasted_clause,
)
from ..solvers.bulk_table import NO_MOVE, NO_SOLUTION, NOT_HELD, BulkTable
from ..writing.answers import AnswerColumn, Categorical, MoveLists
from .groups import Group
from .move_words import ILLEGAL_MOVE, MoveWords, Words, example_boards, plain_lists

#: A file's lists use few words, and most of its verdicts are worded like an earlier one.
_KEPT_WORD_SETS, _KEPT_SENTENCES = 64, 1 << 15
_word_moves = lru_cache(_KEPT_WORD_SETS)(MoveWords)
_in_notation = lru_cache(_KEPT_WORD_SETS)(TilePuzzle.in_notation)


class _Replay:
    """Lists played out on their boards, a word of each at a time, as far as they are legal."""

    def __init__(self, rules: MoveWords, tiles: Array, words: Words) -> None:
        self._rules, self._words = rules, words
        self.tiles, self.anchors = tiles.copy(), tiles.argmin(axis=1)
        #: How many words each list has played, and how many moves of the metric they make.
        self.played, self.lengths = np.zeros((2, len(tiles)), np.intp)
        self._last_steps = np.full(len(tiles), ILLEGAL_MOVE)
        self._going = np.arange(len(tiles))

    def _after(self, tiles: Array, anchors: Array, moves: Array) -> tuple[Array, Array]:
        sources = self._rules.sources.reshape(-1, tiles.shape[1])
        entries = anchors * self._rules.sources.shape[1] + moves
        return rearranged(tiles, sources.take(entries, axis=0)), self._rules.anchors.take(entries)

    def advance(self) -> Array:
        """Play the next word of each list. Return the lists that had one, and a legal one."""
        rules, words = self._rules, self._words
        rows = self._going[self.played[self._going] < words.counts[self._going]]
        tiles, anchors = self.tiles.take(rows, axis=0), self.anchors[rows]
        moves = rules.moves(tiles, anchors, words.numbers[words.starts[rows] + self.played[rows]])
        if not (is_legal := moves != ILLEGAL_MOVE).all():
            rows, tiles, anchors, moves = (each[is_legal] for each in (rows, tiles, anchors, moves))
        self.tiles[rows], self.anchors[rows] = self._after(tiles, anchors, moves)
        steps = rules.steps[moves]
        joins_last = rules.goes_on[moves] & (steps == self._last_steps[rows])
        self.lengths[rows] += rules.lengths[moves] - joins_last
        self.played[rows] += 1
        self._last_steps[rows], self._going = steps, rows
        return rows

    def can_reach(self, rows: Array, distances: Array, table: BulkTable) -> Array:
        """Whether each list is at this distance, or would be if its last move went farther."""
        tiles, anchors = self.tiles.take(rows, axis=0), self.anchors[rows]
        is_reached: Array = table.distances(tiles) == distances
        steps, trying = self._last_steps[rows], np.flatnonzero(~is_reached)
        while len(trying):
            step = steps[trying]
            trying = trying[self._rules.goes_on[step] & self._rules.is_legal[anchors[trying], step]]
            if len(trying):
                after = self._after(tiles[trying], anchors[trying], steps[trying])
                tiles[trying], anchors[trying] = after
                is_reached[trying] = table.distances(tiles[trying]) == distances[trying]
                trying = trying[~is_reached[trying]]
        return is_reached


def _first_wasted(replay: _Replay, group: Group) -> Array:
    """Play the lists out. Return the first word of each, from 1, that no best line makes; or 0."""
    wasted, is_solvable = np.zeros(len(group.rows), np.intp), group.distances != NO_SOLUTION
    while len(rows := replay.advance()):
        rows = rows[is_solvable[rows] & (wasted[rows] == 0)]
        if len(rows):
            still_needed = group.distances[rows] - replay.lengths[rows]
            lost = rows[~replay.can_reach(rows, still_needed, group.lookup.table)]
            wasted[lost] = replay.played[lost]
    return wasted


def _solving_notations(puzzle: TilePuzzle, group: Group, words: Words, failed: Array) -> Array:
    """For each list, the name of the first other notation in which it does solve its board."""
    names, size = np.full(len(group.rows), "", object), group.lookup.sample.size
    for name in puzzle.notations:
        if name != puzzle.notation_name and len(failed):
            rules = _word_moves(_in_notation(puzzle, name), size, words.names)
            theirs = words._replace(starts=words.starts[failed], counts=words.counts[failed])
            replay = _Replay(rules, group.tiles[failed], theirs)
            while len(replay.advance()):
                pass
            is_home = group.lookup.table.distances(replay.tiles) == 0
            solves = is_home & (replay.played == theirs.counts) & (theirs.counts > 0)
            names[failed[solves]], failed = name, failed[~solves]
    return names


def _goals_reached(puzzle: TilePuzzle, group: Group, replay: _Replay, unfinished: Array) -> Array:
    """For each list that is unfinished, the name of the first other goal that it ends on."""
    names = np.full(len(group.rows), "", object)
    rows = np.flatnonzero(unfinished & (replay.played > 0))
    for name, goal in reversed(list(puzzle.named_goals(group.lookup.sample).items())):
        names[rows[(replay.tiles[rows] == goal.tiles).all(axis=1)]] = name
    return names


class _Outcome(NamedTuple):
    """All that the words of a verdict depend on. What they don't depend on is 0."""

    verdict: str
    length: int
    distance: int
    bad_move: int
    bad_word: str
    anchor: int  # of the board before an illegal move
    other_notation: str
    other_goal: str


def _fault(puzzle: TilePuzzle, size: Size, anchor: int, word: str) -> str | None:
    """Why a word that is illegal with the anchor in some cell is so."""
    for board in example_boards(puzzle, size)[anchor:] + example_boards(puzzle, size)[:anchor]:
        try:  # a tile's number may happen to be legal on the first example, but never on all
            puzzle.notation.read(board, word)
        except IllegalMove as error:
            return str(error)
    return None


@lru_cache(_KEPT_SENTENCES)
def _reason(puzzle: TilePuzzle, size: Size, facts: tuple[object, ...]) -> str:
    verdict, length, distance, bad_move, word, anchor, other, goal = cast(_Outcome, facts)
    advice = solves_clause(other) if other else ""
    if verdict == ILLEGAL:
        return illegal_reason(bad_move, _fault(puzzle, size, anchor, word)) + advice
    where = wasted_clause(bad_move, word) if bad_move else ""
    advice = advice or (goal_clause(goal) if goal else "")
    if verdict == UNFINISHED:
        return unfinished_reason(length, distance == NO_SOLUTION) + (advice or where)
    better = Value(0, distance) if verdict == LONGER else None
    return finished_reason(puzzle, Value(0, length), better) + where


def _spelled(puzzle: TilePuzzle, group: Group, words: Words) -> MoveLists:
    """Each list's words in the notation's own spelling; null for an empty list."""
    sample = group.lookup.sample
    names = Categorical.of([puzzle.notation.respelled(sample, word) for word in words.names])
    places = np.arange(max(words.counts.max(), 1))
    is_word = places < words.counts[:, None]
    moves = np.full(is_word.shape, NO_MOVE, np.uint8)
    moves[is_word] = names.codes[words.numbers[(words.starts[:, None] + places)[is_word]]]
    return MoveLists(names.values, moves, words.counts == 0)


def grade_lists(
    whole: Group, texts: list[bytes], wants: Callable[[str], bool]
) -> tuple[Group | None, dict[str, AnswerColumn]]:
    """The boards whose lists can be graded here, and the columns of their verdicts.

    `wants` says whether a field is written.
    """
    if whole.lookup.solver.settings.answer_pattern:  # which even a clean list must match
        return None, {}
    puzzle, size = cast(TilePuzzle, whole.lookup.solver.puzzle), whole.lookup.sample.size
    is_plain, words = plain_lists(puzzle, size, texts)
    if (group := whole.only(is_plain)) is None:
        return None, {}
    replay = _Replay(_word_moves(puzzle, size, words.names), group.tiles, words)
    wasted = _first_wasted(replay, group)
    remaining = group.lookup.table.distances(replay.tiles)
    unplayed = words.counts - replay.played
    is_illegal, is_finished = unplayed > 0, (unplayed == 0) & (remaining == 0)
    is_optimal = is_finished & (replay.lengths == group.distances)
    verdicts = Categorical(
        (OPTIMAL, LONGER, ILLEGAL, UNFINISHED),
        np.select([is_optimal, is_finished, is_illegal], [0, 1, 2], 3),
    )
    bad_moves = np.where(is_illegal, replay.played + 1, wasted)
    bad_words = np.full(len(bad_moves), "", object)
    named = np.flatnonzero(bad_moves)
    numbers = words.numbers[words.starts[named] + bad_moves[named] - 1]
    bad_words[named] = np.array(words.names, object)[numbers]
    outcomes = (
        np.array(verdicts.values, object)[verdicts.codes],
        np.where(is_illegal, 0, replay.lengths),
        np.where(is_finished | (group.distances == NO_SOLUTION), group.distances, 0),
        bad_moves,
        bad_words,
        np.where(is_illegal, replay.anchors, 0),
        _solving_notations(puzzle, group, words, np.flatnonzero(~is_finished)),
        _goals_reached(puzzle, group, replay, ~is_finished & ~is_illegal),
    )
    distinct = Categorical.of(list(zip(*(column.tolist() for column in outcomes), strict=True)))
    reasons = tuple(_reason(puzzle, size, facts) for facts in distinct.values)
    same = np.zeros(len(group.rows), np.uint8)
    columns: dict[str, Categorical | MoveLists] = {
        "readable": Categorical((True,), same),
        "notation": Categorical((puzzle.notation_name,), same),
        "verdict": verdicts,
        "length": Categorical.of_numbers(replay.lengths + unplayed),
        "first_bad_move": Categorical.of_numbers(np.where(bad_moves, bad_moves, -1)),
        "reason": Categorical(reasons, distinct.codes),
        "remaining": Categorical.of_numbers(
            np.where(remaining < NOT_HELD, remaining.astype(int), -1)
        ),
    }
    if wants("read_as"):
        columns["read_as"] = _spelled(puzzle, group, words)
    # A list may end beyond the table, and then only a search tells what remains.
    is_known = (remaining != NOT_HELD) | (not wants("remaining"))
    counts = np.bincount(verdicts.codes[is_known], minlength=len(verdicts.values)).tolist()
    graded = group.only(is_known)
    graded = graded and graded._replace(verdicts=dict(zip(verdicts.values, counts, strict=True)))
    return graded, {name: each.part(is_known) for name, each in columns.items()}
