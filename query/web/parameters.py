"""Read and describe a route's parameters, from the declarations in `query.options`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from ...data.errors import InvalidInput
from ...data.tiles.board import read_size
from ...data.tiles.puzzle import MAX_CELLS
from ...data.wording import quoted
from ..options import Help
from .limits import MAX_QUERY_BYTES, TooLarge

#: A request's parameters, by their keywords.
Given = dict[str, Any]

_SWITCH = {"true": True, "1": True, "": True, "false": False, "0": False}
_JSON_TYPES: dict[object, str] = {int: "integer", float: "number"}


class Parameters(NamedTuple):
    """What one route takes in its query string."""

    declared: Mapping[str, Help]
    required: tuple[str, ...] = ()
    most_bytes: int = MAX_QUERY_BYTES

    def read(self, query: bytes) -> Given:
        """The value of each parameter in a query string; or raise `InvalidInput`."""
        if len(query) > self.most_bytes:
            raise TooLarge(f"the query string is over {self.most_bytes:,} bytes; shorten it")
        given: Given = {}
        for name, text in parse_qsl(query.decode("utf-8", "replace"), keep_blank_values=True):
            if name not in self.declared:
                takes = ", ".join(self.declared) or "none"
                raise InvalidInput(f"no parameter is called {quoted(name)}; this takes {takes}")
            if name in given:
                raise InvalidInput(f"{name} is given twice; give it once")
            given[name] = _value(name, text, self.declared[name])
        for name in self.required:
            if name not in given:
                raise InvalidInput(f"{name} is missing; add {name}= to the query string")
        if "size" in given:
            _require_small(given["size"])
        return given

    def describe(self) -> list[dict[str, Any]]:
        """The parameters as OpenAPI lists them."""
        return [
            {
                "name": name,
                "in": "query",
                "required": name in self.required,
                "description": declared.text,
                "schema": _schema(declared),
            }
            for name, declared in self.declared.items()
        ]


def _value(name: str, text: str, declared: Help) -> object:
    if declared.metavar is None:
        if text.lower() not in _SWITCH:
            raise InvalidInput(f"{name} {quoted(text)}: give true or false")
        return _SWITCH[text.lower()]
    try:
        return declared.parse(text.lower() if declared.choices else text)
    except ValueError:
        wanted = "a whole number" if declared.parse is int else "a number"
        raise InvalidInput(f"{name} {quoted(text)}: give {wanted}") from None


def _require_small(size: str) -> None:
    """Refuse a shape for which a few bytes of request would make megabytes of boards."""
    rows, columns = read_size(size)
    if rows * columns > MAX_CELLS:
        raise TooLarge(f"size {rows}x{columns} is over {MAX_CELLS} cells; give a smaller one")


def _schema(declared: Help) -> dict[str, Any]:
    if declared.metavar is None:
        return {"type": "boolean"}
    if declared.choices:
        return {"type": "string", "enum": list(declared.choices)}
    return {"type": _JSON_TYPES.get(declared.parse, "string")}
