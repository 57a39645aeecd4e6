"""A file or pipe as a stream of UTF-8 lines, with a look ahead and a bound on memory."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from operator import length_hint
from typing import IO, Any

from ...data.errors import InvalidInput
from ...data.puzzle import Notify, ignore
from ...data.storage.connection import PathLike
from ...data.text.values import RECORD_LIMIT, TOO_LONG
from .decoding import Decoder, not_text
from .streams import CHUNK, ByteStream, opened_stream

#: The first line's ending. Twice-converted files have two returns before the newline.
_LINE_ENDING = rb"\r{0,2}\n|\r{1,2}[^\r]"
#: What old programs of DOS put at the end of a file.
_END_MARK = b"\x1a"
#: Up to this many lines are looked at one by one, so that a pipe is not waited for needlessly.
_FEW_LINES = 16


class Source:
    """Reads only as far as it must, so that answers to a pipe come as the boards do."""

    def __init__(
        self,
        file: ByteStream | IO[Any],
        name: str,
        encoding: str | None = None,
        notify: Notify = ignore,
    ) -> None:
        self.name, self.notify = name, notify
        #: The number of the next line. Whoever takes a block adds its lines, to count them once.
        self.line = 1
        self._stream = stream = file if isinstance(file, ByteStream) else ByteStream(file, name)
        self._lines_in_hand: Iterator[str] | None = None
        self._buffer, self._is_over, self._is_binary = b"", False, False
        encoding = "utf-8" if stream.is_text else encoding
        self._decoder = Decoder(self.name, encoding, stream.start, notify)
        self._ends_lines_with_return: bool | None = None
        self._read_on()
        #: Whether a byte order mark began the file, as Excel needs to recognise UTF-8.
        self.has_mark = self._buffer.startswith(codecs.BOM_UTF8)
        self._buffer = self._buffer.removeprefix(codecs.BOM_UTF8)

    def _read_on(self) -> None:
        chunk = self._stream.read(CHUNK)
        self._is_over = not chunk
        data = self._decoder.decode(chunk)
        if b"\0" in data:
            data, self._is_binary = data[: data.index(b"\0")], True
        self._buffer += data
        is_open = self._ends_lines_with_return is None
        if is_open and (ending := re.search(_LINE_ENDING, self._buffer)):
            self._ends_lines_with_return = not ending[0].endswith(b"\n")
        if self._ends_lines_with_return:
            self._buffer = self._buffer.replace(b"\r", b"\n")

    def _fill(self) -> bool:
        """Read on, if there is more."""
        if self._is_binary:
            line = self.line + self._buffer.count(b"\n")
            raise not_text(f"{self.name} line {line}")
        if self._is_over:
            return False
        self._read_on()
        return True

    def head(self, count: int) -> list[str]:
        """The next lines, not consumed. There are fewer at the end, or once they pass 1 MB."""
        while self._buffer.count(b"\n") < count and len(self._buffer) <= RECORD_LIMIT:
            if not self._fill():
                break
        *whole, rest = self._buffer.split(b"\n", count)
        if rest and len(whole) < count and (self._is_over or not whole):
            whole.append(rest)
        return [line.decode("utf-8", "replace").rstrip("\r") for line in whole]

    def first_lines(self, count: int, comment: str | None = None) -> list[str]:
        """The next few lines that are neither blank nor comments."""
        looked = count
        while True:
            lines = self.head(looked)
            found = [s for s in lines if (s.partition(comment)[0] if comment else s).strip()]
            if len(found) >= count or len(lines) < looked:
                return found[:count]
            looked += count - len(found) if looked < _FEW_LINES else looked

    def skip(self, count: int) -> None:
        """Consume lines that `head` has shown."""
        pieces = self._buffer.split(b"\n", count)
        self._buffer = pieces[count] if len(pieces) > count else b""
        self.line += count

    def blocks(self) -> Iterator[bytes]:
        """The rest, in runs of whole lines that each end with a newline."""
        while True:
            if self._is_over and not self._is_binary and self._buffer[-1:] not in (b"", b"\n"):
                self._buffer = self._buffer.removesuffix(_END_MARK) + b"\n"
            end = self._buffer.rfind(b"\n", 0, RECORD_LIMIT + 2) + 1
            if end:
                block, self._buffer = self._buffer[:end], self._buffer[end:]
                yield block
            elif len(self._buffer) > RECORD_LIMIT + 1:
                raise InvalidInput(f"{self.name} line {self.line} {TOO_LONG}")
            elif not self._fill():
                return

    def _numbered(self, block: bytes) -> Iterator[tuple[int, str]]:
        texts = block.decode("utf-8", "replace").split("\n")[:-1]
        if b"\r" in block:
            texts = [text.rstrip("\r") for text in texts]
        first, self._lines_in_hand = self.line, iter(texts)
        self.line += len(texts)
        return enumerate(self._lines_in_hand, first)

    def lines(self) -> Iterator[tuple[int, str]]:
        """The rest, as numbered lines."""
        return chain.from_iterable(map(self._numbered, self.blocks()))

    def has_caught_up(self) -> bool:
        """Whether `lines` has given out all that has come so far, with more perhaps to come."""
        if self._lines_in_hand is None or length_hint(self._lines_in_hand) or self._is_over:
            return False
        return self._stream.may_wait()

    def texts(self) -> Iterator[str]:
        """The rest, in pieces that need not end where a line does."""
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while self._buffer or self._fill():
            data, self._buffer = self._buffer, b""
            yield decoder.decode(data)


@contextmanager
def opened_source(
    file: PathLike | IO[Any], encoding: str | None, notify: Notify
) -> Iterator[Source]:
    """A path, or a file that is already open, as a source of text."""
    with opened_stream(file) as stream:
        yield Source(stream, stream.name, encoding, notify)
