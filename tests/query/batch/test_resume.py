"""`batch --resume`: the same file as a plain run, whatever goes wrong."""

import os
import signal
import time
from pathlib import Path

import pytest
from helpers import EASY, FARTHEST_4X4, SQUARE_7, call, linux_only, posix_only, run, start

from puzzlebase.query.batch.journal import SUFFIX
from puzzlebase.query.batch.search import Searches


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch, shared_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def levels(db):
    """A table of boards that need a search, and of one of every other kind."""
    boards = db.sample("slide", size="4x4", distance=range(10, 20), count=20, seed=1)
    rows = [f"{board},,U L" for board in boards]
    rows += [f"{EASY},,D R D", "nonsense,,", f"{boards[0]},snail,", f"{boards[0]},,D"]
    Path("levels.csv").write_text("\n".join(["board,goal,tried", *rows, ""]))
    return "slide", "levels.csv", "--moves", "--best-moves", "--check", "tried"


@pytest.fixture
def searched(monkeypatch):
    """The number of boards that this process has searched under `--resume`, since it was asked."""
    counts, answer_each = [], Searches.answer_each

    def counting(self, tasks, keep):
        counts.append(len(tasks))
        answer_each(self, tasks, keep)

    monkeypatch.setattr(Searches, "answer_each", counting)
    return lambda: sum(counts.pop() for _ in list(counts))


def written(*arguments, name="out.csv"):
    """The exit code of a batch, and the bytes of its file."""
    return call("batch", *arguments, "-o", name).code, Path(name).read_bytes()


def lines_of(journal):
    return Path(journal).read_bytes().count(b"\n") if os.path.exists(journal) else 0


def wait_until(is_so):
    deadline = time.monotonic() + 100
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("name", ["a.csv", "a.tsv.gz", "a.json", "a.jsonl", "a.parquet", "a.txt"])
def test_a_resumed_run_writes_the_same_file_and_searches_nothing(levels, searched, name):
    plain = written(*levels, name=name)
    assert written(*levels, "--resume", name=name) == plain
    assert searched() >= 22
    assert written(*levels, "--resume", name=name) == plain
    assert searched() == 0


def test_pegs_and_arrays_are_resumed_too(searched):
    Path("pegs.txt").write_text("triangle:a1\noo.o\n")
    Path("squares.txt").write_text(SQUARE_7)
    for name, *arguments in (
        ("a.json", "peg", "pegs.txt", "--solutions", "--win-chance"),
        ("a.npy", "square", "squares.txt"),
    ):
        plain = written(*arguments, name=name)
        assert written(*arguments, "--resume", name=name) == plain
        searched()
        assert written(*arguments, "--resume", name=name) == plain
        assert searched() == 0


def test_only_the_torn_lines_of_a_journal_are_searched_again(levels, searched):
    whole = written(*levels, "--resume")
    journal = Path("out.csv" + SUFFIX)
    lines = journal.read_bytes().splitlines(keepends=True)
    lines[3] = lines[3].replace(b'"distance": ', b'"distance": 1')
    lines[5] = bytes(100) + b"\xff\n"
    journal.write_bytes(b"".join(lines)[:-9])
    searched()
    for again in 3, 0:
        assert written(*levels, "--resume") == whole
        assert searched() == again


@pytest.mark.parametrize("other", [("--notation", "tile"), ("--goal", "first"), ("--solutions",)])
def test_an_answer_is_not_reused_for_other_options(levels, other):
    Path("levels.csv").write_text(f"board,tried\n{EASY},U\n1 0 2/3 4 5,L\n")
    written(*levels, "--resume")
    assert written(*levels, *other, "--resume") == written(*levels, *other)


def test_an_edited_file_keeps_the_answers_of_its_unchanged_rows(levels, searched):
    written(*levels, "--resume")
    head, first, second, *rest = Path("levels.csv").read_text().splitlines()
    edited = first.replace("U L", "L"), second.replace(",,", ",first,")
    Path("levels.csv").write_text("\n".join([head, *rest[::-1], *edited]))
    searched()
    assert written(*levels, "--resume") == written(*levels)
    assert searched() == 2


def test_an_unproven_answer_is_searched_again_only_under_a_higher_limit(searched):
    Path("hard.txt").write_text(FARTHEST_4X4)
    for seconds, memory, count in (
        (0.002, "1G", 1),
        (0.002, "1G", 0),
        (0.001, "1G", 0),
        (0.003, "1G", 1),
        (0.003, "2G", 1),
        (0.003, "2G", 0),
    ):
        limits = "--time-limit", seconds, "--memory", memory
        assert written("slide", "hard.txt", "--resume", *limits)[0] == 3
        assert searched() == count


@pytest.mark.parametrize(
    "output", [(), ("-o", "-"), pytest.param(("-o", os.devnull), marks=posix_only)]
)
def test_resuming_needs_a_file(output):
    outcome = call("batch", "slide", "--resume", *output, stdin=EASY)
    assert outcome.code == 2
    assert "-o FILE" in outcome.err


@posix_only
@pytest.mark.parametrize("signal_name", ["SIGKILL", pytest.param("SIGINT", marks=pytest.mark.slow)])
def test_a_kill_loses_only_the_boards_in_hand(db, signal_name, searched):
    easy = "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15", "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15"
    [endless] = db.sample("slide", size="6x6", seed=1)
    Path("boards.txt").write_text("\n".join([easy[0], endless, easy[1], ""]))
    arguments = "slide", "boards.txt", "--moves", "--resume"
    with start("batch", *arguments, "-o", "out.txt", "--jobs", 2, "--time-limit", 0) as process:
        try:
            wait_until(lambda: lines_of("out.txt" + SUFFIX) == 2)
        finally:
            process.send_signal(getattr(signal, signal_name))
    assert not Path("out.txt").exists()
    assert lines_of("out.txt" + SUFFIX) == 2
    _, text = written(*arguments, "--time-limit", 0.001, name="out.txt")
    assert [line.split()[0] for line in text.splitlines()] == [b"2", b"?", b"3"]
    assert searched() == 1


@linux_only
def test_a_full_disk_is_a_clear_error_and_the_same_command_goes_on(levels, searched):
    import resource

    plain = written(*levels)

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    outcome = run("batch", *levels, "-o", "out.csv", "--resume", preexec_fn=little_room)
    assert outcome.code == 1
    assert "run the same command" in outcome.err
    assert written(*levels, "--resume") == plain
    assert 0 < searched() < 22
