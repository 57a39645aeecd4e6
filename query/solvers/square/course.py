"""Train the square's weights again, and write them into the package: `make weights`."""

from __future__ import annotations

from ....data.notation import SINGLE
from ....data.square.rules import Square
from ..tiles.training import Course, write_weights
from .features import WEIGHTS_FILE, ties
from .space import SquareSpace

#: Mostly the size that people solve, with some others so that those do not suffer.
_SIZES = [(5, 5)] * 10 + [(6, 6)] * 2 + [(4, 5), (3, 6), (5, 6), (7, 7)]
COURSE = Course(Square(metric=SINGLE), SquareSpace, ties(), _SIZES, 4_000, (24, 64), rate=0.4)

if __name__ == "__main__":
    write_weights([COURSE], WEIGHTS_FILE)
