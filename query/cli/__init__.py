"""The `puzzlebase` command. Commands parse options, call the library and print."""

from __future__ import annotations

import click

from . import bulk, questions, tables


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="puzzlebase", prog_name="puzzlebase")
def cli() -> None:
    """Provably optimal answers for sliding puzzles, the Rubik square and peg solitaire.

    \b
    Example:
      puzzlebase solve slide 867254301
    """


for _command in (
    tables.build,
    questions.solve,
    bulk.batch,
    bulk.judge,
    questions.hint,
    questions.check,
    bulk.sample,
    tables.info,
    tables.verify,
):
    cli.add_command(_command)
