"""How much one request may ask for, and the refusals that only a server has."""

from __future__ import annotations

from ...data.errors import InvalidInput, PuzzlebaseError
from ..grading.move_lists import REPLY_LIMIT

#: A query string. It holds the largest board together with a line for it.
MAX_QUERY_BYTES = 250_000
#: That of a route that grades or plays a reply. Each byte of one may be written as `%XX`.
MAX_REPLY_QUERY_BYTES = MAX_QUERY_BYTES + len("%XX") * REPLY_LIMIT
#: A request's body. It holds a full batch of boards of up to 15x15.
MAX_BODY_BYTES = 1_000_000
#: The boards of one batch or sample. More are a job for the commands, which stream them.
MAX_BOARDS = 1000


class TooLarge(InvalidInput):
    """A request that is past one of the size limits."""


class TryLater(PuzzlebaseError):
    """A request that the server is too busy for, or whose table is still being built."""
