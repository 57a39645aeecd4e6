"""Find the fewest pegs that every position of a shape can leave, a block at a time.

An entry is the least of what stopping leaves and of the entries one jump on. The holes outside a
block are its *key*. Every jump lowers a key's weight, so the blocks are filled from the lightest
up, and those of one weight on all threads at once. `data.peg.table_index` has the layout.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from ...data.peg.moves import all_jumps
from ...data.peg.shape import bits
from ...data.peg.table_index import NO_FINISH, SYMMETRY_BITS, TableIndex, hole_weights, subset_sums
from ...data.runtime.arrays import Array
from ...data.runtime.jit import Word, count_ones, kernel, prefetch, step
from ...data.runtime.pieces import spans
from ...data.runtime.progress import Advance
from ...data.runtime.threads import spread

_KEYS_A_TASK = 1 << 17  # of all weights; those of one weight take some tens of milliseconds
_CLASSES = 16  # the position classes that there can be
_CACHE_LINE = 64
_ENTRIES_A_KEY = 20  # take about as long as finding the jumps of one key


class Keys(NamedTuple):
    """The keys: a pattern, followed by the bits of the middle holes."""

    patterns: Array  # [pattern]: its stored number and its symmetry, as in the table's part
    stored: Array  # [stored number]: the pattern
    images: Array  # [stored number]: how many patterns it stands for
    weights: Array  # [stored number]
    middles: Array  # every set of middle holes, lightest first
    middle_starts: Array  # [weight]: its first place in `middles`
    turned_middles: Array  # [symmetry, middle]
    middle_bits: Word
    class_masks: Array  # a bit of a key's position class is its parity in one; none if no finish


class Blocks(NamedTuple):
    """What each jump does to a block, whose entries depend on the position class of its key."""

    needed: Array  # [jump]: the holes of the key that must hold pegs
    changed: Array  # [jump]: those, and the landing hole if it is in the key
    counts: Array  # [class, jump]: the number of the block's entries that allow the jump
    before: Array  # [class, jump, n]: those entries
    after: Array  # [class, jump, symmetry, n]: where each is after the jump and the symmetry
    pegs: Array  # [class, entry]: its pegs in the block holes
    finish_key: int  # -1 if there is no finish
    finish_entry: int


class Scratch(NamedTuple):
    """One thread's block in hand, the legal jumps of its key, and what it has counted."""

    block: Array
    jumps: Array  # [n]: a jump, its symmetry, and the first entry of the block that it leads to
    census: Array  # [pegs, entry's value]: positions


@step
def _list_jumps(keys: Keys, blocks: Blocks, values: Array, key: Word, scratch: Scratch) -> int:
    """List the jumps that a key allows, start to fetch their blocks, and return their number."""
    count = 0
    for jump in range(len(blocks.needed)):
        scratch.jumps[count, 0] = jump
        count += key & blocks.changed[jump] == blocks.needed[jump]
    for number in range(count):
        child = key ^ blocks.changed[scratch.jumps[number, 0]]
        pattern = child >> keys.middle_bits
        listed = np.uint64(keys.patterns[pattern])
        symmetry = listed & np.uint64(2**SYMMETRY_BITS - 1)
        middle = keys.turned_middles[symmetry, child ^ pattern << keys.middle_bits]
        block = listed >> np.uint64(SYMMETRY_BITS) << keys.middle_bits | middle
        first = block * np.uint64(len(scratch.block))
        scratch.jumps[number, 1], scratch.jumps[number, 2] = symmetry, first
        for offset in range(0, len(scratch.block), _CACHE_LINE):
            prefetch(values, first + np.uint64(offset))
    return count


@step
def _solve_block(
    keys: Keys, blocks: Blocks, values: Array, key: Word, kind: int, scratch: Scratch
) -> None:
    """Work out the block of a key, of some position class, from the blocks one jump on."""
    count, block = _list_jumps(keys, blocks, values, key, scratch), scratch.block
    if blocks.finish_key < 0:
        for entry in range(len(block)):
            block[entry] = count_ones(key) + blocks.pegs[0, entry]
    else:
        block[:] = NO_FINISH
        if np.int64(key) == blocks.finish_key:
            block[blocks.finish_entry] = 1
    for number in range(count):
        jump, symmetry = scratch.jumps[number, 0], scratch.jumps[number, 1]
        children = values[scratch.jumps[number, 2] :]
        before, after = blocks.before[kind, jump], blocks.after[kind, jump, symmetry]
        if symmetry == 0 and blocks.counts[kind, jump] == len(block) and blocks.finish_key < 0:
            for entry in range(len(block)):  # the same as below, but in vector instructions
                block[entry] = min(block[entry], children[entry])
        else:
            for n in range(blocks.counts[kind, jump]):
                block[before[n]] = min(block[before[n]], children[after[n]])


@kernel
def _fill_blocks(
    keys: Keys, blocks: Blocks, values: Array, weight: int, first: int, stop: int, scratch: Scratch
) -> int:
    """Fill the blocks of one weight for some stored patterns. Return how many entries changed."""
    changes, block = 0, scratch.block
    for number in range(first, stop):
        rest = weight - keys.weights[number]
        if not 0 <= rest < len(keys.middle_starts) - 1:
            continue
        for middle in keys.middles[keys.middle_starts[rest] : keys.middle_starts[rest + 1]]:
            key, kind = keys.stored[number] << keys.middle_bits | middle, 0
            for bit in range(len(keys.class_masks)):
                kind |= (count_ones(key & keys.class_masks[bit]) & 1) << bit
            _solve_block(keys, blocks, values, key, kind, scratch)
            own = values[(np.uint64(number) << keys.middle_bits | middle) * np.uint64(len(block)) :]
            for entry in range(len(block)):
                changes += own[entry] != block[entry]
                own[entry] = block[entry]
            census, images = scratch.census[count_ones(key) :], keys.images[number]
            for entry in range(len(block)):
                census[blocks.pegs[kind, entry], block[entry]] += images
    return changes


