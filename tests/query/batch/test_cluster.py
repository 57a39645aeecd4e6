"""`batch --scheduler`, on a real cluster of processes."""

import asyncio
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from helpers import EASY, ROOT, TOOL, call, run, start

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


#: A count that no worker finishes within these tests.
ENDLESS = "batch", "peg", "endless.txt", "--solutions", "--time-limit", "200"


def wait_until(condition):
    deadline = time.monotonic() + 100
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def running(client):
    """The addresses of the workers that are running a task."""
    counts = client.run(lambda dask_worker: len(dask_worker.state.executing), on_error="ignore")
    return [address for address, count in counts.items() if count]


@pytest.mark.slow
def test_a_stopped_batch_stops_its_searches_and_the_next_says_what_it_waits_for(client):
    Path("endless.txt").write_text("wiegleb:e5\n")
    with start(*ENDLESS, *on(client)) as process:
        wait_until(lambda: running(client))
        assert "1 task to finish first" in call("batch", "peg", *on(client), stdin="oo.").err
        process.kill()
    wait_until(lambda: not running(client))


@pytest.mark.slow
def test_a_board_outlives_more_workers_than_dask_allows(client):
    psutil = pytest.importorskip("psutil")
    Path("endless.txt").write_text("wiegleb:e5\n")
    with start(*ENDLESS, *on(client)) as process:
        killed = set()
        for _ in range(5):
            wait_until(lambda: set(running(client)) - killed or process.poll() is not None)
            assert process.poll() is None, process.stderr.read()
            [address] = set(running(client)) - killed
            killed.add(address)
            psutil.Process(client.run(os.getpid, workers=[address])[address]).kill()
        process.kill()
    client.wait_for_workers(2)
    wait_until(lambda: not running(client))


@pytest.mark.slow
def test_waiting_leaves_no_tasks_behind(client, monkeypatch):
    monkeypatch.setattr(cluster, "_RECOUNT_SECONDS", 0.01)
    counts, count_workers = [], cluster.Cluster._most_parcels

    def counting(self):
        counts.append(len(asyncio.all_tasks(self._client.loop.asyncio_loop)))
        return count_workers(self)

    monkeypatch.setattr(cluster.Cluster, "_most_parcels", counting)
    call("batch", "peg", "--solutions", "--time-limit", 1, *on(client), stdin="wiegleb:e5")
    assert len(counts) > 30
    assert max(counts) - min(counts) < 10


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("openssl"), reason="the certificates are made by openssl")
def test_the_manuals_tls_cluster_admits_only_its_own_certificate():
    """The certificate and the settings are made by the manual's own lines."""
    page = (ROOT / "docs" / "cluster.md").read_text()
    [setup] = re.findall(r"^openssl .*?(?=^dask )", page, re.S | re.M)

    def environment(folder):
        Path(folder).mkdir()
        printed = subprocess.check_output(["bash", "-c", f"{setup}env -0"], cwd=folder, text=True)
        return dict(entry.split("=", 1) for entry in printed.split("\0")[:-1])

    ours, strangers = environment("ours"), environment("strangers")
    dask, file = str(Path(TOOL).with_name("dask")), Path("scheduler.json")
    local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    local += "--protocol", "tls", "--scheduler-file", file
    with ExitStack() as stack:
        for command in (("scheduler", "--port", "0"), ("worker", "--no-nanny")):
            process = stack.enter_context(subprocess.Popen([dask, *command, *local], env=ours))
            stack.callback(process.kill)
            wait_until(lambda: file.exists() and file.read_text().strip().endswith("}"))
        batch = "batch", "peg", "--scheduler", json.loads(file.read_text())["address"]
        assert run(*batch, stdin="oo.", env=ours).lines == ["1 1"]
        for settings in (strangers, os.environ):
            refused = run(*batch, stdin="oo.", env=settings)
            assert (refused.code, "TLS failed" in refused.err) == (1, True), refused.err
