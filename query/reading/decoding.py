"""Turn a stream's bytes into UTF-8, and keep what it takes to turn them back."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

from ...data.errors import InvalidInput
from ...data.puzzle import Notify
from ...data.runtime.forks import no_fork
from ...data.wording import option, quoted
from .streams import CHUNK, ByteStream

#: The sample has this many first lines, whatever they hold, and so all of a short list.
_LEADING_LINES = 4
#: Of a long stretch of ASCII, as in a reply, the sample has only a few words from each end.
_LONG_ASCII = rb"([\x01-\x7f]{16})[\x01-\x7f]{48,}([\x01-\x7f]{16})"


def codec_named(keyword: str, name: str) -> str:
    """Python's name for the text encoding that an option gives; or raise `InvalidInput`."""
    try:
        "".encode(name)  # refuses codecs that are not for text
    except (LookupError, ValueError):
        raise InvalidInput(
            f"{option(keyword)} {quoted(name)} is unknown; try utf-8, utf-16, cp1252 or cp949"
        ) from None
    return codecs.lookup(name).name


def _is_ascii_text(data: bytes) -> bool:
    """Whether some bytes are ASCII with no zero, which UTF-16 has in every digit."""
    return data.isascii() and 0 not in data


def _detect(data: bytes, is_cut: bool) -> str | None:
    """The encoding of the start of a text; or None, if it is binary data."""
    if 0 not in data:
        with suppress(UnicodeDecodeError):
            codecs.getincrementaldecoder("utf-8")().decode(data, final=not is_cut)
            return "utf-8"  # there is nothing to recode, and chardet takes 175 ms to load
        # Boards and repeats would drown the few words that tell.
        lines = (data[: data.rfind(b"\n") + 1] if is_cut else data).splitlines(keepends=True)
        telling = [*lines[:_LEADING_LINES], *(line for line in lines if not line.isascii())]
        data = re.sub(_LONG_ASCII, rb"\1\2", b"".join(dict.fromkeys(telling)) or data)
    with no_fork():
        import chardet

    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(data, prefer_superset=True, encoding_era=era)["encoding"]


def _keeping_the_mark(encoding: str, start: bytes) -> str:
    """The codec that leaves a byte order mark in the text, and so writes it back as it was."""
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    if name not in ("utf-16", "utf-32"):
        return name
    return f"{name}-be" if start.startswith("\ufeff".encode(f"{name}-be")) else f"{name}-le"


class TextStream:
    """A stream's text as UTF-8. Unless it is stated, `encoding` is None while all is ASCII."""

    def __init__(self, stream: ByteStream, encoding: str | None, notify: Notify) -> None:
        self._stream, self._notify = stream, notify
        stated = "utf-8" if stream.is_text else encoding and codec_named("encoding", encoding)
        self.encoding = _keeping_the_mark(stated, stream.start) if stated else None
        #: The file's bytes for each character that its codec would write otherwise. Some
        #: East Asian code pages have two codes for one character.
        self.spellings: dict[str, bytes] = {}

    def _settle_encoding(self, data: bytes) -> bytes:
        """Set `encoding` by the first bytes that are not ASCII. Return them and any read since."""
        stream = self._stream
        is_cut = True
        # The read may have ended inside the first word, so more follow, unless they must wait.
        while is_cut and len(data) <= CHUNK:
            if data.rstrip(b"\0").endswith(b"\n") and stream.may_wait():
                break
            more = stream.read(CHUNK)
            data, is_cut = data + more, bool(more)
        if (found := _detect(data, is_cut)) is None:
            raise InvalidInput(
                f"{stream.name} holds binary data, or text in an encoding that can't be told; "
                f"save it as UTF-8, or name its {option('encoding')}"
            )
        self.encoding = _keeping_the_mark(found, data)
        if not self.encoding.startswith("utf"):
            self._notify(
                f"{stream.name} is not UTF-8, so its text is read as {self.encoding}; "
                f"if that is wrong, name the {option('encoding')}"
            )
        return data

    def _learn_spellings(self, data: bytes, text: str) -> None:
        """Add to `spellings`, from some bytes that begin with a whole character, and their text."""
        encoding = str(self.encoding)
        if encoding.startswith("utf") or data.startswith(text.encode(encoding, "replace")):
            return
        decoder, start = codecs.getincrementaldecoder(encoding)("replace"), 0
        for end in range(1, len(data) + 1):
            if character := decoder.decode(data[end - 1 : end]):
                if character.encode(encoding, "replace") != data[start:end]:
                    self.spellings.setdefault(character, data[start:end])
                start = end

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
                unfinished, _ = decoder.getstate()
                text = decoder.decode(chunk)
                self._learn_spellings(unfinished + chunk, text)
                yield text.encode()
                chunk = self._stream.read(CHUNK)
            decoder.decode(b"", final=True)
        except UnicodeError:
            raise InvalidInput(
                f"{self._stream.name} is not {self.encoding} text throughout; if it is not cut "
                f"short, save it in one encoding, or name the right {option('encoding')}"
            ) from None
