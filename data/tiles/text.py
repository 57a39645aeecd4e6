"""The one parser for a board of tiles, however it is written."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from math import isqrt
from typing import NamedTuple, TypeVar

from ..errors import InvalidBoard
from ..puzzle import Notify, ignore
from ..text.clean import (
    blanked,
    goal_refusal,
    item_number_length,
    labels_goal,
    without_comments,
    without_labels,
)
from ..text.grids import Rows, row_texts, tile_rows
from ..text.values import board_text
from ..text.words import counts_from_zero, has_blank, number_in, tile_numbers
from ..wording import counted, option, quoted
from .board import Size
from .gaps import EMPTY_ITEM, with_enclosed_gap_filled, with_gap_filled, with_short_row_filled
from .goal import ANY

Parsed = TypeVar("Parsed")

#: The ways in which a flat list may fill a board.
BY_ROWS, BY_COLUMNS = ORDERS = ("rows", "columns")
_SHORT_ROW_GUESS = (
    "a row is one tile short, so the blank is taken to be at its end; if not, write the blank as 0"
)
#: The smallest square that a flat list is taken for. Four numbers are more often a row.
SMALLEST_FLAT_SIDE = 3
#: Simon Tatham's ids give the width first, and then perhaps the moves of the shuffle.
_GAME_ID = r"\s*+(\d{1,3})[xX](\d{1,3})(?:m\d{1,9})?:"
#: The number of letters in a square that is written as one word.
_LETTER_SQUARES = (9, 16, 25)
#: Longer than any board that a spreadsheet could have stored as a number.
_LONGEST_STORED_NUMBER = 29


class Written(NamedTuple):
    """A board as it was written: one word for each tile, and its shape if the text shows one."""

    words: list[str]
    size: Size | None
    guess: str | None = None  # what the text left open, and how that was settled


class TileReader:
    """Reads the boards of a puzzle that has a blank or has none, and perhaps a fixed shape."""

    def __init__(self, allows_blank: bool, size: Size | None, order: str = BY_ROWS) -> None:
        self.allows_blank, self.size, self.order = allows_blank, size, order

    def read(
        self, value: object, parse: Callable[[Written], Parsed], notify: Notify = ignore
    ) -> Parsed:
        """What `parse` makes of a board. A label is taken off only if it can't be a tile."""

        def parsed(text: str) -> Parsed:
            written = self._written(text, is_drawn=isinstance(value, str | bytes))
            board = parse(written)
            if written.guess:
                notify(written.guess)
            return board

        text = board_text(value, EMPTY_ITEM)
        try:
            return parsed(text)
        except InvalidBoard:
            if labels_goal(without_comments(text)):
                raise InvalidBoard(goal_refusal("goal")) from None
            rest = without_labels(blanked(text, item_number_length(text)))
            if rest == text:
                raise
        return parsed(rest)

    def _written(self, text: str, is_drawn: bool) -> Written:
        game_id = re.match(_GAME_ID, text) if ":" in text else None
        rows, guess = self._rows(text[game_id.end() :] if game_id else text, is_drawn)
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise InvalidBoard(
                    f"row {number} has {counted(len(row), 'tile')} but row 1 has {len(rows[0])}"
                )
        words = list(chain.from_iterable(rows))
        if game_id:
            return Written(words, (int(game_id[2]), int(game_id[1])))
        if len(rows) > 1:
            return Written(words, (len(rows), len(rows[0])), guess)
        if self.order == BY_COLUMNS:
            size = settle_size(len(words), None, self.size)
            return Written([words[place] for place in places_by_columns(size)], size)
        return Written(words, None)

    def _rows(self, text: str, is_drawn: bool) -> tuple[Rows, str | None]:
        """The rows of words, with one for the blank where a gap shows it; and any guess made."""
        texts = row_texts(text)
        if not texts:
            remark = ", apart from a # comment" if "#" in text else ""
            raise InvalidBoard(f"the board is empty{remark}")
        if len(texts) == 1 and (word := texts[0].strip()).isalpha():
            lengths = [self.size[0] * self.size[1]] if self.size else _LETTER_SQUARES
            if len(word) not in lengths:
                raise InvalidBoard(f"{quoted(word)} is not a board")
        rows = tile_rows(texts, self.size and self.size[0] * self.size[1])
        words = list(chain.from_iterable(rows))
        if not self.allows_blank or has_blank(words) or "?" in words:
            return rows, None
        if (enclosed := with_enclosed_gap_filled(text)) != text:
            return tile_rows(row_texts(enclosed)), None
        are_lines = is_drawn and set("/[({\"'").isdisjoint(text)
        if filled := with_gap_filled(texts, self.size, are_lines):
            return filled, None
        if are_lines and (filled := with_short_row_filled(texts)):
            return filled, _SHORT_ROW_GUESS
        return rows, None

    def numbers(self, written: Written) -> list[int]:
        """The tiles' numbers, with 0 for the blank."""
        return tile_numbers(written.words, self.allows_blank)

    def goal_tiles(self, written: Written) -> tuple[int, ...]:
        """The tiles of a goal, which may be any numbers, equal ones, and `ANY` for `?`."""
        # While the rest are read, a `?` stands as a word that is sure to fit in with them.
        named = [word for word in written.words if word != "?"]
        stand_in = "_" if self.allows_blank else next(iter(named), "1")
        words = [stand_in if word == "?" else word for word in written.words]
        numbers = tile_numbers(words, self.allows_blank)
        tiles = [ANY if word == "?" else n for word, n in zip(written.words, numbers, strict=True)]
        if self.allows_blank and tiles.count(0) > 1:
            raise InvalidBoard(f"it has {tiles.count(0)} blanks, and a board has one")
        if self.allows_blank and 0 not in tiles:
            if ANY not in tiles:
                raise InvalidBoard("the blank (0) is missing")
            if tiles.count(ANY) == 1:
                tiles[tiles.index(ANY)] = 0
        return tuple(tiles)

    def numbers_from_one(self, written: Written, notify: Notify) -> list[int]:
        """As `numbers`, but each is one higher where the tiles run from 0 beside a blank's sign."""
        tiles = self.numbers(written)
        if not counts_from_zero(written.words, tiles):
            return tiles
        notify(f"a board's tiles run 0..{len(tiles) - 2}, so each is read as one higher")
        pairs = zip(tiles, written.words, strict=True)
        return [tile + 1 if tile or number_in(word) == 0 else 0 for tile, word in pairs]

    def shape(self, written: Written) -> Size:
        """The shape of a board, which is at least 2x2."""
        size = settle_size(len(written.words), written.size, self.size)
        if min(size) < 2:
            raise InvalidBoard("a board needs at least 2 rows and 2 columns")
        return size


