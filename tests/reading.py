"""Read boards without solving them, and make some to read."""

import io
import random

import reference

from puzzlebase.data.slide.rules import Slide
from puzzlebase.query import InvalidBoard
from puzzlebase.query.reading.block import parse_record
from puzzlebase.query.reading.inputs import opened


def read(text, puzzle=None, name="input", **options):
    """The boards in a file, as they are printed, with `!` for a record that is none."""
    puzzle, file = puzzle or Slide(), io.BytesIO(text.encode())
    file.name, boards = name, []
    with opened(file, puzzle, options) as records:
        for _, value, _ in records:
            try:
                boards.append(puzzle.format(parse_record(puzzle, value)))
            except InvalidBoard:
                boards.append("!")
    return boards + records.complaints


def single(text, puzzle=None):
    puzzle = puzzle or Slide()
    return puzzle.format(parse_record(puzzle, text))


def shuffled(cells, count, lowest=0):
    rng = random.Random(cells)
    return [rng.sample(range(lowest, lowest + cells), cells) for _ in range(count)]


def printed(boards, columns):
    return [reference.write_tiles(board, columns) for board in boards]
