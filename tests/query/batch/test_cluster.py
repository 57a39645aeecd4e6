"""`batch --scheduler`, on a real cluster of processes."""

import socket
import sys
import time
from pathlib import Path

import pytest
from helpers import EASY, call, start

from puzzlebase.query import Database
from puzzlebase.query.batch import cluster
from puzzlebase.query.batch.journal import SUFFIX

pytestmark = pytest.mark.no_tables

ON_LOOPBACK = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
ON_LOOPBACK |= {"scheduler_kwargs": {"dashboard": False}}


def test_a_scheduler_needs_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    outcome = call("batch", "slide", "--scheduler", "unused", stdin=EASY)
    assert outcome.code == 1
    assert "puzzlebase[cluster]" in outcome.err


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def workers_path(tmp_path_factory):
    return tmp_path_factory.mktemp("workers") / "own.db"


@pytest.fixture(scope="module")
def client(workers_path):
    """A client of two workers, which share a database that is not yet built."""
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, **ON_LOOPBACK}
    options["env"] = {"PUZZLEBASE_DB": str(workers_path)}
    with distributed.LocalCluster(**options) as local, distributed.Client(local) as client:
        yield client


def on(client):
    return "--scheduler", client.scheduler.address


@pytest.mark.slow
def test_a_scheduler_that_is_not_there_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        outcome = call("batch", "slide", "--scheduler", address, stdin=EASY)
    assert outcome.code == 1
    assert f"can't reach the cluster at '{address}'" in outcome.err


@pytest.mark.slow
def test_workers_use_their_own_database_and_answer_as_the_batch_would(client, workers_path):
    rows = "board,goal,tried", "1 0 2/3 4 5,,L", "1 0 2/3 4 5,first,L", "nonsense,,"
    Path("levels.csv").write_text("\n".join(rows))
    Path("pegs.txt").write_text("triangle:a1\noo.o\n")
    slides = "batch", "slide", "levels.csv", "--moves", "--solutions", "--check", "tried"
    call(*slides)  # which builds this process's table
    refused = call(*slides, *on(client), "--no-build")
    assert refused.code == 1
    assert "on a worker" in refused.err
    by_pattern = *slides, "--answer-pattern", "R"
    for arguments in (
        slides,
        by_pattern,
        ("batch", "peg", "pegs.txt", "--moves", "--format", "json"),
    ):
        assert call(*arguments, *on(client)) == call(*arguments)
    assert workers_path.exists()


@pytest.mark.slow
@pytest.mark.parametrize(("theirs", "complaint"), [("0.9", "puzzlebase 0.9"), (None, "no puzzle")])
def test_a_worker_with_another_install_is_a_clear_error(client, theirs, complaint):
    def pretend():
        from importlib import metadata

        def version(name):
            if theirs is None:
                raise metadata.PackageNotFoundError(name)
            return theirs

        metadata.true_version, metadata.version = metadata.version, version

    def stop_pretending():
        from importlib import metadata

        metadata.version = metadata.true_version

    client.run(pretend)
    try:
        outcome = call("batch", "peg", *on(client), stdin="oo.o")
    finally:
        client.run(stop_pretending)
    assert outcome.code == 1
    assert f"has {complaint}" in outcome.err
    assert "pip install" in outcome.err


@pytest.mark.slow
def test_a_killed_worker_and_a_killed_batch_cost_only_their_boards(client):
    psutil = pytest.importorskip("psutil")  # which Dask needs too
    boards = Database().sample("peg", shape="6x6", pegs=12, count=150, seed=1)
    Path("boards.txt").write_text("\n".join(boards))
    arguments = "batch", "peg", "boards.txt", "--moves"
    journal, resumed = Path("out.txt" + SUFFIX), ("-o", "out.txt", "--resume", *on(client))

    def wait_for_answers(count):
        deadline = time.monotonic() + 200
        while not (journal.exists() and journal.read_bytes().count(b"\n") >= count):
            assert time.monotonic() < deadline
            time.sleep(0.005)
        return journal.read_bytes().count(b"\n")

    with start(*arguments, *resumed) as process:
        kept = wait_for_answers(1)
        process.kill()
    worker = psutil.Process(client.cluster.workers[0].pid)
    with start(*arguments, *resumed) as process:
        wait_for_answers(kept + 1)
        worker.kill()
        assert wait_for_answers(0) < len(boards)
        _, notices = process.communicate()
    assert process.returncode == 0
    assert "took " in notices
    assert wait_for_answers(0) == len(boards)
    assert Path("out.txt").read_text() == call(*arguments).out


@pytest.mark.slow
def test_a_batch_waits_for_workers_and_says_when_the_scheduler_is_lost():
    distributed = pytest.importorskip("distributed")
    Path("boards.txt").write_text("oo.o\n")
    with distributed.LocalCluster(n_workers=0, **ON_LOOPBACK) as local:
        process = start("batch", "peg", "boards.txt", "--scheduler", local.scheduler_address)
        waiting = process.stderr.readline()
    with process:
        _, complaint = process.communicate()
    assert "has no workers" in waiting
    assert process.returncode == 1
    assert "check that it is up" in complaint
    assert "Traceback" not in complaint
