"""Put a journal, a cluster or both between a batch and its searches."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from importlib.metadata import version
from typing import Any

from ...data.puzzle import Fields
from ...data.wording import counted
from ..options import SearchOptions, divide
from .cluster import Cluster, Setup
from .journal import SUFFIX, Journal
from .label import MANY_SEARCHES, Labeller
from .search import SearchEach, Task


@contextmanager
def long_batch(
    labeller: Labeller,
    options: Mapping[str, Any],
    resumed_output: str | None,
    scheduler: str | None,
) -> Iterator[None]:
    """Make a labeller's searches go through a journal beside an output, and to a scheduler.

    Either may be None. `options` are those that the user gave.
    """
    searches, progress = labeller.searches, labeller.settings.progress
    setup = Setup(labeller.puzzle.name, options, labeller.field_names)
    search_each: SearchEach = searches.answer_each

    def search(tasks: Sequence[Task]) -> list[Fields]:
        boards = [n for n, task in enumerate(tasks) if task.question.board is not None]
        answers: dict[int, Fields] = {}
        search_each([tasks[n] for n in boards], answers.__setitem__)
        found = {number: answers[place] for place, number in enumerate(boards)}
        return [found.get(n) or searches.answer([task])[0] for n, task in enumerate(tasks)]

    # The last boards of a group leave threads idle, and no answer waits for its group to be kept.
    labeller.search, labeller.first_searches = search, MANY_SEARCHES
    with ExitStack() as stack:
        if scheduler is not None:
            cluster = stack.enter_context(closing(Cluster(scheduler, setup, progress)))
            search_each = cluster.search_each
        journal = None
        if resumed_output is not None:
            _, rules = divide(options, SearchOptions)
            context = version("puzzlebase"), setup.puzzle, sorted(rules.items()), setup.field_names
            journal = Journal(resumed_output + SUFFIX, context, search_each)
            search_each = stack.enter_context(closing(journal)).search_each
        yield
    if journal and journal.reused:
        progress.notice(f"took {counted(journal.reused, 'answer')} from {journal.name}")
