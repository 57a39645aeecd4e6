"""Read and write peg boards."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise

from ..errors import InvalidBoard, InvalidInput
from ..puzzle import Notify, ignore
from ..text.clean import (
    blanked,
    goal_refusal,
    item_number_length,
    label_length,
    labels_goal,
    without_fences,
)
from ..text.values import board_text
from ..wording import for_several_boards, option, quoted
from .rows import MAX_SIDE, TRIANGULAR, Symbols, aligned, symbol_rows
from .shape import MAX_HOLES, PegBoard, Shape, bits, read_hole

#: The holes in each row, which is centred unless the board is the triangle.
NAMED_SHAPES = {
    "english": (3, 3, 7, 7, 7, 3, 3),
    "european": (3, 5, 7, 7, 7, 5, 3),
    "french": (3, 5, 7, 7, 7, 5, 3),  # the same
    "wiegleb": (3, 3, 3, 9, 9, 9, 3, 3, 3),
    "diamond": (1, 3, 5, 7, 9, 7, 5, 3, 1),
    "6x6": (6, 6, 6, 6, 6, 6),
    "triangle": (1, 2, 3, 4, 5),
    "judge": (3, 9, 9, 9, 3),
}
_USUAL_SYMBOLS = {"o": "o", "O": "o", ".": ".", "-": ".", "#": "#"}
#: What stands before the colon in an id of Simon Tatham's Pegs: width, height and kind of board.
_GAME_PARAMETERS = r"([0-9]{1,3})x([0-9]{1,3})[a-z]{0,10}"
_GAME_SYMBOLS = {"P": "o", "H": ".", "O": "#"}
#: What people call a board whose holes have six neighbours.
_LATTICES = ("triangular", "triangle", "hexagonal", "hexagon", "isometric")
_LATTICE_ABBREVIATIONS = ("tri", "triang", "hex", "hexa")
#: A slip of a letter or two is more like a word than this, and `rectangular` is less.
_LIKENESS = 0.8
#: The boards that programs often print as one row, by their number of holes.
_OFTEN_FLATTENED = {15: "triangle", 33: "english", 37: "european"}
#: With fewer holes there is no move, whichever symbol is the peg.
HOLES_OF_A_JUMP = 3
#: The shapes of plain boards are kept: so many, of so many characters, which is under 1 MB.
_KEPT_SHAPES, _LONGEST_KEPT_SHAPE = 1024, 400
_DIGIT_SYMBOLS = str.maketrans("012", "#.o")
_PEG_BITS = bytes.maketrans(b"o.#/\n", b"10000")


def named_shape(name: str) -> Shape:
    """One of the boards that have a name."""
    key = str(name).strip().lower()
    if key not in NAMED_SHAPES:
        raise InvalidBoard(f"no board is called {quoted(name)}; choose {', '.join(NAMED_SHAPES)}")
    lengths = NAMED_SHAPES[key]
    if key == "triangle":
        return _board(["." * length for length in lengths], True).shape
    return _board([("." * length).center(max(lengths), "#") for length in lengths], False).shape


def read_symbols(symbols: str | None) -> Symbols:
    """The map from the user's characters to `o`, `.` and `#`."""
    if symbols is None:
        return _USUAL_SYMBOLS
    if not isinstance(symbols, str) or len(set(symbols) - set("/:\r\n")) != 3 or len(symbols) != 3:
        raise InvalidInput(
            f"{option('symbols')} {quoted(symbols)}: give three different characters, other than / "
            "and :, for a peg, an empty hole and no hole, such as XO-"
        )
    if " " in symbols[:2]:
        raise InvalidInput(
            f"{option('symbols')}: a space can stand only for no hole, the third character"
        )
    given = dict(zip(symbols, "o.#", strict=True))
    # The other case of a letter may be two letters, as SS is for the German sharp s.
    swapped = {char.swapcase(): usual for char, usual in given.items() if len(char.swapcase()) == 1}
    return swapped | given


def _board(rows: list[str], triangular: bool) -> PegBoard:
    width = max(map(len, rows))
    if max(width, len(rows)) > MAX_SIDE:
        raise InvalidBoard(
            f"the board is {len(rows)} rows by {width} columns, and the limit is {MAX_SIDE} each "
            "way; put a blank line between boards"
        )
    cells = "".join(row.ljust(width + 1, "#") for row in rows)[::-1]
    holes = int(cells.replace("o", "1").replace(".", "1").replace("#", "0"), 2)
    if not 0 < holes.bit_count() <= MAX_HOLES:
        raise InvalidBoard(
            f"the board has {holes.bit_count()} holes; it must have 1 to {MAX_HOLES}"
        )
    pegs = int(cells.replace("o", "1").replace(".", "0").replace("#", "0"), 2)
    return PegBoard(Shape(len(rows), width, holes, triangular), pegs)


