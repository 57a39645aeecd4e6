"""A beam search for any tile puzzle.

It goes one move deeper at a time, and keeps only the `width` boards with the lowest scores. A
score is a guess at the work that is left. It need not be a bound, so a beam proves nothing.

A puzzle takes part through a NamedTuple of tables, its *rules*, for which it gives a version of the
generic steps below. A board is a row of small integers: its `Permutation`, then whatever those
steps want to keep. The last entry is its *niche*, such as the blank's cell. Where scores favour
some niches for no good reason, the search can hold the balance between them.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.budget import Budget
from ....data.runtime.jit import Word, generic_step, is_raised, kernel, prefetch, step

# A *link* is a parent's slot and, below it, a move's number. An *offer* is a score and, below it,
# a link, so that offers sort by score.
_MOVE_BITS = 10  # a 2x200 board has 796 moves
_LINK_BITS = 32
MAX_WIDTH = 1 << 21  # the slots that a link can name
NO_MOVE = (1 << _MOVE_BITS) - 1

#: Offers are thinned to this many a slot. Most of the spare ones turn out to repeat a board.
_OFFERS_KEPT = 4
#: A layer this full is not worth another pass over the offers.
_FULL_ENOUGH = 0.9
#: Remembered boards, a slot and at the least. They keep a narrow beam from going in circles.
_SEEN_PER_SLOT, _FEWEST_SEEN = 4, 1 << 12
#: How many offers ahead the memory of boards is fetched.
_LOOKAHEAD = 12
#: The score that one unit of a learned weight adds. So a byte spans 16 steps of a sliding tile.
WEIGHT_UNIT = 8
_ANY_OFFER = np.iinfo(np.int64).max


@generic_step
def score_moves(rules: Any, board: Array, last_move: int, moves: Array, changes: Array) -> int:
    """List the moves worth trying and what each adds to the score. Returns their number."""
    raise NotImplementedError


@generic_step
def key_change(rules: Any, board: Array, move: int) -> Word:
    """The bits of a board's key that a move flips. The goal's key is 0."""
    raise NotImplementedError


@generic_step
def play(rules: Any, board: Array, move: int, child: Array) -> None:
    """Make a move on `child`, which is a copy of `board`."""
    raise NotImplementedError


@generic_step
def niche_after(rules: Any, board: Array, move: int) -> Word:
    """The niche of a board after a move: a number below that of the cells."""
    raise NotImplementedError


@generic_step
def list_features(rules: Any, board: Array, listed: Array) -> int:
    """Write the features whose weights a board's score has, if it is learned. Returns how many."""
    raise NotImplementedError


class Beam(NamedTuple):
    """Some layers of boards, and the links from every layer to the one before."""

    layer_mask: int  # depth & this is a layer: 1 for two that are used in turn, or -1 for all
    sizes: Array  # depth -> its number of boards
    boards: Array  # [layer, slot, cell]
    keys: Array  # [layer, slot]
    scores: Array  # [layer, slot], counted from the score of the start
    links: Array  # [depth, slot]
    offers: Array
    offered_keys: Array
    seen: Array  # keys by their low bits; a newer one replaces an older
    handicaps: Array  # niche -> what was taken off the scores of its offers
    records: Array  # niche -> the lowest score that a board has had in it
    moves: Array  # for `score_moves` to fill
    changes: Array


@step
def parent_of(link: Word) -> Word:
    return link >> _MOVE_BITS & MAX_WIDTH - 1


@step
def _move_of(link: Word) -> Word:
    return link & NO_MOVE


@kernel
def bring_lowest_forward(values: Array, count: int) -> None:
    """Put the `count` lowest of some distinct values first, and then the next (quickselect)."""
    low, high = 0, len(values)
    while low <= count < high:
        middle = (low + high) // 2
        pivot, values[middle] = values[middle], values[high - 1]
        split = low
        for index in range(low, high - 1):  # without a branch, which would be mispredicted
            value = values[index]
            values[index] = values[split]
            values[split] = value
            split += value < pivot
        values[high - 1] = values[split]
        values[split] = pivot
        if split < count:
            low = split + 1
        else:
            high = split


