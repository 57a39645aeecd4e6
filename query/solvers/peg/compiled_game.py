"""One game's rules as the arrays that kernels read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from ....data.peg.moves import sorted_jumps
from ....data.peg.shape import MAX_HOLES, bits
from ....data.runtime.arrays import Array
from .game import Game
from .packing import Packing, by_byte, least_images, words
from .position_kernels import Moves, Path, ScoreTables
from .regions import regions


def symmetries(game: Game) -> Iterator[dict[int, int]]:
    """The turns and mirrors that keep the shape, the finish and the class; first the identity."""
    shape = game.shape
    examples = {0: 0}  # a position of each class; a symmetry moves all of a class alike
    for hole in bits(shape.holes):
        for kind, pegs in list(examples.items()):
            examples.setdefault(kind ^ shape.position_class(1 << hole), pegs | 1 << hole)
    for turn in shape.symmetries():
        finish, example = (
            sum(1 << turn[hole] for hole in bits(pegs))
            for pegs in (game.finish, examples[game.position_class])
        )
        if finish == game.finish and shape.position_class(example) == game.position_class:
            yield turn


def _moves(packing: Packing, images: Array, needed: Array) -> Moves:
    starts, _, landings = packing.jump_holes.T
    onward = np.stack([starts.searchsorted(landings), starts.searchsorted(landings, "right")], 1)
    changed = images[packing.jump_holes].sum(axis=1)
    allowed = packing.allowed_jumps(needed)
    return Moves(allowed, needed, changed, onward.astype(np.uint64), by_byte(images))


def _score_tables(packing: Packing) -> ScoreTables:
    shape = packing.shape
    neighbours: dict[int, int] = {}
    terms = []
    for hole, number in packing.numbers.items():
        row, column = divmod(hole, shape.stride)
        terms.append((shape.corners >> hole & 1, row, column, row**2 + column**2))
        for other in (hole + 1, hole + shape.stride):
            if other in packing.numbers:
                gap = packing.numbers[other] - number
                neighbours[gap] = neighbours.get(gap, 0) | 1 << number
    return ScoreTables(
        gaps=words(list(neighbours)),
        neighbours=words(list(neighbours.values())),
        sums=by_byte(np.array(terms, np.int32)),
        regions=words([packing.pack(region) for region in regions(shape)]),
    )


class CompiledGame:
    """A game for kernels. A position's key is the least of its images under the symmetries."""

    def __init__(self, game: Game) -> None:
        self.packing = packing = Packing(game.shape, sorted_jumps(game.shape))
        turns = list(symmetries(game))
        images = np.array(
            [[1 << packing.numbers[turn[hole]] for turn in turns] for hole in packing.holes],
            np.uint64,
        )
        self.forwards = _moves(packing, images, packing.needed)
        # To undo a jump, a peg with two empty holes in line becomes a peg in each.
        lone_pegs = words([packing.pack(1 << jump.start) for jump in packing.jumps])
        self.backwards = _moves(packing, images, lone_pegs)
        self.score_tables = _score_tables(packing)

    def keys(self, positions: Sequence[int]) -> Array:
        """The keys of a few positions."""
        return least_images(self.forwards.images, words(list(map(self.packing.pack, positions))))

    def new_path(self) -> Path:
        """Scratch for one thread's calls of `fill_children`."""
        images = np.empty((MAX_HOLES, self.forwards.changed.shape[1]), np.uint64)
        return Path(images, np.empty(MAX_HOLES, np.uint64), np.empty(MAX_HOLES, np.uint64))