def _translate(text: str, symbols: Symbols, notify: Notify) -> str:
    """The text in the usual symbols."""
    used = set(text) - set(" \n/")
    if unknown := used - set(symbols):
        first = next(char for char in text if char in unknown)
        raise InvalidBoard(
            f"{quoted(first)} is not a peg, an empty hole or no hole; write o . # for those, "
            f"or name your own three characters with {option('symbols', 'XO-')} or the like"
        )
    if symbols is _USUAL_SYMBOLS and {"-", "."} <= used:
        raise InvalidBoard(
            "the board mixes - and . so it is unclear which is an empty hole; "
            f"say so with {option('symbols', 'o.-')} or the like"
        )
    if symbols is _USUAL_SYMBOLS and {"o", "O"} <= used:
        raise InvalidBoard(
            "the board mixes o and O, which may be pegs and holes; use one of them, "
            f"or say which is which with {option('symbols', 'Oo#')} or the like"
        )
    for upper in sorted(filter(str.isupper, used)):
        if (lower := upper.lower()) in used - {upper} and symbols[lower] == symbols[upper]:
            notify(
                f"a board has both {upper} and {lower}, which are read alike; if they differ, "
                f"name both in {option('symbols')}"
            )
    return text.translate({ord(char): usual for char, usual in symbols.items() if char != " "})


def _named_board(name: str, hole_name: str) -> PegBoard:
    """The full board of this name, with one hole empty."""
    shape = named_shape(name)
    hole = shape.find_hole(hole_name)
    if hole is None:
        fault = f"has no hole {quoted(hole_name)}" if hole_name.strip() else "needs an empty hole"
        names = list(map(shape.hole_name, bits(shape.holes)))
        raise InvalidBoard(
            f"the {name} board {fault}; name one by column letter and row number, such as "
            f"{name}:{names[len(names) // 2]}, or by its number: {name}:1 is {name}:{names[0]}"
        )
    return PegBoard(shape, shape.holes ^ 1 << hole)


def _game_board(width: int, height: int, cells: str) -> PegBoard:
    """The board in an id of Simon Tatham's Pegs."""
    if not cells or len(cells) != width * height or not set(cells) <= set(_GAME_SYMBOLS):
        raise InvalidBoard(
            f"a {width}x{height} game id has {width * height} letters after its colon, "
            "each P, H or O; copy all of it"
        )
    usual = "".join(_GAME_SYMBOLS[cell] for cell in cells)
    return _board([usual[start : start + width] for start in range(0, len(usual), width)], False)


def _drawn_board(text: str, triangular: bool, symbols: Symbols, notify: Notify) -> PegBoard:
    """The board in some rows of symbols."""
    text = _translate(text, symbols, notify).replace(" / ", "/")
    rows = [row for row in text.replace("/", "\n").split("\n") if row.strip()]
    if not rows:
        raise InvalidBoard("the board is empty")
    if triangular:
        return _board([row.replace(" ", "").rstrip("#") or "#" for row in rows], True)
    if "\n\n" in text.replace(" ", "").strip():
        raise InvalidBoard(f"a blank line parts two boards; {for_several_boards()}")
    return _board(aligned(rows, " " in symbols), False)


@lru_cache(maxsize=_KEPT_SHAPES)
def _plain_shape(empty_board: str) -> Shape | None:
    rows = empty_board.replace("\n", "/").split("/")
    is_plain = set(empty_board) <= set(".#/\n") and len(set(map(len, rows))) == 1
    return _board(rows, False).shape if is_plain and rows[0] else None


def _plain_board(text: str) -> PegBoard | None:
    """The board in equal rows of `o`, `.` and `#`, which a file of them has few shapes of.

    The break after each row stands just where a shape has its spare bit.
    """
    shape = _plain_shape(text.replace("o", "."))
    return PegBoard(shape, int(text.encode().translate(_PEG_BITS)[::-1], 2)) if shape else None


def _say_doubts(board: PegBoard, symbols: Symbols, notify: Notify) -> None:
    """Give a notice where a drawn board probably means something else."""
    holes = board.shape.holes.bit_count()
    if board.shape.height == 1 and holes == board.shape.width and holes in _OFTEN_FLATTENED:
        notify(
            f"a board is one row of {holes} holes; if it is the {_OFTEN_FLATTENED[holes]} board, "
            f"split its rows with / or write {_OFTEN_FLATTENED[holes]}:HOLE"
        )
    if board.pegs.bit_count() == 1 and holes >= HOLES_OF_A_JUMP and symbols is _USUAL_SYMBOLS:
        notify(
            "a board has one peg, and every other hole is empty; if . is the peg and o the hole, "
            f"give {option('symbols', '.o#')}"
        )


