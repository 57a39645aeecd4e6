"""What the benchmark's rows share: running commands, this release's and 1.1.0's, and printing."""

import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import time
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
TOOL = Path(sys.executable).with_name("puzzlebase")
RELEASE = "75bb9ba"  # 1.1.0


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: Path


def row(job, ours, baseline="", ratio="", target="", megabytes=None):
    memory = f"{megabytes:.0f} MB" if megabytes else ""
    print(f"| {job} | {ours} | {baseline} | {ratio} | {target} | {memory} |", flush=True)


def duration(seconds):
    """`8.4 ms`, `94 ms` or `1.25 s`."""
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1e3:.3g} ms"


def against_release(job, seconds, released_seconds, target="", megabytes=None):
    """A row that compares a time with 1.1.0's."""
    ratio = f"{released_seconds / seconds:.2f}x as fast"
    row(job, duration(seconds), f"{duration(released_seconds)}, 1.1.0", ratio, target, megabytes)


def timed(work):
    """The seconds that a function takes, and its result."""
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def median_time(work, runs=3):
    """`timed`, with the median of several runs."""
    times, results = zip(*(timed(work) for _ in range(runs)), strict=True)
    return statistics.median(times), results[0]


class Bench:
    """One run of the benchmark. `boards` is a folder of published test sets, or None."""

    def __init__(self, folder, boards):
        self.folder, self.boards = folder, boards
        self.db = folder / "default.db"

    def published(self, name):
        """The (board, length) rows of a published set, or None if the set was not given."""
        if self.boards is None or not (self.boards / name).exists():
            return None
        rows = [line.split("\t") for line in (self.boards / name).read_text().splitlines()[1:]]
        return [(board, int(length)) for board, length in rows]

    @cached_property
    def _released_python(self):
        """The start of a command that runs Python with 1.1.0, from git, in place of this tree."""
        package = self.folder / "released" / "puzzlebase"
        archive = ["git", "-C", ROOT, "archive", RELEASE, "builder", "data", "query"]
        with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(archive))) as files:
            files.extractall(package, filter="data")
        (package / "__init__.py").touch()
        return "env", f"PYTHONPATH={package.parent}", sys.executable

    def tool(self, *arguments, db=None, released=False):
        """The command line of this release's command, or of 1.1.0's."""
        main = "from puzzlebase.query.process import main; main()"
        start = (*self._released_python, "-c", main) if released else (TOOL,)
        return *start, *arguments, "--quiet", "--db", db or self.db

    def run(self, *command, name="ours", codes=(0,), **environment):
        """Run a command to its end, with its output in a file of this name."""
        output = self.folder / name
        with output.open("wb") as out:
            started = time.perf_counter()
            process = subprocess.Popen(
                list(map(str, command)), stdout=out, env=os.environ | environment
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode in codes, command
        return Run(seconds, usage.ru_maxrss * 1024 / 1e6, output)

    def race(self, *commands, runs, codes=(0,)):
        """The median run of each of some commands, taken in turn."""
        rounds = [
            [self.run(*line, name=f"output{n}", codes=codes) for n, line in enumerate(commands)]
            for _ in range(runs)
        ]
        return [statistics.median_low(side) for side in zip(*rounds, strict=True)]

    def worker(self, function, *arguments, released=False):
        """Call a function of a rows module in a process of its own: its result and peak memory.

        Arguments and result pass as JSON. For 1.1.0, the function may use only the public names.
        """
        python = self._released_python if released else (sys.executable,)
        call = function.__module__, function.__name__, json.dumps(arguments, default=str)
        run = self.run(*python, HERE / "worker.py", *call, name="worker")
        return json.loads(run.output.read_text()), run.megabytes

    def workers_in_turn(self, function, *arguments, runs=5):
        """The results of several runs of a `worker`: this release's, and 1.1.0's, taken in turn."""
        rounds = [
            [self.worker(function, *arguments, released=flag)[0] for flag in (False, True)]
            for _ in range(runs)
        ]
        return zip(*rounds, strict=True)

    def build(self, db, *arguments, target="", **environment):
        """Build, and print the row for it."""
        before = db.stat().st_size if db.exists() else 0
        run = self.run(*self.tool("build", *arguments, db=db), **environment)
        figure = f"{duration(run.seconds)}; {(db.stat().st_size - before) / 1e6:.0f} MB on disk"
        job = f"`{' '.join(['build', *arguments])}`{', first run' if environment else ''}"
        row(job, figure, target=target, megabytes=run.megabytes)
