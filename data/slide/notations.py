"""The three ways to name a sliding move: by the blank's direction, the tile's, or its number."""

from __future__ import annotations

import re
from functools import lru_cache

from ..errors import IllegalMove
from ..notation import ARROW, MULTI, OTHER_WORD, Notation, without_quotes
from ..tiles.board import TileBoard
from ..wording import counted, quoted
from .moves import DIRECTIONS, direction_of, length_of, room, run, stride

_WORDS = ("up", "down", "left", "right")
_COMPASS = "NSWE"
_EDGES = ("top", "bottom", "left", "right")
_ARROW_SIGNS = "\u2191\u2193\u2190\u2192\u2b06\u2b07\u2b05\u27a1\u21e7\u21e9\u21e6\u21e8"
_ARROWS = str.maketrans(_ARROW_SIGNS, DIRECTIONS * 3)

_RUN = r"(?ai)(up|down|left|right|[udlr])([0-9]{0,9})"
_STEP = r"(?ai:up|down|left|right|[udlr])[0-9]*+"
#: Compass letters go together only as capitals, since `see` and `new` are words.
_COMPASS_STEP = r"(?:(?ai:north|south|east|west)|[NSEW]|\b[nsew]\b)[0-9]*+"
#: What `tile 2 up` is rephrased as. It names one move, whatever the notation.
_TILE_AND_WAY = r"[0-9]{1,3}@(?ai:up|down|left|right)"
#: A dash that touches only one of two moves is a minus, and no separator.
_DASH_BETWEEN = r"(?<=\w)(?:-| - )(?=\w)"

_WAY = "up|down|left|right|north|south|east|west"
_AMOUNTS = {"once": 1, "twice": 2, "thrice": 3, "one": 1, "two": 2, "three": 3, "four": 4}
_AMOUNT = f"[0-9]{{1,2}}|{'|'.join(_AMOUNTS)}"
_UNIT = "(?:time|cell|space|square|place|step|position)s?"
#: Phrases for a run: `right twice`, `right by 2`, `R x2`, `two cells to the right`.
_RUN_PHRASES = (
    rf"(?P<way>{_WAY}|[udlr])(?: by | ?[x*\u00d7] ?| (?=once|twice|thrice|\w+ times))"
    rf"(?P<amount>{_AMOUNT})(?: {_UNIT})?",
    rf"(?P<way>{_WAY}) (?P<amount>{_AMOUNT}) {_UNIT}",
    rf"(?P<amount>{_AMOUNT}) {_UNIT} (?:to the )?(?P<way>{_WAY})",
)
#: Before a tile's number: a verb, a link, or nothing where the next move is written the same way.
_TILE_LEAD = (
    r"(?:tile|moved?|slide?|push|shift)(?: the)? |(?P<link>then|and|,) "
    r"|(?=[0-9]{1,3} (?:up|down|left|right), [0-9])"
)
_TILE_PHRASE = (
    rf"(?i)\b(?:{_TILE_LEAD})(?P<tile>[0-9]{{1,3}})"
    r"(?: tile| moves| slides| goes)? (?:to the )?(?P<way>up|down|left|right)\b"
)


def _words(text: str) -> list[str]:
    """The words of a list. Moves that are written together come apart, but English does not."""
    words, text = [], without_quotes(text)
    for word in re.findall(OTHER_WORD, re.sub(f"{ARROW}|{_DASH_BETWEEN}|\\s", " ", text)):
        if len(word) > 1 and (set(word).isdisjoint("aeioAEIO") or _is_made_of(_STEP, word)):
            words += re.findall(f"{_TILE_AND_WAY}|{_STEP}|[0-9]+|.+", word)
        else:
            words.append(word)
    return words


def _is_made_of(step: str, text: str) -> bool:
    return bool(re.fullmatch(f"(?:{step}| )++", text))


def _as_run(phrase: re.Match[str]) -> str:
    return f"{phrase['way']}{_AMOUNTS.get(phrase['amount'].lower(), phrase['amount'])}"


def _as_tile_move(phrase: re.Match[str]) -> str:
    """`2@up` for `tile 2 up`. Tile 0 is the blank, so it adds nothing to its direction."""
    tile = f"{phrase['tile']}@" if int(phrase["tile"]) else ""
    return f"{phrase['link'] or ''} tile {tile}{phrase['way']}"


