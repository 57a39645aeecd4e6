"""Cut many move lists into words at once, and learn from the rules what each word does.

Only plain lists are taken: moves with spaces, commas, brackets or quotes between them, or with
nothing where every move begins with a letter. The notation's own reader confirms each word.
"""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...data.errors import IllegalMove
from ...data.notation import Move
from ...data.runtime.arrays import Array
from ...data.tiles.arrays import windows
from ...data.tiles.board import Size, TileBoard
from ...data.tiles.puzzle import TilePuzzle

_SEPARATORS = " \t\r\n,[]\"'"
#: A word is held in one 64-bit number. One that fills it may be longer, and so is not taken.
_WORD_BYTES = 8
#: Each further word of the longest list costs a round of array steps, however few lists have it.
_MOST_WORDS = 200
#: In place of a move's number.
ILLEGAL_MOVE = -1


class Words(NamedTuple):
    """List `n` is the `counts[n]` entries of `numbers` from `starts[n]`. They index `names`."""

    names: tuple[str, ...]
    numbers: Array
    starts: Array
    counts: Array


def example_boards(puzzle: TilePuzzle, size: Size) -> list[TileBoard]:
    """A board with the lowest tile in each cell. Nothing else decides which moves are legal."""
    lowest, *others = sorted(puzzle.usual_goal(size).tiles)
    cells = range(len(others) + 1)
    return [TileBoard(*size, (*others[:cell], lowest, *others[cell:])) for cell in cells]


def _read(puzzle: TilePuzzle, board: TileBoard, word: str) -> Move | None:
    """The move of a text that is one legal word, or None."""
    with suppress(IllegalMove):
        if puzzle.notation.split(board, word) == [word]:
            return puzzle.notation.read(board, word)
    return None


@lru_cache(maxsize=4096)
def _is_move(puzzle: TilePuzzle, size: Size, word: str) -> bool:
    """Whether a word is a move on some board, and two of it in a row are still two."""
    boards = example_boards(puzzle, size)
    if puzzle.notation.names_pieces:
        return word in [str(tile) for tile in boards[0].tiles if tile]
    if all(_read(puzzle, board, word) is None for board in boards):
        return False
    return puzzle.notation.split(boards[0], f"{word} {word}") == [word, word]


def _cut(data: Array, line_ends: Array, is_separator: Array, is_start: Array) -> Words:
    """The words of some lines. One begins after each separator, and at each byte marked so."""
    is_inside = ~is_separator
    is_start = is_inside & (is_start | np.roll(is_separator, 1))
    starts = np.flatnonzero(is_start)
    ends = np.flatnonzero(is_inside & np.roll(is_start | is_separator, -1)) + 1
    padded = np.concatenate([data, np.zeros(_WORD_BYTES, np.uint8)])
    keys = windows(padded, _WORD_BYTES)[starts].view("<u8")
    unused_bits = (8 * (_WORD_BYTES - np.minimum(ends - starts, _WORD_BYTES))).astype(np.uint64)
    keys &= ~np.uint64(0) >> unused_bits
    distinct = np.unique(keys)
    names = tuple(name.decode("latin-1") for name in distinct.view(f"S{_WORD_BYTES}").tolist())
    bounds = starts.searchsorted(line_ends)
    counts = np.diff(bounds, prepend=0)
    return Words(names, distinct.searchsorted(keys), bounds - counts, counts)


def _byte_set(chars: str) -> Array:
    members = np.zeros(256, np.bool_)
    members[list(chars.encode())] = True
    return members


def _with_primes(data: Array, line_ends: Array, is_separator: Array) -> Array:
    """Which lines have a `'` that is not one of a pair round an item, as in `D'`."""
    quotes = np.flatnonzero(data == ord("'"))
    lines = line_ends.searchsorted(quotes, "right")
    if not len(quotes):
        return np.zeros(len(line_ends), np.bool_)
    is_opening = (np.arange(len(quotes)) - lines.searchsorted(lines)) % 2 == 0
    outer = np.where(is_opening, data.take(quotes - 1), data.take(quotes + 1, mode="wrap"))
    inner = np.where(is_opening, quotes + 1, quotes - 1)
    is_paired = np.where(is_opening, _byte_set(" \n,[")[outer], _byte_set(" \n,]")[outer])
    is_paired &= ~is_separator.take(inner, mode="wrap")
    # A pair may not span a line break.
    breaks = np.flatnonzero(data == ord("\n")).searchsorted(quotes)
    is_paired &= np.where(is_opening, np.roll(breaks, -1), np.roll(breaks, 1)) == breaks
    has_prime: Array = np.bincount(lines, minlength=len(line_ends)) % 2 == 1
    has_prime[lines[~is_paired]] = True
    return has_prime


