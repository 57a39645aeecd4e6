"""The 4x4 square's table: the goal side of a bidirectional search, one key per symmetry class."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...data.notation import MULTI, SINGLE
from ...data.runtime.arrays import Array
from ...data.runtime.jit import kernel
from ...data.runtime.pieces import spans
from ...data.runtime.progress import Progress
from ...data.runtime.threads import spread
from ...data.square.kernels import (
    BLOCK,
    IMAGES,
    class_keys,
    fill_keys,
    invert,
    next_images,
    shift_down,
    shift_right,
)
from ...data.square.key import SIDE, SYMMETRIES
from ...data.square.moves import shifts
from ...data.square.word_moves import WordMoves, play, word_moves
from ...data.table_spec import TableSpec
from ..recipe import Content, Needs, Recipe

#: For each metric: a depth, the classes within it rounded up, and the growth from one to the next.
_SIZES = {MULTI: (8, 20_000_000, 14), SINGLE: (9, 11_000_000, 9)}
_BASE_MEMORY = 250 << 20  # Python, NumPy and Numba's compiler
_MEMORY_PER_CLASS = 40  # the last layer is found about four times over, in keys of 8 bytes
_BASE_DISK = 1 << 20
_DISK_PER_CLASS = 9  # a key, and SQLite's share

#: A thread's piece of work is a few milliseconds, so that Ctrl-C and the progress bar keep up.
_EXPANDED_AT_ONCE = 1 << 12
_KEYS_AT_ONCE = 1 << 18
_GOAL_KEY = 0
_NO_KEYS = np.zeros(0, np.uint64)


@kernel
def _fill_neighbours(moves: WordMoves, keys: Array, words: Array) -> None:
    """Write the words one move from each class: from its board, and from that board's inverse."""
    count = 0
    for key in keys:
        for word in (key, invert(key)):
            for move in range(len(moves.gain)):
                words[count] = play(moves, word, move)
                count += 1


@kernel
def _keep_new(keys: Array, known: Array) -> int:
    """Move the different keys that are not known to the front, and count them. Both are sorted."""
    count = place = 0
    for key in keys:
        while place < len(known) and known[place] < key:
            place += 1
        is_known = place < len(known) and known[place] == key
        is_repeat = count > 0 and keys[count - 1] == key
        keys[count] = key
        count += not (is_known | is_repeat)
    return count


@kernel
def _count_fixed(keys: Array, words: Array, counts: Array) -> None:
    """Count the symmetries that leave each key unchanged. `words` starts as a copy of the keys."""
    for start in range(0, len(keys), BLOCK):
        block = slice(start, start + BLOCK)
        wanted, images, found = keys[block], words[block], counts[block]
        for number in range(IMAGES):
            for i in range(len(images)):
                word, same = images[i], 0
                for _ in range(SIDE):
                    word = shift_right(word)
                    for _ in range(SIDE):
                        word = shift_down(word)
                        same += word == wanted[i]
                found[i] += same
            next_images(images, number)


