"""A review as a few lines of text."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from ...data.wording import counted
from .steps import Review, ReviewStep

#: A cell lists this many moves, so that a row fits a terminal. JSON has them all.
_MOST_LISTED = 6
_HEADER = ("move", "played", "remaining", "lost", "best")


def _listed(names: list[str], between: str) -> str:
    return between.join(names[:_MOST_LISTED]) + (" ..." if len(names) > _MOST_LISTED else "")


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"


def _rows(steps: tuple[ReviewStep, ...]) -> Iterator[tuple[str, ...]]:
    """A row for each move that is not a best one, and one for each run of moves that are."""

    def kind(number: int) -> tuple[bool, int | None]:
        step = steps[number]
        is_best = step.lost == 0 and (step.move in step.best_moves or not step.best_moves)
        return step.proven, None if is_best else number

    for (is_proven, mistake), run in groupby(range(len(steps)), kind):
        numbers = list(run)
        last, doubt = steps[numbers[-1]], "" if is_proven else "?"
        yield (
            _span(numbers[0] + 1, numbers[-1] + 1),
            _listed([steps[number].move for number in numbers], " "),
            ("-" if last.remaining is None else str(last.remaining)) + doubt,
            last.mark,
            "" if mistake is None else _listed(list(last.best_moves), ", "),
        )


def review_lines(review: Review) -> Iterator[str]:
    """The table of moves, the stretches that can be shortened, the total and the best line."""
    rows = [_HEADER, *_rows(review.steps)] if review.steps else []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
    if not all(step.proven for step in review.steps):
        yield "? is not proven: it rests on the best lines found"
    for first, last, shorter in review.stretches:
        replaced = f"can be {' '.join(shorter)}" if shorter else "can be left out"
        saved = counted(last - first + 1 - len(shorter), "move")
        yield f"moves {_span(first, last)} {replaced}, which saves {saved}"
    if review.steps and review.lost is not None:
        yield f"lost in all: {review.lost:,}"
    if review.best_line:
        yield f"best line: {' '.join(review.best_line)}"
