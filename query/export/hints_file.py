"""The file `hints.bin`, whose format is in docs/formats/hints.md, and the files that go with it."""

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
from .scripts import joined

HINTS, READER, TYPES, PAGE = "hints.bin", "puzzlebase.js", "puzzlebase.d.ts", "index.html"
#: The page holds a checksum of the rest of itself here, which tells whether it has been edited.
_STAMP = rb'(?<=<meta name="generator" content="puzzlebase export)[ 0-9a-f]*'
#: The remedy for whatever can't be exported.
USE_THE_SERVER = "get its hints from `puzzlebase serve` instead"

_MAGIC = b"PZBHINTS"
#: A file has the version that brought its kind, so an older reader opens all that it understands.
_VERSIONS = {"full": 1, "patterns": 1, "pegs": 1, "learned": 2}
#: The magic, the version, the file's length, and the CRC-32 of all that follows.
_HEAD = struct.Struct("<8sIII")
_NAME_BYTES = 8
_STATIC = Path(__file__).with_name("static")
#: The explorer's board, which the page plays on.
_BOARD = Path(__file__).parents[1] / "web" / "static" / "board"


class Level(NamedTuple):
    """A board that a game starts from, and where and how the user gave it."""

    place: str
    board: Any
    given: object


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
    version = _VERSIONS[header["kind"]]
    return _HEAD.pack(_MAGIC, version, _HEAD.size + len(rest), zlib.crc32(rest)) + rest


def _deflated(body: bytes) -> bytes:
    # Tables have few long repeats, and the short ones that this strategy skips cost bits.
    packer = zlib.compressobj(7, strategy=zlib.Z_FILTERED)
    return packer.compress(body) + packer.flush()


def reader() -> bytes:
    """The bytes of `puzzlebase.js`."""
    return joined(_STATIC / "reader" / "open.js").encode()


def types() -> bytes:
    """The bytes of `puzzlebase.d.ts`."""
    return (_STATIC / TYPES).read_bytes()


def page() -> bytes:
    """The bytes of `index.html`, with its style and its script inside."""
    sheets = _BOARD / "board.css", _BOARD / "marks.css", _STATIC / "page.css"
    style = "\n".join(sheet.read_text("utf-8") for sheet in sheets)
    script = joined(_STATIC / "page.js", outside=[f"./{READER}"])
    html = (_STATIC / PAGE).read_text("utf-8")
    return _stamped(html.replace("/* page.css */", style).replace("/* page.js */", script).encode())


def _stamped(html: bytes) -> bytes:
    return re.sub(_STAMP, b" %08x" % zlib.crc32(re.sub(_STAMP, b"", html)), html)


def is_as_written(html: bytes) -> bool:
    """Whether a page is an export's, and has not been changed since."""
    return bool(re.search(_STAMP, html)) and _stamped(html) == html
