"""The full tables of goals with alike tiles. Goals are countless, so such a table must be earned.

A goal is searched until that has taken about as long as building its table would. Whatever is asked
next, the two together then take at most twice as long as the better choice: the ski-rental rule.
"""

from __future__ import annotations

import threading
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from ....data.errors import DamagedDatabase
from ....data.runtime.budget import off_the_clock
from ....data.storage.store import snapshot
from ....data.table_spec import TableSpec
from ....data.tiles.goal import goal_like
from ....data.tiles.move_table import move_table
from ...settings import Settings
from ..loaded_tables import is_in_memory, is_stored, load_table, unload
from .full_table import FullTable

#: No such table is stored unasked once those in the file would take more than this.
MOST_STORED_BYTES = 10**9
#: Those in memory, stored or not, take at most this, which is a dozen of the largest.
MOST_KEPT_BYTES = 200 * 10**6
#: A build takes about so long to start and to store, and so long for a move on a position.
_BUILD_SECONDS, _SECONDS_A_MOVE = 0.1, 1.5e-7
#: The accounts of this many goals are kept, at a kilobyte or so each.
_KEPT_ACCOUNTS = 1 << 12

_lock = threading.Lock()
#: The tables in memory, the last used last. `loaded_tables` holds the stored ones, which are None.
_kept = OrderedDict[tuple[Path, TableSpec], FullTable | None]()


class Account:
    """The seconds that this process has searched for want of a table, and those of its build."""

    def __init__(self, table: TableSpec) -> None:
        moves = _positions(table) * len(move_table(table).moves)
        self.price, self.spent = _BUILD_SECONDS + _SECONDS_A_MOVE * moves, 0.0

    @contextmanager
    def charging(self) -> Iterator[None]:
        """Count the time of a block."""
        started = time.monotonic()
        try:
            yield
        finally:
            self.spent += time.monotonic() - started


@lru_cache(_KEPT_ACCOUNTS)
def account_of(path: Path, table: TableSpec) -> Account:
    """The one account of a table in a file."""
    return Account(table)


def _positions(table: TableSpec) -> int:
    return goal_like(table.goal, move_table(table).rules.has_blank).positions


@lru_cache(_KEPT_ACCOUNTS)
def _bytes(table: TableSpec) -> int:
    return _positions(table) * (1 + move_table(table).set_bytes)


def _stored_bytes(path: Path) -> int:
    """The size of a file's tables of such goals."""
    total = 0
    with snapshot(path) as stored:
        for name in stored.names:
            tiles = str(stored.claimed_parameters(name).get("goal", "")).replace("/", " ").split()
            if len(set(tiles)) < len(tiles):
                with suppress(DamagedDatabase):  # which is no affair of this question
                    total += sum(stored.manifest(name).parts.values())
    return total


def _built_in_memory(settings: Settings, table: TableSpec) -> FullTable:
    from ....builder.catalogue import recipe_for

    content = recipe_for(table, {}).make(settings.jobs, settings.progress)
    distances, best_moves = (content.parts[name].tobytes() for name in FullTable.PARTS)
    return FullTable(table, distances, best_moves, content.histogram)


def _is_in_file(path: Path, table: TableSpec) -> bool:
    return is_in_memory(path, table) or is_stored(path, table)


def seconds_to_earn(settings: Settings, table: TableSpec) -> float:
    """How much longer to search before `goal_table` is called: none, if the table exists."""
    if _kept.get((settings.path, table)) or _is_in_file(settings.path, table):
        return 0
    account = account_of(settings.path, table)
    return float("inf") if settings.no_build else max(account.price - account.spent, 0)


def goal_table(settings: Settings, table: TableSpec) -> FullTable:
    """A goal's table. A missing one is built: into the file while there is room, else in memory."""
    key = path, _ = settings.path, table
    found = unstored = _kept.get(key)
    if found is None:
        with off_the_clock():
            is_missing = not (_is_in_file(path, table) or settings.no_build)
            if is_missing and _stored_bytes(path) + _bytes(table) > MOST_STORED_BYTES:
                found = unstored = _built_in_memory(settings, table)
            else:
                found = load_table(settings, table, FullTable.read)
    with _lock:
        is_new, _kept[key] = key not in _kept, unstored
        _kept.move_to_end(key)
        while is_new and sum(_bytes(each) for _, each in _kept) > MOST_KEPT_BYTES:
            oldest, _ = _kept.popitem(last=False)
            unload(*oldest)
            account_of(*oldest).spent = 0
    return found
