"""The ways to name the square's moves: our own, the judge's, and those of Loopover's players."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import groupby

from ..errors import IllegalMove
from ..notation import ARROW, MULTI, OTHER_WORD, SINGLE, Notation, without_quotes
from ..runtime.pieces import spans
from ..tiles.board import TileBoard
from ..wording import counted, quoted
from .moves import Shift, shorter_way

_NUMBER = "([0-9]{1,9})"
# In `['2U', "3L'"]` a quote that closes an item is no prime. No move takes 12 characters.
_QUOTED_ITEM = r"""(?<![\w'])(['"])(\S{1,12}?)\1(?=\s{0,9}(?:[,;\])]|$)|\s{1,9}['"])"""


def _place(board: TileBoard, move: Shift) -> tuple[bool, int]:
    """Whether a move is a row's, and which row or column, from 0."""
    is_row = move.line < board.rows
    return is_row, move.line if is_row else move.line - board.rows


def _shift(board: TileBoard, word: str, is_row: bool, index: int, steps: int) -> Shift:
    """The move of a row or column, from 0, by steps that are negative for left or up."""
    count, length = board.size if is_row else board.size[::-1]
    noun = "row" if is_row else "column"
    if not 0 <= index < count:
        raise IllegalMove(f"{quoted(word)} names none of the board's {count} {noun}s")
    if not 0 < abs(steps) < length:
        raise IllegalMove(f"{quoted(word)} does not shift its {noun} by 1 to {length - 1} places")
    return Shift(index if is_row else board.rows + index, steps % length)


def _words(pattern: str, text: str) -> list[str]:
    return re.findall(f"{pattern}|{OTHER_WORD}", re.sub(ARROW, " ", text))


def _join_repeats(board: TileBoard, words: list[str], row_letters: str) -> list[str]:
    """The words with each run of equal ones joined, up to the longest shift of their line."""
    moves = []
    for name, repeats in groupby(words, str.upper):
        same = list(repeats)
        longest = (board.columns if name[0] in row_letters else board.rows) - 1
        moves += [" ".join(same[span]) for span in spans(len(same), longest)]
    return moves


def judge_line(name: str) -> str:
    """A move as problem 2549 writes it: `R2+1` is `1 2 1`."""
    return f"{'RC'.index(name[0]) + 1} {name[1]} {name[3]}"


