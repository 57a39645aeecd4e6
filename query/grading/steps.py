"""What a review gets back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from .verdict import Verdict


class ReviewStep(NamedTuple):
    """One move of a review, in the metric.

    `remaining` is the distance after it, and `best_moves` were best before it. `lost` is the moves
    that it wasted, or for `peg` the pegs that it forfeited; None if it left no way to finish.
    Unless `proven`, these rest on the best lines found.
    """

    move: str
    remaining: int | None
    lost: int | None
    best_moves: tuple[str, ...]
    proven: bool

    @property
    def mark(self) -> str:
        """What the move lost, in a few characters: `+2`, `+2?` if unproven, or nothing."""
        if self.lost == 0:
            return ""
        if self.lost is None:
            return "dead end" if self.proven else "?"
        return f"+{self.lost}{'' if self.proven else '?'}"


class Stretch(NamedTuple):
    """The steps from `first` to `last`, from 1, and fewer moves that reach the same board."""

    first: int
    last: int
    shorter: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Review(Verdict):
    """A `Verdict`, with a step for each legal move.

    `lost` is the sum of the steps', and `best_line` the best found from the start. `stretches` are
    given only for tile boards on which some distance is unproven.
    """

    best_line: tuple[str, ...] | None
    lost: int | None
    steps: tuple[ReviewStep, ...]
    stretches: tuple[Stretch, ...]

    def to_dict(self) -> dict[str, Any]:
        """The fields as `check --review --json` prints them."""
        return super().to_dict() | {
            "best_line": None if self.best_line is None else list(self.best_line),
            "steps": [step._asdict() | {"best_moves": [*step.best_moves]} for step in self.steps],
            "stretches": [each._asdict() | {"shorter": [*each.shorter]} for each in self.stretches],
        }
