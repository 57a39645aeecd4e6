"""Single lookups, plain batches, arrays and first runs."""

import filecmp
import random
import sqlite3
import statistics
import sys
from pathlib import Path

import reference
from harness import duration, median_time, row

BOARDS = 10_000_000
GOAL = "1 2 3/4 5 6/7 8 0"
SEVEN_MOVES = "16 2 10 8/15 5 6 13/11 1 9 3/12 4 7 14"
JUDGE_PEGS = "###oo.###/........./...o..o../...ooo.../###..o###"


def row_single(bench):
    bare = sys.executable, "-c", "import click, sqlite3"
    for job, question, answer in (
        ("one 8-puzzle", ("slide", "867254301"), "31 moves"),
        ("one judge-sized peg board", ("peg", JUDGE_PEGS), "7 jumps"),
        ("one 7-move square", ("square", SEVEN_MOVES), "7 moves"),
    ):
        ours, least = bench.race(bench.tool("solve", *question), bare, runs=31)
        assert ours.output.read_text().startswith(answer)
        baseline = f"{duration(least.seconds)}, `import click, sqlite3`"
        ratio = f"{ours.seconds / least.seconds:.2f}x its time"
        row(job, duration(ours.seconds), baseline, ratio, ours.megabytes)


def write_boards(path, count):
    """Uniformly random solvable boards, one a line."""
    boards = ["".join(map(str, tiles)) + "\n" for tiles in reference.slide_distances(GOAL)]
    with Path(path).open("w") as file:
        file.writelines(random.Random(1).choices(boards, k=count))


def label_with_a_dict(database, source, target):
    """What a competent user would write without `batch`."""
    table = dict(sqlite3.connect(database).execute("select board, distance from slide_3x3"))
    with Path(source).open() as boards, Path(target).open("w") as out:
        for line in boards:
            out.write(f"{table.get(line.strip(), -1)}\n")


def boards_file(bench):
    path = bench.folder / "core-boards.txt"
    if not path.exists():
        bench.worker(write_boards, path, BOARDS)
    return path


def row_batch(bench):
    boards, expected = boards_file(bench), bench.folder / "expected"
    [ours] = bench.race(bench.tool("batch", "slide", boards), runs=5)
    seconds, _ = median_time(lambda: bench.worker(label_with_a_dict, bench.db, boards, expected), 1)
    assert filecmp.cmp(ours.output, expected, shallow=False)
    row(
        "`batch slide`, 10 million 3x3 boards",
        duration(ours.seconds),
        f"{duration(seconds)}, the rows in a dict",
        f"{seconds / ours.seconds:.0f}x as fast",
        ours.megabytes,
    )


def row_multi(bench):
    bench.run(*bench.tool("build", "slide-3x3-multi"))
    for job, command, runs, answer in (
        ("one 8-puzzle", ("solve", "slide", "287/034/561"), 31, "18 moves"),
        ("`batch slide`, 10 million 3x3 boards,", ("batch", "slide", boards_file(bench)), 5, ""),
    ):
        commands = [bench.tool(*command, "--metric", metric) for metric in ("multi", "single")]
        multi, single = bench.race(*commands, runs=runs)
        assert multi.output.read_text().startswith(answer)
        assert not filecmp.cmp(multi.output, single.output, shallow=False)
        times = duration(multi.seconds), f"{duration(single.seconds)}, `single`"
        ratio = f"{single.seconds / multi.seconds:.2f}x as fast"
        row(f"{job} in `multi`", *times, ratio, multi.megabytes)


def write_near_squares(path, count):
    """Squares that are seven random moves from the goal."""
    import numpy as np

    moves = np.array([reference.cycle(range(16), move) for move in reference.SQUARE_MOVES])
    rng, tiles = np.random.default_rng(2), np.tile(np.arange(1, 17, dtype=np.uint8), (count, 1))
    for _ in range(7):
        tiles = np.take_along_axis(tiles, rng.choice(moves, count), axis=1)
    Path(path).write_text("".join(reference.write_tiles(row, 4) + "\n" for row in tiles.tolist()))


def row_near_squares(bench):
    boards = bench.folder / "near-squares.txt"
    bench.worker(write_near_squares, boards, 1_000_000)
    run = bench.time("`batch square`, a million boards within 7 moves", "batch", "square", boards)
    assert max(map(int, run.output.read_text().split())) == 7


def time_distances(database):
    import numpy as np

    from puzzlebase.query import Database

    table = reference.slide_distances(GOAL)
    picks = np.random.default_rng(5).integers(len(table), size=BOARDS)
    boards = np.array(list(table), np.uint8)[picks]
    seconds, found = median_time(lambda: Database(database).distances("slide", boards, jobs=1), 9)
    assert np.array_equal(found, np.array(list(table.values()))[picks])
    return seconds


def row_arrays(bench):
    seconds = statistics.median(bench.workers(time_distances, bench.db))
    row("`distances`, 10 million `uint8` 3x3 boards, one thread", duration(seconds))


def time_calls(database):
    """The seconds of one `solve` and of one `check`, each the mean over many 8-puzzles."""
    from puzzlebase.query import Database

    db = Database(database)
    boards = db.sample("slide", count=2000, seed=1)
    solving, answers = median_time(lambda: [db.solve("slide", board) for board in boards])
    lists = [(answer.board, " ".join(answer.moves)) for answer in answers]
    checking, verdicts = median_time(lambda: [db.check("slide", *pair) for pair in lists])
    assert {verdict.verdict for verdict in verdicts} == {"optimal"}
    return solving / len(boards), checking / len(boards)


def row_calls(bench):
    runs = bench.workers(time_calls, bench.db, runs=3)
    for method, times in zip(("solve", "check"), zip(*runs, strict=True), strict=True):
        row(f"one `db.{method}` of an 8-puzzle", duration(statistics.median(times)))


def row_first_run(bench):
    def from_nothing(arguments, cache, number):
        database = bench.folder / f"{arguments[0]}-{cache}-{number}.db"
        kernels = bench.folder / f"kernels-{number if cache == 'cold' else 0}"
        return bench.run(*bench.tool(*arguments, db=database), NUMBA_CACHE_DIR=str(kernels))

    for job, arguments, cache in (
        ("from nothing to the first 8-puzzle answer", ("solve", "slide", "867254301"), "cold"),
        ("`build`, first run", ("build",), "cold"),
        ("`build`", ("build",), "warm"),
    ):
        run = statistics.median_low(from_nothing(arguments, cache, n) for n in range(3))
        row(job, duration(run.seconds), megabytes=run.megabytes)