def _with_arrows_spelled(text: str) -> str:
    """Letters for the arrows that are moves. Beside other moves, a lone arrow only parts them."""
    arrow = f"[{_ARROW_SIGNS}]"
    has_other_moves = re.search(rf"\b(?:{_STEP})++\b|[0-9] ?{arrow} ?[0-9]", text)
    moves = f"{arrow}(?:[ ,]?{arrow})++" if has_other_moves else f"{arrow}(?! ?(?!then)[A-Za-z])"
    return re.sub(moves, lambda arrows: f" {arrows[0].translate(_ARROWS)} ", text)


@lru_cache(maxsize=1024)  # a list has few distinct words, and a board few cells
def _named_run(word: str, flip: int, rows: int, columns: int, blank: int) -> int:
    """The move that a word names, with the blank in this cell; or raise `IllegalMove`."""
    found = re.fullmatch(_RUN, word)
    length = int(found[2] or 1) if found else 0
    if not found or not length:
        raise IllegalMove(f"{quoted(word)} is not one of U, D, L and R, or a run such as R2")
    named = DIRECTIONS.index(word[0].upper())
    direction = named ^ flip
    space = room(rows, columns, blank)[direction]
    if length > space:
        place = f"{counted(space, 'cell')} from" if space else "at"
        mover = "no tile can" if flip else "it can't"
        far = f" {length} times" if length > 1 else ""
        raise IllegalMove(
            f"the blank is {place} the {_EDGES[direction]} edge, so {mover} go {_WORDS[named]}{far}"
        )
    return run(direction, length)


class ByBlank(Notation[TileBoard]):
    """`R`, or `R2` for two cells: the way that the blank goes. A list may use `E` throughout."""

    move_pattern = f"{_TILE_AND_WAY}|{_STEP}|{_COMPASS_STEP}"
    #: 1 where a name gives the opposite of the blank's direction.
    flip = 0

    @classmethod
    def rephrased(cls, text: str) -> str:
        text = re.sub(rf"(?i)\b({_WAY})wards?\b", r"\1", text)
        for phrase in _RUN_PHRASES:
            text = re.sub(rf"(?i)\b{phrase}\b", _as_run, text)
        text = re.sub(_TILE_PHRASE, _as_tile_move, text)
        return text if text.isascii() else _with_arrows_spelled(text)

    def split(self, board: TileBoard, text: str) -> list[str]:
        if not (letters := text.replace(" ", "")).strip(DIRECTIONS):  # as we print single moves
            return list(letters)
        has_letters = any(map(str.isalpha, text))
        words = _words(text if has_letters else text.translate(_ARROWS))
        if (
            words
            and words[0][0].upper() in _COMPASS
            and _is_made_of(_COMPASS_STEP, " ".join(words))
        ):
            steps = re.findall(_COMPASS_STEP, " ".join(words))
            return [DIRECTIONS[_COMPASS.index(s[0].upper())] + re.sub(r"\D", "", s) for s in steps]
        return words

    def read(self, board: TileBoard, word: str) -> int:
        if "@" in word and re.fullmatch(_TILE_AND_WAY, word):
            return ByNumber(self.metric).read(board, word)
        return _named_run(word, self.flip, board.rows, board.columns, board.tiles.index(0))

    def write(self, board: TileBoard, move: int) -> str:
        letter, length = DIRECTIONS[direction_of(move) ^ self.flip], length_of(move)
        return letter if length == 1 else f"{letter}{length}"

    def respelled(self, board: TileBoard, word: str) -> str:
        if not (found := re.fullmatch(_RUN, word)):
            return word
        length = int(found[2] or 1)
        return word[0].upper() + ("" if length == 1 else str(length))


class ByTile(ByBlank):
    """`L`, or `L2` for two tiles: the way that the tiles go."""

    flip = 1


class ByNumber(Notation[TileBoard]):
    """The number of the tile that a player would tap: the farthest that moves."""

    names_pieces = reads_numbers = True

    def split(self, board: TileBoard, text: str) -> list[str]:
        has_single_digits = max(board.tiles) <= 9
        if has_single_digits and re.fullmatch("[1-9]+", digits := text.strip()):
            return list(digits)
        return _words(text)

    def read(self, board: TileBoard, word: str) -> int:
        if "@" in word and re.fullmatch(_TILE_AND_WAY, word):
            tile, way = word.lower().split("@")
            move = self.read(board, tile)
            if _WORDS[direction_of(move) ^ 1] != way:
                raise IllegalMove(f"tile {tile} can't go {way}")
            return move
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
