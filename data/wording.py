"""How messages quote users' text, count things, and name options."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

#: The front end whose words a message uses.
FrontEnd = Literal["library", "command", "page"]

_FRONT_END: ContextVar[FrontEnd] = ContextVar("front_end", default="library")
#: The one keyword whose flag has another name.
_FLAG_OF = {"path": "db"}


@contextmanager
def worded_for(front_end: FrontEnd) -> Iterator[None]:
    """Make messages use one front end's words: keywords, flags, or the labels of a page."""
    token = _FRONT_END.set(front_end)
    try:
        yield
    finally:
        _FRONT_END.reset(token)


def option(keyword: str, value: object = None) -> str:
    """An option as this caller knows it: `goal='snail'`, `--goal snail`, or `Goal "snail"`."""
    if _FRONT_END.get() == "library":
        return keyword if value is None else f"{keyword}={value!r}"
    if _FRONT_END.get() == "page":
        label = keyword.replace("_", " ").capitalize()
        return label if value is None else f'{label} "{value}"'
    flag = _FLAG_OF.get(keyword, keyword).replace("_", "-")
    if value is None or value is True:
        return f"--{flag}"
    return f"--no-{flag}" if value is False else f"--{flag} {value}"


def for_several_boards() -> str:
    """The remedy where a question about one board is given several."""
    return "paste one at a time" if _FRONT_END.get() == "page" else "for several, use batch"


def quoted(value: object, limit: int = 40) -> str:
    """The user's text, shortened and escaped so that it is safe to put in a message."""
    text = str(value)
    return repr(text if len(text) <= limit else text[: limit - 3] + "...")


def counted(count: int, noun: str) -> str:
    """`1 move`, `2 moves`, `181,440 boards`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def rough_time(seconds: float) -> str:
    """A guessed time, in the largest unit of which it has two: `about 90 seconds`, `centuries`."""
    day = 24 * 3600
    if seconds >= 200 * 365 * day:
        return "centuries"
    units = {"year": 365 * day, "day": day, "hour": 3600, "minute": 60}
    name, length = next((unit for unit in units.items() if seconds >= 2 * unit[1]), ("second", 1))
    return f"about {counted(max(round(seconds / length), 1), name)}"
