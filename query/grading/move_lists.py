"""Play a move list out. A clean one is played as it stands; in other text `replies` finds it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ...data.notation import NO_SOLUTION, Board, any_move, whole_words
from ...data.playback import Playback, play_list
from ...data.puzzle import Puzzle
from ...data.text.values import narrow
from ...data.wording import quoted

_APOSTROPHES = str.maketrans("\u2018\u2019\u2032\u2212\u2013", "'" * 3 + "--", "\ufe0f")

# Patterns stay text: `re` compiles each on first use.
#: What may part the moves of a clean list.
_SEPARATOR = r"[\s,\[\]\"']"
#: A list with its length before it, or after it.
_COUNTED_LISTS = (
    r"(?s)(?P<count>[0-9]{1,6})(?P<gap>[\s,;\[()\"']++)(?P<list>.+)",
    r"(?s)(?P<list>.*[^\s,;(\[])(?P<gap>[\s,;(\[]++)(?P<count>[0-9]{1,6})",
)
#: A reply that offers more answers than this is not played out to see whether they agree.
_MOST_ANSWERS = 10


def move_text(moves: object) -> str:
    """A move list as plain text, whether it came as text, as bytes or as a sequence of moves."""
    if isinstance(moves, bytes):
        moves = moves.decode("utf-8", "replace")
    if isinstance(moves, Iterable) and not isinstance(moves, str):
        moves = " ".join(map(str, moves))
    text = "" if moves is None else str(moves)
    return text if text.isascii() else narrow(text.translate(_APOSTROPHES))


def _play_counted(puzzle: Puzzle[Board], board: Board, text: str) -> Playback:
    """As `play_list`, but a number at one end that is the length of the rest is left out."""
    played = play_list(puzzle, board, text)
    for pattern in _COUNTED_LISTS if played.fault else ():
        if found := re.fullmatch(pattern, text):
            rest = play_list(puzzle, board, found["list"])
            # Where moves are numbers too, only a line of its own sets a count apart.
            is_apart = "\n" in found["gap"] and "\n" not in found["list"]
            lengths = [len(rest.words)]
            if rest.fault is None:
                lengths.append(len(puzzle.measured(board, rest.moves)))
            if int(found["count"]) in lengths and (is_apart or not rest.words[0].isdigit()):
                return rest
    return played


def _play_answer(puzzle: Puzzle[Board], board: Board, answer: str | list[Board]) -> Playback:
    """What comes of one answer of a reply: a list's text, or a path of boards."""
    from .replies.reader import move_between

    if answer == NO_SOLUTION:
        return Playback(puzzle, board, [], [], board, claims_unsolvable=True)
    if isinstance(answer, str):
        return _play_counted(puzzle, board, answer)
    moves, end, fault = [], board, None
    for after in answer:
        if (move := move_between(puzzle, end, after)) is None:
            fault = f"no one move leads from {puzzle.format(end)} to {puzzle.format(after)}"
            break
        moves.append(move)
        end = puzzle.apply(end, move)
    words = [*puzzle.write_line(board, moves), *map(puzzle.format, answer[len(moves) :])]
    return Playback(puzzle, board, words, moves, end, fault)


def _play_reply(puzzle: Puzzle[Board], board: Board, text: str) -> Playback:
    """What comes of the one answer in a reply. Several that make the same moves are one."""
    from .replies.reader import answers_in

    answers = answers_in(puzzle, board, text)
    readings = [_play_answer(puzzle, board, answer) for answer in answers[:_MOST_ANSWERS]]
    distinct = {(tuple(each.moves), each.fault, each.claims_unsolvable) for each in readings}
    if len(distinct) == 1 and len(readings) == len(answers):
        return readings[0]
    if answers:
        fault = "the reply has several answers; put the one that is meant after 'Final answer:'"
    else:
        fault = f"no list of moves was found in {quoted(text.strip())}"
    return Playback(puzzle, board, [], [], board, fault, is_readable=False)


def _is_clean(puzzle: Puzzle[Board], text: str) -> bool:
    """Whether a text is only moves, in any notation, so that there is nothing to look for."""
    moves = whole_words(any_move(puzzle.notations.values()))
    return bool(re.fullmatch(f"(?:{moves}|{_SEPARATOR})*+", text))


def play(puzzle: Puzzle[Board], board: Board, written: object) -> Playback:
    """What comes of a reply, given as text or as a sequence of moves."""
    text = move_text(written)
    played = play_list(puzzle, board, text)
    if played.fault and not played.words:  # the notation knows the form, and has found its fault
        return played
    # In `1) 2 2) 5`, the items' numbers may happen to be legal moves.
    if (played.fault is None and ")" not in text) or _is_clean(puzzle, text):
        return played
    return _play_reply(puzzle, board, text)


def other_readings(puzzle: Puzzle[Board], board: Board, text: str) -> Iterator[Playback]:
    """What comes of a list in each other notation in which all of it is legal."""
    for name in puzzle.notations:
        if name != puzzle.notation_name:
            played = play(puzzle.in_notation(name), board, text)
            if played.fault is None and played.moves:
                yield played
