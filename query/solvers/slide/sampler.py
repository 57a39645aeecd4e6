"""Random sliding boards."""

from __future__ import annotations

from ....data.slide.goals import named_goal
from ..tiles.sampler import TileSampler


class SlideSampler(TileSampler):
    """Boards of the size and goal that the options give, 3x3 by default."""

    judge_goal = named_goal("last", 3, 3), "1525, which is 3x3 with the blank last"


SAMPLER = SlideSampler
