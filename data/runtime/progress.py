"""Notices and progress bars, on standard error."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

Advance = Callable[[int], object]
#: A bar shows a total from this many as `12.3k`. Below it, that style would print 93 as `93.0`.
_FEWEST_ROUNDED = 10_000


class Progress:
    """Says nothing unless `enabled`. Bars show only on a terminal."""

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self._said: set[str] = set()

    def notice(self, text: str) -> None:
        """Say something, once."""
        if self.enabled and text not in self._said:
            self._said.add(text)
            self.say(text)

    def say(self, text: str) -> None:
        """Print a line, enabled or not, clear of any bar. No answer is lost if that fails."""
        if sys.stderr is None:  # as in a Windows program with no console
            return
        with suppress(OSError, ValueError):  # it is full or closed, or can't encode the text
            if "tqdm" in sys.modules:
                sys.modules["tqdm"].tqdm.write(text, file=sys.stderr)
            else:
                print(text, file=sys.stderr)

    def _draws(self) -> bool:
        """Whether bars are wanted, and there is a terminal to draw them on."""
        with suppress(AttributeError, ValueError):  # there is no stream, or it is closed
            return self.enabled and sys.stderr.isatty()
        return False

    @contextmanager
    def bar(self, title: str, total: int | None, unit: str) -> Iterator[Advance]:
        """A bar, as the function that advances it."""
        if not self._draws():
            yield lambda count: None
            return
        from tqdm import tqdm

        is_large = total is None or total >= _FEWEST_ROUNDED
        with tqdm(
            desc=title, total=total, unit=f" {unit}", unit_scale=is_large, leave=False
        ) as bar:
            yield bar.update

    @contextmanager
    def status(self) -> Iterator[Callable[[str], object]]:
        """A line that is rewritten in place, as the function that sets its text."""
        if not self._draws():
            yield lambda text: None
            return
        from tqdm import tqdm

        with tqdm(bar_format="{desc} [{elapsed}]", leave=False) as line:
            yield line.set_description_str