def _count_boards(layer: Array, jobs: int) -> int:
    """How many boards the classes of a layer stand for."""

    def count(span: slice) -> int:
        keys = layer[span]
        fixed = np.zeros(len(keys), np.int64)
        _count_fixed(keys, keys.copy(), fixed)
        return int((SYMMETRIES // fixed).sum())

    return sum(spread(count, spans(len(layer), _KEYS_AT_ONCE), jobs))


def _without(keys: Array, *layers: Array) -> Array:
    """The different ones of some sorted keys that are in none of the layers. It overwrites them."""
    known = np.sort(np.concatenate([_NO_KEYS, *layers]))
    return keys[: _keep_new(keys, known)]


def _layer_fault(layers: list[Array], depth: int, jobs: int) -> str | None:
    """Why a layer is not a sorted set of class keys that no nearer layer holds, if it is not."""
    layer = layers[depth]
    if not len(layer) or (layer[1:] <= layer[:-1]).any():
        return f"layer {depth} is empty or out of order"
    pieces = [layer[span] for span in spans(len(layer), _KEYS_AT_ONCE)]
    if not all(map(np.array_equal, pieces, spread(class_keys, pieces, jobs))):
        return f"layer {depth} holds a word that is no class's key"
    if len(_without(layer.copy(), *layers[:depth])) < len(layer):
        return f"a class of layer {depth} is also in a nearer layer"
    return None


class SquareLayers(Recipe):
    """One part for each distance: the sorted keys of the classes at that distance."""

    def __init__(self, table: TableSpec, given: Mapping[str, Any]) -> None:
        super().__init__(table, given)
        self.depth: int = given["depth"]
        self.parameters["depth"] = self.depth
        self._moves = word_moves(shifts(table.goal.size, table.metric))

    def needs(self) -> Needs:
        depth, classes, growth = _SIZES[self.table.metric]
        classes //= growth ** (depth - self.depth)
        return Needs(
            memory=_BASE_MEMORY + _MEMORY_PER_CLASS * classes,
            disk=_BASE_DISK + _DISK_PER_CLASS * classes,
        )

    def _neighbour_keys(self, layer: Array, depth: int, jobs: int, progress: Progress) -> Array:
        """The keys of every class next to a layer, sorted, with repeats."""
        per_class = 2 * len(self._moves.gain)
        keys = np.empty((len(layer), per_class), np.uint64)

        def expand(span: slice) -> int:
            words = np.empty(keys[span].size, np.uint64)
            _fill_neighbours(self._moves, layer[span], words)
            fill_keys(words, keys[span].reshape(-1))
            return len(layer[span])

        title = f"{self.table.name}, depth {depth + 1}"
        with progress.bar(title, len(layer), "classes") as advance:
            for done in spread(expand, spans(len(layer), _EXPANDED_AT_ONCE), jobs):
                advance(done)
        # Two halves sort side by side, and no single step keeps Ctrl-C waiting for long.
        flat, middle = keys.reshape(-1), keys.size // 2
        flat.partition(middle)
        list(spread(np.ndarray.sort, [flat[:middle], flat[middle:]], jobs))
        return flat

    def make(self, jobs: int, progress: Progress) -> Content:
        layers: list[Array] = [np.array([_GOAL_KEY], np.uint64)]
        for depth in range(self.depth):
            neighbours = self._neighbour_keys(layers[depth], depth, jobs, progress)
            layers.append(_without(neighbours, *layers[-2:]))
        parts = {
            f"layer{depth}": layer.astype("<u8", copy=False).view(np.uint8)
            for depth, layer in enumerate(layers)
        }
        histogram = [_count_boards(layer, jobs) for layer in layers]
        return Content(sum(map(len, layers)), histogram, parts)

    def fault(self, stored: Content, jobs: int, progress: Progress) -> str | None:
        if list(stored.parts) != [f"layer{depth}" for depth in range(self.depth + 1)]:
            return "a layer is missing"
        layers = [part.view("<u8") for part in stored.parts.values()]
        if layers[0].tolist() != [_GOAL_KEY]:
            return "the goal is not the one board at distance 0"
        for depth in range(len(layers)):
            if fault := _layer_fault(layers, depth, jobs):
                return fault
        for depth in range(self.depth):
            neighbours = _without(self._neighbour_keys(layers[depth], depth, jobs, progress))
            if _keep_new(layers[depth + 1].copy(), neighbours):
                return f"a class of layer {depth + 1} has no neighbour nearer to the goal"
            if len(_without(neighbours, *layers[max(depth - 1, 0) : depth + 2])):
                return f"a neighbour of layer {depth} is missing, or more than one move from it"
        histogram = [_count_boards(layer, jobs) for layer in layers]
        if (stored.entries, stored.histogram) != (sum(map(len, layers)), histogram):
            return "its counts are wrong"
        return None


RECIPE = SquareLayers
