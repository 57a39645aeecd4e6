"""The table of the English board: its build, and what it does for hints, arrays and batches."""

import random
import statistics
import sys

from harness import duration, median_time, row, timed
from rows_peg import ENGLISH, NEEDS_THE_KERNELS, mid_game


def english_table(bench):
    """A database with the table, which is built by the first row that needs it."""
    path = bench.folder / "peg-english.db"
    if not path.exists():
        bench.run(*bench.tool("build", "peg-triangle", db=bench.folder / "compiled.db"))
        bench.build(path, "peg-english")
    return path


def mid_games(count):
    rng = random.Random(25)
    return [mid_game(ENGLISH, rng, 0.25, 0.5) for _ in range(count)]


def hint_each(path, boards):
    """The median seconds of a hint, and the pegs that each option leaves."""
    from puzzlebase.query import Database

    db = Database(path)
    runs = [timed(lambda board=board: db.hint("peg", board)) for board in boards]
    left = [{move: answer.pegs_left for move, answer in hint} for _, hint in runs]
    return statistics.median(seconds for seconds, _ in runs), left


def row_peg_table_hints(bench, count=100, searched=15):
    path, boards = english_table(bench), mid_games(count)
    bare = sys.executable, "-c", "import click, sqlite3"
    for name, board in (("`english:d4`", "english:d4"), ("an English mid-game", boards[0])):
        ours, least = bench.race(bench.tool("hint", "peg", board, db=path), bare, runs=15)
        baseline = f"{duration(least.seconds)}, `import click, sqlite3`"
        ratio = f"{ours.seconds / least.seconds:.2f}x its time"
        job = f"`hint` on {name} with the table, whole process"
        row(job, duration(ours.seconds), baseline, ratio, ours.megabytes)
    (seconds, left), megabytes = bench.worker(hint_each, path, boards)
    (live, searched_left), _ = bench.worker(hint_each, bench.db, boards[:searched])
    assert left[:searched] == searched_left
    job = f"a `hint` with the table in a running process, median of {count} mid-games"
    ratio = f"{live / seconds:.0f}x as fast"
    row(job, duration(seconds), f"{duration(live)}, live search", ratio, megabytes)


def label_random_positions(path, count):
    """The seconds of a first call and of later ones, and the share that can leave one peg."""
    import numpy as np

    from puzzlebase.query import Database

    db, rows = Database(path), np.random.default_rng(0).integers(0, 2, (count, 33), np.uint8)
    first, _ = timed(lambda: db.pegs_left(rows, shape="english"))
    later, left = median_time(lambda: db.pegs_left(rows, shape="english"))
    return first, later, float((left == 1).mean())


def row_peg_table_arrays(bench, count=10_000_000):
    (first, later, share), megabytes = bench.worker(
        label_random_positions, english_table(bench), count
    )
    assert abs(share - 2_274_448_867 / 2**33) < 3 / count**0.5
    job = f"`db.pegs_left`, {count:,} random English positions"
    figure = f"{count / later / 1e6:.1f} million a second; the first call takes {duration(first)}"
    row(job, figure, megabytes=megabytes)


def row_peg_table_batch(bench, count=100_000, searched=500):
    """The search gets a share of the boards. Both rates include starting up."""
    path, boards = english_table(bench), mid_games(count)
    every, some = bench.folder / "mid-games.txt", bench.folder / "some-mid-games.txt"
    every.write_text("\n".join(boards))
    some.write_text("\n".join(boards[:searched]))
    bench.run(*bench.tool("solve", "peg", NEEDS_THE_KERNELS))
    ours = bench.run(*bench.tool("batch", "peg", every, db=path))
    live = bench.run(*bench.tool("batch", "peg", some), name="live")
    assert ours.output.read_text().startswith(live.output.read_text())
    rate, live_rate = count / ours.seconds, searched / live.seconds
    job = f"`batch peg` with the table, {count:,} English mid-games"
    baseline, ratio = f"{live_rate:,.0f} a second, live search", f"{rate / live_rate:.0f}x as fast"
    row(job, f"{rate:,.0f} a second", baseline, ratio, ours.megabytes)
