"""Ways to run the command, and the boards that many tests use."""

import csv
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest
from click.testing import CliRunner

from puzzlebase.query import PuzzlebaseError
from puzzlebase.query.cli.main import cli

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
FIXTURES = ROOT / "tests" / "fixtures"
TOOL = str(Path(sys.executable).with_name("puzzlebase"))

GOAL = "1 2 3/4 5 6/7 8 0"
EASY, HARD, UNSOLVABLE = "103425786", "867254301", "213456780"  # 3 moves, 31, and none
SQUARE_2 = "1 2 15 4/7 8 3 6/9 10 5 12/13 14 11 16"
SQUARE_7 = "16 2 10 8/15 5 6 13/11 1 9 3/12 4 7 14"
FARTHEST_4X4 = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"  # 80 moves, the most that any needs

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has nothing like it")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.split("\n")[:-1]]


def _bytes(text):
    return text.encode() if isinstance(text, str) else text


def _text(output):
    """What a command printed, with the system's line ends as plain newlines."""
    return output.decode(errors="surrogateescape").replace(os.linesep, "\n")


def run(*arguments, stdin="", **options):
    """The installed command, in a process of its own."""
    command = [TOOL, *map(str, arguments)]
    done = subprocess.run(command, input=_bytes(stdin), capture_output=True, timeout=280, **options)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return Outcome(done.returncode, _text(done.stdout), _text(done.stderr))


def call(*arguments, stdin=""):
    """The same in this process, which is faster. Any error that is not ours fails the test."""
    result = CliRunner().invoke(cli, list(map(str, arguments)), input=_bytes(stdin))
    error, out = result.exception, _text(result.stdout_bytes)
    if isinstance(error, PuzzlebaseError):
        return Outcome(error.exit_code, out, f"{result.stderr}Error: {error}\n")
    if error is not None and not isinstance(error, SystemExit):
        raise error
    return Outcome(result.exit_code, out, result.stderr)


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([TOOL, *map(str, arguments)], **pipes | options)


def python(code, *arguments, **options):
    """The output of a Python program, which must succeed."""
    command = [sys.executable, "-c", code, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=280, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def cases(name):
    with (CASES / name).open(newline="") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def sql(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()
