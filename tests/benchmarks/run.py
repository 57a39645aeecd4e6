"""Measure every path on seeded boards, check the answers, and print a Markdown table."""

import argparse
import filecmp
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
TOOL = Path(sys.executable).with_name("puzzlebase")
SLIDE_BOARDS, SQUARES = 10_000_000, 1_000_000
SEVEN_MOVES = "16 2 10 8/15 5 6 13/11 1 9 3/12 4 7 14"
JUDGE_PEGS = "###oo.###/........./...o..o../...ooo.../###..o###"


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: Path


def row(job, ours, baseline="", ratio="", megabytes=None):
    memory = f"{megabytes:.0f} MB" if megabytes else ""
    print(f"| {job} | {ours} | {baseline} | {ratio} | {memory} |", flush=True)


class Bench:
    """Each method whose name starts with `row_` prints one or more rows."""

    def __init__(self, folder, korf):
        self.folder, self.korf = folder, korf
        self.db = folder / "default.db"

    def run(self, *command, name="ours", **environment):
        output = self.folder / name
        with output.open("wb") as out:
            started = time.perf_counter()
            process = subprocess.Popen(
                list(map(str, command)), stdout=out, env=os.environ | environment
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        process.returncode = status
        assert status == 0, command
        return Run(seconds, usage.ru_maxrss * 1024 / 1e6, output)

    def race(self, ours, baseline, runs):
        """The median run of each of two commands, taken in turn."""
        pairs = [(self.run(*ours), self.run(*baseline, name="theirs")) for _ in range(runs)]
        return [statistics.median_low(side) for side in zip(*pairs, strict=True)]

    def tool(self, *arguments, db=None):
        return TOOL, *arguments, "--quiet", "--db", db or self.db

    def worker(self, *arguments):
        run = self.run(sys.executable, HERE / "workers.py", *arguments)
        return json.loads(run.output.read_text()), run.megabytes

    def row_single(self):
        baseline = sys.executable, "-c", "import click, sqlite3"
        for job, puzzle, board, answer in (
            ("one 8-puzzle", "slide", "867254301", "31 moves"),
            ("one judge-sized peg board", "peg", JUDGE_PEGS, "7 jumps"),
            ("one 7-move square", "square", SEVEN_MOVES, "7 moves"),
        ):
            ours, theirs = self.race(self.tool("solve", puzzle, board), baseline, 41)
            assert ours.output.read_text().startswith(answer), ours.output.read_text()
            times = f"{ours.seconds * 1e3:.0f} ms", f"{theirs.seconds * 1e3:.0f} ms"
            row(job, *times, f"{ours.seconds / theirs.seconds:.2f}x its time", ours.megabytes)

    @cached_property
    def slide_inputs(self):
        self.worker("write_slide_boards", self.folder, SLIDE_BOARDS)
        return self.folder / "slide.txt", self.folder / "slide.csv"

    def batch(self, job, script, file, runs, *options):
        baseline = sys.executable, HERE / "baselines.py", script, self.db, file
        ours, theirs = self.race(self.tool("batch", "slide", file, *options), baseline, runs)
        times = f"{ours.seconds:.2f} s", f"{theirs.seconds:.1f} s"
        row(job, *times, f"{theirs.seconds / ours.seconds:.1f}x as fast", ours.megabytes)
        return ours.output, theirs.output

    def row_batch(self):
        outputs = self.batch(
            "`batch slide`, 10 million boards", "distances", self.slide_inputs[0], 5
        )
        assert filecmp.cmp(*outputs, shallow=False)

    def row_csv(self):
        ours, theirs = self.batch("the same as CSV", "csv", self.slide_inputs[1], 3)
        with ours.open() as labelled, theirs.open() as expected:
            for line, other in zip(labelled, expected, strict=True):
                cells = line.split(",")
                assert [*cells[:3], cells[5]] == other.rstrip().split(",")

    def row_moves(self):
        outputs = self.batch("the same with `--moves`", "moves", self.slide_inputs[0], 1, "--moves")
        assert filecmp.cmp(*outputs, shallow=False)

    def row_squares(self):
        theirs, _ = self.worker("write_squares", self.folder, SQUARES)
        boards, few = self.folder / "square.txt", self.folder / "few.txt"
        with boards.open() as file:
            few.write_text("".join(file.readlines(2000)))
        commands = (self.tool("batch", "square", file) for file in (boards, few))
        ours, start = self.race(*commands, 5)
        with ours.output.open() as file:
            assert [int(next(file)) for _ in theirs["distances"]] == theirs["distances"]
            assert all(int(line) <= 7 for line in file)
        rate = SQUARES / (ours.seconds - start.seconds)
        figure = f"{rate / 1e6:.1f} million a second; start-up {start.seconds:.2f} s"
        times = figure, f"{theirs['seconds'] * 1e3:.0f} ms a board"
        ratio = f"{rate * theirs['seconds']:,.0f}x as fast"
        row("`batch square`, a million within 7 moves", *times, ratio, ours.megabytes)

    def row_judge(self):
        found, megabytes = self.worker("judge_9207")
        times = f"{found['seconds'] * 1e3:.0f} ms", f"{found['baseline'] * 1e3:.0f} ms"
        ratio = f"{found['baseline'] / found['seconds']:.0f}x as fast"
        row("`judge 9207`, 100 boards", *times, ratio, megabytes)

    def build(self, db, *arguments, **environment):
        run = self.run(*self.tool("build", *arguments, db=db), **environment)
        figure = f"{run.seconds:.1f} s; {db.stat().st_size / 1e6:.0f} MB on disk"
        job = f"`{' '.join(['build', *arguments])}`{', first run' * bool(environment)}"
        row(job, figure, megabytes=run.megabytes)

    def search(self, job, db, puzzle, count, korf=""):
        self.worker("search", db, puzzle, 2)  # compiles
        found, megabytes = self.worker("search", db, puzzle, count, korf)
        each = f"{found['seconds'] / count * 1e3:.2f} ms a board"
        figure = each if puzzle == "square" else f"{found['seconds']:.2f} s"
        effort = f"{found['effort']:,.0f} {'probes' if puzzle == 'square' else 'nodes'} each"
        row(job, f"{figure}; {effort}; start-up {found['start']:.2f} s", megabytes=megabytes)
        return found["distances"]

    def row_square(self):
        deep = self.folder / "deep.db"
        self.build(deep, "square", "--depth", "8")
        found = self.search("random square, depth 8", deep, "square", 500)
        assert found == self.search("random square, default table", self.db, "square", 500)

    def row_fifteen(self):
        default, large = self.folder / "fifteen.db", self.folder / "large.db"
        job = "Korf's 100" if self.korf else "100 random fifteen-puzzles"
        self.run(*self.tool("build", "slide-3x4"))  # compiles
        self.build(default, "slide-4x4")
        self.build(large, "slide-4x4", "--large")
        found = self.search(f"{job}, default tables", default, "slide", 100, self.korf)
        assert found == self.search(f"{job}, `--large`", large, "slide", 100, self.korf)

    def row_threads(self):
        for job, puzzle, count, options in (
            ("1,000 random squares", "square", 1000, ()),
            ("1,000 random fifteen-puzzles", "slide", 1000, ("--size", "4x4")),
        ):
            sample = self.tool("sample", puzzle, *options, "--seed", 1, "--count", count)
            boards, first = self.run(*sample, name="boards").output, self.folder / "first"
            first.write_text("".join(boards.read_text().splitlines(keepends=True)[:2]))
            batch = self.tool("batch", puzzle, "--moves")
            start = min(self.run(*batch, first).seconds for _ in range(3))
            two, one = self.race(*((*batch, boards, "--jobs", jobs) for jobs in (2, 1)), 5)
            assert filecmp.cmp(two.output, one.output, shallow=False)
            times = [run.seconds - start for run in (two, one)]
            figures = (
                f"{times[0]:.1f} s",
                f"{times[1]:.1f} s",
                f"{times[1] / times[0]:.2f}x as fast",
            )
            row(f"`batch` of {job}, 2 threads against 1", *figures, two.megabytes)

    def row_first_run(self):
        empty = {"NUMBA_CACHE_DIR": str(self.folder / "no kernels")}
        first = self.run(
            *self.tool("solve", "slide", "867254301", db=self.folder / "1.db"), **empty
        )
        row(
            "first 8-puzzle answer, from nothing",
            f"{first.seconds:.1f} s",
            megabytes=first.megabytes,
        )
        self.build(self.folder / "2.db", **empty)
        self.build(self.folder / "3.db")

    def row_arrays(self):
        found, _ = self.worker("arrays", self.db)
        row("`Database.distances`, one thread", f"{found['rate'] / 1e6:.0f} million a second")

    def row_pegs(self):
        found, _ = self.worker("vacancies")
        run = self.run(*self.tool("solve", "peg", found["slowest"]))
        job = f"slowest of {found['starts']} single-vacancy starts"
        row(job, f"{run.seconds:.2f} s", megabytes=run.megabytes)
        found, megabytes = self.worker("english_positions")
        figure = f"median {found['median'] * 1e3:.1f} ms; worst {found['worst']:.1f} s"
        row("1,000 English positions", figure, megabytes=megabytes)


def main():
    names = [name.removeprefix("row_") for name in vars(Bench) if name.startswith("row_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"some of: {' '.join(names)}")
    parser.add_argument("--korf", default="", help="a TSV with a header: board, optimal length")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(names):
        parser.error(f"no such rows: {' '.join(sorted(unknown))}")
    # These would slow the baselines' output and every start-up, as they would not for a user.
    for variable in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(variable, None)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder).resolve(), arguments.korf)
        bench.run(*bench.tool("build"))
        print("| job | puzzlebase | baseline | ratio | peak memory |")
        print("| --- | --- | --- | --- | --- |")
        for name in arguments.rows or names:
            getattr(bench, f"row_{name}")()


if __name__ == "__main__":
    main()
