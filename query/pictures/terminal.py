"""A solution as text, with its boards side by side."""

from __future__ import annotations

import shutil
from functools import partial

import click

from ...data.playback import Playback
from ...data.puzzle import Cell
from ...data.runtime.pieces import spans
from .frames import Picture, pictures

_GAP = "   "
_FACES = {"blank": ".", "peg": "o", "hole": "."}
_MOVED_FACES = {"peg": "@", "hole": "*"}


def _face(cell: Cell, is_changed: bool, digits: int) -> str:
    """A cell's text. A move shows without colour too: `[7]`, or `@` where a peg lands, `*` where
    one has gone."""
    if cell.kind == "axis":
        return f"{cell.label:>{digits}} "
    if cell.kind in _MOVED_FACES:
        return f"{(_MOVED_FACES if is_changed else _FACES)[cell.kind]:>{digits}} "
    text = (cell.label or _FACES[cell.kind]).rjust(digits)
    return f"[{text}]" if is_changed and cell.label else f" {text} "


def _colour(text: str, cell: Cell, is_changed: bool) -> str:
    if is_changed and cell.kind != "blank":
        moved = partial(click.style, text, fg="yellow")
        return moved(bold=True) if cell.matters else moved(dim=True)
    if cell.home:
        return click.style(text, fg="green")
    is_dimmed = cell.kind in ("blank", "hole", "axis") or not cell.matters
    return click.style(text, dim=True) if is_dimmed else text


def _draw(frame: Picture, width: int, digits: int, colour: bool) -> list[str]:
    rows = [""] * (max(cell.y for cell in frame.cells) + 1)
    used = [0] * len(rows)
    for place, cell in sorted(enumerate(frame.cells), key=lambda pair: pair[1].x):
        face = _face(cell, place in frame.changed, digits)
        start = int(cell.x * len(face))
        shown = _colour(face, cell, place in frame.changed) if colour else face
        rows[cell.y] += " " * (start - used[cell.y]) + shown
        used[cell.y] = start + len(face)
    caption = frame.caption.ljust(width)
    board = [row + " " * (width - length) for row, length in zip(rows, used, strict=True)]
    styled = click.style(caption, bold=True, fg="red" if frame.mark else None)
    return [styled if colour else caption, *board]


def steps(played: Playback, colour: bool) -> str:
    """Every step of a move list, wrapped to the terminal's width."""
    columns = shutil.get_terminal_size().columns
    boards = pictures(played)
    cells = boards[0].cells
    digits = max(len(cell.label) for cell in cells)
    board_width = int((max(cell.x for cell in cells) + 1) * len(_face(cells[0], False, digits)))
    width = max(board_width, *(len(frame.caption) for frame in boards))
    drawn = [_draw(frame, width, digits, colour) for frame in boards]
    across = max(1, (columns + len(_GAP)) // (width + len(_GAP)))
    strips = (zip(*drawn[span], strict=True) for span in spans(len(drawn), across))
    return "\n\n".join("\n".join(_GAP.join(parts).rstrip() for parts in strip) for strip in strips)
