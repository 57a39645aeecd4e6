"""The tables of peg solitaire: one for each shape of up to 33 holes, with or without a finish."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from ..notation import SINGLE
from ..table_spec import TableSpec
from .shape import PegBoard, Shape, bits
from .text import NAMED_SHAPES, named_shape

#: The English board's. Each further hole doubles a table, and this one takes a gigabyte to build.
MAX_TABLE_HOLES = 33
#: The largest table that also has SQL rows: two million of them, in about 200 MB.
_MAX_ROW_HOLES = 21
#: A shape with no name is its box, and then its holes in hexadecimal unless they fill the box.
_NAME = (
    r"peg-(?:(?P<word>[a-z]+)|(?P<triangular>triangular-)?"
    r"(?P<height>[1-9][0-9]?)x(?P<width>[1-9][0-9]?)(?:-0x(?P<holes>[0-9a-f]+))?)"
    r"(?:-(?P<finish>[a-z]+[0-9]+))?"
)


@cache
def _shape_names() -> dict[Shape, str]:
    """The shapes that are named by a word, and are small enough for a table."""
    small = [name for name, rows in NAMED_SHAPES.items() if sum(rows) <= MAX_TABLE_HOLES]
    return {named_shape(name): name for name in small}


def _full_box(height: int, width: int) -> int:
    """Every hole of a rectangle."""
    return sum((1 << width) - 1 << row * (width + 1) for row in range(height))


def _cropped(board: PegBoard) -> PegBoard:
    """A board without the rows and columns round it that have no hole."""
    shape = board.shape
    rows, columns = zip(*(divmod(hole, shape.stride) for hole in bits(shape.holes)), strict=True)
    top, left = min(rows), min(columns)
    height, width = max(rows) - top + 1, max(columns) - left + 1

    def moved(holes: int) -> int:
        places = (divmod(hole, shape.stride) for hole in bits(holes))
        return sum(1 << (row - top) * (width + 1) + column - left for row, column in places)

    return PegBoard(Shape(height, width, moved(shape.holes), shape.triangular), moved(board.pegs))


def _shape_name(shape: Shape) -> str:
    if shape in _shape_names():
        return _shape_names()[shape]
    box = f"{'triangular-' * shape.triangular}{shape.height}x{shape.width}"
    is_full = shape.holes == _full_box(shape.height, shape.width)
    return box if is_full else f"{box}-{shape.holes:#x}"


@lru_cache(maxsize=256)
def peg_table(shape: Shape, finish: int) -> TableSpec | None:
    """The table of a shape and a finish, which is a set of one hole or none; None if too large.

    Its goal is the shape with a peg in the finish. It serves both metrics.
    """
    holes = shape.holes.bit_count()
    if holes > MAX_TABLE_HOLES:
        return None
    goal = _cropped(PegBoard(shape, finish))
    words = ["peg", _shape_name(goal.shape), *map(goal.shape.hole_name, bits(goal.pegs))]
    has_rows = holes <= _MAX_ROW_HOLES
    return TableSpec("peg", goal, SINGLE, "pegs", "-".join(words), has_rows, is_built_on_use=False)


def _shape_in(name: re.Match[str]) -> Shape | None:
    """The shape that a table's name spells, if it spells one."""
    if name["word"]:
        return named_shape(name["word"]) if name["word"] in NAMED_SHAPES else None
    height, width = int(name["height"]), int(name["width"])
    box = _full_box(height, width)
    holes = int(name["holes"], 16) if name["holes"] else box
    is_in_box = holes and not holes & ~box
    return Shape(height, width, holes, bool(name["triangular"])) if is_in_box else None


def peg_table_named(name: str) -> TableSpec | None:
    """The table with a name such as `peg-english`, `peg-english-d4` or `peg-4x5`."""
    found = re.fullmatch(_NAME, name)
    if not found or not (shape := _shape_in(found)):
        return None
    if not found["finish"]:
        return peg_table(shape, 0)
    hole = shape.find_hole(found["finish"])
    return None if hole is None else peg_table(shape, 1 << hole)
