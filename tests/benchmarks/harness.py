"""What the benchmark's rows share: running commands, and printing."""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
TOOL = Path(sys.executable).with_name("puzzlebase")


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: Path


def row(job, ours, baseline="", ratio="", megabytes=None):
    memory = f"{megabytes:.0f} MB" if megabytes else ""
    print(f"| {job} | {ours} | {baseline} | {ratio} | {memory} |", flush=True)


def duration(seconds):
    """`8.4 ms`, `94 ms` or `1.25 s`."""
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1e3:.3g} ms"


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

    def tool(self, *arguments, db=None):
        """The command line of one of our commands."""
        return TOOL, *arguments, "--quiet", "--db", db or self.db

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

    def worker(self, function, *arguments):
        """Call a function of a rows module in a process of its own: its result and peak memory.

        Arguments and result pass as JSON.
        """
        call = function.__module__, function.__name__, json.dumps(arguments, default=str)
        run = self.run(sys.executable, HERE / "worker.py", *call, name="worker")
        return json.loads(run.output.read_text()), run.megabytes

    def workers(self, function, *arguments, runs=5):
        """The results of several runs of a `worker`."""
        return [self.worker(function, *arguments)[0] for _ in range(runs)]

    def time(self, job, *arguments, runs=3):
        """Print the row for the median run of a command, and return that run."""
        [run] = self.race(self.tool(*arguments), runs=runs)
        row(job, duration(run.seconds), megabytes=run.megabytes)
        return run

    def build(self, db, *arguments, **environment):
        """Build, and print the row for it."""
        before = db.stat().st_size if db.exists() else 0
        run = self.run(*self.tool("build", *arguments, db=db), **environment)
        figure = f"{duration(run.seconds)}; {(db.stat().st_size - before) / 1e6:.0f} MB on disk"
        job = f"`{' '.join(['build', *arguments])}`{', first run' if environment else ''}"
        row(job, figure, megabytes=run.megabytes)