def _split_judge_output(numbers: list[str], is_first_alone: bool) -> list[str]:
    """The moves of a 2549 answer: a count, which may be left out, then three numbers a move."""
    if is_first_alone or len(numbers) % 3 == 1:
        stated, *numbers = numbers
        if len(numbers) % 3 == 0 and stated.lstrip("0") != str(len(numbers) // 3).lstrip("0"):
            raise IllegalMove(
                f"the first line says {quoted(stated)} but the list has "
                f"{counted(len(numbers) // 3, 'move')}"
            )
    return [" ".join(numbers[start : start + 3]) for start in range(0, len(numbers), 3)]


class _SquareNotation(Notation[TileBoard]):
    """A shift that fits the board's shape is legal in every position."""

    def respelled(self, board: TileBoard, word: str) -> str:
        with suppress(IllegalMove):
            return self.write(board, self.read(board, word))
        return word


class ByShift(_SquareNotation):
    """`R2+1` is row 2 right by 1, and `C3-1` column 3 up. It reads problem 2549's lines too."""

    move_pattern = "[RCrc][0-9]++[+-][0-9]++"
    reads_numbers = True

    def split(self, board: TileBoard, text: str) -> list[str]:
        words = _words(self.move_pattern, without_quotes(text))
        if words and words[0].isdigit():
            return _split_judge_output(words, text.strip().splitlines()[0].strip() == words[0])
        return words

    def read(self, board: TileBoard, word: str) -> Shift:
        if found := re.fullmatch(f"(?i)([rc]){_NUMBER}([+-][0-9]{{1,9}})", word):
            return _shift(board, word, found[1] in "Rr", int(found[2]) - 1, int(found[3]))
        if found := re.fullmatch(f"([12]) {_NUMBER} {_NUMBER}", word):
            return _shift(board, word, found[1] == "1", int(found[2]) - 1, int(found[3]))
        if word[:1].isdigit() and " " in word:
            raise IllegalMove(f"{quoted(word)} is not 1 or 2, a line and a shift")
        raise IllegalMove(f"{quoted(word)} is not R or C, a line and a shift, such as R2+1")

    def write(self, board: TileBoard, move: Shift) -> str:
        is_row, index = _place(board, move)
        steps = move.steps if self.metric == MULTI else shorter_way(board.size, move)
        return f"{'R' if is_row else 'C'}{index + 1}{steps:+}"


class BySign(_SquareNotation):
    """loopsolver's: `2U` is row 2 right, `2U'` left, `2U2` right by two, and `3L` column 3 down."""

    move_pattern = "[0-9]*+[ULul](?:[0-9]++(?![ULul]))?'?"

    def split(self, board: TileBoard, text: str) -> list[str]:
        text = re.sub(_QUOTED_ITEM, r" \2 ", text).strip()
        if text.startswith("'"):  # quotes round the whole list
            text = text[1:].removesuffix("'")
        return _words(self.move_pattern, text)

    def read(self, board: TileBoard, word: str) -> Shift:
        found = re.fullmatch(f"(?i){_NUMBER}?([ul]){_NUMBER}?(')?", word)
        if not found:
            raise IllegalMove(f"{quoted(word)} is not a move such as 2U, 2U', 2U2 or 3L")
        line, axis, steps, prime = found.groups()
        signed = -int(steps or 1) if prime else int(steps or 1)
        return _shift(board, word, axis in "Uu", int(line or 1) - 1, signed)

    def write(self, board: TileBoard, move: Shift) -> str:
        is_row, index = _place(board, move)
        steps = shorter_way(board.size, move)
        amount = "" if abs(steps) == 1 else str(abs(steps))
        prime = "'" if steps < 0 else ""
        return f"{index + 1}{'U' if is_row else 'L'}{amount}{prime}"


class ByLetters(_SquareNotation):
    """Codewars': `R0` and `L0` shift row 0 by one place, and `D2` and `U2` column 2.

    It has no word for a longer shift, so in the `multi` metric that one move is written `R0 R0`.
    """

    # `R1 L` is one move of `ByDirection`, so a reply's lexer must not take its first half.
    move_pattern = r"[RLDUrldu][0-9]++(?! ?(?ai:left|right|[lr])\b)"
    first_line = 0

    def split(self, board: TileBoard, text: str) -> list[str]:
        words = _words(self.move_pattern, without_quotes(text))
        return words if self.metric == SINGLE else _join_repeats(board, words, "RL")

    def read(self, board: TileBoard, word: str) -> Shift:
        names = word.upper().split()
        found = re.fullmatch(f"([RLDU]){_NUMBER}", names[0])
        if not found:
            line = f"a line from {self.first_line}, such as R{self.first_line}"
            raise IllegalMove(f"{quoted(word)} is not R, L, D or U and {line}")
        steps = len(names) if found[1] in "RD" else -len(names)
        return _shift(board, word, found[1] in "RL", int(found[2]) - self.first_line, steps)

    def write(self, board: TileBoard, move: Shift) -> str:
        is_row, index = _place(board, move)
        steps = shorter_way(board.size, move)
        forwards, backwards = "RL" if is_row else "DU"
        name = f"{forwards if steps > 0 else backwards}{index + self.first_line}"
        return " ".join([name] * abs(steps))


class ByLettersFromOne(ByLetters):
    """As `ByLetters`, but `R1` shifts the top row."""

    first_line = 1


class ByDirection(_SquareNotation):
    """`R1 L` is row 1 left by one place, and `C2 U` column 2 up.

    As in `ByLetters`, a longer shift in the `multi` metric is written by repeating the move.
    """

    move_pattern = r"(?ai:[rc][0-9]++ ?(?:left|right|up|down|[lrud])\b)"

    def split(self, board: TileBoard, text: str) -> list[str]:
        words = _words(self.move_pattern, re.sub(r"[ \t]+", " ", without_quotes(text)))
        return words if self.metric == SINGLE else _join_repeats(board, words, "R")

    def read(self, board: TileBoard, word: str) -> Shift:
        found = re.match(f"(?ai)([rc]){_NUMBER} ?([lrud])", word)
        repeats = len(re.findall(self.move_pattern, word))
        if not found or not repeats:
            raise IllegalMove(f"{quoted(word)} is not R or C, a line and a direction, such as R1 L")
        is_row, direction = found[1] in "Rr", found[3].upper()
        if is_row != (direction in "LR"):
            raise IllegalMove(f"{quoted(word)} is no shift: a row goes L or R, and a column U or D")
        steps = repeats if direction in "RD" else -repeats
        return _shift(board, word, is_row, int(found[2]) - 1, steps)

    def write(self, board: TileBoard, move: Shift) -> str:
        is_row, index = _place(board, move)
        steps = shorter_way(board.size, move)
        line, forwards, backwards = "RRL" if is_row else "CDU"
        return " ".join([f"{line}{index + 1} {forwards if steps > 0 else backwards}"] * abs(steps))
