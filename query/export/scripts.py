"""Join JavaScript modules into one, so that an export has few files and needs no bundler.

Each imported module becomes a function scope that returns its exports, so equal names in two
modules don't clash. That is sound for named imports without cycles, of bindings that never change.
"""

from __future__ import annotations

import os
import re
from collections.abc import Container
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_ANY_LINK = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
#: An import of types, whose path means nothing once the modules are joined.
_TYPE_IMPORT = re.compile(r"^/\*\* @import .*\*/\n", re.MULTILINE)


def joined(entry: Path, outside: Container[str] = ()) -> str:
    """One module with the exports of `entry`. Its own imports of the `outside` paths stay."""
    scopes: dict[Path, str] = {}

    def scope_name(file: Path) -> str:
        path = os.path.relpath(file.with_suffix(""), entry.parent)
        return "$" + "_".join(re.findall(r"\w+", path))

    def linked(file: Path) -> str:
        """A module's text with its imports read from scopes, which are added first."""

        def link(found: re.Match[str]) -> str:
            if found[2] in outside:
                return found[0]
            imported = Path(os.path.normpath(file.parent / found[2]))
            if imported not in scopes:
                scopes[imported] = _scope(scope_name(imported), linked(imported))
            return f"const {found[1]} = {scope_name(imported)};\n"

        return _IMPORT.sub(link, _TYPE_IMPORT.sub("", file.read_text("utf-8")))

    heading, _, body = linked(entry).partition("\n\n")
    return "\n\n".join([heading, *scopes.values(), body])


def _scope(name: str, text: str) -> str:
    exports = ", ".join(found[2] for found in _EXPORT.finditer(text))
    body = _EXPORT.sub(r"\1", text)
    if unknown := _ANY_LINK.search(body):
        raise ValueError(f"{name}: only named imports and declarations can be joined: {unknown[0]}")
    return f"const {name} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();"
