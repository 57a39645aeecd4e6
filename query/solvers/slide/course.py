"""Train the sliding beam's weights again, and write them into the package: `make weights`."""

from __future__ import annotations

from ....data.notation import MULTI, SINGLE
from ....data.slide.rules import Slide
from ..tiles.training import Course, write_weights
from .features import WEIGHTS_FILE, ties
from .space import SlideSpace

#: Mostly the sizes that people solve, with some larger and oblong ones so that those do not suffer.
_SIZES = [(5, 5)] * 3 + [(6, 6)] * 4 + [(7, 7)] * 8 + [(8, 8), (10, 10), (4, 7), (5, 9), (3, 9)]
COURSES = [
    Course(Slide(metric=SINGLE), SlideSpace, ties(), _SIZES, 16_000, (48, 160), rate=0.4),
    Course(Slide(metric=MULTI), SlideSpace, ties(), _SIZES, 5_000, (40, 80), rate=0.4),
]

if __name__ == "__main__":
    write_weights(COURSES, WEIGHTS_FILE)
