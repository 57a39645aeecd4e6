"""The three ways to name a sliding move: by the blank's direction, the tile's, or its number."""

from __future__ import annotations

import re

from ..errors import IllegalMove
from ..notation import ARROW, MULTI, OTHER_WORD, Notation
from ..tiles.board import TileBoard
from ..wording import counted, quoted
from .moves import DIRECTIONS, direction_of, length_of, room, run, stride

_WORDS = ("up", "down", "left", "right")
_EDGES = ("top", "bottom", "left", "right")
_ARROWS = str.maketrans(
    "\u2191\u2193\u2190\u2192\u2b06\u2b07\u2b05\u27a1\u21e7\u21e9\u21e6\u21e8", DIRECTIONS * 3
)
_RUN = r"(?ai)(up|down|left|right|[udlr])([0-9]{0,9})"
_WORD = rf"(?ai)(?:up|down|left|right|[udlr])[0-9]*|[0-9]+|{OTHER_WORD}"
_DASH_BETWEEN = r"(?<=\w) ?- ?(?=\w)"


def _words(text: str) -> list[str]:
    return re.findall(_WORD, re.sub(f"{ARROW}|{_DASH_BETWEEN}|\\s", " ", text))


class ByBlank(Notation[TileBoard]):
    """`R`, or `R2` for two cells: the way that the blank goes."""

    #: 1 where a name gives the opposite of the blank's direction.
    flip = 0

    def split(self, board: TileBoard, text: str) -> list[str]:
        has_letters = any(map(str.isalpha, text))
        return _words(text if has_letters else text.translate(_ARROWS))

    def read(self, board: TileBoard, word: str) -> int:
        found = re.fullmatch(_RUN, word)
        length = int(found[2] or 1) if found else 0
        if not found or not length:
            raise IllegalMove(f"{quoted(word)} is not one of U, D, L and R, or a run such as R2")
        named = DIRECTIONS.index(word[0].upper())
        direction = named ^ self.flip
        space = room(*board.size, board.tiles.index(0))[direction]
        if length > space:
            place = f"{counted(space, 'cell')} from" if space else "at"
            mover = "no tile can" if self.flip else "it can't"
            far = f" {length} times" if length > 1 else ""
            raise IllegalMove(
                f"the blank is {place} the {_EDGES[direction]} edge, "
                f"so {mover} go {_WORDS[named]}{far}"
            )
        return run(direction, length)

    def write(self, board: TileBoard, move: int) -> str:
        letter, length = DIRECTIONS[direction_of(move) ^ self.flip], length_of(move)
        return letter if length == 1 else f"{letter}{length}"


class ByTile(ByBlank):
    """`L`, or `L2` for two tiles: the way that the tiles go."""

    flip = 1


class ByNumber(Notation[TileBoard]):
    """The number of the tile that a player would tap: the farthest that moves."""

    names_pieces = True

    def split(self, board: TileBoard, text: str) -> list[str]:
        return _words(text)

    def read(self, board: TileBoard, word: str) -> int:
        named = [
            run(direction, length)
            for direction, space in enumerate(room(*board.size, board.tiles.index(0)))
            for length in range(1, (space if self.metric == MULTI else min(space, 1)) + 1)
            if self.write(board, run(direction, length)) == word.lstrip("0")
        ]
        if len(named) == 1:
            return named[0]
        where = "in line with" if self.metric == MULTI else "next to"
        if named:
            raise IllegalMove(f"{quoted(word)} is the number of several tiles {where} the blank")
        raise IllegalMove(f"{quoted(word)} is not the number of a tile {where} the blank")

    def write(self, board: TileBoard, move: int) -> str:
        cell = board.tiles.index(0) + length_of(move) * stride(board.columns, move)
        return str(board.tiles[cell])
