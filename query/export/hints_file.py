"""The file `hints.bin`, whose format is in docs/export.md, and the two files that go with it."""

from __future__ import annotations

import json
import re
import struct
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ...data.errors import InvalidInput
from ...data.puzzle import Fields, Puzzle

HINTS, READER, PAGE = "hints.bin", "puzzlebase.js", "index.html"
#: The page holds a checksum of the rest of itself here, which tells whether it has been edited.
_STAMP = rb'(?<=<meta name="generator" content="puzzlebase export)[ 0-9a-f]*'
#: The remedy for whatever can't be exported.
USE_THE_SERVER = "get its hints from `puzzlebase serve` instead"

_MAGIC, _VERSION = b"PZBHINTS", 1
#: The magic, the version, the file's length, and the CRC-32 of all that follows.
_HEAD = struct.Struct("<8sIII")
_NAME_BYTES = 8
_STATIC = Path(__file__).with_name("static")


class Level(NamedTuple):
    """A board that a game starts from, and where the user gave it."""

    place: str
    board: Any


#: The work of an export that has been accepted. It returns the bytes of `hints.bin`.
Work = Callable[[], bytes]


def refusal(reason: str) -> InvalidInput:
    """The error for something that can't be exported."""
    return InvalidInput(f"{reason}; {USE_THE_SERVER}")


def packed(puzzle: Puzzle[Any], header: Fields, data: bytes) -> bytes:
    """The bytes of `hints.bin`, for some data and the header that describes it."""
    header = {"puzzle": puzzle.name, "metric": puzzle.metric, **header}
    body = json.dumps(header, separators=(",", ":")).encode() + b"\n" + data
    rest = puzzle.name.encode().ljust(_NAME_BYTES) + _deflated(body)
    return _HEAD.pack(_MAGIC, _VERSION, _HEAD.size + len(rest), zlib.crc32(rest)) + rest


def _deflated(body: bytes) -> bytes:
    # Tables have few long repeats, and the short ones that this strategy skips cost bits.
    packer = zlib.compressobj(7, strategy=zlib.Z_FILTERED)
    return packer.compress(body) + packer.flush()


def reader() -> bytes:
    """The bytes of `puzzlebase.js`."""
    return (_STATIC / READER).read_bytes()


def page() -> bytes:
    """The bytes of `index.html`, with its style and its script inside."""
    html = (_STATIC / PAGE).read_bytes()
    for name in ("page.css", "page.js"):
        html = html.replace(f"/* {name} */".encode(), (_STATIC / name).read_bytes())
    return _stamped(html)


def _stamped(html: bytes) -> bytes:
    return re.sub(_STAMP, b" %08x" % zlib.crc32(re.sub(_STAMP, b"", html)), html)


def is_as_written(html: bytes) -> bool:
    """Whether a page is an export's, and has not been changed since."""
    return bool(re.search(_STAMP, html)) and _stamped(html) == html
