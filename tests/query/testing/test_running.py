"""Programs that go wrong, and what is left of them."""

import os
import signal
import sys
import threading
import time
from pathlib import Path

import pytest
from helpers import linux_only, posix_only, start

from puzzlebase.query.testing.running import run_once

#: Starts a child that never ends, and then adds both of their ids to a file.
PARENT = """
import os, subprocess, sys, time
child = subprocess.Popen(["sleep", "600"])
with open(sys.argv[1], "a") as file:
    file.write(f"{os.getpid()} {child.pid} ")
"""


def run(code, *arguments, text="", timeout=60):
    command = [sys.executable, "-Sc", code, *map(str, arguments)]
    return run_once(command, text, timeout, threading.Event())


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def assert_all_end(ids):
    pids = ids.read_text().split()
    assert pids
    eventually(lambda: not any(map(is_alive, pids)))


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("print(0); 1 / 0", "exit code 1: ZeroDivisionError: division by zero"),
        pytest.param("import os; os.kill(os.getpid(), 9)", "signal 9", marks=posix_only),
        ("while True: print('y' * 999)", "over 1 MB"),
        ("import os; os.write(1, b'\\xff\\xfe')", "not UTF-8 text"),
        ("import os; os.write(1, b'0\\0')", "not UTF-8 text"),
    ],
)
def test_each_fault_has_a_reason(code, reason):
    output, fault = run(code)
    assert reason in fault
    assert len(output) < 1_100_000


def test_a_bare_python_is_the_one_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    command = ["python", "-c", "import sys; print(sys.prefix)"]
    assert run_once(command, "", 60, threading.Event()) == (sys.prefix + "\n", None)


def test_no_shell_reads_the_arguments():
    assert run("import sys; print(*sys.argv[1:])", "$HOME", "*;") == ("$HOME *;\n", None)


def test_neither_unread_input_nor_a_long_log_is_a_fault():
    code = "import sys; sys.stderr.write('x' * 5_000_000); print(1, end='\\r\\n')"
    output, fault = run(code, text="0" * 1_000_000)
    assert (output.split(), fault) == (["1"], None)


def test_a_hang_is_stopped():
    assert "still running after 0.1 s" in run("while True: pass", timeout=0.1).fault


@linux_only
@pytest.mark.parametrize(("ending", "timeout"), [("", 60), ("time.sleep(600)", 1)])
def test_no_child_outlives_a_run(tmp_path, ending, timeout):
    _, fault = run(PARENT + ending, tmp_path / "ids", timeout=timeout)
    assert (fault is None) == (not ending)
    assert_all_end(tmp_path / "ids")


@linux_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_no_child_outlives_the_command(tmp_path, number):
    ids = tmp_path / "ids"
    program = [sys.executable, "-Sc", PARENT + "time.sleep(600)", ids]
    with start("test", "1525", "--jobs", 2, "--timeout", 600, "--", *program) as process:
        eventually(lambda: ids.exists() and len(ids.read_text().split()) == 4)
        process.send_signal(number)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == -number
    assert_all_end(ids)
