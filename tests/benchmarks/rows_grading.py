"""Grading: clean lists, replies in prose, and the review of a 15-puzzle solve."""

import random
import statistics

from harness import duration, row, timed
from rows_datasets import require_verdicts, write_replies

LISTS, CHECKS, REVIEWS, SOLVE_LENGTH = 200_000, 3000, 10, 70
PROSE = "The blank can't go up, so I tried a few lines.\n\n**Answer:** {} (found by hand)"


def time_checks(path, count, form):
    """The seconds that one `check` takes, of a correct list written into a form."""
    from puzzlebase.query import Database

    db = Database(path)
    answers = list(db.solve_many("slide", db.sample("slide", count=count, seed=1)))
    replies = [(each.board, form.format(" ".join(each.moves))) for each in answers]
    db.check("slide", *replies[0])
    seconds, verdicts = timed(lambda: {db.check("slide", *each).verdict for each in replies})
    assert verdicts == {"optimal"}
    return seconds / count


def row_clean_lists(bench):
    ours = statistics.median(bench.workers(time_checks, bench.db, CHECKS, "{}", runs=3))
    row("`db.check`, a clean 3x3 list", duration(ours))
    prose, _ = bench.worker(time_checks, bench.db, CHECKS, PROSE)
    row(
        "the same list in prose",
        duration(prose),
        f"{duration(ours)}, clean",
        f"{prose / ours:.1f}x",
    )
    file = bench.folder / "clean-lists.csv"
    bench.worker(write_replies, bench.db, file, LISTS)
    job = f"`batch slide --check`, {LISTS:,} clean lists"
    require_verdicts(bench.time(job, "batch", "slide", file, "--check", "reply"), LISTS)


def wandering_solve(db, board, rng):
    """A solve of about `SOLVE_LENGTH` moves, which strays from the best line now and then."""
    line = []
    while (answer := db.solve("slide", board)).distance:
        move = answer.moves[0]
        if len(line) + answer.distance < SOLVE_LENGTH and rng.random() < 1 / 2:
            move, _ = rng.choice(db.hint("slide", board))
        line.append(move)
        board = db.apply("slide", board, [move])
    return line


def time_reviews(path, count):
    """The seconds of each of some reviews, after start-up."""
    from puzzlebase.query import Database

    db, rng, times = Database(path), random.Random(1), []
    for board in db.sample("slide", size="4x4", count=count, seed=1):
        line = wandering_solve(db, board, rng)
        seconds, review = timed(lambda board=board, line=line: db.review("slide", board, line))
        assert all(step.proven for step in review.steps)
        times.append(seconds)
    return times


def row_review(bench):
    database = bench.folder / "review.db"
    bench.run(*bench.tool("build", "slide-4x4", db=database))
    times, megabytes = bench.worker(time_reviews, database, REVIEWS)
    figure = f"median {duration(statistics.median(times))}, slowest {duration(max(times))}"
    job = f"`db.review`, {REVIEWS} solves of random 15-puzzles in about {SOLVE_LENGTH} moves"
    row(job, figure, megabytes=megabytes)
