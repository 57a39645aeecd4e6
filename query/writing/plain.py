"""Write the plain format: the answers alone."""

from __future__ import annotations

import re

from .writer import TextWriter, answer_text


class PlainWriter(TextWriter):
    """The fields alone, with tabs between."""

    def cell(self, name: str, value: object) -> str:
        # A record that is no board may hold any of these.
        text = re.sub(r"[\t\r\n]", " ", answer_text(value))
        return text if name == self.field_names[0] else "\t" + text
