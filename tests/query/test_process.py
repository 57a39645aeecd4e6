"""The command as a process: interrupted, cut off, unable to complain, or given stray bytes."""

import os
import signal
import subprocess
import sys
import time

import click
import pytest
from helpers import (
    EASY,
    HARD,
    SQUARE_2,
    TOOL,
    call,
    cases,
    linux_only,
    posix_only,
    python,
    run,
    start,
)

from puzzlebase.query.cli.main import cli

IS_WINDOWS = sys.platform == "win32"
#: 84 moves. On one thread its proof takes several times the longest wait below.
FARTHEST_3X5 = "5 4 3 2 1/10 9 8 7 6/0 14 13 12 11"


@posix_only
@pytest.mark.parametrize("wait", [0.5, pytest.param(3, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "command",
    [
        ("solve", "peg", "diamond:e1"),
        ("solve", "slide", FARTHEST_3X5, "--jobs", "1"),
        ("solve", "square", cases("square.tsv")[-1][0], "--db", "{small}"),
        ("batch", "slide", "-o", "{small}.csv"),
    ],
    ids=lambda command: "-".join(command[:2]),
)
def test_ctrl_c_ends_a_command_quietly(small, command, wait):
    arguments = [argument.format(small=small) for argument in command]
    with start(*arguments, "--quiet", stdin=subprocess.PIPE) as process:
        process.stdin.write(f"{EASY}\n" * 3)
        process.stdin.flush()
        time.sleep(wait)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=20) == -signal.SIGINT
        assert "Traceback" not in process.stderr.read()
    assert list(small.parent.iterdir()) == [small]


def test_ctrl_c_never_ends_with_the_exit_code_of_an_answer():
    program = """
import signal, sys
from puzzlebase.query import process
sys.argv[1:] = ["solve", "slide"]
sys.stdin.isatty = lambda: signal.raise_signal(signal.SIGINT)
process.main()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, input="")
    assert done.returncode == (0xC000013A if IS_WINDOWS else -signal.SIGINT)
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("command", [("sample", "slide", "--all"), ("batch", "slide", "{boards}")])
def test_a_closed_pipe_ends_a_command_quietly(tmp_path, command):
    (tmp_path / "boards").write_text(f"{HARD}\n" * 500_000)
    with start(*(argument.format(boards=tmp_path / "boards") for argument in command)) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.wait(timeout=60) == (1 if IS_WINDOWS else -signal.SIGPIPE)
        assert process.stderr.read() == ""


@pytest.fixture(params=[pytest.param("full", marks=linux_only), "read-only", "closed pipe"])
def unwritable(request):
    """A descriptor on which every write fails."""
    if request.param == "closed pipe":
        reader, descriptor = os.pipe()
        os.close(reader)
    elif request.param == "full":
        descriptor = os.open("/dev/full", os.O_WRONLY)
    else:
        descriptor = os.open(__file__, os.O_RDONLY)
    yield descriptor
    os.close(descriptor)


@pytest.mark.parametrize(
    ("command", "stdin", "code", "out"),
    [
        (("solve", "slide", "12/03", "--db", "new.db"), "", 0, "1 move, optimal\nR\n"),
        (("batch", "slide"), f"{EASY}\n1 2 3\n{HARD}\n", 2, "3\n!\n31\n"),
        (("solve", "slide", "1 2 3"), "", 2, ""),
        (("solve", "--no-such-flag"), "", 2, ""),
    ],
    ids=["notice", "bad row", "error", "usage"],
)
def test_a_standard_error_that_cannot_be_written_changes_nothing_else(
    tmp_path, unwritable, command, stdin, code, out
):
    streams = {"input": stdin, "stdout": subprocess.PIPE, "stderr": unwritable, "text": True}
    done = subprocess.run([TOOL, *command], cwd=tmp_path, timeout=120, **streams)
    assert (done.returncode, done.stdout) == (code, out)


@pytest.mark.parametrize("stream", ["None", "open(sys.executable)"])
def test_the_librarys_notices_need_no_standard_error(tmp_path, stream):
    program = f"""
import sys
from puzzlebase.query import Database
sys.stderr = {stream}
print(Database(sys.argv[1], progress=True).solve("slide", "12/03").distance)
"""
    assert python(program, tmp_path / "new.db") == "1\n"


#: How Python passes on the byte 0xFF in an argument.
STRAY = "\udcff"
#: For each command, arguments that work, and its standard input.
WORKING = [
    (("solve", "slide", EASY), ""),
    (("solve", "square", SQUARE_2), ""),
    (("solve", "peg", "oo.o"), ""),
    (("hint", "slide", EASY), ""),
    (("check", "slide", EASY, "DRD", "--svg", "steps.svg"), ""),
    (("check", "peg", "oo.o", "a1-c1", "--svg", "steps.svg"), ""),
    (("apply", "slide", EASY, "D"), ""),
    (("batch", "slide", "-"), f"board,moves\n{EASY},DRD\n"),
    (("judge", "1525", "-"), "1 0 3\n4 2 5\n7 8 6\n"),
    (("sample", "slide"), ""),
    (("sample", "peg", "--pegs", "3"), ""),
    (("build", "slide-2x3"), ""),
    (("info", "slide-3x3"), ""),
    (("verify", "square"), ""),
]


def spoilt(arguments):
    """The arguments with stray bytes in each of them in turn, and then in each option."""
    name = arguments[0]
    options = cli.get_command(click.Context(cli), name).params
    for text in (STRAY, f"o.{STRAY}"):
        for place, argument in enumerate(arguments):
            for changed in (text, argument + STRAY):
                yield *arguments[:place], changed, *arguments[place + 1 :]
        for option in options:
            if isinstance(option, click.Option) and not option.is_flag and option.name != "db":
                yield *arguments, option.opts[-1], text


@linux_only
@pytest.mark.parametrize(("arguments", "stdin"), WORKING, ids=lambda value: "-".join(value[:2]))
def test_bytes_that_are_not_utf_8_give_no_traceback(small, monkeypatch, arguments, stdin):
    monkeypatch.chdir(small.parent)
    if arguments[0] == "build":
        monkeypatch.setenv("PUZZLEBASE_DB", str(small))
    assert call(*arguments, stdin=stdin).code in (0, 4)
    for line in spoilt(arguments):
        result = call(*line, stdin=stdin)
        assert result.code in (0, 4) or "Error: " in result.err, line


@linux_only
def test_stray_bytes_make_a_seed_and_a_files_name_like_any_other(tmp_path):
    first, again, other = (run("sample", "slide", "--seed", seed) for seed in "\udcff\udcff\udcfe")
    assert (first.code, other.code) == (0, 0)
    assert first == again != other
    (tmp_path / STRAY).write_text(f"{EASY}\nnone\n")
    result = run("batch", "slide", STRAY, "-o", f"{STRAY}.txt", "--db", f"{STRAY}.db", cwd=tmp_path)
    assert (result.code, (tmp_path / f"{STRAY}.txt").read_text()) == (2, "3\n!\n")
    assert run("info", "--db", f"{STRAY}.db", cwd=tmp_path).code == 0
