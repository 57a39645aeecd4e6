"""Build the tables that are missing, damaged or not as asked, or remove some, under the lock."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from ..data.errors import DamagedDatabase, MissingTable, PuzzlebaseError
from ..data.runtime.forks import guard_forks, no_fork
from ..data.runtime.pieces import job_count
from ..data.runtime.progress import Progress
from ..data.runtime.sizes import show_size
from ..data.storage.connection import PathLike, command, explained, has_content, locate
from ..data.storage.lock import build_lock, is_writable
from ..data.storage.store import snapshot
from ..data.table_spec import TableSpec
from ..data.wording import option
from .catalogue import recipe_for
from .choosing import choose_tables
from .recipe import Recipe
from .resources import require_room
from .verifying import verify_file, verify_table
from .writer import writing

guard_forks()


def build(
    tables: str | Iterable[str] = (),
    *,
    path: PathLike | None = None,
    depth: int | None = None,
    large: bool | None = None,
    goal: object = None,
    metric: str | None = None,
    shape: str | None = None,
    finish: str | int | None = None,
    force: bool = False,
    jobs: int | None = None,
    progress: bool = False,
) -> list[str]:
    """Make tables, by default `slide-3x3` and `square`, and return the names of those built.

    A table that is already there, sound and made with the parameters asked for is left alone
    unless `force` is set. A parameter that is not given keeps its stored value.
    """
    database, threads, report = locate(path), job_count(jobs), Progress(progress)
    names = [tables] if isinstance(tables, str) else [str(name) for name in tables or ()]
    options = {"large": None if large is None else bool(large), "depth": depth}
    variant = {"goal": goal, "metric": metric, "shape": shape, "finish": finish}
    wanted = choose_tables(names, _given(options), _given(variant))
    built = []
    with no_fork(), _locked(database, report):
        for table, asked in wanted.items():
            stored, is_sound = _inspect(database, table)
            if not names and not force:
                asked = _raised_to_defaults(table, stored) | asked
            is_same = all(stored.get(key) == value for key, value in asked.items())
            if is_sound and is_same and not force:
                report.notice(f"{table.name} is already in {database}, and sound")
            else:
                _make(database, recipe_for(table, stored | asked), threads, report)
                built.append(table.name)
        if not built and is_writable(database):
            with writing(database, report.notice) as writer:
                writer.sweep()
    return built


def remove(
    tables: str | Iterable[str], *, path: PathLike | None = None, progress: bool = False
) -> list[str]:
    """Delete tables and their SQL rows, all or none, and return their names. The file shrinks."""
    database, report = locate(path), Progress(progress)
    wanted = [tables] if isinstance(tables, str) else list(map(str, tables))

    def stored_names() -> list[str]:
        with snapshot(database) as stored:
            names = list(dict.fromkeys(map(stored.name_of, wanted)))
            if missing := [name for name in names if name not in stored.names]:
                raise MissingTable(
                    f"table {missing[0]} is not in {database}, so nothing is removed; "
                    f"to list the tables, run: {command(database, 'info')}"
                )
        return names

    if not stored_names():  # which refuses before the lock makes a folder for a mistyped path
        return []
    if not is_writable(database):
        raise PuzzlebaseError(f"{database} or its folder is read-only; change that first")
    with no_fork(), _locked(database, report), writing(database, report.notice) as writer:
        writer.remove(names := stored_names())
    report.notice(f"removed {', '.join(names)}; {database} is {show_size(database.stat().st_size)}")
    return names


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {keyword: value for keyword, value in options.items() if value is not None}


def build_missing(path: Path, table: TableSpec, jobs: int, progress: Progress) -> None:
    """Build a table on its first use, unless another process gets there first."""
    with _locked(path, progress):
        with snapshot(path) as stored:
            is_there = table.name in stored.names
        if not is_there:
            _make(path, recipe_for(table, {}), jobs, progress)


def tidy(path: Path) -> None:
    """Remove what an unfinished build left. The caller holds the lock.

    A query is waiting, so this gives up if another program is reading. Every build tidies too.
    """
    with explained(path), suppress(MissingTable):
        verify_file(path)
        with writing(path, patience=0) as writer:
            writer.sweep()


def _raised_to_defaults(table: TableSpec, stored: dict[str, Any]) -> dict[str, Any]:
    """The default of each option for which the stored table has less."""
    return {
        name: default
        for name, _, default in table.options
        if name in stored and stored[name] < default
    }


@contextmanager
def _locked(path: Path, progress: Progress) -> Iterator[None]:
    with explained(path):
        has_content(path)  # refuses another program's file before anything is made beside it
        path.parent.mkdir(parents=True, exist_ok=True)
        # Where nothing can be written there is nothing to guard, and perhaps nothing to do.
        with build_lock(path, progress.notice) if is_writable(path) else nullcontext():
            with suppress(MissingTable):  # writing to damaged pages would spread the damage
                verify_file(path)
            yield


def _inspect(path: Path, table: TableSpec) -> tuple[dict[str, Any], bool]:
    """The options that a table was built with, where they can be read, and whether it is sound."""
    with snapshot(path) as stored:
        claimed = stored.claimed_parameters(table.name)
    options = {
        name: claimed[name] for name, choices, _ in table.options if claimed.get(name) in choices
    }
    try:
        verify_table(path, table.name, deep=False, jobs=1, progress=Progress(False))
    except (MissingTable, DamagedDatabase):
        return options, False
    return options, True


def _make(path: Path, recipe: Recipe, jobs: int, progress: Progress) -> None:
    name = recipe.table.name
    if not is_writable(path):
        raise PuzzlebaseError(
            f"can't build {name}: {path} or its folder is read-only; change that, or "
            f"choose another place with {option('path')}"
        )
    needs, started = recipe.needs(), time.monotonic()
    require_room(name, needs, path)
    with writing(path, progress.notice) as writer:
        writer.sweep()
        progress.notice(
            f"building {name} in {path}: up to {show_size(needs.memory)} of memory and "
            f"{show_size(needs.disk)} of disk, {needs.time}"
        )
        try:
            content = recipe.make(jobs, progress)
        except MemoryError:
            raise PuzzlebaseError(
                f"building {name} ran out of memory; free some, or build a smaller table"
            ) from None
        writer.store(recipe, content, progress)
    seconds = time.monotonic() - started
    progress.notice(f"built {name}: {content.entries:,} entries in {seconds:.1f} s")
