"""The group of all the commands."""

from __future__ import annotations

from importlib import import_module
from typing import cast

import click

from ...data.wording import worded_for

#: Each command's module, in the order of the manual.
COMMANDS = {
    "build": "tables",
    "solve": "questions",
    "batch": "batch",
    "judge": "judge",
    "test": "test",
    "hint": "questions",
    "check": "questions",
    "apply": "questions",
    "sample": "sample",
    "export": "export",
    "serve": "serve",
    "info": "tables",
    "verify": "tables",
    "remove": "tables",
}


class _Commands(click.Group):
    """Loads a command's module only when it is run, so that a lookup pays for no other."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__package__}.{COMMANDS[cmd_name]}")
        return cast(click.Command, getattr(module, cmd_name))


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="puzzlebase", prog_name="puzzlebase")
@click.pass_context
def cli(context: click.Context) -> None:
    """Provably optimal answers for sliding puzzles, the Rubik square and peg solitaire.

    \b
    Example:
      puzzlebase solve slide 867254301
    """
    context.with_resource(worded_for("command"))
