"""Take a command's board and move list, from its arguments or from standard input."""

from __future__ import annotations

import os
import re
import sys
from typing import Any

import click

from ...data.errors import InvalidBoard, InvalidInput
from ...data.puzzle import ignore
from ..service import Service
from .options import input_file

_NO_BOARD = (
    "no board was given; pass BOARD or pipe it in. Put quotes round a board that begins with #, "
    "or the shell drops it; a board may begin with -"
)
_STAND_IN = "\0"  # no real argument can hold it
#: After one dash, eight letters or more are a board whose blank comes first.
_OPTION = r"(?s)--[A-Za-z][\w-]*(=.*)?|-[A-Za-z]{1,7}"
#: The usual symbols, and those for which the refusal should point to the option that names them.
_PEG_SYMBOLS = "-o.#x*01"


def _is_spelled_as_option(argument: str, peg_symbols: str | None) -> bool:
    """Whether an argument that begins with a dash is more like an option than a board or a reply.

    `peg_symbols` are the characters of a peg board; None stands for any three.
    """
    cells = set(argument.lower()) - set("/ \n")
    is_cells = len(cells) <= len("o.#") if peg_symbols is None else cells <= set(peg_symbols)
    return not is_cells and bool(re.fullmatch(_OPTION, argument))


class BoardCommand(click.Command):
    """Takes an argument such as `-1`, `-1 1 3 ...` or `--oo` as a reply or a board."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        known = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
        names = {"-", "--", *(name for option in known for name in option.opts)}
        valued = {name for option in known if not option.is_flag for name in option.opts}
        peg_symbols: str | None = ""
        if "peg" in map(str.lower, args):
            peg_symbols = None if any(arg.startswith("--symbols") for arg in args) else _PEG_SYMBOLS

        def marked(before: str, arg: str) -> str:
            if not arg.startswith("-") or before in valued or arg.partition("=")[0] in names:
                return arg
            return arg if _is_spelled_as_option(arg, peg_symbols) else _STAND_IN + arg

        try:
            rest = super().parse_args(ctx, list(map(marked, ["", *args], args)))
        except click.UsageError as error:
            raise click.UsageError(error.format_message().replace(_STAND_IN, ""), ctx) from None
        for name, value in ctx.params.items():
            if isinstance(value, str):
                ctx.params[name] = value.removeprefix(_STAND_IN)
        return rest


def board_argument(
    service: Service, board: str | None, encoding: str | None
) -> tuple[Service, Any]:
    """The board in an argument, or on standard input for `-` and for no argument.

    It comes after the service that answers it, since a record may have its own goal or finish.
    """
    if board is not None and board != "-":
        try:
            return service, service.read(board)
        except InvalidBoard as error:
            advice = f"; to read the file, write < {board}" if os.path.isfile(board) else ""
            raise InvalidBoard(f"{error}{advice}") from None
    if board is None and sys.stdin.isatty():
        raise click.UsageError(_NO_BOARD)
    from ..reading.block import parse_record
    from ..reading.inputs import opened

    with opened(sys.stdin.buffer, service.puzzle, {"encoding": encoding}) as records:
        if records.plan.is_empty:
            raise click.UsageError(_NO_BOARD)
        place, value, given = records.only(service.puzzle)
    try:
        service = service.for_row(given)
        return service, parse_record(service.puzzle, value)
    except InvalidInput as error:
        raise InvalidBoard(f"{place}: {error}") from None


def moves_argument(board: str, moves: str | None, encoding: str | None) -> str:
    """The move list in an argument, or on standard input for `-` and for no argument."""
    if moves is not None and moves != "-":
        return moves
    if board == "-":
        raise click.UsageError("BOARD and MOVES can't both come from standard input")
    from ..grading.move_lists import require_short
    from ..reading.source import opened_source

    text = ""
    with opened_source(input_file(moves, "MOVES"), encoding, ignore) as source:
        for piece in source.texts():
            text += piece
            require_short(text)
    return text
