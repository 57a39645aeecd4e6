"""Output never spoils the input, and a file appears whole or not at all."""

import os
import signal
import subprocess
import time
from contextlib import ExitStack

import pytest
from helpers import EASY, TOOL, call, posix_only, start

GRID = "1 0 3\n4 2 5\n7 8 6\n"
REDIRECTIONS = {"<": ("stdin", "r"), ">>": ("stdout", "a"), "2>>": ("stderr", "a")}


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("batch slide f >> f", GRID),
        ("batch slide < f >> f", GRID),
        ("batch slide f -o f", GRID),
        ("batch slide -o link < f", GRID),
        ("batch slide link >> f", GRID),
        ("judge 1525 f >> f", GRID),
        ("judge 1525 < f >> f", GRID),
        ("solve slide --svg f < f", GRID),
        ("solve slide < f >> f", GRID),
        ("hint slide < f >> f", GRID),
        (f"check slide {EASY} --svg link < f", "DRD"),
        ("check slide - DRD --svg f < f", GRID),
        (f"apply slide {EASY} --svg f < f", "DRD"),
        (f"apply slide {EASY} < f >> f", "DRD"),
    ],
)
def test_output_that_is_the_input_is_refused(tmp_path, line, text):
    (tmp_path / "f").write_text(text)
    os.link(tmp_path / "f", tmp_path / "link")
    done = redirected(line, tmp_path)
    assert done.returncode == 2
    assert not done.stdout
    assert b"is the input" in done.stderr
    assert (tmp_path / "f").read_text() == text


def redirected(line, folder):
    """Run a command line with its redirections, which Windows' own shell would refuse to make."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    arguments, words = [], iter(line.split())
    with ExitStack() as files:
        for word in words:
            if word in REDIRECTIONS:
                stream, mode = REDIRECTIONS[word]
                streams[stream] = files.enter_context(open(folder / next(words), mode))
            else:
                arguments.append(word)
        return subprocess.run([TOOL, *arguments], cwd=folder, timeout=60, **streams)


def test_a_batch_does_not_feed_on_its_own_complaints(tmp_path):
    (tmp_path / "f").write_text(f"{EASY}\nnone\n")
    assert redirected("batch slide f 2>> f", tmp_path).returncode == 2
    [added] = (tmp_path / "f").read_text().splitlines()[2:]
    assert "standard error is the input" in added


@posix_only
def test_one_device_may_be_both_input_and_output():
    """A terminal is both. The answer must come out on it, with no complaint."""
    screen, terminal = os.openpty()
    command = [TOOL, "solve", "slide", EASY]
    done = subprocess.run(command, stdin=terminal, stdout=terminal, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")
    assert os.read(screen, 100).splitlines()[0] == b"3 moves, optimal"
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize("name", ["new/", "new/.", "new/..", "old/", ""])
@pytest.mark.parametrize("command", [("batch", "slide", "-o"), ("solve", "slide", "--svg")])
def test_a_folders_name_is_not_made_into_a_file(tmp_path, monkeypatch, command, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old").write_text("mine")
    result = call(*command, name, stdin=EASY)
    assert result.code == 1
    assert "names a folder" in result.err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def waiting_batch(output):
    """A batch that has begun its draft, and waits for more input."""
    before = set(output.parent.iterdir())
    process = start("batch", "slide", "-o", output, stdin=subprocess.PIPE)
    process.stdin.write(f"{EASY}\n")
    process.stdin.flush()
    while not any(file.stat().st_size for file in set(output.parent.iterdir()) - before):
        assert process.poll() is None
        time.sleep(0.05)
    return process


@posix_only
def test_a_terminated_batch_leaves_no_draft(tmp_path):
    with waiting_batch(tmp_path / "out.csv") as process:
        process.terminate()
        assert process.wait(timeout=20) == -signal.SIGTERM
    assert not list(tmp_path.iterdir())


def test_the_next_run_removes_a_killed_batchs_draft_and_no_other(tmp_path):
    output, theirs = tmp_path / "out.txt", tmp_path / ".out.txt.part"
    theirs.touch()
    with waiting_batch(output) as running:
        with waiting_batch(output) as killed:
            killed.kill()
        assert len(list(tmp_path.iterdir())) == 3
        assert call("batch", "slide", "-o", output, stdin=f"{EASY}\n{EASY}\n").code == 0
        running.communicate()
    assert running.returncode == 0
    assert output.read_text() == "3\n"
    assert set(tmp_path.iterdir()) == {output, theirs}
