"""The grade of a move list. Like `Answer`, it declares each of its fields for every front end."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Annotated, Any

from ..answer import EVERY_FORMAT, TYPED, VERDICTS, Declared


@dataclass(frozen=True)
class Verdict:
    """The grade of a move list.

    `verdict` is `optimal`, `longer`, `unfinished`, `illegal`, `unproven`, or `unreadable` where the
    reply has no one answer; `readable` is then false. `length` counts the list's moves in the
    metric, and `distance` those of an optimal one. `first_bad_move`, from 1 and as the moves were
    written, is the illegal move, or in a legal list the first that no optimal line makes. `reason`
    says it in words. `remaining` is the proven distance from the last board that the list legally
    reaches. `read_as` has the moves that were graded, spelled in `notation`; or None.
    """

    verdict: Annotated[str, Declared("word", "check", EVERY_FORMAT, choices=VERDICTS)]
    length: Annotated[int, Declared("int32", "check")]
    distance: int | None  # in a batch, this is the answer's column
    first_bad_move: Annotated[int | None, Declared("int32", "check")]
    reason: Annotated[str, Declared("text", "check")]
    remaining: Annotated[int | None, Declared("int16", "check", TYPED)]
    readable: Annotated[bool, Declared("bool", "check", TYPED)]
    notation: Annotated[str, Declared("word", "check", TYPED)]
    read_as: Annotated[tuple[str, ...] | None, Declared("moves", "check", TYPED)]

    def to_dict(self) -> dict[str, Any]:
        """The fields as `check --json` prints them."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return values | {"read_as": None if self.read_as is None else list(self.read_as)}
