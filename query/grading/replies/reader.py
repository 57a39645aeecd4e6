"""What a reply gives as its answer: a move list, a path of boards, or that there is no solution."""

from __future__ import annotations

import re
from functools import cache
from itertools import groupby

from ....data.errors import InvalidBoard
from ....data.notation import Board, Move
from ....data.puzzle import Puzzle
from ....data.text.clean import labels_goal, without_fences
from .boards import BoardFinder, contents
from .english import ANSWER_NOUNS
from .lists import ListFinder, Rank
from .spans import marked_spans
from .words import Lexer, without_statistics

#: A reply whose list is empty, such as `Moves: []`.
_EMPTY_LIST = (
    rf"(?i)[\s`~*\"'{{]*+(?:(?:final )?(?:{'|'.join(ANSWER_NOUNS)})[*\"']*+ ?[:=])?"
    r"[\s`~*\"'\[\](){},.!]*+"
)

_lexer = cache(Lexer)


def _path(
    puzzle: Puzzle[Board], start: Board, boards: list[Board], span: str, has_prose: bool
) -> list[Board] | None:
    """The boards after the start. None where they only repeat the question: start and goal."""
    path = [board for board, _ in groupby(boards)]  # a board that is shown twice is no move
    has_start = bool(path) and contents(puzzle, path[0]) == contents(puzzle, start)
    path = path[has_start:]
    if path and labels_goal(span) and puzzle.is_finished(path[0]) and path[0] in path[1:]:
        return _path(puzzle, start, path[1:], "", has_prose)  # the goal was stated first
    if not path:
        return [] if has_start and puzzle.is_finished(start) and not has_prose else None
    is_question = len(path) == 1 and (labels_goal(span) or (has_prose and not has_start))
    return None if is_question else path


def _answers_of(puzzle: Puzzle[Board], start: Board, span: str) -> list[str | list[Board]]:
    lexer = _lexer(tuple(puzzle.notations.values()))
    boards, rest = BoardFinder(puzzle, start, lexer.move_word).take_out(span)
    text = lexer.plain(rest)
    finder = ListFinder(lexer, bare := without_statistics(text))
    lists, rank = finder.answers()
    if len(lists) == 1 or rank >= Rank.ANSWER:
        return [*lists]
    if (path := _path(puzzle, start, boards, span, finder.has_prose)) is not None:
        return [path]
    if re.fullmatch(_EMPTY_LIST, without_fences(span)):
        return [""]
    if not lists and bare != text:  # with nothing else, the number in `Moves: 8` is the list
        lists, _ = ListFinder(lexer, text).answers()
    return [*lists]


def answers_in(puzzle: Puzzle[Board], start: Board, reply: str) -> list[str | list[Board]]:
    """Each answer that a reply gives, as a clean list's text or as boards. A good reply has one."""
    return [answer for span in marked_spans(reply) for answer in _answers_of(puzzle, start, span)]


def move_between(puzzle: Puzzle[Board], board: Board, after: Board) -> Move | None:
    """The move that makes one board of a path into the next, if there is one."""
    wanted = contents(puzzle, after)
    try:
        moves = puzzle.moves(board)
    except InvalidBoard:  # they are too many to list
        return None
    return next((m for m in moves if contents(puzzle, puzzle.apply(board, m)) == wanted), None)
