"""The bytes of a file or pipe, unpacked if they are gzip."""

from __future__ import annotations

import gzip
import io
import os
import select
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from ...data.errors import InvalidInput
from ...data.runtime.forks import no_fork
from ...data.storage.connection import PathLike

#: Large enough to hide the cost of a block's Python steps, small enough to stay in the cache.
CHUNK = 1 << 19
#: The bytes that tell any format or byte order mark.
_SIGNATURE_BYTES = 4
_GZIP_SIGNATURE = b"\x1f\x8b"
PARQUET_SIGNATURE, NPY_SIGNATURE = b"PAR1", b"\x93NUM"


def _file_size(file: IO[Any]) -> int | None:
    """The size of an ordinary file; None for a pipe or the like."""
    with suppress(AttributeError, OSError, ValueError):
        status = os.fstat(file.fileno())
        return status.st_size if stat.S_ISREG(status.st_mode) else None
    return None


class Extent:
    """How much of an input has been read, for a progress bar. A pipe has no `size`."""

    def __init__(self, size: int | None = None, unit: str = "B") -> None:
        self.size, self.position, self.unit = size, 0, unit


class ByteStream(Extent):
    """A stream whose `start` can be looked at before it is read."""

    is_gzip = False

    def __init__(self, file: IO[Any], name: str) -> None:
        super().__init__(_file_size(file))
        self.name, self._file = name, file
        self.is_text = isinstance(file, io.TextIOBase)
        self.start = self._unread = self._read_start()

    def _read_chunk(self, size: int) -> bytes:
        try:
            chunk = getattr(self._file, "read1", self._file.read)(size)
        except (OSError, UnicodeError) as error:
            raise InvalidInput(f"can't read {self.name} ({error})") from None
        self.position += len(chunk)
        return chunk.encode("utf-8", "replace") if isinstance(chunk, str) else bytes(chunk)

    def _read_start(self) -> bytes:
        start = self._read_chunk(CHUNK)
        # After Parquet's signature comes the byte that tells it from a header such as `PAR1,x`.
        while 0 < len(start) < _SIGNATURE_BYTES or start == PARQUET_SIGNATURE:
            if not (more := self._read_chunk(CHUNK)):
                break
            start += more
        return start

    def read(self, size: int) -> bytes:
        """What has come so far, up to a size. It is empty only at the end."""
        data = self._unread or self._read_chunk(size)
        self._unread = data[size:]
        return data[:size]

    def may_wait(self) -> bool:
        """Whether the next `read` may have to wait for whoever writes."""
        if self.size is not None or isinstance(self._file, io.BytesIO | io.StringIO):
            return False
        with suppress(OSError, TypeError, ValueError):  # Windows can't tell, nor can every stream
            return not select.select([self._file], [], [], 0)[0]
        return True

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """All of the bytes as a file that can seek. Those of a pipe go to a temporary file."""
        is_plain = isinstance(self._file, io.BufferedReader | io.FileIO)
        if is_plain and self.size is not None and self._file.tell() == self.position:
            self._file.seek(0)
            yield self._file
            return
        with no_fork():
            import tempfile

        with tempfile.TemporaryFile() as copy:
            while chunk := self.read(CHUNK):
                copy.write(chunk)
            copy.seek(0)
            yield copy


class _Unpacked(ByteStream):
    """What a gzip stream holds. Its size and position are those of the packed file."""

    is_gzip = True

    def __init__(self, packed: ByteStream) -> None:
        self._packed = packed
        unpacking: Any = gzip.GzipFile(fileobj=packed, mode="rb")  # type: ignore[call-overload]
        super().__init__(unpacking, packed.name)
        self.size = packed.size

    def may_wait(self) -> bool:
        return self._packed.may_wait()

    def _read_chunk(self, size: int) -> bytes:
        try:
            chunk: bytes = self._file.read(size)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise damaged(self.name, "gzip", error) from None
        self.position = self._packed.position
        return chunk


def damaged(name: str, kind: str, cause: object) -> InvalidInput:
    """The error for a file that begins as one of some kind, and does not go on so."""
    said = str(cause).strip().partition("\n")[0]
    printable = "".join(filter(str.isprintable, said))
    return InvalidInput(
        f"{name} is a damaged or cut-off {kind} file ({printable}); copy or write it again"
    )


def _stream_of(file: IO[Any], name: str) -> ByteStream:
    """The bytes of an open file, unpacked if need be."""
    stream = ByteStream(file, name)
    return _Unpacked(stream) if stream.start.startswith(_GZIP_SIGNATURE) else stream


@contextmanager
def opened_stream(file: PathLike | IO[Any]) -> Iterator[ByteStream]:
    """The bytes of a path, or of a file that is already open."""
    if not isinstance(file, str | os.PathLike):
        name = getattr(file, "name", None)
        if not isinstance(name, str):
            name = "input"
        yield _stream_of(file, "standard input" if name == "<stdin>" else name)
        return
    name = os.fspath(file)
    try:
        opened = open(file, "rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise InvalidInput(f"can't read {name} ({cause}); check the file's name") from None
    with opened:
        yield _stream_of(opened, name)