def _is_staircase(shape: Shape) -> bool:
    """Whether each row has one hole more than the row above, or each one fewer."""
    row_of = [hole // shape.stride for hole in bits(shape.holes)]
    lengths = [row_of.count(row) for row in range(shape.height)]
    steps = {below - above for above, below in pairwise(lengths)}
    return shape.height >= HOLES_OF_A_JUMP and steps in ({1}, {-1})


def names_lattice(text: str) -> bool:
    """Whether a text begins with a label that says, however it is spelled, that it is no square.

    Dropped as a mere label, that would leave the board without its diagonal jumps.
    """
    words = re.findall("[a-z]+", text[: label_length(text)].lower())
    return any(map(_is_lattice_word, words))


def _is_lattice_word(word: str) -> bool:
    from difflib import get_close_matches

    return word in _LATTICE_ABBREVIATIONS or bool(get_close_matches(word, _LATTICES, 1, _LIKENESS))


def has_prefix(text: str) -> bool:
    """Whether a text begins with a name and a colon that are part of the board, not a label."""
    name, colon, rest = text.lower().partition(":")
    name = name.strip(" \t\n[\"'")
    is_known = name in NAMED_SHAPES or (name + colon).endswith(TRIANGULAR)
    is_hole = rest[:1].strip() and read_hole(rest)  # after a name that is mistyped
    return bool(colon and (is_known or is_hole or re.fullmatch(_GAME_PARAMETERS, name)))


def _without_labels(text: str, symbols: Symbols) -> str:
    """The text without any item number and labels, unless they are made of the board's symbols."""
    for length_of in (item_number_length, label_length, label_length):
        length = 0 if has_prefix(text) else length_of(text)
        if not set(text[:length]) <= {*symbols, *" \n/"}:
            if labels_goal(text):
                raise InvalidBoard(goal_refusal("finish"))
            if length and names_lattice(text):
                raise InvalidBoard(
                    f"{quoted(text[:length].strip())} is no kind of board; for holes with six "
                    f"neighbours write {TRIANGULAR} before the rows, and otherwise drop the label"
                )
            rest = blanked(text, length)
            text = rest if "\n" in rest.strip() else text[length:].removeprefix(" ")
    return text


def parse_board(value: object, symbols: Symbols, notify: Notify = ignore) -> PegBoard:
    """A board from its rows, its name or its game id."""
    is_short_text = isinstance(value, str) and len(value) <= _LONGEST_KEPT_SHAPE
    board = _plain_board(str(value)) if is_short_text and symbols is _USUAL_SYMBOLS else None
    if board:
        _say_doubts(board, symbols, notify)
        return board
    text = board_text(value).replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
    had_label = False
    if not set(text) <= {*symbols, *" \n/"}:
        unfenced = without_fences(text, symbols)
        unlabelled = _without_labels(unfenced, symbols)
        text, had_label = symbol_rows(unlabelled, symbols), unlabelled != unfenced
    name, colon, rest = text.partition(":")
    name = name.strip().lower()
    game = re.fullmatch(_GAME_PARAMETERS, name) if colon else None
    if game and not (name in NAMED_SHAPES and not rest.strip().isalpha()):
        return _game_board(int(game[1]), int(game[2]), rest.strip().upper())
    triangular = name + colon == TRIANGULAR
    if (colon and not triangular) or name in NAMED_SHAPES:
        return _named_board(name, rest)
    board = _drawn_board(rest if triangular else text, triangular, symbols, notify)
    _say_doubts(board, symbols, notify)
    if had_label and not triangular and _is_staircase(board.shape):
        notify(
            "a board's label is passed over, so its jumps run only along rows and columns; "
            f"for a triangular board write {TRIANGULAR} before the rows"
        )
    return board


def write_board(board: PegBoard) -> str:
    """The rows with slashes between."""
    shape = board.shape
    # Read in hexadecimal, each bit becomes a digit: 0 for no hole, 1 for a hole and 2 for a peg.
    digits = int(f"{shape.holes:b}", 16) + int(f"{board.pegs:b}", 16)
    cells = f"{digits:0{shape.height * shape.stride}x}"[::-1].translate(_DIGIT_SYMBOLS)
    rows = [cells[start : start + shape.width] for start in range(0, len(cells), shape.stride)]
    if shape.triangular:
        return TRIANGULAR + "/".join(row.rstrip("#") or "#" for row in rows)
    return "/".join(rows)
