"""The bytes of a file or pipe: unpacked if they are gzip, and recoded as UTF-8 if they are text."""

from __future__ import annotations

import codecs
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
from ...data.puzzle import Notify
from ...data.runtime.forks import no_fork
from ...data.storage.connection import PathLike
from ...data.text.values import RECORD_LIMIT
from ...data.wording import option, quoted

#: Large enough to hide the cost of a block's Python steps, small enough to stay in the cache.
CHUNK = 1 << 19
#: The bytes that tell any format or byte order mark.
_SIGNATURE_BYTES = 4
_GZIP_SIGNATURE = b"\x1f\x8b"
PARQUET_SIGNATURE, NPY_SIGNATURE = b"PAR1", b"\x93NUM"
#: The encoding is told from this much text: hundreds of lines, and still quick to look through.
_ENCODING_SAMPLE = 1 << 16
#: The sample has only so much of the ASCII before it, lest a long file drown its one foreign word.
_LEAD_IN = 100
_ASCII_TEXT = bytes(range(1, 0x80))
# No byte below `@` is part of a longer character in UTF-8 or in a Windows code page.
_MAY_CONTINUE = bytes(range(0x40, 0x100))
#: What people save boards in. Left to choose among all that it knows, the library misreads more.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252", "cp949"]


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


def _is_ascii_text(data: bytes) -> bool:
    """Whether some bytes are ASCII with no zero, which UTF-16 has in every digit."""
    return data.isascii() and 0 not in data


def _whole_characters(data: bytes) -> bytes:
    """The start of some text, cut where no character can be split."""
    if 0 not in data:
        return data.rstrip(_MAY_CONTINUE)
    unit = 4 if b"\0\0\0" in data else 2
    return data[: data.rindex(0) // unit * unit]


def _encoding_of(sample: bytes) -> str | None:
    """The encoding of some text; or None, if it is none of `_ENCODINGS`."""
    if 0 not in sample:
        with suppress(UnicodeDecodeError):
            sample.decode("utf-8")
            return "utf-8"  # there is nothing to recode, and the library takes 30 ms to load
    with no_fork():
        from charset_normalizer import from_bytes

    best = from_bytes(
        sample,
        cp_isolation=_ENCODINGS,
        threshold=float("inf"),  # boards are not prose, so no reading is ruled out as noise
        language_threshold=1.0,  # or English column names would outweigh a Korean word
        preemptive_behaviour=False,
    ).best()
    return best.encoding.replace("_", "-") if best else None


class TextStream:
    """A stream's text as UTF-8. Unless it is stated, `encoding` is None while all is ASCII."""

    def __init__(self, stream: ByteStream, encoding: str | None, notify: Notify) -> None:
        self._stream, self._notify = stream, notify
        self.encoding = "utf-8" if stream.is_text else encoding
        try:
            "".encode(self.encoding or "utf-8")  # refuses codecs that are not for text
        except (LookupError, ValueError):
            raise InvalidInput(
                f"{option('encoding')} {quoted(encoding)} is unknown; try utf-8, utf-16, cp1252 or "
                "cp949"
            ) from None

    def _with_sample(self, data: bytes) -> tuple[bytes, bytes]:
        """Read on from some bytes. Return all that were read, and a sample to tell them by."""
        while not (data.rstrip(b"\0").endswith(b"\n") and self._stream.may_wait()):
            more = self._stream.read(CHUNK)
            if not more:
                break
            data += more
            if len(data) > _ENCODING_SAMPLE:
                sample = _whole_characters(data)
                if not _is_ascii_text(sample) or len(data) > 2 * RECORD_LIMIT:
                    return data, sample
        return data, data

    def _settle_encoding(self, data: bytes) -> bytes:
        """Set `encoding` by the first bytes that are not ASCII. Return them and any read since."""
        name = self._stream.name
        data, sample = self._with_sample(data)
        plain = len(sample) - len(sample.lstrip(_ASCII_TEXT))
        self.encoding = _encoding_of(sample[max(plain - _LEAD_IN, 0) :])
        if self.encoding is None:
            raise InvalidInput(
                f"{name} holds binary data, or text in an encoding that can't be told; save it as "
                f"UTF-8, or name its {option('encoding')}"
            )
        if not self.encoding.startswith("utf"):
            self._notify(
                f"{name} is not UTF-8, so its text is read as {self.encoding}; "
                f"if that is wrong, name the {option('encoding')}"
            )
        return data

    def chunks(self) -> Iterator[bytes]:
        """The text, in pieces that end anywhere."""
        chunk = self._stream.read(CHUNK)
        if self.encoding is None:
            while chunk and _is_ascii_text(chunk):
                yield chunk
                chunk = self._stream.read(CHUNK)
            if not chunk:
                return
            chunk = self._settle_encoding(chunk)
        decoder = codecs.getincrementaldecoder(str(self.encoding))()
        try:
            while chunk:
                yield decoder.decode(chunk).encode()
                chunk = self._stream.read(CHUNK)
            decoder.decode(b"", final=True)
        except UnicodeError:
            raise InvalidInput(
                f"{self._stream.name} is not {self.encoding} text throughout; if it is not cut "
                f"short, save it in one encoding, or name the right {option('encoding')}"
            ) from None