def places_by_columns(size: Size) -> list[int]:
    """For each cell in reading order, its place in a list that goes column by column."""
    rows, columns = size
    return [column * rows + row for row in range(rows) for column in range(columns)]


def settle_size(count: int, written: Size | None, asked: Size | None) -> Size:
    """The shape of a board of `count` tiles, from its own rows, the option or its being square."""
    if written and asked and written != asked:
        raise InvalidBoard(
            f"the board is {written[0]}x{written[1]} but must be {asked[0]}x{asked[1]}"
        )
    size = written or asked
    if size is None:
        side = isqrt(count)
        if side < SMALLEST_FLAT_SIDE or side * side != count:
            shapes = (f"{n}x{count // n}" for n in range(side, 1, -1) if count % n == 0)
            example = option("size", next(shapes, "3x4"))
            raise InvalidBoard(
                f"found {counted(count, 'tile')}, not 9, 16, 25 or a larger square; "
                f"for another shape split the rows with / or give {example} "
                "or the like"
            )
        return side, side
    if size[0] * size[1] != count:
        raise InvalidBoard(
            f"found {counted(count, 'tile')}, but a {size[0]}x{size[1]} board has "
            f"{size[0] * size[1]}"
        )
    return size


def require_each_once(numbers: Sequence[int], lowest: int) -> None:
    """Refuse tiles that are not `lowest`, `lowest + 1`, ... in some order, naming the fault."""
    wanted = range(lowest, lowest + len(numbers))
    missing = set(wanted).difference(numbers)
    if not missing:
        return
    gap = f"{min(missing) or 'the blank (0)'} is missing"
    for number in numbers:
        if number not in wanted:
            raise InvalidBoard(f"tile {number} is outside {lowest}..{wanted[-1]} and {gap}")
    number, times = Counter(numbers).most_common(1)[0]
    repeated = f"tile {number}" if number else "the blank"
    often = "twice" if times == 2 else f"{times} times"
    remedy = f"; if tiles may be equal, say so with {option('goal')}" if number else ""
    raise InvalidBoard(f"{repeated} appears {often} and {gap}{remedy}")


def mend_number(text: str, cells: int) -> str | None:
    """The board that a spreadsheet turned into this number, if there is one."""
    digits = text.strip().removeprefix("=").strip("\"'")  # `="0134"` keeps a zero in Excel
    if not digits.isdigit() and len(digits) <= _LONGEST_STORED_NUMBER:
        # With an exponent, only a number that still has all of its digits can be trusted.
        exact = rf"[0-9]+[.,]0+|[0-9]\.[0-9]{{{cells - 2},}}[eE]\+?0?[0-9]"
        if re.fullmatch(exact, digits) and float(digits.replace(",", ".")).is_integer():
            digits = str(int(float(digits.replace(",", "."))))
    if len(digits) == cells - 1:
        digits = "0" + digits
    is_board = len(digits) == cells and sorted(digits) == list("0123456789"[:cells])
    return digits if is_board and digits != text.strip() else None