@step
def _collect_offers(rules: Any, beam: Beam, depth: int, size: int, flag: Any) -> tuple[int, int]:
    """Fill `offers` with the best moves from a layer. Returns their number, and that of all."""
    kept = _OFFERS_KEPT * beam.links.shape[1]
    count, scored, worst = 0, 0, _ANY_OFFER
    for slot in range(size):
        if is_raised(flag):
            return 0, scored
        if count + len(beam.moves) > len(beam.offers):
            bring_lowest_forward(beam.offers[:count], kept)
            count, worst = kept, beam.offers[kept]
        board, last_move = (
            beam.boards[depth & beam.layer_mask, slot],
            _move_of(beam.links[depth, slot]),
        )
        for number in range(score_moves(rules, board, last_move, beam.moves, beam.changes)):
            score = beam.scores[depth & beam.layer_mask, slot] + beam.changes[number]
            offer = score << _LINK_BITS | slot << _MOVE_BITS | beam.moves[number]
            beam.offers[count] = offer
            count += offer < worst
            scored += 1
    return count, scored


@step
def _level_niches(rules: Any, beam: Beam, depth: int, offers: Array, levelling: float) -> None:
    """Take a part of the lowest score in each niche off all its offers, to keep niches alive."""
    for niche in range(len(beam.handicaps)):
        beam.handicaps[niche] = _ANY_OFFER
    for offer in offers:
        niche = niche_after(
            rules, beam.boards[depth & beam.layer_mask, parent_of(offer)], _move_of(offer)
        )
        beam.handicaps[niche] = min(beam.handicaps[niche], offer)
    for niche in range(len(beam.handicaps)):
        beam.handicaps[niche] = int(levelling * (beam.handicaps[niche] >> _LINK_BITS))
    for number, offer in enumerate(offers):
        niche = niche_after(
            rules, beam.boards[depth & beam.layer_mask, parent_of(offer)], _move_of(offer)
        )
        offers[number] -= beam.handicaps[niche] << _LINK_BITS


@step
def _admit(rules: Any, beam: Beam, depth: int, size: int, offers: Array) -> int:
    """Add the boards of some offers to a layer, if they are new. Returns the layer's size."""
    old, new, mask = depth - 1 & beam.layer_mask, depth & beam.layer_mask, len(beam.seen) - 1
    for number in range(len(offers)):
        parent, move = parent_of(offers[number]), _move_of(offers[number])
        change = key_change(rules, beam.boards[old, parent], move)
        beam.offered_keys[number] = beam.keys[old, parent] ^ change
    for number in range(len(offers)):
        prefetch(beam.seen, beam.offered_keys[number + _LOOKAHEAD] & mask)
        offer, key = offers[number], beam.offered_keys[number]
        if beam.seen[key & mask] == key and key != 0:
            continue
        beam.seen[key & mask] = key
        board, child = beam.boards[old, parent_of(offer)], beam.boards[new, size]
        for cell in range(len(board)):
            child[cell] = board[cell]
        play(rules, board, _move_of(offer), child)
        beam.keys[new, size] = key
        beam.scores[new, size] = (offer >> _LINK_BITS) + beam.handicaps[child[-1]]
        beam.links[depth, size] = offer & (1 << _LINK_BITS) - 1
        size += 1
    return size


