"""Find the answer in a reply, and play it out. A clean list is its own answer."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from ...data.errors import InvalidBoard, InvalidInput
from ...data.notation import NO_SOLUTION, Board, Move, Notation, any_move, whole_words
from ...data.playback import Playback, Span, play_list
from ...data.puzzle import Puzzle
from ...data.text.values import RECORD_LIMIT, narrow
from ...data.wording import option

#: The longest reply, in bytes of UTF-8. It is what a record of a batch can hold.
REPLY_LIMIT = RECORD_LIMIT
_TOO_LONG = "the reply is over 1 MB; shorten it, or give only its end"

_APOSTROPHES = str.maketrans("\u2018\u2019\u2032\u2212\u2013", "'" * 3 + "--", "\ufe0f")

# Patterns stay text: `re` compiles each on first use.
#: What may part the moves of a clean list.
_SEPARATOR = r"[\s,;\[\]\"']"
#: A list with its length before it, or after it. The first is the empty list.
_COUNTED_LISTS = (
    r"(?P<count>0)(?P<gap>\s*)(?P<list>)",
    r"(?s)(?P<count>[0-9]{1,6})(?P<gap>[\s,;\[()\"']++)(?P<list>.+)",
    r"(?s)(?P<list>.*[^\s,;(\[])(?P<gap>[\s,;(\[]++)(?P<count>[0-9]{1,6})[)\]]?",
)


def move_text(moves: object) -> str:
    """A reply as text, whether it came as text, as bytes or as a sequence of moves."""
    if isinstance(moves, bytes):
        moves = moves.decode("utf-8", "replace")
    if isinstance(moves, Iterable) and not isinstance(moves, str):
        moves = " ".join(map(str, moves))
    return "" if moves is None else str(moves)


def _is_too_long(reply: str) -> bool:
    return len(reply if reply.isascii() else reply.encode("utf-8", "replace")) > REPLY_LIMIT


def require_short(reply: str) -> None:
    """Raise `InvalidInput` if a reply is over `REPLY_LIMIT`."""
    if _is_too_long(reply):
        raise InvalidInput(_TOO_LONG)


@cache
def _clean_list(notations: tuple[type[Notation[Any]], ...]) -> re.Pattern[str]:
    moves = whole_words(any_move(notations))
    return re.compile(f"(?:{moves}|{_SEPARATOR})*+")


def _is_clean(puzzle: Puzzle[Board], board: Board, text: str) -> bool:
    """Whether a text is only moves, in any notation, so that there is nothing to look for."""
    if _clean_list(tuple(puzzle.notations.values())).fullmatch(text):
        return True
    if not re.fullmatch(r"[0-9\s,\[\]]+", text):
        return False
    # Tiles' numbers are a list unless they could draw a board, which shows every cell.
    numbers, cells = set(re.split(r", ?|\r?\n| ", text.strip().strip("[]"))), puzzle.contents(board)
    return len(numbers) < len(cells) and all(("tile", number) in cells for number in numbers)


def _last_match(pattern: re.Pattern[str], reply: str) -> str | None:
    """The last match of a pattern, or its first group if it has one."""
    last = None
    for found in pattern.finditer(reply):
        last = found[min(pattern.groups, 1)]
    return last


def find_span(
    puzzle: Puzzle[Board], board: Board, reply: str, pattern: re.Pattern[str] | None = None
) -> Span:
    """The answer of a reply, by the reply rule or by a pattern. No move is played to find it."""
    if _is_too_long(reply):
        return Span(fault=_TOO_LONG)
    text = reply if pattern is None else _last_match(pattern, reply)
    if text is None:
        return Span(fault=f"nothing in the reply matches {option('answer_pattern')}")
    if not text.isascii():
        text = narrow(text.translate(_APOSTROPHES))
    if _is_clean(puzzle, board, text):
        return Span(text)
    from .replies.reader import find_answer

    return find_answer(puzzle, board, text)


def _play_counted(puzzle: Puzzle[Board], board: Board, text: str) -> Playback:
    """As `play_list`, but a number at one end that is the length of the rest is left out."""
    played = play_list(puzzle, board, text)
    # A fault with no words is one of form, from a notation that reads a count itself.
    for pattern in _COUNTED_LISTS if played.fault and played.words else ():
        if found := re.fullmatch(pattern, text):
            rest = play_list(puzzle, board, found["list"])
            # Where moves are numbers too, only a line of its own sets a count apart.
            is_apart = "\n" in found["gap"] and "\n" not in found["list"]
            lengths = [len(rest.words)]
            if rest.fault is None:
                lengths.append(len(puzzle.measured(board, rest.moves)))
            has_numbers = bool(rest.words) and rest.words[0].isdigit()
            if int(found["count"]) in lengths and (is_apart or not has_numbers):
                return rest
    return played


def _move_between(puzzle: Puzzle[Board], board: Board, after: Board) -> Move | None:
    """The move that makes one board of a path into the next, if there is one."""
    wanted = puzzle.contents(after)
    try:
        moves = puzzle.moves(board)
    except InvalidBoard:  # they are too many to list
        return None
    return next((m for m in moves if puzzle.contents(puzzle.apply(board, m)) == wanted), None)


def _play_path(puzzle: Puzzle[Board], board: Board, path: list[Board]) -> Playback:
    """What comes of the boards after the start, each of which must be one move from the last."""
    moves, end, fault = [], board, None
    for after in path:
        if (move := _move_between(puzzle, end, after)) is None:
            fault = f"no one move leads from {puzzle.format(end)} to {puzzle.format(after)}"
            break
        moves.append(move)
        end = puzzle.apply(end, move)
    words = [*puzzle.write_line(board, moves), *map(puzzle.format, path[len(moves) :])]
    return Playback(puzzle, board, words, moves, end, fault)


def play(puzzle: Puzzle[Board], board: Board, span: Span) -> Playback:
    """What comes of a reply's answer, read in the puzzle's notation."""
    if span.fault is not None:
        return Playback(puzzle, board, [], [], board, span.fault, is_readable=False)
    if span.boards is not None:
        return _play_path(puzzle, board, span.boards)
    if span.text == NO_SOLUTION:
        return Playback(puzzle, board, [], [], board, claims_unsolvable=True)
    return _play_counted(puzzle, board, span.text)


def other_readings(puzzle: Puzzle[Board], board: Board, span: Span) -> Iterator[Playback]:
    """What comes of a list in each other notation in which it begins with a legal move."""
    for name in puzzle.notations if span.text else ():
        if name != puzzle.notation_name:
            played = play(puzzle.in_notation(name), board, span)
            if played.moves:
                yield played
