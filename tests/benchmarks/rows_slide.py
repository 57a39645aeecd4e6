"""Sliding puzzles of 11 to 16 cells: easy, random and very hard boards, in both metrics."""

import filecmp
import sys
from statistics import median_low

import reference_slide
from harness import duration, row, timed

NINE_MOVES = "1 2 3 4/0 6 11 7/5 10 15 8/9 13 14 12"
#: Very hard boards, by their job's name: the table, the boards and the distance of each.
HARDEST = {
    "two 80-move fifteen-puzzles": (
        "slide-4x4",
        ["0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", "0 12 10 13/15 11 14 9/3 7 2 5/4 8 6 1"],
        80,
    ),
    "an 84-move 3x5 board": ("slide-3x5", ["5 4 3 2 1/10 9 8 7 6/0 14 13 12 11"], 84),
}
RANDOM_BOARDS, BATCH_BOARDS = 100, 1000


def sample(bench, size, count):
    """A file of seeded boards."""
    command = bench.tool("sample", "slide", "--size", size, "--seed", 1, "--count", count)
    return bench.run(*command, name=f"slide-{size}-{count}.txt").output


def lines(path):
    return path.read_text().splitlines()


def time_solving(database, boards, jobs, options):
    """The seconds to solve boards one by one, after start-up; the start-up's; and the lines."""
    from puzzlebase.query import Database

    db = Database(database, jobs=jobs, time_limit=0)
    size = len(boards[0].split("/")), len(boards[0].split("/")[0].split())
    [first] = db.sample("slide", size=size, seed=2, **options)
    start, _ = timed(lambda: db.solve("slide", first, **options))
    if jobs == 1:
        seconds, answers = timed(lambda: list(db.solve_many("slide", boards, **options)))
    else:
        seconds, answers = timed(lambda: [db.solve("slide", one, **options) for one in boards])
    for answer in answers:
        assert answer.status == "optimal"
        assert reference_slide.play(answer.board, answer.moves) == answer.goal
    return seconds, start, [answer.moves for answer in answers]


def solving_row(bench, job, database, boards, jobs, options, runs=1):
    """Print a row for solving some boards, and return their lines."""
    rounds = [bench.worker(time_solving, database, boards, jobs, options) for _ in range(runs)]
    (seconds, _, found), megabytes = median_low(rounds)
    row(job, duration(seconds), megabytes=megabytes)
    return found


def compile_kernels(bench):
    """Build and search a small shape in both metrics, so that no row pays for compiling."""
    for metric in ("single", "multi"):
        bench.run(*bench.tool("batch", "slide", sample(bench, "3x4", 2), "--metric", metric))


def row_fifteen_easy(bench):
    bare = sys.executable, "-c", "import click, sqlite3"
    metrics = ("single", "multi")
    commands = [bench.tool("solve", "slide", NINE_MOVES, "--metric", name) for name in metrics]
    *runs, least = bench.race(*commands, bare, runs=15)
    assert runs[0].output.read_text().startswith("9 moves, optimal")
    assert "moves, optimal" in runs[1].output.read_text()
    baseline = f"{duration(least.seconds)}, `import click, sqlite3`"
    for metric, run in zip(metrics, runs, strict=True):
        job, ratio = f"one easy fifteen-puzzle, `{metric}`", run.seconds / least.seconds
        figures = duration(run.seconds), baseline, f"{ratio:.2f}x its time"
        row(job, *figures, run.megabytes)


def row_fifteen(bench):
    compile_kernels(bench)
    if korf := bench.published("korf100.tsv"):
        job, boards, options = "Korf's 100", [board for board, _ in korf], {"goal": "first"}
    else:
        job, options = f"{RANDOM_BOARDS} random fifteen-puzzles", {}
        boards = lines(sample(bench, "4x4", RANDOM_BOARDS))
    found = []
    for name, flags in (("default", ()), ("large", ("--large",))):
        database = bench.folder / f"fifteen-{name}.db"
        bench.build(database, "slide-4x4", *flags)
        title = f"{job}, {name} tables, one thread"
        found.append(solving_row(bench, title, database, boards, 1, options, runs=7))
    assert found[0] == found[1]
    assert not korf or list(map(len, found[0])) == [length for _, length in korf]


def row_fifteen_process(bench):
    database, [board] = bench.folder / "fifteen-default.db", lines(sample(bench, "4x4", 1))
    solve = bench.tool("solve", "slide", board, db=database)
    ours, least = bench.race(solve, (sys.executable, "-c", "import numba"), runs=15)
    assert "moves, optimal" in ours.output.read_text()
    baseline = f"{duration(least.seconds)}, `import numba`"
    figures = duration(ours.seconds), baseline, f"{ours.seconds / least.seconds:.2f}x its time"
    row("one random fifteen-puzzle, whole process", *figures, ours.megabytes)


def row_fifteen_threads(bench):
    database = bench.folder / "fifteen-default.db"
    batch = bench.tool("batch", "slide", "--moves", db=database)
    few, boards = sample(bench, "4x4", 2), sample(bench, "4x4", BATCH_BOARDS)
    start = min(bench.run(*batch, few).seconds for _ in range(3))
    two, one = bench.race(*((*batch, boards, "--jobs", jobs) for jobs in (2, 1)), runs=1)
    assert filecmp.cmp(two.output, one.output, shallow=False)
    job = f"`batch` of {BATCH_BOARDS:,} random fifteen-puzzles, 2 threads"
    times = duration(two.seconds - start), f"{duration(one.seconds - start)}, 1 thread"
    ratio = f"{(one.seconds - start) / (two.seconds - start):.2f}x as fast"
    row(job, *times, ratio, two.megabytes)


def row_slide_hard(bench):
    database = bench.folder / "fifteen-default.db"
    for job, (table, boards, distance) in HARDEST.items():
        bench.run(*bench.tool("build", table, db=database))
        found = solving_row(bench, f"{job}, every core", database, boards, None, {})
        assert {len(line) for line in found} == {distance}


def row_fifteen_multi(bench):
    compile_kernels(bench)
    database = bench.folder / "fifteen-multi.db"
    bench.build(database, "slide-4x4-multi")
    boards = lines(sample(bench, "4x4", RANDOM_BOARDS))
    (seconds, start, _), peak = bench.worker(time_solving, database, boards, 1, {"metric": "multi"})
    figure = f"{duration(seconds / len(boards))} a board; start-up {duration(start)}"
    job = f"{len(boards)} random fifteen-puzzles in `multi`, one thread"
    row(job, figure, megabytes=peak)
