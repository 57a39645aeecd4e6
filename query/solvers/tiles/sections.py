"""Number the features of a learned score, in sections, and find those that symmetry makes equal."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

import numpy as np

from ....data.runtime.arrays import Array


def numbered(*shapes: tuple[int, ...]) -> list[Array]:
    """The numbers of each section's features, in its shape. They count on from one to the next."""
    ends = np.cumsum(list(map(prod, shapes)))
    pieces = np.split(np.arange(ends[-1], dtype=np.uint32), ends[:-1])
    return [piece.reshape(shape) for piece, shape in zip(pieces, shapes, strict=True)]


def lowest_images(transposed: Sequence[Array], upside_down: Sequence[Array]) -> Array:
    """For each feature, the lowest of its eight images, given every section under two mirrors."""
    mirrors = [np.concatenate(sections, axis=None) for sections in (transposed, upside_down)]
    lowest: Array = np.arange(len(mirrors[0]))
    for mirror in mirrors * 4:  # in turn they reach all eight symmetries
        lowest = np.minimum(lowest, lowest[mirror])
    return lowest
