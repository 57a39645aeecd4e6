"""Where the tables are, and what each question may spend."""

from __future__ import annotations

import math
import re
import threading
from pathlib import Path

from ..data.errors import InvalidInput
from ..data.runtime.budget import Budget
from ..data.runtime.pieces import job_count
from ..data.runtime.progress import Progress
from ..data.runtime.sizes import read_bytes
from ..data.wording import option, quoted


class DefaultLimit(float):
    """A default limit, which a caller's own limit of the same seconds can be told from."""


DEFAULT_TIME_LIMIT: float = DefaultLimit(60)
#: The default where no proof is expected. More time would mostly be spent waiting for nothing.
UNPROVABLE_TIME_LIMIT = 5.0
DEFAULT_MEMORY = "2G"


class Settings:
    """The search and reply options of one call, checked.

    Tables stay loaded for their `owner` until it lets them go. Setting `cancel` ends every search.
    A server can't wait for the file while a build writes to it. So with `is_serving`, a loaded
    table is used without another look at the file, and a missing one raises `NotBuiltYet`.
    """

    def __init__(
        self,
        path: Path,
        *,
        no_build: bool = False,
        jobs: int | None = None,
        time_limit: float | None = DEFAULT_TIME_LIMIT,
        memory: int | str = DEFAULT_MEMORY,
        progress: bool = False,
        quiet: bool = False,
        answer_pattern: str | None = None,
        owner: object = None,
        cancel: threading.Event | None = None,
        is_serving: bool = False,
    ) -> None:
        self.path, self.no_build, self.owner = path, no_build, owner
        self.is_serving = is_serving
        self.jobs = job_count(jobs)
        self.memory = read_bytes(memory)
        self.progress = Progress(progress and not quiet)
        self.answer_pattern = read_pattern(answer_pattern)
        self._seconds = read_seconds(time_limit)
        self._is_limit_given = not isinstance(time_limit, DefaultLimit)
        self._cancel = cancel
        #: Whether Ctrl-C ends a search for a large board like a limit, with the best so far.
        self.answers_if_interrupted = False
        #: Whether that has happened.
        self.was_interrupted = False

    def new_budget(self, expects_proof: bool = True) -> Budget:
        """The budget for one question about one board."""
        keeps_limit = expects_proof or self._is_limit_given
        seconds = self._seconds if keeps_limit else min(self._seconds, UNPROVABLE_TIME_LIMIT)
        return Budget(seconds, self.memory, self._cancel)


def more_budget() -> str:
    """The remedy for a limit that came before the proof."""
    return f"raise {option('time_limit')} or {option('memory')}"


def read_pattern(pattern: str | None) -> re.Pattern[str] | None:
    """The compiled pattern of a reply's answer, if one was given."""
    if pattern is None:
        return None
    try:
        compiled = re.compile(pattern)
    except (re.error, TypeError, OverflowError, RecursionError) as error:
        cause = str(error)
    else:
        if compiled.pattern and isinstance(compiled.pattern, str):
            return compiled
        cause = "it is empty, or is not text"
    raise InvalidInput(
        f"{option('answer_pattern')} {quoted(pattern)}: {cause}; give a Python regular expression, "
        "such as 'Answer: (.*)'"
    )


def read_seconds(limit: float | None) -> float:
    """A time limit in seconds, where no limit is infinity."""
    if limit is not None and not (hasattr(limit, "__float__") and limit >= 0):
        raise InvalidInput(f"{option('time_limit')} {quoted(limit)}: give seconds, or 0 for none")
    return float(limit or math.inf)
