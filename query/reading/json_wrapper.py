"""A JSON object that only wraps a list of records, as `{"name": "...", "levels": [...]}` does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from ...data.errors import InvalidInput
from ...data.wording import option, quoted
from .columns import SAMPLE_ROWS, candidates
from .json_stream import JsonStream, KeyPath, Sized
from .layouts.layout import Layout
from .plan import same_name


def is_whole_board(value: object, layout: Layout) -> bool:
    """Whether a JSON value is one board, rather than a list of boards."""
    has_rows = isinstance(value, list) and any(isinstance(v, str) and "/" in v for v in value)
    return not has_rows and layout.puzzle.is_board(value)


class Wrapper:
    """Finds the one list of records in an object, and streams it.

    `board_key` is the key under which a record has its board.
    """

    def __init__(self, layout: Layout, board_key: str) -> None:
        self._layout, self._board_key = layout, board_key

    def _is_record(self, item: object) -> bool:
        if not isinstance(item, dict):
            return self._layout.holds_board([item], [0])
        names = (self._board_key, self._board_key.partition(".")[0])
        has_key = any(same_name(key, name) for key in item for name in names)
        return has_key or bool(candidates(self._layout, list(item), [list(item.values())]))

    def _are_records(self, value: object) -> bool:
        if not isinstance(value, list) or is_whole_board(value, self._layout):
            return False
        return any(map(self._is_record, value[:SAMPLE_ROWS]))

    def find_list(self, head: str, name: str) -> KeyPath | None:
        """The keys to the list, if a text begins with an object that is no record itself.

        It raises, before any record is answered, if the list is seen not to stand alone.
        """
        members = _leading_members(head)
        keys = [key for path in members for key in (path[0], ".".join(path))]
        before_index = re.split(r"\.-?[0-9]+(?:\.|$)", self._board_key)[0]
        if any(same_name(key, own) for key in keys for own in (self._board_key, before_index)):
            return None
        lists = [path for path, value in members.items() if self._are_records(value)]
        others = {path[-1]: value for path, value in members.items() if path not in lists}
        if not lists or candidates(self._layout, list(others), [list(others.values())]):
            return None
        for path, value in members.items():
            if path != lists[0] and (refusal := self._refusal(path[-1], value, lists[0][-1])):
                raise InvalidInput(f"{name}: {refusal}")
        return lists[0]

    def _refusal(self, key: str, value: object, list_key: str) -> str | None:
        """Why the list can't be read without this other member of the object."""
        row_option = self._layout.puzzle.row_option
        if row_option and same_name(key, row_option):
            return f"take {quoted(key)} out of the object, and give it with {option(row_option)}"
        if key == "columns" and isinstance(value, list):
            return "the records' names stand apart; from pandas, write orient='records'"
        if self._are_records(value) or self._layout.holds_board([value], [0]):
            return f"both {quoted(list_key)} and {quoted(key)} hold boards; save one list alone"
        return None

    def records(self, stream: JsonStream, wanted: KeyPath) -> Iterator[Sized]:
        """The items of the list, in each of the objects that stand one after another."""
        while opening := stream.peek():
            if opening != "{":
                raise stream.fault("text follows the JSON object; remove it")
            has_list = False
            for path in stream.paths():
                if path == wanted and stream.peek() == "[":
                    has_list = True
                    yield from stream.array()
                    continue
                _, _, member = stream.value()
                if refusal := self._refusal(path[-1], member.value, wanted[-1]):
                    raise stream.fault(refusal)
            if not has_list:
                raise stream.fault(f"this object lacks the list {quoted(wanted[-1])}; add it")


def _leading_members(head: str) -> dict[KeyPath, object]:
    """The members of the object that begins a text, which may end in the middle of a list."""
    members: dict[KeyPath, object] = {}
    stream = JsonStream(iter([head]))
    with suppress(InvalidInput):
        for path in stream.paths() if stream.peek() == "{" else ():
            if stream.peek() == "[":
                items: list[object] = []
                members[path] = items
                items.extend(record.value for _, _, record in stream.array())
            else:
                _, _, member = stream.value()
                members[path] = member.value
    return members
