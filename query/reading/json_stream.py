"""JSON values from text that is read as it is needed, so that an array may have any length."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from ...data.errors import InvalidInput
from ...data.text.values import RECORD_LIMIT, TOO_DEEP, TOO_LONG

_DECODER = json.JSONDecoder()
#: A number may go on after `1.` or `1e+`, so it is whole only if more than this follows it.
_NUMBER_TAIL = 2
#: A fault this near the end of the text in hand may be only a word or an escape that is cut off.
_CUT_OFF_TAIL = 16
#: Objects are opened so deep, as in `{"response": {"data": {"levels": [...]}}}`.
_LONGEST_PATH = 4

KeyPath = tuple[str, ...]


class JsonRecord(NamedTuple):
    """One JSON value, and its text on a single line, which is what the output repeats."""

    text: str
    value: object


#: A record's first line, its size, and the record.
Sized = tuple[int, int, JsonRecord]


def cause_of(error: ValueError) -> str:
    """Why `json` refused a text."""
    cause: str = getattr(error, "msg", "a number is too long")
    return cause.removesuffix(" at").removesuffix(" starting")  # a position would follow these


class JsonStream:
    """A place in a JSON text, which moves on as values are taken."""

    def __init__(self, texts: Iterator[str], name: str = "", line: int = 0) -> None:
        self._texts, self._name, self._line = texts, name, line
        self._text, self._place = "", 0
        self._not_space = re.compile(r"\S")

    def _read_on(self) -> bool:
        more = next(self._texts, None)
        if more is not None:
            self._text, self._place = self._text[self._place :] + more, 0
        return more is not None

    def _advance(self, end: int) -> None:
        self._line += self._text.count("\n", self._place, end)
        self._place = end

    def fault(self, cause: str) -> InvalidInput:
        """An error at the present line."""
        return InvalidInput(f"{self._name} line {self._line}: {cause}")

    def peek(self) -> str:
        """The next character other than a space; nothing at the end."""
        while True:
            if found := self._not_space.search(self._text, self._place):
                self._advance(found.start())
                return found[0]
            self._advance(len(self._text))
            if not self._read_on():
                return ""

    def _read_on_after(self, error: ValueError) -> None:
        """Read on, if more text could cure an error; or else raise it."""
        is_long = len(self._text) - self._place > RECORD_LIMIT
        is_early = 0 < getattr(error, "pos", 1) < len(self._text) - _CUT_OFF_TAIL
        if is_long and (not is_early or "Unterminated" in cause_of(error)):
            raise self.fault(f"the record {TOO_LONG}") from None
        if is_long or not self._read_on():
            raise self.fault(f"this record is not JSON ({cause_of(error)}); correct it") from None

    def value(self) -> Sized:
        """Take the next value."""
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._place)
            except RecursionError:
                raise self.fault(TOO_DEEP) from None
            except ValueError as error:
                self._read_on_after(error)
                continue
            may_go_on = isinstance(value, int | float) and len(self._text) - end <= _NUMBER_TAIL
            if not (may_go_on and end - self._place <= RECORD_LIMIT and self._read_on()):
                break
        line, text = self._line, self._text[self._place : end]
        if len(text) > RECORD_LIMIT:
            raise self.fault(f"the record {TOO_LONG}")
        self._advance(end)
        return line, len(text), JsonRecord(" ".join(map(str.strip, text.split("\n"))), value)

    def _pass_comma(self, kind: str, closing: str) -> None:
        after = self.peek()
        if after == ",":
            self._place += 1
        elif after != closing:
            raise self.fault(f"the JSON {kind} lacks a comma or its closing {closing}; correct it")

    def array(self) -> Iterator[Sized]:
        """The items of the array that opens here."""
        self._place += 1
        while self.peek() != "]":
            yield self.value()
            self._pass_comma("array", "]")
        self._place += 1

    def paths(self, outer: KeyPath = ()) -> Iterator[KeyPath]:
        """The keys that lead to each value in the object that opens here, and in inner ones.

        The caller takes the value after each.
        """
        self._place += 1
        while self.peek() != "}":
            _, _, key = self.value()
            if self.peek() != ":":
                raise self.fault("the JSON object lacks a colon; correct it")
            self._place += 1
            path = (*outer, str(key.value))
            if self.peek() == "{" and len(path) < _LONGEST_PATH:
                yield from self.paths(path)
            else:
                yield path
            self._pass_comma("object", "}")
        self._place += 1

    def values(self) -> Iterator[Sized]:
        """Values that stand one after another."""
        while self.peek():
            yield self.value()

    def items(self) -> Iterator[Sized]:
        """The items of the arrays that stand one after another."""
        while opening := self.peek():
            if opening != "[":
                raise self.fault("text follows the JSON array; remove it")
            yield from self.array()
