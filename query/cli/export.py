"""The command that writes hints for a game with no server: export."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from ...data.errors import InvalidBoard, InvalidInput, PuzzlebaseError
from ...data.runtime.sizes import show_size
from ...data.storage.connection import shell_word
from ..export import hints_file
from ..export.hints_file import HINTS, PAGE, READER, TYPES, Level
from ..reading.block import parse_record
from ..reading.inputs import opened
from ..service import Service
from ..writing.drafts import replacing
from .options import flags, input_file, puzzle_argument, search_options, service_of


def _levels(service: Service, given: str | None) -> tuple[Service, list[Level]]:
    """The levels in a board or a file, after the service for their own goal or finish."""
    if given is None:
        return service, []
    if given != "-" and not os.path.exists(given):
        try:
            return service, [Level("the level", service.read(given), given)]
        except InvalidBoard as error:
            raise InvalidBoard(f"LEVELS is no file, and no board: {error}") from None
    levels, services = [], []
    with opened(input_file(given, "LEVELS"), service.puzzle, {}) as records:
        for place, value, own in records:
            try:
                services.append(service.for_row(own))
                levels.append(Level(place, parse_record(services[-1].puzzle, value), value))
            except InvalidInput as error:
                raise InvalidBoard(f"{place}: {error}") from None
            if services[-1].puzzle is not services[0].puzzle:
                name = service.puzzle.row_option
                raise InvalidInput(f"{place} has another {name} or metric; make an export for each")
    if records.complaints or not levels:
        raise InvalidInput([*records.complaints, f"{records.plan.name} holds no board"][0])
    return services[0], levels


def _write(folder: Path, makers: dict[str, Callable[[], bytes]]) -> None:
    """Replace some files, once all are made. One that can't be written fails before any is made."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        drafts = {name: stack.enter_context(replacing(folder / name)) for name in makers}
        for name, make in makers.items():
            drafts[name].write(make())
            drafts[name].flush()


@click.command()
@puzzle_argument
@click.argument("levels", required=False)
@click.option(
    "-o",
    "--output",
    "folder",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where the four files go.",
)
@flags("size", "goal", "metric", "finish")
@search_options
def export(puzzle: str, levels: str | None, folder: Path, **given: Any) -> None:
    """Write hints for a game that has no server.

    FOLDER gets hints.bin, its reader puzzlebase.js with puzzlebase.d.ts, and a playable
    index.html. LEVELS is for peg: a board, or a file of boards. There is no time limit unless one
    is given.

    \b
    Examples:
      puzzlebase export slide -o hints
      puzzlebase export slide --size 5x5 -o hints
      puzzlebase export peg triangle:a1 --finish a1 -o hints
    """
    given["time_limit"] = given["time_limit"] or 0
    service, starts = _levels(service_of(puzzle, given), levels)
    makers = {
        HINTS: service.export(starts),
        READER: hints_file.reader,
        TYPES: hints_file.types,
        PAGE: hints_file.page,
    }
    notice = service.settings.progress.notice
    try:
        for name in makers:
            if (folder / name).is_dir():
                raise InvalidInput(f"{folder / name} is a folder; move it, or choose another -o")
        if (folder / PAGE).exists() and not hints_file.is_as_written((folder / PAGE).read_bytes()):
            notice(f"{folder / PAGE} is not as an export wrote it, so it is left as it is")
            del makers[PAGE]
        _write(folder, makers)
    except OSError as error:
        message = f"can't write in {folder} ({error.strerror}); mend that, or choose another -o"
        raise PuzzlebaseError(message) from None
    size = show_size((folder / HINTS).stat().st_size)
    # Without an address, that server would show the folder to the whole network.
    serve = f"python -m http.server -b 127.0.0.1 -d {shell_word(folder)}"
    notice(f"wrote {HINTS} ({size}) in {folder}; to play, run: {serve}")
