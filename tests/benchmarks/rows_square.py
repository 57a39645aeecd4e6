"""The 4x4 square: its builds, and its searches in both metrics."""

import filecmp
import random
import statistics

import reference
from harness import duration, median_time, row

BOARDS = 500
SHARED_BOARDS = 5000
FARTHEST_SINGLE = "16 12 8 4/15 11 7 3/14 10 6 2/13 9 5 1"


def random_squares(count):
    rng = random.Random(4)
    return [reference.write_tiles(rng.sample(range(1, 17), 16), 4) for _ in range(count)]


def solve_random(path, count, options):
    """Random boards with their moves, on one thread, after a first one that loads the table."""
    from puzzlebase.query import Database

    db, boards = Database(path), random_squares(count)
    db.solve("square", boards[0], jobs=1, **options)
    seconds, answers = median_time(lambda: list(db.solve_many("square", boards, jobs=1, **options)))
    for answer in answers:
        forwards = [move.replace("-1", "+3") for move in answer.moves]
        assert answer.status == "optimal"
        assert reference.replays(answer.to_dict() | {"moves": forwards})
    distances = [answer.distance for answer in answers]
    return {"seconds": seconds / count, "distances": distances}


def _measure(bench, path, **options):
    """The result of `solve_random`, and its peak memory."""
    return bench.worker(solve_random, path, BOARDS, options)


def row_square(bench):
    deep, found = bench.folder / "square-8.db", []
    bench.build(deep, "square", "--depth", "8")
    for depth, path in ((7, bench.db), (8, deep)):
        _, megabytes = _measure(bench, path)
        runs = bench.workers(solve_random, path, BOARDS, {})
        found += [run["distances"] for run in runs]
        job = f"a random square, depth {depth}"
        row(job, duration(statistics.median(run["seconds"] for run in runs)), megabytes=megabytes)
        [whole] = bench.race(bench.tool("solve", "square", *random_squares(1), db=path), runs=5)
        row(f"{job}, whole process", duration(whole.seconds))
    assert all(distances == found[0] for distances in found)
    deep.unlink()


def row_square_single(bench):
    default, deep = bench.folder / "square-single.db", bench.folder / "square-single-9.db"
    bench.build(default, "square-single")
    bench.build(deep, "square-single", "--depth", "9")
    found = []
    for depth, path in ((8, default), (9, deep)):
        ours, megabytes = _measure(bench, path, metric="single")
        found.append(ours["distances"])
        figure = f"{duration(ours['seconds'])}; {statistics.mean(ours['distances']):.1f} moves"
        row(f"a random square, `single`, depth {depth}", figure, megabytes=megabytes)
    assert found[0] == found[1]
    deep.unlink()

    solve = bench.tool("solve", "square", FARTHEST_SINGLE, "--metric", "single", db=default)
    [run] = bench.race(solve, runs=3)
    assert "18 moves" in run.output.read_text()
    job = "an 18-move square, `single`, whole process"
    row(job, duration(run.seconds), megabytes=run.megabytes)


def row_square_threads(bench):
    boards, few = bench.folder / "squares.txt", bench.folder / "few-squares.txt"
    boards.write_text("\n".join(random_squares(SHARED_BOARDS)))
    few.write_text("\n".join(random_squares(2)))
    batch = bench.tool("batch", "square", "--moves")
    commands = (*batch, few), (*batch, boards, "--jobs", 2), (*batch, boards, "--jobs", 1)
    start, two, one = bench.race(*commands, runs=3)
    assert filecmp.cmp(two.output, one.output, shallow=False)
    shared, alone = two.seconds - start.seconds, one.seconds - start.seconds
    job = f"`batch` of {SHARED_BOARDS:,} random squares, 2 threads"
    ratio = f"{alone / shared:.2f}x as fast"
    row(job, duration(shared), f"{duration(alone)}, 1 thread", ratio, megabytes=two.megabytes)
