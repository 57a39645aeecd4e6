"""Proofs for Korf and Felner's random 24-puzzles, on every core. They need that set."""

import reference_slide
from harness import duration, row, timed

#: Boards of the set, from 1: eight easy ones, and one of about the median difficulty.
EASY_BOARDS, MEDIAN_BOARD = (1, 22, 25, 28, 32, 38, 40, 44), 8


def prove(database, boards):
    """The seconds to prove some boards one by one, after start-up. Each length is checked."""
    from puzzlebase.query import Database

    db = Database(database)
    db.solve("slide", boards[0][0], goal="first", time_limit=1)  # compiles, and loads the tables
    seconds, answers = timed(
        lambda: [db.solve("slide", board, goal="first", time_limit=0) for board, _ in boards]
    )
    for answer, (_, length) in zip(answers, boards, strict=True):
        assert (answer.status, answer.distance, len(answer.moves)) == ("optimal", length, length)
        assert reference_slide.play(answer.board, answer.moves) == answer.goal
    return seconds


def large_tables(bench):
    database = bench.folder / "proofs-large.db"
    if not database.exists():
        bench.build(database, "slide-5x5", "--large")
    return database


def row_proofs_build(bench):
    large_tables(bench)


def row_proofs_easy(bench):
    if published := bench.published("korf-felner-24.tsv"):
        boards, default = [published[n - 1] for n in EASY_BOARDS], bench.folder / "proofs.db"
        bench.run(*bench.tool("build", "slide-5x5", db=default))
        for name, database in (("large", large_tables(bench)), ("default", default)):
            seconds, megabytes = bench.worker(prove, database, boards)
            job = f"{len(boards)} easy random 24-puzzles, proven with the {name} tables"
            row(job, duration(seconds), megabytes=megabytes)


def row_proofs_median(bench):
    if published := bench.published("korf-felner-24.tsv"):
        seconds, megabytes = bench.worker(prove, large_tables(bench), [published[MEDIAN_BOARD - 1]])
        job = f"24-puzzle {MEDIAN_BOARD} of Korf and Felner, proven with the large tables"
        row(job, duration(seconds), megabytes=megabytes)
