"""Write a table in the encoding that it came in, so that even a wrong guess changes no byte."""

from __future__ import annotations

import codecs
import re

from ...data.errors import InvalidInput
from ...data.wording import option, quoted
from ..reading.plan import Plan
from .writer import Output


class Recoder:
    """Turns the UTF-8 of one output into its own encoding, a run of whole lines at a time."""

    def __init__(self, plan: Plan, output: Output) -> None:
        self._plan, self._output = plan, output
        self._encoder: codecs.IncrementalEncoder | None = None

    @property
    def mark(self) -> bytes:
        """The byte order mark that is to begin the text, in UTF-8, if any is."""
        return codecs.BOM_UTF8 if self._plan.has_mark and not self._output.encoding else b""

    def _encoding(self) -> str | None:
        """The output's encoding; None while the input is ASCII, which is the same in all."""
        decoded = self._plan.decoded
        if self._output.encoding or decoded is None:
            return self._output.encoding or "utf-8"
        # An escape in JSON may be any character, which no code page is sure to have.
        is_unfit = self._plan.format == "jsonl" and not str(decoded.encoding).startswith("utf")
        return "utf-8" if is_unfit else decoded.encoding

    def recoded(self, lines: bytes | memoryview) -> bytes | memoryview:
        """Some lines in the output's encoding. It raises where a chosen one lacks a letter."""
        encoding, decoded, output = self._encoding(), self._plan.decoded, self._output
        if encoding in (None, "utf-8"):
            return lines
        if self._encoder is None:
            # Otherwise only a word of ours can fail, or else the text goes to a terminal.
            errors = "strict" if output.encoding and not output.is_terminal else "backslashreplace"
            self._encoder = codecs.getincrementalencoder(str(encoding))(errors)
        spellings = dict(decoded.spellings) if decoded and decoded.encoding == encoding else {}
        text = str(lines, "utf-8")
        pieces = re.split(f"({'|'.join(map(re.escape, spellings))})", text) if spellings else [text]
        try:
            return b"".join([spellings.get(each) or self._encoder.encode(each) for each in pieces])
        except UnicodeEncodeError as error:
            raise InvalidInput(
                f"{option('output_encoding', encoding)} has no "
                f"{quoted(error.object[error.start])}, which is in {self._plan.name}; choose utf-8"
            ) from None