@kernel
def _search(
    rules: Any, beam: Beam, patience: int, levelling: float, line: Array, flag: Any
) -> tuple[int, int]:
    """Write the moves to the goal, or to the best board, in `line`. Returns (length, nodes)."""
    width = beam.links.shape[1]
    best_score = best_depth = best_slot = last_record = nodes = 0
    size, is_solved = 1, False
    for depth in range(1, len(beam.links)):
        count, scored = _collect_offers(rules, beam, depth - 1, size, flag)
        if levelling:
            _level_niches(rules, beam, depth - 1, beam.offers[:count], levelling)
        nodes += scored
        size = taken = 0
        while taken < count and size < _FULL_ENOUGH * width:
            wanted = min(width - size, count - taken)
            bring_lowest_forward(beam.offers[taken:count], wanted)
            size = _admit(rules, beam, depth, size, beam.offers[taken : taken + wanted])
            taken += wanted
        beam.sizes[depth] = size
        for slot in range(size):
            score, niche = (
                beam.scores[depth & beam.layer_mask, slot],
                beam.boards[depth & beam.layer_mask, slot, -1],
            )
            if score < beam.records[niche]:
                beam.records[niche], last_record = score, depth
            is_solved = beam.keys[depth & beam.layer_mask, slot] == 0
            if is_solved or score < best_score:
                best_score, best_depth, best_slot = score, depth, slot
            if is_solved:
                break
        if is_solved or size == 0 or depth - last_record >= patience:
            break
    for depth in range(best_depth, 0, -1):
        link = beam.links[depth, best_slot]
        line[depth - 1], best_slot = _move_of(link), parent_of(link)
    return best_depth, nodes


class Start(NamedTuple):
    """What a beam search sets out from."""

    rules: Any
    board: list[int]
    key: int
    patience: int  # the layers to go on for without a new lowest score in any niche
    levelling: float = 0.0  # from 0, where only scores count, to 1, where each niche is kept


def new_keys(cells: int) -> Array:
    """Random words by [tile, cell], 0 at home. A board's key is their XOR (Zobrist hashing)."""
    bits = np.random.PCG64(cells).random_raw(cells * cells)
    keys: Array = bits.view(np.int64).reshape(cells, cells)
    np.fill_diagonal(keys, 0)
    return keys


def widest_beam(cells: int, longest: int, memory: int) -> int:
    """The greatest width at which a search for a line of up to `longest` moves fits in memory."""
    board = 3 * (cells + 1) * np.min_scalar_type(cells).itemsize  # none has more entries a cell
    layers = 2 * (board + 8 + 8)
    scratch = 8 * (2 * _OFFERS_KEPT + 1 + 2 * _SEEN_PER_SLOT)
    links = 4 * (longest + 1)
    return min(memory // (layers + scratch + links), MAX_WIDTH)


def new_beam(start: Start, width: int, longest: int, keeps_layers: bool = False) -> Beam:
    """A beam that holds only its start, with room for lines of up to `longest` moves."""
    layers, entry = longest + 1 if keeps_layers else 2, np.min_scalar_type(max(start.board))
    seen = max(_SEEN_PER_SLOT * width, _FEWEST_SEEN)
    beam = Beam(
        layer_mask=-1 if keeps_layers else 1,
        sizes=np.ones(longest + 1, np.int64),
        boards=np.empty((layers, width, len(start.board)), entry),
        keys=np.empty((layers, width), np.int64),
        scores=np.empty((layers, width), np.int64),
        links=np.empty((longest + 1, width), np.int32),
        offers=np.empty(2 * _OFFERS_KEPT * width + NO_MOVE, np.int64),
        offered_keys=np.zeros(width + _LOOKAHEAD, np.int64),
        seen=np.zeros(1 << (seen - 1).bit_length(), np.int64),
        handicaps=np.zeros(len(start.board), np.int64),
        records=np.full(len(start.board), _ANY_OFFER),
        moves=np.empty(NO_MOVE, np.int64),
        changes=np.empty(NO_MOVE, np.int64),
    )
    beam.boards[0, 0], beam.keys[0, 0] = start.board, start.key
    beam.scores[0, 0], beam.links[0, 0] = 0, NO_MOVE
    beam.seen[start.key % len(beam.seen)] = start.key
    return beam


def beam_search(start: Start, beam: Beam, budget: Budget) -> tuple[list[int], int]:
    """The numbers of some moves, and how many moves were scored to find them.

    The start must be unsolved. The moves lead to the goal, or else to the best board that was met.
    """
    line = np.empty(len(beam.links), np.int64)
    length, nodes = _search(start.rules, beam, start.patience, start.levelling, line, budget.flag)
    return line[:length].tolist(), nodes
