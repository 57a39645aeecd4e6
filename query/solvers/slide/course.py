"""Train the sliding beam's weights again, and write them into the package: `make weights`."""

from __future__ import annotations

import numpy as np

from ....data.notation import MULTI, SINGLE
from ....data.runtime.arrays import Array
from ....data.runtime.pieces import job_count
from ....data.runtime.progress import Progress
from ....data.slide.rules import Slide
from ..tiles.training import Course, train
from .features import WEIGHTS_FILE, ties
from .space import SlideSpace

_SEED = 1
#: Mostly the sizes that people solve, with some larger and oblong ones so that those do not suffer.
_SIZES = [(5, 5)] * 3 + [(6, 6)] * 4 + [(7, 7)] * 8 + [(8, 8), (10, 10), (4, 7), (5, 9), (3, 9)]
#: By metric, the steps and the beam's first and last width.
_LENGTHS = {SINGLE: (16_000, (48, 160)), MULTI: (5_000, (40, 80))}


def trained(metric: str) -> Array:
    """Run the course that made a metric's shipped weights."""
    course = Course(Slide(metric=metric), SlideSpace, ties(), _SIZES, *_LENGTHS[metric], rate=0.4)
    with Progress(True).bar(f"training {metric}", course.steps, "steps") as advance:
        return train(course, _SEED, job_count(None), advance)


def main() -> None:
    """Replace the package's weights."""
    np.savez_compressed(WEIGHTS_FILE, single=trained(SINGLE), multi=trained(MULTI))


if __name__ == "__main__":
    main()
