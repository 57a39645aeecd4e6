"""A depth-first walk over move lists that takes a batch of nodes at a time.

Each depth holds the children of one batch of the depth before it. So a search can ask for all of
their table entries before it reads any, and the cache misses overlap. The nodes of a depth are
still met in the order of their move lists, just as if they were taken one by one.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, step
from ..tiles.deepening import EXHAUSTED, PAUSED

#: A batch ends once its children take this many bytes. Fewer leave the memory idle; more overflow
#: the first-level cache.
_BATCH_BYTES, _LARGEST_BATCH = 16_000, 128
#: The last node of a batch has at most this many children, on a line of eight.
_MOST_CHILDREN = 7
#: The depth that a walk is at once it has tried everything.
ABOVE_ROOT = -1
#: A tree's `place` has the depth of the walk, and the number of the root that it is under.
_DEPTH, _ROOT = 0, 1

#: What every node has: its parent's slot in the depth before, and the edge of the move machine
#: that led from there. A search adds the fields that its tables need.
NODE_FIELDS = [("parent", np.uint32), ("edge", np.uint32)]


class Tree(NamedTuple):
    """The part of the search tree that a walk has in hand. The last depth is the bound."""

    edges: Array  # the move machine
    roots: Array  # which are walked in turn
    place: Array
    opening: Array  # the edges that every line must begin with
    nodes: Array  # [depth, slot]
    alive: Array  # depth -> the slots that were not pruned, in order
    counts: Array  # depth -> how many those are
    expanded: Array  # depth -> how many of them have had their children made
    entries: Array  # slot -> the table entry that a new child waits for
    line: Array  # the moves to the goal, once it is found


def new_tree(roots: Array, edges: Array, opening: Sequence[int], length: int) -> Tree:
    """A tree that holds only its first root, for the lines of up to `length` moves."""
    width = min(_BATCH_BYTES // roots.itemsize, _LARGEST_BATCH) + _MOST_CHILDREN
    tree = Tree(
        edges=edges,
        roots=roots,
        place=np.zeros(2, np.int64),
        opening=np.array(opening, np.int32),
        nodes=np.empty((length + 1, width), roots.dtype),
        alive=np.empty((length + 1, width), np.uint16),
        counts=np.zeros(length, np.int64),
        expanded=np.zeros(length, np.int64),
        entries=np.empty(width, np.int64),
        line=np.empty(length, np.uint8),
    )
    tree.nodes[0, 0], tree.alive[0, 0], tree.counts[0] = roots[0], 0, 1
    return tree


def solution_of(tree: Tree) -> tuple[int, list[int]]:
    """The number of the root, and the moves, of the line that `trace_line` has written."""
    depth, root = tree.place.tolist()
    return root, tree.line[:depth].tolist()


@step
def resume(tree: Tree) -> int:
    """The depth at which a walk goes on."""
    return int(tree.place[_DEPTH])


@step
def pause(tree: Tree, depth: int) -> int:
    """Note the depth at which a walk stops without a line. Returns how its turn has ended."""
    tree.place[_DEPTH] = depth
    return EXHAUSTED if depth == ABOVE_ROOT else PAUSED


@step
def unsigned(index: Word) -> Word:
    """An index that is known not to be negative, so that Numba adds no code to wrap it."""
    return np.uint64(index)


@step
def make_children(tree: Tree, depth: int) -> int:
    """Expand the next batch at a depth, and count its children. Each is a copy of its parent."""
    parents, children = tree.nodes[depth], tree.nodes[depth + 1]
    waiting, slots = tree.alive[depth], tree.alive[depth + 1]
    number, count = tree.expanded[depth], 0
    while number < tree.counts[depth] and count < len(slots) - _MOST_CHILDREN:
        parent = waiting[unsigned(number)]
        arrival = tree.edges[parents[parent]["edge"]]
        first, end = arrival["first"], arrival["end"]
        if depth < len(tree.opening):
            first, end = tree.opening[depth], tree.opening[depth] + 1
        for edge in range(first, end):
            slot = unsigned(count)
            children[slot] = parents[parent]
            children[slot]["parent"], children[slot]["edge"] = parent, edge
            slots[slot] = slot
            count += 1
        number += 1
    tree.expanded[depth] = number
    return count


@step
def moves_left(tree: Tree, depth: int) -> int:
    """How many moves may still follow a node at a depth."""
    return len(tree.nodes) - 1 - depth


@step
def next_depth(tree: Tree, depth: int, kept: int) -> int:
    """Take in the children that were kept. Returns the deepest depth with work, or `ABOVE_ROOT`."""
    if moves_left(tree, depth + 1) > 0:
        depth += 1
        tree.counts[depth], tree.expanded[depth] = kept, 0
    while depth >= 0 and tree.expanded[depth] == tree.counts[depth]:
        depth -= 1
    if depth == ABOVE_ROOT and tree.place[_ROOT] + 1 < len(tree.roots):
        tree.place[_ROOT] += 1
        tree.nodes[0, 0], tree.expanded[0] = tree.roots[tree.place[_ROOT]], 0
        return 0
    return depth


@step
def trace_line(tree: Tree, depth: int, slot: Word) -> None:
    """Write the moves from the root to a node into `tree.line`."""
    node, tree.place[_DEPTH] = tree.nodes[depth, slot], depth
    for earlier in range(depth - 1, -1, -1):
        tree.line[earlier] = tree.edges[node["edge"]]["move"]
        node = tree.nodes[earlier, node["parent"]]
