"""Print docs/commands.md: `make docs`."""

import click

from puzzlebase.query.cli.main import cli

INTRODUCTION = """\
# Commands

`make docs` generates this page from the commands themselves.

Standard output carries answers and nothing else. Notices, progress and errors go to standard
error; if that can't be written, the answer and the exit code stay the same.
[Input](input.md) describes boards and files, and [answers](answers.md) what comes back.

| exit code | meaning |
| --- | --- |
| 0 | Answered. "Unsolvable" is an answer. |
| 1 | It could not be done: a missing or damaged table, a full disk. Also `verify` finding damage. |
| 2 | Bad usage or bad input. `batch` answers every good row first. |
| 3 | A time or memory limit came before the proof. In a batch, 2 wins over 3. |
| 4 | `check`: the move list is not optimal. `test`: the program failed on some input. |
| 130, 141 | Ended by Ctrl-C, or by a closed pipe. On Windows these are 0xC000013A and 1. |

For completion in Bash, put `eval "$(_PUZZLEBASE_COMPLETE=bash_source puzzlebase)"` in `.bashrc`.
For Zsh or Fish, write `zsh_source` or `fish_source`.
"""


def page():
    root = click.Context(cli, info_name="puzzlebase", terminal_width=100, **cli.context_settings)
    sections = [INTRODUCTION]
    for name in cli.list_commands(root):
        command = cli.get_command(root, name)
        text = command.get_help(click.Context(command, root, name))
        sections.append(f"## {name}\n\n```text\n{text}\n```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    print(page(), end="")
