"""What a page needs to draw a position, and the game that led to it."""

from __future__ import annotations

from typing import Any

from ...data.playback import Playback
from ...data.puzzle import Fields, Puzzle
from ..inventory import KINDS_OF_DISTANCES
from .limits import TooLarge

#: A game lists the board after each move. This many cells are 15 MB, and enough to solve a 20x20.
_MOST_GAME_CELLS = 4_000_000


def position_fields(played: Playback) -> Fields:
    """The cells and legal moves of the board on which a list ends."""
    puzzle, board = played.puzzle, played.end
    table = puzzle.table_of(board)
    return {
        "board": puzzle.format(board),
        "played": puzzle.write_line(played.start, puzzle.measured(played.start, played.moves)),
        "cells": [cell._asdict() for cell in puzzle.cells(board)],
        "legal_moves": [_move_fields(puzzle, board, move) for move in puzzle.moves(board)],
        "metric": puzzle.metric,
        "metrics": puzzle.metrics,
        "notation": puzzle.notation_name,
        "notations": list(puzzle.notations),
        "table": table.name if table and table.kind in KINDS_OF_DISTANCES else None,
        "advice": puzzle.advice(board),
    }


def game_fields(played: Playback) -> Fields:
    """The last position of a list, its start, and each of its moves with the board after it."""
    puzzle, board = played.puzzle, played.start
    moves = puzzle.measured(board, played.moves)
    cells = _in_default_notation(puzzle).cells(board)
    if len(moves) * len(cells) > _MOST_GAME_CELLS:
        raise TooLarge(f"a game on this board has at most {_MOST_GAME_CELLS // len(cells):,} moves")
    steps = []
    for move in moves:
        fields = _move_fields(puzzle, board, move)
        board = puzzle.apply(board, move)
        steps.append(fields | {"board": puzzle.format(board)})
    return position_fields(played) | {
        "start": puzzle.format(played.start),
        "goal": puzzle.facts(board, None, None).get("goal"),
        "steps": steps,
        "default_names": [cell.name for cell in cells if cell.name],
    }


def _in_default_notation(puzzle: Puzzle[Any]) -> Puzzle[Any]:
    return puzzle.in_notation(next(iter(puzzle.notations)))


def _move_fields(puzzle: Puzzle[Any], board: Any, move: Any) -> Fields:
    return {
        "move": puzzle.notation.write(board, move),
        "default_name": _in_default_notation(puzzle).notation.write(board, move),
        "paths": puzzle.paths(board, move),
    }
