"""A solution as a self-contained SVG filmstrip."""

from __future__ import annotations

import math
from html import escape

from ...data.playback import Playback
from ...data.puzzle import Cell
from .frames import Picture, pictures

_PAPER, _INK, _FAINT = "#fbf9f4", "#26313d", "#7d8794"
_TRAY, _TILE, _HOME, _MOVED, _HOLE = "#2f3d4c", "#f3ede0", "#a9d6c5", "#f6b042", "#1c2630"
_AXIS, _MISTAKE = "#b9c3cf", "#c8372d"
_DIMMED = 0.45  # the opacity of a tile that does not matter, whose number can still be read
# In pixels. The widest strip fits a README or a notebook without scrolling.
_WIDEST, _MARGIN, _TITLE, _CAPTION, _GAP, _RIM = 920, 22, 34, 24, 16, 5
_NARROWEST, _LETTER = 64, 7  # the least room for a caption, and what each letter of one takes
_PITCH = {"tile": 28, "blank": 28, "peg": 16, "hole": 16}


def _cell(cell: Cell, pitch: int, is_changed: bool) -> str:
    x, y = _RIM + (cell.x + 0.5) * pitch, _RIM + (cell.y + 0.5) * pitch
    centre = f'cx="{x:g}" cy="{y:g}"'
    if cell.kind == "axis":
        return f'<text x="{x:g}" y="{y + 3.5:g}" font-size="10" fill="{_AXIS}">{cell.label}</text>'
    if cell.kind == "peg":
        return f'<circle {centre} r="6" fill="{_MOVED if is_changed else _TILE}"/>'
    if cell.kind == "hole":
        if is_changed:
            return f'<circle {centre} r="4.5" fill="{_HOLE}" stroke="{_MOVED}" stroke-width="1.5"/>'
        return f'<circle {centre} r="3.5" fill="{_HOLE}"/>'
    fill = _MOVED if is_changed else _HOME if cell.home else _TILE
    side = pitch - 3
    tile = (
        f'<rect x="{x - side / 2:g}" y="{y - side / 2:g}" width="{side}" height="{side}" rx="4" '
        f'fill="{_HOLE if cell.kind == "blank" else fill}"/>'
    )
    if cell.label:
        tile += f'<text x="{x:g}" y="{y + 5:g}">{cell.label}</text>'
    return tile if cell.matters else f'<g opacity="{_DIMMED}">{tile}</g>'


def _frame(frame: Picture, pitch: int, width: float, height: float) -> str:
    caption = f'<tspan fill="{_FAINT}" font-weight="400">{frame.number or "start"}</tspan>'
    if frame.number:
        caption += f'<tspan dx="6">{escape(frame.move)}</tspan>'
    if frame.mark:
        caption += f'<tspan dx="6" fill="{_MISTAKE}">{frame.mark}</tspan>'
    rim = f' stroke="{_MISTAKE}" stroke-width="4"' if frame.mark else ""
    return (
        f'<rect width="{width:g}" height="{height:g}" rx="8" fill="{_TRAY}"{rim}/>'
        + "".join(_cell(cell, pitch, n in frame.changed) for n, cell in enumerate(frame.cells))
        + f'<text x="3" y="{height + 17:g}" font-size="13" text-anchor="start">{caption}</text>'
    )


def filmstrip(played: Playback, title: str) -> str:
    """The SVG text. What a move changed is amber, and a tile in its place is green."""
    boards = pictures(played)
    cells = boards[0].cells
    pitch = _PITCH[cells[0].kind]
    width = (max(cell.x for cell in cells) + 1) * pitch + 2 * _RIM
    height = (max(cell.y for cell in cells) + 1) * pitch + 2 * _RIM
    caption_width = max(_NARROWEST, _LETTER * max(len(frame.caption) for frame in boards))
    step_x, step_y = max(width, caption_width) + _GAP, height + _CAPTION + _GAP / 2
    most_across = max(1, int((_WIDEST - 2 * _MARGIN + _GAP) // step_x))
    down = math.ceil(len(boards) / most_across)
    across = math.ceil(len(boards) / down)  # so that the strips are about equally long
    title = escape(title)
    full_width = 2 * _MARGIN + max(across * step_x - _GAP, 10 * len(title))
    full_height = _MARGIN + _TITLE + down * step_y + _GAP / 2
    shots = [
        f'<g transform="translate({_MARGIN + place % across * step_x:g} '
        f'{_MARGIN + _TITLE + place // across * step_y:g})">'
        f"{_frame(frame, pitch, width, height)}</g>"
        for place, frame in enumerate(boards)
    ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{full_width:g}" '
            f'height="{full_height:g}" viewBox="0 0 {full_width:g} {full_height:g}" role="img" '
            f'font-family="system-ui, Helvetica, Arial, sans-serif" font-size="14" '
            f'font-weight="600" text-anchor="middle" fill="{_INK}">',
            f"<title>{title}</title>",
            f'<rect width="100%" height="100%" rx="12" fill="{_PAPER}"/>',
            f'<text x="{_MARGIN}" y="{_MARGIN + 14}" font-size="17" text-anchor="start">'
            f"{title}</text>",
            *shots,
            "</svg>\n",
        ]
    )
