"""Goals with equal tiles and `?`: a table, and each search at the end of its range."""

import shutil
import statistics

import reference_goals
from harness import duration, row, timed

TOP_ROW = "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?"
SKY = "1 1 1 1/2 3 4 5/6 7 8 9/10 11 12 0"
#: Just under the most numberings that are searched as ordinary boards, and just over.
MANY_NUMBERINGS = "1 1 1 1/1 2 2 2/2 2 3 4/5 6 7 0"
TWO_ROWS = "1 2 3 4/5 6 7 8/? ? ? ?/? ? ? ?"
COLOURS = "1 1 1 1/2 2 2 2/3 3 3 3/4 4 4 4"
TOP_ROW_5X5 = "1 2 3 4 5" + "/? ? ? ? ?" * 4


def solve_random(path, puzzle, goal, metric, count):
    """Random boards, on one thread, after a first one that loads the tables."""
    from puzzlebase.query import Database

    db, options = Database(path), {"goal": goal, "metric": metric, "jobs": 1}
    first, *boards = db.sample(puzzle, goal=goal, count=count + 1, seed=1)
    db.solve(puzzle, first, **options)
    seconds, answers = timed(lambda: list(db.solve_many(puzzle, boards, **options)))
    for answer in answers:
        assert answer.status == "optimal"
        assert reference_goals.solves(puzzle, goal, metric, answer.board, answer.moves)
    return seconds / count, statistics.mean(answer.distance for answer in answers)


def _search_row(bench, path, name, puzzle, goal, metric, count):
    (seconds, moves), megabytes = bench.worker(solve_random, path, puzzle, goal, metric, count)
    job = f"`{puzzle}` in `{metric}`, {name}, mean of {count}"
    row(job, f"{duration(seconds)}; {moves:.1f} moves", megabytes=megabytes)


def row_goals(bench):
    path = shutil.copy(bench.db, bench.folder / "goals.db")
    bench.build(path, "--goal", TOP_ROW)
    bench.build(path, "--goal", TWO_ROWS)
    for name, goal in [
        ("four equal tiles", SKY),
        ("14,400 numberings", MANY_NUMBERINGS),
        ("a 4x4's top two rows", TWO_ROWS),
    ]:
        _search_row(bench, path, name, "slide", goal, "single", 20)
    _search_row(bench, path, "a 4x4's top two rows", "slide", TWO_ROWS, "multi", 5)
    _search_row(bench, path, "four colours", "square", COLOURS, "multi", 20)
    _search_row(bench, path, "a 5x5's top row", "slide", TOP_ROW_5X5, "single", 3)
    path.unlink()