def plain_lists(puzzle: TilePuzzle, size: Size, texts: list[bytes]) -> tuple[Array, Words]:
    """Which of some texts are plain lists of moves, and the words of those that are."""
    boards = example_boards(puzzle, size)
    usual = {puzzle.notation.write(board, move) for board in boards for move in puzzle.moves(board)}
    separators = _byte_set(_SEPARATORS) & ~_byte_set("".join(usual).replace(" ", ""))
    data = np.frombuffer(bytearray(b"\n".join([*texts, b""])), np.uint8)
    line_ends = np.cumsum(np.fromiter(map(len, texts), np.intp, len(texts)) + 1)
    data[data == 0] = ord("?")  # which would pass for the end of a word
    is_separator = separators.take(data)
    has_prime = _with_primes(data, line_ends, is_separator) & separators[ord("'")]
    # Moves are first taken to begin at every letter, as in `RDD`; then not, as in `up, left`.
    ways = [np.zeros(len(data), np.bool_)]
    if all(name[0].isalpha() for name in usual):
        ways.insert(0, (data | np.uint8(ord("a") - ord("A"))) - np.uint8(ord("a")) < 26)
    is_plain, names = np.zeros(len(line_ends), np.bool_), list[str]()
    numbers, starts, counts = np.zeros(0, np.intp), *np.zeros((2, len(line_ends)), np.intp)
    for is_start in ways:
        words = _cut(data, line_ends, is_separator, is_start)
        is_move = np.array(
            [len(name) < _WORD_BYTES and _is_move(puzzle, size, name) for name in words.names], bool
        )
        others_before = np.concatenate([[0], np.cumsum(~is_move[words.numbers])])
        is_new = others_before[words.starts] == others_before[words.starts + words.counts]
        is_new &= ~is_plain & ~has_prime & (words.counts <= _MOST_WORDS)
        starts[is_new], counts[is_new] = words.starts[is_new] + len(numbers), words.counts[is_new]
        renumbered = len(names) + np.cumsum(is_move) - 1
        numbers = np.concatenate([numbers, renumbered[words.numbers]])
        names += [name for name, kept in zip(words.names, is_move, strict=True) if kept]
        is_plain |= is_new
        if is_plain.all():
            break
    return is_plain, Words(tuple(names), numbers, starts[is_plain], counts[is_plain])


class MoveWords:
    """What some words do in one notation. The anchor of a board is the cell of its lowest tile."""

    def __init__(self, puzzle: TilePuzzle, size: Size, names: tuple[str, ...]) -> None:
        boards = example_boards(puzzle, size)
        self._tiles = None
        if puzzle.notation.names_pieces:  # so a word is first turned into the cell of its tile
            self._tiles = np.array([_tile_named(name, len(boards)) for name in names], np.uint8)
            read = [[_read(puzzle, b, str(tile)) for tile in b.tiles] for b in boards]
        else:
            read = [[_read(puzzle, board, name) for name in names] for board in boards]
        known = [*puzzle.move_set(size), *(move for row in read for move in row)]
        moves = [move for move in dict.fromkeys(known) if move is not None]
        numbers = {move: number for number, move in enumerate(moves)}
        self._moves = np.array([[numbers.get(m, ILLEGAL_MOVE) for m in row] for row in read], int)
        #: [anchor, move]: whether it is legal; where each cell's tile comes from; the next anchor.
        self.is_legal = np.zeros((len(boards), len(moves)), np.bool_)
        self.sources = np.zeros((len(boards), len(moves), len(boards)), np.uint8)
        self.anchors = np.zeros(self.is_legal.shape, np.intp)
        for anchor, board in enumerate(boards):
            for move in {*puzzle.moves(board), *read[anchor]} - {None}:
                sources = list(map(board.tiles.index, puzzle.apply(board, move).tiles))
                self.is_legal[anchor, numbers[move]] = True
                self.sources[anchor, numbers[move]] = sources
                self.anchors[anchor, numbers[move]] = sources.index(anchor)
        steps = [puzzle.steps(boards[0], move)[0] for move in moves]
        #: [move]: its length in the metric; the step that it repeats; whether more steps join it.
        self.lengths = np.array([len(puzzle.measured(boards[0], [move])) for move in moves])
        self.steps = np.array([numbers[step] for step in steps])
        self.goes_on = np.array([puzzle.joined(step, step) is not None for step in steps])

    def moves(self, tiles: Array, anchors: Array, words: Array) -> Array:
        """The number of the move that each word makes on its board, or `ILLEGAL_MOVE`."""
        if self._tiles is not None:
            words = (tiles == self._tiles[words, None]).argmax(axis=1)
        moves: Array = self._moves[anchors, words]
        return moves


def _tile_named(name: str, cells: int) -> int:
    """The tile that a word names; else the blank, which no move names."""
    return int(name) if name in map(str, range(cells)) else 0
