"""Turn the bytes of a file into UTF-8, whatever it was saved as, and refuse what is not text."""

from __future__ import annotations

import codecs

from ...data.errors import InvalidInput
from ...data.puzzle import Notify
from ...data.text.values import RECORD_LIMIT
from ...data.wording import option, quoted
from .streams import NPY_SIGNATURE, PARQUET_SIGNATURE

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SPREADSHEET = "is a spreadsheet or an archive, not text; save it as CSV"
_PACKED = "is compressed, and not just by gzip; unpack it first"
_SIGNATURES = (
    (b"PK\x03\x04", _SPREADSHEET),
    (b"\xd0\xcf\x11\xe0", _SPREADSHEET),
    (b"\x1f\x8b", _PACKED),  # gzip inside gzip
    (b"\x28\xb5\x2f\xfd", _PACKED),  # Zstandard
    (b"\xfd7zXZ", _PACKED),
    (b"BZh91AY", _PACKED),
    (PARQUET_SIGNATURE, "is a Parquet file, not text; give it to batch"),
    (NPY_SIGNATURE, "is a NumPy file, not text; give it to batch"),
)
# No byte below `@` is part of a longer character in UTF-8 or in a Windows code page.
_MAY_CONTINUE = bytes(range(0x40, 0x100))
_CONTROLS = bytes([*range(1, 8), *range(14, 26), *range(28, 32)])
#: Random bytes are nearly a tenth control characters. Text may have one, and this share more.
_MOST_CONTROLS = 1 / 20
#: In UTF-16, this many bytes show which half of each pair is mostly zero.
_WIDE_SAMPLE = 256
#: The share of low bytes that may be zero in UTF-16, as they are in a few Asian characters.
_MOST_LOW_ZEROS = 1 / 8
#: A file is UTF-8 with a few stray lines, if less than this share of its foreign lines are not.
_MOST_STRAY_LINES = 1 / 3
#: Common Korean characters have both bytes above this in cp949. Western text seldom does.
_KOREAN_BYTES_ABOVE = 0xA0


def not_text(place: str) -> InvalidInput:
    """The error for binary data."""
    return InvalidInput(
        f"{place} holds binary data, not text; save it as text or CSV, or name its "
        f"{option('encoding')}"
    )


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _is_binary(start: bytes) -> bool:
    controls = len(start) - len(start.translate(None, _CONTROLS))
    return controls > 1 + _MOST_CONTROLS * len(start)


def _is_common_korean(char: str) -> bool:
    is_chinese = "\u4e00" <= char <= "\u9fff"
    return min(char.encode("cp949")) > _KOREAN_BYTES_ABOVE and not is_chinese


def _guess_code_page(data: bytes) -> str:
    """cp949 where the bytes read as Korean; else cp1252."""
    try:
        foreign = [char for char in data.decode("cp949") if not char.isascii()]
    except UnicodeDecodeError:
        return "cp1252"
    is_mostly_korean = sum(map(_is_common_korean, foreign)) > len(foreign) / 2
    return "cp949" if is_mostly_korean else "cp1252"


def _tell_wide(start: bytes) -> str | None:
    """UTF-16 or UTF-32, from a byte order mark or from the zero bytes of ASCII text."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[:_WIDE_SAMPLE:2], start[1:_WIDE_SAMPLE:2]
    for encoding, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if high.count(0) > len(high) / 2 and low.count(0) < _MOST_LOW_ZEROS * len(low):
            return encoding
    return None


class Decoder:
    """Decodes one file, a chunk at a time. The first chunk has at least four bytes, or all."""

    def __init__(self, name: str, encoding: str | None, start: bytes, notify: Notify) -> None:
        self._name, self._notify = name, notify
        for signature, fault in _SIGNATURES:
            if start.startswith(signature):
                raise InvalidInput(f"{name} {fault}")
        self._encoding = encoding or _tell_wide(start)
        if self._encoding is None and _is_binary(start):
            raise not_text(name)
        try:
            "".encode(self._encoding or "utf-8")  # refuses codecs that are not for text
            self._stated = codecs.getincrementaldecoder(self._encoding or "utf-8")()
        except (LookupError, ValueError):
            raise InvalidInput(
                f"{option('encoding')} {quoted(encoding)} is unknown; try utf-8, utf-16, cp1252 or "
                "cp949"
            ) from None
        self._held = b""
        self._has_utf8 = False
        self._code_page: str | None = None

    def decode(self, chunk: bytes) -> bytes:
        """The UTF-8 for a chunk. The empty chunk ends the file."""
        if self._encoding:
            try:
                return self._stated.decode(chunk, final=not chunk).encode()
            except ValueError:
                raise InvalidInput(
                    f"{self._name} is not whole {self._encoding} text; if it is not cut short, "
                    f"name the right {option('encoding')}"
                ) from None
        data, self._held = self._held + chunk, b""
        if data.isascii():
            return data
        if chunk and len(data) < 2 * RECORD_LIMIT:
            whole = data.rstrip(_MAY_CONTINUE)
            data, self._held = whole, data[len(whole) :]
        if self._code_page is None and _is_utf8(data):
            self._has_utf8 |= not data.isascii()
            return data
        return self._decode_legacy(data.splitlines(keepends=True))

    def _decode_legacy(self, lines: list[bytes]) -> bytes:
        if self._code_page is None:
            foreign = [line for line in lines if not line.isascii()]
            legacy = [line for line in foreign if not _is_utf8(line)]
            self._has_utf8 |= len(legacy) < _MOST_STRAY_LINES * len(foreign)
            self._code_page = _guess_code_page(b"".join(legacy))
            self._notify(
                f"{self._name} is not UTF-8, so its text is read as {self._code_page}; "
                f"if that is wrong, name the {option('encoding')}"
            )
        return b"".join(self._decode_line(line, self._code_page) for line in lines)

    def _decode_line(self, line: bytes, code_page: str) -> bytes:
        if line.isascii() or (self._has_utf8 and _is_utf8(line)):
            return line
        try:
            return line.decode(code_page).encode()
        except UnicodeDecodeError:
            return line.decode("latin-1").encode()  # which keeps every byte
