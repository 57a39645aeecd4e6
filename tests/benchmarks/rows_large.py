"""Boards for which a proof is usually out of reach: how short a line is found in time.

A row takes the first few boards of its set. With ALL_BOARDS=1 it takes 50, which is the whole of a
published set, and the rows then need about 20 minutes.
"""

import os
import random
from itertools import product
from statistics import mean

import reference
import reference_metrics
from harness import duration, row, timed

#: The side, the published set, its goal, what its lengths are, and (seconds, threads, boards).
SLIDING_SETS = (
    (5, "korf-felner-24.tsv", "first", "optimal", [(1, 2, 25)]),
    (6, "deepcubea-35.tsv", "last", "DeepCubeA", [(5, 2, 5)]),
    (7, "deepcubea-48.tsv", "last", "DeepCubeA", [(5, 2, 3)]),
)
#: For random 5x5 squares: the seconds, and the boards.
SQUARE_RUNS = (0.5, 16), (5, 3)
#: Shapes and goals that the learned score is seldom or never trained on.
OTHER_SHAPES = ("2x30", "2x200", "3x20", "3x100", "4x12", "12x5", "10x10", "14x14", "20x20")
OTHER_GOALS = "first", "snail"
TAIL_DISTANCES = 30, 40, 50, 60, 64


def how_many(usual):
    return 50 if os.environ.get("ALL_BOARDS") else usual


def sample(bench, puzzle, side, count, *options):
    size = side if isinstance(side, str) else f"{side}x{side}"
    arguments = "--size", size, "--seed", 1, "--count", count, *options
    return bench.run(*bench.tool("sample", puzzle, *arguments)).output.read_text().splitlines()


def solve_each(database, puzzle, boards, options):
    """For each board: its length, its bound and the seconds. One thread is the default."""
    from puzzlebase.query import Database

    db, found = Database(database, jobs=1), []
    [hard] = db.sample(puzzle, size="6x6", seed=2)
    db.solve(puzzle, hard, time_limit=0.05)  # compiles
    for board in boards:
        seconds, answer = timed(lambda board=board: db.solve(puzzle, board, **options))
        verdict = db.check(puzzle, board, answer.moves, **options | {"time_limit": 1e-9})
        assert (verdict.remaining, verdict.length) == (0, answer.distance)
        found.append((answer.distance, answer.lower_bound or answer.distance, seconds))
    return found


def solved(bench, puzzle, boards, **options):
    """The lengths, the bounds and the seconds of some boards, and the peak memory."""
    found, megabytes = bench.worker(solve_each, bench.folder / "large.db", puzzle, boards, options)
    return *zip(*found, strict=True), megabytes


def build_table(bench):
    if not (bench.folder / "large.db").exists():
        bench.build(bench.folder / "large.db", "slide-5x5")


def row_large_build(bench):
    build_table(bench)


def seeded_tail(length, rng):
    """A 5x5 board after random moves from the goal with the blank first."""
    before, tiles = None, tuple(range(25))
    for _ in range(length):
        options = reference_metrics.slide_options(tiles, 5, "single").values()
        before, tiles = tiles, rng.choice([after for after in options if after != before])
    return reference.write_tiles(tiles, 5)


def row_large_proofs(bench):
    build_table(bench)
    published, rng = bench.published("24-puzzle-tails.tsv"), random.Random(1)
    seeded = [seeded_tail(length, rng) for length in TAIL_DISTANCES * 3]
    boards = [board for board, _ in published] if published else seeded
    lengths, bounds, seconds, megabytes = solved(bench, "slide", boards, goal="first")
    proven = [length for length, bound in zip(lengths, bounds, strict=True) if length == bound]
    for (_, distance), length, bound in zip(published or (), lengths, bounds, strict=False):
        assert bound <= distance <= length
    job = f"{len(boards)} {'published' if published else 'seeded'} 24-puzzles of up to 64 moves"
    figure = f"{len(proven)} proven; the slowest in {duration(max(seconds))}"
    row(job, figure, megabytes=megabytes)


def row_large_sliding(bench):
    build_table(bench)
    for side, name, goal, whose, runs in SLIDING_SETS:
        for seconds, jobs, count in runs:
            published = (bench.published(name) or [])[: how_many(count)]
            boards = [board for board, _ in published]
            boards = boards or sample(bench, "slide", side, how_many(count), "--goal", goal)
            lengths, bounds, _, memory = solved(
                bench, "slide", boards, goal=goal, time_limit=seconds, jobs=jobs
            )
            origin = f"boards of {name}" if published else f"random {side}x{side} sliding boards"
            job = f"{len(boards)} {origin}, {seconds} s each, `--jobs {jobs}`"
            figure = f"{mean(lengths):.1f} moves"
            if published:
                theirs = mean(length for _, length in published)
                excess = f"{mean(lengths) / theirs - 1:+.2%}"
                row(job, figure, f"{theirs:.1f}, {whose}", excess, memory)
            else:
                over_bound(job, lengths, bounds, memory)


def over_bound(job, lengths, bounds, megabytes):
    length, bound = mean(lengths), mean(bounds)
    ratio = f"{length / bound:.2f}x the bound"
    row(job, f"{length:,.1f} moves", f"{bound:,.1f}, lower bound", ratio, megabytes)


def row_large_shapes(bench):
    build_table(bench)
    for size, goal in *product(OTHER_SHAPES, ["last"]), *product(["7x7"], OTHER_GOALS):
        boards = sample(bench, "slide", size, 4, "--goal", goal)
        lengths, bounds, _, memory = solved(bench, "slide", boards, goal=goal, time_limit=1, jobs=2)
        job = f"4 random {size} sliding boards, goal `{goal}`, 1 s each, `--jobs 2`"
        over_bound(job, lengths, bounds, memory)


def row_large_squares(bench):
    build_table(bench)
    for seconds, count in SQUARE_RUNS:
        boards = sample(bench, "square", 5, how_many(count))
        lengths, bounds, _, memory = solved(
            bench, "square", boards, metric="single", time_limit=seconds
        )
        job = f"{len(boards)} random 5x5 squares, `single`, {seconds} s each"
        over_bound(job, lengths, bounds, memory)


def row_largest(bench):
    build_table(bench)
    for puzzle in "slide", "square":
        boards = {side: sample(bench, puzzle, side, 1)[0] for side in (10, 20)}
        for metric in "single", "multi":
            options = {"metric": metric, "time_limit": 1, "jobs": 2}
            *found, memory = solved(bench, puzzle, [*boards.values()], **options)
            for side, length, bound, seconds in zip(boards, *found, strict=True):
                job = f"a random {side}x{side} `{puzzle}`, `{metric}`, in {duration(seconds)}"
                over_bound(f"{job}, `--jobs 2`", [length], [bound], memory)


def time_hint(database, puzzle, size, seconds):
    """The seconds that a hint in `multi` takes, with its lines spelled."""
    from puzzlebase.query import Database

    db = Database(database)
    [small], [board] = (db.sample(puzzle, size=shape, seed=1) for shape in ("6x6", size))
    db.hint(puzzle, small, metric="multi", time_limit=0.1)  # compiles
    return timed(lambda: db.hint(puzzle, board, metric="multi", time_limit=seconds))[0]


def row_large_hints(bench):
    for puzzle, size in product(("slide", "square"), ("20x20", "2x200")):
        arguments = bench.folder / "hints.db", puzzle, size, 1
        seconds, _ = bench.worker(time_hint, *arguments)
        job = f"a hint on a {size} `{puzzle}`, `multi`, with a limit of 1 s"
        row(job, duration(seconds))
