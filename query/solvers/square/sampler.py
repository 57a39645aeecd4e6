"""Random Rubik squares."""

from __future__ import annotations

import random
from collections.abc import Iterator

from ....data.square.key import images, tiles_of
from ....data.square.tables import FOUR_BY_FOUR, solved_square
from ....data.tiles.board import TileBoard
from ..pools import Pool
from ..tiles.sampler import TileSampler
from ..tiles.walks import walked_pool
from .solver import SquareSolver


class SquareSampler(TileSampler):
    """Inside the table, every board of a layer is equally likely, whatever its class's size."""

    solver: SquareSolver
    judge_goal = solved_square(*FOUR_BY_FOUR), "2549, which is 4x4"
    wraps = True

    def at_distance(self, distance: int) -> Pool:
        if self.goal.size != FOUR_BY_FOUR or not self.solver.puzzle.goal_of(FOUR_BY_FOUR).is_exact:
            return super().at_distance(distance)
        layers = self.solver.layers()
        if distance > layers.depth:
            return walked_pool(self, self.goal, distance)
        keys, frame = layers.keys[distance], self.solver.puzzle.frame(FOUR_BY_FOUR)

        def board_of(word: int) -> TileBoard:
            return TileBoard(*FOUR_BY_FOUR, frame.restored([tile - 1 for tile in tiles_of(word)]))

        def draws(rng: random.Random) -> Iterator[TileBoard]:
            # A symmetric board occurs several times among the 256 images of its class. Taking
            # only its first occurrence gives every board of the layer the same chance.
            while True:
                words = images(tiles_of(int(keys[rng.randrange(len(keys))])))
                place = rng.randrange(len(words))
                if words.index(words[place]) == place:
                    yield board_of(words[place])

        def every() -> Iterator[TileBoard]:
            for key in keys:
                for word in dict.fromkeys(images(tiles_of(int(key)))):
                    yield board_of(word)

        return Pool(draws, layers.histogram[distance], every)


SAMPLER = SquareSampler
