"""Look a 4x4 square up in the class table where it lies in the file: the light path."""

from __future__ import annotations

import struct
from bisect import bisect_left
from functools import cache, partial

from ....data.square.key import class_key
from ....data.square.moves import Shift
from ....data.storage.schema import CHUNK_BYTES, Manifest
from ....data.storage.store import Snapshot
from ....data.tiles.board import TileBoard
from ....data.tiles.puzzle import TilePuzzle

_KEY = struct.Struct("<Q")


class StoredLayers:
    """Searches the sorted layers, and reads only the chunks that it visits."""

    def __init__(self, stored: Snapshot, manifest: Manifest) -> None:
        self._stored, self._manifest = stored, manifest
        self._chunk = cache(partial(stored.chunk, manifest))
        self.depth = len(manifest.parts) - 1

    def _holds(self, distance: int, key: int) -> bool:
        part = f"layer{distance}"
        first_chunk = self._manifest.chunk_ids(part).start
        count = self._manifest.parts[part] // _KEY.size

        def key_at(place: int) -> int:
            chunk, offset = divmod(place * _KEY.size, CHUNK_BYTES)
            found: int = _KEY.unpack_from(self._chunk(first_chunk + chunk), offset)[0]
            return found

        place = bisect_left(range(count), key, key=key_at)
        return place < count and key_at(place) == key

    def distance(self, board: TileBoard, deepest: int) -> int | None:
        """A board's distance, or None if it is above `deepest`, which is at most the depth."""
        key = class_key(board.tiles)
        return next((layer for layer in range(deepest + 1) if self._holds(layer, key)), None)

    def line(self, puzzle: TilePuzzle, board: TileBoard, distance: int) -> list[Shift]:
        """A board's way to the goal: at each step, the first move that leads one layer nearer."""
        line = []
        for nearer in reversed(range(distance)):
            for move in puzzle.moves(board):
                after = puzzle.apply(board, move)
                if self._holds(nearer, class_key(after.tiles)):
                    break
            else:
                cause = "a board has no neighbour nearer to the goal"
                raise self._stored.damage(self._manifest.name, cause)
            line.append(move)
            board = after
        return line
