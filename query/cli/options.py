"""Flags for the options that `query.options` declares, and the service that they ask for."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeVar

import click

from ...data.registry import PUZZLES
from ...data.runtime.progress import Progress
from ...data.storage.connection import locate
from ..options import FileOptions, ReplyOptions, SampleOptions, SearchOptions, declared
from ..service import Service
from ..settings import Settings
from ..solvers.loaded_tables import recover

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]
#: A command's flags by their keywords, as click passes them.
Given = dict[str, Any]

UNPROVEN_EXIT, NOT_OPTIMAL_EXIT = 3, 4
_DECLARED = declared(FileOptions, ReplyOptions, SampleOptions)
#: The options that have three states, since they may be on, off or left to the reader.
_NEGATABLE = ("header",)


def together(*decorators: Decorator) -> Callable[[Command], Command]:
    """Several options as one, in the order given."""

    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _show_warnings(context: click.Context, flag: click.Parameter, is_quiet: bool) -> bool:
    """Make Python's warnings into notices, for as long as the command runs."""
    progress = Progress(enabled=not is_quiet)
    context.with_resource(warnings.catch_warnings())
    warnings.showwarning = lambda message, *place: progress.notice(str(message))
    return is_quiet


def _flag(keyword: str) -> Decorator:
    text, metavar, parse, choices = _DECLARED[keyword]
    name = keyword.replace("_", "-")
    if keyword in _NEGATABLE:
        return click.option(f"--{name}/--no-{name}", default=None, help=text)
    if metavar is None:
        callback = _show_warnings if keyword == "quiet" else None
        return click.option(f"--{name}", is_flag=True, help=text, callback=callback)
    kind = click.Choice(choices, case_sensitive=False) if choices else parse
    return click.option(
        f"--{name}", type=kind, metavar=metavar, help=text, multiple=keyword == "carry"
    )


def flags(*wanted: str | type) -> Callable[[Command], Command]:
    """The flags of some keywords, and of some groups of `query.options`."""
    keywords = [[each] if isinstance(each, str) else declared(each) for each in wanted]
    return together(*map(_flag, chain.from_iterable(keywords)))


puzzle_argument = click.argument("puzzle", type=click.Choice(PUZZLES, case_sensitive=False))
file_argument = click.argument("file", type=click.Path(readable=False), required=False)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
db_option = click.option(
    "--db",
    type=click.Path(readable=False),
    help="The database. Default: PUZZLEBASE_DB, else the user's data folder.",
)
search_options = together(db_option, flags(SearchOptions))


def given_options(given: Given) -> dict[str, Any]:
    """The flags that have a value, as options. The database is not one."""
    return {name: value for name, value in given.items() if value is not None and name != "db"}


def _path_and_options(given: Given) -> tuple[Path, Any]:
    path = locate(given["db"])
    recover(path)
    return path, given_options(given) | {"progress": True}


def settings_of(given: Given) -> Settings:
    """The settings in a command's search flags."""
    path, options = _path_and_options(given)
    return Settings(path, **options)


def service_of(puzzle: str, given: Given) -> Service:
    """The service for a command's search flags and its puzzle's flags."""
    return Service(puzzle, *_path_and_options(given))


def input_file(name: str | None, what: str) -> str | IO[bytes]:
    """The file of this name, or standard input for `-` and for no name, unless it is a terminal."""
    if name is None and sys.stdin.isatty():
        raise click.UsageError(f"{what} is missing; give it, or pipe it in")
    return sys.stdin.buffer if name in (None, "-") else str(name)
