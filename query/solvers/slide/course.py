"""Train the sliding beam's weights again, and write them into the package: `make weights`."""

from __future__ import annotations

import numpy as np

from ....data.runtime.pieces import job_count
from ....data.runtime.progress import Progress
from ....data.slide.rules import Slide
from ..tiles.training import Course, train
from .features import WEIGHTS_FILE, ties
from .space import SlideSpace

_SEED = 1
#: Mostly the sizes that people solve, with some larger and oblong ones so that those do not suffer.
_SIZES = [(5, 5)] * 3 + [(6, 6)] * 4 + [(7, 7)] * 8 + [(8, 8), (10, 10), (4, 7), (5, 9), (3, 9)]


def main() -> None:
    """Run the course that made the shipped weights."""
    course = Course(Slide(), SlideSpace, ties(), _SIZES, steps=16_000, widths=(48, 160), rate=0.4)
    with Progress(True).bar("training", course.steps, "steps") as advance:
        weights = train(course, _SEED, job_count(None), advance)
    np.savez_compressed(WEIGHTS_FILE, single=weights)


if __name__ == "__main__":
    main()
