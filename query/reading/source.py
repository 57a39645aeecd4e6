"""A file or pipe as a stream of UTF-8 lines, with a look ahead and a bound on memory."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from operator import length_hint
from typing import IO, Any

from ...data.errors import InvalidInput
from ...data.puzzle import Notify, ignore
from ...data.runtime.forks import no_fork
from ...data.storage.connection import PathLike
from ...data.text.values import RECORD_LIMIT, TOO_LONG
from ...data.wording import option
from .decoding import TextStream
from .streams import ByteStream, opened_stream

#: The first line's ending. Twice-converted files have two returns before the newline.
_LINE_ENDING = rb"\r{0,2}\n|\r{1,2}[^\r]"
#: What old programs of DOS put at the end of a file.
_END_MARK = b"\x1a"
#: Up to this many lines are looked at one by one, so that a pipe is not waited for needlessly.
_FEW_LINES = 16
#: A block ends at so many records or characters: worth an array, and a bound on memory.
_BLOCK_RECORDS, _BLOCK_TEXT = 4096, 1 << 20
#: A text this long is no single question, so it may load NumPy, which counts ten times as fast.
_MANY_BYTES = 1 << 18
_SPREADSHEET = "is a spreadsheet or an archive, not text; save it as CSV"
_PACKED = "is compressed, and not just by gzip; unpack it first"
#: How files that are not text begin, and what to say of each.
_SIGNATURES = {
    rb"(?s)PK\x03\x04.{26}[^\0]{1,200}\.npy": (
        "is an .npz archive of NumPy arrays; save the boards alone with numpy.save"
    ),
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": _SPREADSHEET,
    rb"\x1f\x8b|\x28\xb5\x2f\xfd|\xfd7zXZ|BZh91AY": _PACKED,  # gzip in gzip, Zstandard, xz, bzip2
    rb"PAR1\x15": "is a Parquet file, not text; give it to batch",
    rb"\x93NUM": "is a NumPy file, not text; give it to batch",
}


def count_lines(data: bytes) -> int:
    """The number of newlines in some text."""
    if len(data) < _MANY_BYTES:
        return data.count(b"\n")
    with no_fork():
        import numpy as np

    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))


class Source:
    """The lines in some chunks of UTF-8.

    It reads only as far as it must, so that answers to a pipe come as the boards do. `may_wait`
    tells whether the next chunk may have to be waited for.
    """

    def __init__(
        self,
        chunks: Iterable[bytes],
        name: str,
        notify: Notify = ignore,
        may_wait: Callable[[], bool] = lambda: False,
    ) -> None:
        self.name, self.notify = name, notify
        #: The number of the next line. Whoever takes a block adds its lines, to count them once.
        self.line = 1
        self._chunks, self._may_wait = iter(chunks), may_wait
        self._lines_in_hand: Iterator[str] | None = None
        self._buffer, self._is_over, self._is_binary = b"", False, False
        self._ends_lines_with_return: bool | None = None
        self._read_on()
        #: Whether a byte order mark began the file, as Excel needs to recognise UTF-8.
        self.has_mark = self._buffer.startswith(codecs.BOM_UTF8)
        self._buffer = self._buffer.removeprefix(codecs.BOM_UTF8)

    def _derived(self, chunks: Iterator[bytes], notify: Notify) -> Source:
        first_line = self.line
        derived = Source(chunks, self.name, notify, self._may_wait)
        derived.line = first_line
        return derived

    def sample(self, notify: Notify) -> Source:
        """A source of the same lines. Reading it leaves them all in this one."""

        def chunks() -> Iterator[bytes]:
            shown = 0
            while shown < len(self._buffer) or self._fill():
                chunk, shown = self._buffer[shown:], len(self._buffer)
                yield chunk

        return self._derived(chunks(), notify)

    def changed(self, change: Callable[[str], str]) -> Source:
        """A source of the rest, with each line changed by a function."""

        def chunks() -> Iterator[bytes]:
            for block in self.blocks():
                yield "".join(change(line) + "\n" for _, line in self._numbered(block)).encode()

        return self._derived(chunks(), self.notify)

    def _read_on(self) -> None:
        data = next(self._chunks, None)
        self._is_over = data is None
        data = data or b""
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
            raise InvalidInput(
                f"{self.name} line {line} holds binary data, not text; save it as text or CSV, "
                f"or name its {option('encoding')}"
            )
        if self._is_over:
            return False
        self._read_on()
        return True

    def _has_more_at_hand(self) -> bool:
        return not (self._is_over or self._is_binary or self._may_wait())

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
        """Consume some lines."""
        while self._buffer.count(b"\n") < count and self._fill():
            pass
        pieces = self._buffer.split(b"\n", count)
        self._buffer = pieces[count] if len(pieces) > count else b""
        self.line += count

    def blocks(self, wanted_bytes: int = 0) -> Iterator[bytes]:
        """The rest, in runs of whole lines that each end with a newline.

        It reads on for a run of `wanted_bytes`, but never waits for them.
        """
        while True:
            while len(self._buffer) < wanted_bytes and self._has_more_at_hand():
                self._read_on()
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

    def _has_caught_up(self) -> bool:
        """Whether `lines` has given out all that has come so far, with more perhaps to come."""
        if self._lines_in_hand is None or length_hint(self._lines_in_hand) or self._is_over:
            return False
        return self._may_wait()

    def in_batches(
        self, records: Iterable[tuple[int, int, Any]]
    ) -> Iterator[tuple[list[int], list[Any]]]:
        """The lines and the records of each block, from (line, size, record) for each record.

        A block ends early where the source may have to wait, and before a fatal fault.
        """
        lines: list[int] = []
        batch: list[Any] = []
        total = 0
        try:
            for line, size, record in records:
                lines.append(line)
                batch.append(record)
                total += size
                is_full = len(batch) == _BLOCK_RECORDS or total > _BLOCK_TEXT
                if is_full or self._has_caught_up():
                    yield lines, batch
                    lines, batch, total = [], [], 0
        except InvalidInput:
            if batch:
                yield lines, batch
            raise
        if batch:
            yield lines, batch

    def texts(self) -> Iterator[str]:
        """The rest, in pieces that need not end where a line does."""
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while self._buffer or self._fill():
            data, self._buffer = self._buffer, b""
            yield decoder.decode(data)


def text_of(stream: ByteStream, encoding: str | None, notify: Notify) -> TextStream:
    """The text in a stream. It raises for a kind of file that is known not to be text."""
    for signature, fault in _SIGNATURES.items():
        if re.match(signature, stream.start):
            raise InvalidInput(f"{stream.name} {fault}")
    return TextStream(stream, encoding, notify)


@contextmanager
def opened_source(
    file: PathLike | IO[Any], encoding: str | None, notify: Notify
) -> Iterator[Source]:
    """A path, or a file that is already open, as a source of text."""
    with opened_stream(file) as stream:
        yield Source(
            text_of(stream, encoding, notify).chunks(), stream.name, notify, stream.may_wait
        )
