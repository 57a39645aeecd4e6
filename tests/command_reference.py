"""Print docs/commands.md: `make docs`."""

from collections import Counter

import click

from puzzlebase.query.cli.main import cli

INTRODUCTION = """\
# Commands

`make docs` generates this page from each command's `--help`, which has examples too.

Standard output carries answers and nothing else. Notices, progress and errors go to standard
error; if that can't be written, the answer and the exit code stay the same.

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


WIDTH = 100


def listing(records):
    """Options with their help, as `--help` lays them out."""
    formatter = click.HelpFormatter(width=WIDTH)
    formatter.write_dl(records)
    return formatter.getvalue()


def page():
    """Each command's help. An option that several commands share is described once, at the end."""
    root = click.Context(cli, info_name="puzzlebase", terminal_width=WIDTH)
    texts, options = {}, {}
    for name in cli.list_commands(root):
        command = cli.get_command(root, name)
        context = click.Context(command, root, name)
        texts[name] = command.get_help(context).partition("  Example")[0]
        options[name] = [
            each.get_help_record(context)
            for each in command.params
            if isinstance(each, click.Option)
        ]
    uses = Counter(record for records in options.values() for record in records)
    sections = [INTRODUCTION]
    for name, records in options.items():
        own = [record for record in records if uses[record] == 1]
        shared = " ".join(f"`{record[0].split()[0]}`" for record in records if uses[record] > 1)
        text = (texts[name] + (listing(own) if own else "")).rstrip()
        sections.append(
            f"## {name}\n\n```text\n{text}\n```\n\n[Shared](#shared-options): {shared}\n"
        )
    shared = listing(sorted(record for record, count in uses.items() if count > 1))
    return "\n".join([*sections, f"## Shared options\n\n```text\n{shared}```\n"])


if __name__ == "__main__":
    print(page(), end="")
