"""The commands that look after the database: build, info, verify and remove."""

from __future__ import annotations

import json
import sys
from typing import Any

import click

from ...data.errors import PuzzlebaseError
from ...data.runtime.sizes import show_size
from ...data.storage.connection import locate
from ..inventory import KINDS_OF_DISTANCES, database_facts, verify_tables
from .options import db_option, flags, json_option, settings_of, together

_BAR_COLUMNS = 50  # which with the numbers beside it fits a terminal of 80
_work_options = together(db_option, flags("jobs", "quiet"))


@click.command()
@click.argument("tables", nargs=-1, metavar="[TABLE]...")
@click.option("--depth", type=int, metavar="N", help="How far the 4x4 square's table reaches.")
@click.option("--large/--no-large", default=None, help="The big tables of slide-4x4 or slide-5x5.")
@click.option("--goal", metavar="GOAL", help="Make the tables that this goal needs.")
@click.option("--shape", metavar="NAME|BOARD", help="peg: the board, of up to 33 holes.")
@flags("finish", "metric")
@click.option("--force", is_flag=True, help="Rebuild, with the stored parameters unless given.")
@_work_options
def build(tables: tuple[str, ...], db: str | None, quiet: bool, **given: Any) -> None:
    """Build tables ahead of their first use.

    TABLE is slide-ROWSxCOLS, square or square-ROWSxCOLS, with -multi or -single after it for the
    other metric; or peg-english, peg-triangle, peg-judge, or peg with --shape. The default is
    slide-3x3 and square. A table that is already there and sound is left alone.

    \b
    Examples:
      puzzlebase build
      puzzlebase build slide-2x4 --goal first
      puzzlebase build peg-triangle --finish a1
    """
    from ...builder.building import build as build_tables

    build_tables(tables, path=db, progress=not quiet, **given)


def _histogram(table: dict[str, Any]) -> list[str]:
    counts = table["histogram"]
    has_distances = table["parameters"].get("kind") in KINDS_OF_DISTANCES
    titles = ("distance", "boards") if has_distances else ("value", "entries")
    if "census" in table:
        titles = ("pegs left", "positions")
    width, block = max(len(f"{max(counts, default=0):,}"), len(titles[1]), len("entries")), "#"
    if sys.stdout.encoding.lower().startswith("utf"):
        block = "\u2588"
    bars = [block * round(_BAR_COLUMNS * count / max(counts)) for count in counts]
    margin = max(len(titles[0]), len("distance"))
    return [f"{titles[0]:>{margin}}  {titles[1]:>{width}}"] + [
        f"{value:{margin}}  {count:{width},}  {bar}".rstrip()
        for value, (count, bar) in enumerate(zip(counts, bars, strict=True))
    ]


@click.command()
@click.argument("table", required=False)
@json_option
@db_option
@flags("quiet")
def info(table: str | None, as_json: bool, db: str | None, quiet: bool) -> None:
    """Show what the database holds.

    With TABLE it adds a histogram of boards per distance, or per pegs left. The JSON of a peg table
    has its census: the number of positions for each number of pegs and of pegs left.

    \b
    Example:
      puzzlebase info slide-3x3
    """
    database = database_facts(locate(db), table)
    if as_json:
        click.echo(json.dumps(database))
        return
    size = show_size(database["bytes"])
    click.echo(f"{database['path']}: format version {database['format_version']}, {size}")
    for facts in database["tables"]:
        parameters = ", ".join(f"{key} {value}" for key, value in facts["parameters"].items())
        click.echo(
            f"{facts['name']}: {facts['entries']:,} entries, {show_size(facts['bytes'])} packed; "
            f"{parameters}; checksum {facts['checksum'][:16]}"
        )
    if table:
        click.echo("\n".join(["", *_histogram(database["tables"][0])]))


@click.command()
@click.argument("tables", nargs=-1, metavar="[TABLE]...")
@click.option("--deep", is_flag=True, help="Prove each table from the rules of its puzzle.")
@_work_options
def verify(tables: tuple[str, ...], deep: bool, **given: Any) -> None:
    """Check tables against their checksums, and their SQL rows against the packed data.

    The exit code is 1 if any is damaged, and the message gives the command that repairs it.

    \b
    Example:
      puzzlebase verify slide-3x3 --deep
    """
    is_sound = True
    for outcome in verify_tables(settings_of(given), tables, deep):
        if isinstance(outcome, PuzzlebaseError):
            click.echo(f"Error: {outcome}", err=True)
            is_sound = False
        else:
            click.echo(outcome)
    sys.exit(0 if is_sound else 1)


@click.command()
@click.argument("tables", nargs=-1, required=True, metavar="TABLE...")
@db_option
@flags("quiet")
def remove(tables: tuple[str, ...], db: str | None, quiet: bool) -> None:
    """Delete tables and their SQL rows, and give the space back.

    It removes all of them or none. `info` lists their names.

    \b
    Example:
      puzzlebase build slide-2x3 && puzzlebase remove slide-2x3
    """
    from ...builder.building import remove as remove_tables

    remove_tables(tables, path=db, progress=not quiet)