def _words(values: object) -> Array:
    return np.array(values, np.uint64)


class PegSweep:
    """The sweep over the table of one shape and finish."""

    def __init__(self, index: TableIndex) -> None:
        self._index = index
        self._weights = hole_weights(index.shape, index.block) or {}
        self.keys = self._keys()
        self._block_size = 1 << len(index.block) - index.implied_bits
        #: The number of entries that are stored.
        self.size = index.entry(len(self.keys.stored), 0)
        #: The work of `fill`, in entries.
        self.cost = self.size + self.size // self._block_size * _ENTRIES_A_KEY

    def _split(self, holes: int) -> tuple[int, int]:
        """A set of holes as a key, and as the bits of a block."""
        number = sum(1 << self._index.places[hole] for hole in bits(holes))
        return divmod(number, 1 << len(self._index.block))

    def _turned(self, holes: list[int]) -> Array:
        """[symmetry, a set of one group of holes]: its image."""
        index = self._index
        sums = _words([subset_sums(index.place_values(turn, holes)) for turn in index.symmetries])
        return sums >> index.places[holes[0]] if holes else sums

    def _weighed(self, holes: list[int]) -> Array:
        """The weight of each set of one group of holes."""
        return np.array(subset_sums(self._weights[hole] for hole in holes))

    def _keys(self) -> Keys:
        index = self._index
        turned = self._turned(index.leading)
        stored, numbers, images = np.unique(
            turned.min(axis=0), return_inverse=True, return_counts=True
        )
        middle_weights = self._weighed(index.middle)
        class_masks = index.shape.class_masks() if index.finish else ()
        return Keys(
            patterns=(numbers << SYMMETRY_BITS | turned.argmin(axis=0)).astype(np.uint32),
            stored=stored,
            images=images,
            weights=self._weighed(index.leading)[stored],
            middles=_words(middle_weights.argsort(kind="stable")),
            middle_starts=np.append(0, np.bincount(middle_weights).cumsum()),
            turned_middles=self._turned(index.middle),
            middle_bits=np.uint64(len(index.middle)),
            class_masks=_words([self._split(mask)[0] for mask in class_masks]),
        )

    def _block_contents(self) -> list[Array]:
        """[a key's class]: the pegs in the block holes of each entry; none if no entry can be."""
        index = self._index
        every = np.arange(1 << len(index.block))
        if not index.finish:
            return [every]
        sets = subset_sums(1 << hole for hole in index.block)
        classes = np.array([index.shape.position_class(pegs) for pegs in sets])
        return [every[classes == kind ^ index.finish_class] for kind in range(_CLASSES)]

    def _blocks(self) -> Blocks:
        index, contents = self._index, self._block_contents()
        jumps, turned = all_jumps(index.shape), self._turned(index.block)
        counts = np.zeros((len(contents), len(jumps)), np.int64)
        before = np.zeros((*counts.shape, self._block_size), np.uint8)
        after = np.zeros((*counts.shape, len(turned), self._block_size), np.uint8)
        pegs = np.zeros((len(contents), self._block_size), np.uint8)
        for kind, content in enumerate(contents):
            pegs[kind, : len(content)] = np.bitwise_count(content)
            for number, jump in enumerate(jumps):
                needed, changed = self._split(jump.needed)[1], self._split(jump.changed)[1]
                legal = content[content & changed == needed]
                count = counts[kind, number] = len(legal)
                before[kind, number, :count] = legal >> index.implied_bits
                after[kind, number, :, :count] = turned[:, legal ^ changed] >> index.implied_bits
        finish_key, finish_pegs = self._split(index.finish) if index.finish else (-1, 0)
        return Blocks(
            needed=_words([self._split(jump.needed)[0] for jump in jumps]),
            changed=_words([self._split(jump.changed)[0] for jump in jumps]),
            counts=counts,
            before=before,
            after=after,
            pegs=pegs,
            finish_key=finish_key,
            finish_entry=finish_pegs >> index.implied_bits,
        )

    def fill(self, values: Array, jobs: int, advance: Advance) -> tuple[Array, int]:
        """Write every entry. Return the positions by [pegs, value], and how many entries changed.

        If none changes, the values were right: by induction, from the positions with no jump.
        """
        keys, blocks = self.keys, self._blocks()
        sides = (max(len(self._index.places), NO_FINISH) + 1,) * 2

        def fill_span(weight: int, span: slice) -> tuple[Array, int]:
            scratch = Scratch(
                block=np.empty(self._block_size, np.uint8),
                jumps=np.empty((len(blocks.needed) + 1, 3), np.uint64),
                census=np.zeros(sides, np.int64),
            )
            changes = _fill_blocks(keys, blocks, values, weight, span.start, span.stop, scratch)
            return scratch.census, changes

        tasks = spans(len(keys.stored), max(1, _KEYS_A_TASK // len(keys.middles)))
        census, changes = np.zeros(sides, np.int64), 0
        for weight in range(sum(self._weights.values()) + 1):
            for counted, changed in spread(partial(fill_span, weight), tasks, jobs):
                census += counted
                changes += changed
                advance(int(counted.sum()))
        return census, changes
