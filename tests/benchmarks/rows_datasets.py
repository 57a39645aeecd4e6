"""Rows for data sets: files in their own formats against a join, and what a batch can add."""

import filecmp
import os
import random
import sqlite3
import sys
from contextlib import closing
from itertools import permutations

from harness import against_release, duration, median_time, row

ROWS, LISTS, PEG_BOARDS = 10_000_000, 1_000_000, 100_000
#: The boards that the move lists are for: enough that few rows are alike.
LISTED_BOARDS = 20_000

POLARS = """
import sys, polars as pl
source, table, target = sys.argv[1:]
is_csv = source.endswith(".csv")
text = {"board": pl.String}
boards = pl.scan_csv(source, schema_overrides=text) if is_csv else pl.scan_parquet(source)
joined = boards.join(pl.scan_parquet(table), on="board", how="left", maintain_order="left")
joined.sink_csv(target) if is_csv else joined.sink_parquet(target)
"""
DUCKDB = """
import sys, duckdb
source, table, target = sys.argv[1:]
is_csv = source.endswith(".csv")
boards = f"read_csv('{source}', types={{'board': 'VARCHAR'}})" if is_csv else f"'{source}'"
duckdb.sql("set enable_progress_bar = false")
duckdb.sql(f"copy (select * from {boards} left join '{table}' using (board)) to '{target}'")
"""


def solved_boards(db):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute("select board, distance from slide_3x3").fetchall()


def write_data_set(db, name, copies, count):
    """Write `id,set,board`, some times over; and beside it the table for a join."""
    import numpy as np
    import pyarrow as pa
    import pyarrow.csv
    import pyarrow.parquet as pq

    boards, distances = map(pa.array, zip(*solved_boards(db), strict=True))
    table = pa.table({"board": boards, "distance": distances.cast(pa.int16())})
    pq.write_table(table, os.path.join(os.path.dirname(name), "table.parquet"))
    rng = np.random.default_rng(1)
    sets = pa.array(["train", "valid", "test"]).take(rng.integers(3, size=count))
    chosen = boards.take(rng.integers(len(boards), size=count))
    rows = pa.table({"id": np.arange(count), "set": sets, "board": chosen})
    with open(name, "wb") as file:
        if name.endswith(".csv"):
            file.write(b"id,set,board\n")
            options = pyarrow.csv.WriteOptions(include_header=False, quoting_style="none")
            writer = pyarrow.csv.CSVWriter(file, rows.schema, write_options=options)
        else:
            writer = pq.ParquetWriter(file, rows.schema)
        with writer:
            for _ in range(copies):
                writer.write_table(rows)


def have_the_same_rows(ours, *theirs):
    import polars as pl

    def read(name):
        is_csv, types = name.endswith(".csv"), {"board": pl.String, "distance": pl.Int16}
        return pl.read_csv(name, schema_overrides=types) if is_csv else pl.read_parquet(name)

    found = read(ours)
    return all(read(name).select(found.columns).sort("id").equals(found) for name in theirs)


def against_a_join(bench, kind, title, target):
    source, table = bench.folder / f"boards.{kind}", bench.folder / "table.parquet"
    outputs = [bench.folder / f"{name}.{kind}" for name in ("ours", "polars", "duckdb")]
    bench.worker(write_data_set, bench.db, source, 1, ROWS)
    command = ("batch", "slide", source, "--fields", "distance", "-o")
    ours, polars, duckdb = bench.race(
        bench.tool(*command, outputs[0]),
        (sys.executable, "-c", POLARS, source, table, outputs[1]),
        (sys.executable, "-c", DUCKDB, source, table, outputs[2]),
        runs=3,
    )
    assert bench.worker(have_the_same_rows, *outputs)[0]
    row(
        f"`batch slide --fields distance`, {ROWS:,} rows of `id,set,board`, {title} to {title}",
        duration(ours.seconds),
        f"{duration(polars.seconds)}, a Polars join; {duration(duckdb.seconds)}, DuckDB",
        f"{min(polars.seconds, duckdb.seconds) / ours.seconds:.2f}x as fast as the faster",
        target,
        ours.megabytes,
    )
    bench.worker(write_data_set, bench.db, source, 10, ROWS)
    longer = bench.run(*bench.tool(*command, outputs[0]))
    job = f"the same, {10 * ROWS:,} rows"
    row(job, duration(longer.seconds), target="no more memory", megabytes=longer.megabytes)
    for file in (source, *outputs):
        file.unlink()


def row_csv(bench):
    against_a_join(bench, "csv", "CSV", "2.5x, in 100 MB")


def row_parquet(bench):
    against_a_join(bench, "parquet", "Parquet", "1.5x, in 400 MB")


def write_boards(db, name, count):
    lines = [f"{board}\n" for board, _ in solved_boards(db)]
    with open(name, "w") as file:
        file.writelines(random.Random(1).choices(lines, k=count))


def row_moves(bench):
    source = bench.folder / "boards.txt"
    bench.worker(write_boards, bench.db, source, ROWS)
    command = ("batch", "slide", source, "--moves")
    [ours] = bench.race(bench.tool(*command), runs=3)
    theirs = bench.run(*bench.tool(*command, released=True), name="theirs")
    assert filecmp.cmp(ours.output, theirs.output, shallow=False)
    job = f"`batch slide --moves`, {ROWS:,} 3x3 boards"
    against_release(job, ours.seconds, theirs.seconds, megabytes=ours.megabytes)
    for file in (source, ours.output, theirs.output):
        file.unlink()


def batch_beside_release(bench, job, puzzle, write, count, *options):
    """A row for a batch of so many records, of which 1.1.0 must make the same."""
    source = bench.folder / "records"
    bench.worker(write, bench.db, source, count)
    commands = [bench.tool("batch", puzzle, source, *options, released=f) for f in (False, True)]
    ours, released = bench.race(*commands, runs=3)
    assert filecmp.cmp(ours.output, released.output, shallow=False)
    against_release(job, ours.seconds, released.seconds, megabytes=ours.megabytes)


def write_replies(db, name, count):
    """Boards with move lists: optimal, longer, cut short, and with a move changed, in turn."""
    from puzzlebase.query import Database

    rng, undoing = random.Random(1), dict(zip("UDLR", "DURL", strict=True))
    boards = [board for board, distance in solved_boards(db) if distance]
    with open(name, "w") as file:
        file.write("board,reply\n")
        lines = rng.sample(boards, LISTED_BOARDS)
        answers = list(zip(lines, Database(db).solve_many("slide", lines), strict=True))
        for number in range(count):
            board, answer = answers[number % len(answers)]
            moves, place = list(answer.moves), rng.randrange(answer.distance)
            if number % 4 == 1:
                moves[place:place] = moves[place], undoing[moves[place]]
            elif number % 4 == 2:
                del moves[place:]
            elif number % 4 == 3:
                moves[place] = rng.choice("UDLR")
            file.write(f"{board},{' '.join(moves)}\n")


def row_check(bench):
    job = f"`batch slide --check`, {LISTS:,} 3x3 move lists, three in four of them faulty"
    batch_beside_release(bench, job, "slide", write_replies, LISTS, "--check", "reply")


def write_peg_boards(db, name, count):
    """The input of problem 9207: its board, with 1 to 8 pegs."""
    rng, shape = random.Random(1), "###...###\n" + ".........\n" * 3 + "###...###\n\n"
    holes = [place for place, char in enumerate(shape) if char == "."]
    with open(name, "w") as file:
        file.write(f"{count}\n")
        for _ in range(count):
            pegs = rng.sample(holes, rng.randint(1, 8))
            file.write("".join("o" if n in pegs else char for n, char in enumerate(shape)))


def row_small_pegs(bench):
    warm_up = bench.folder / "pegs"  # so that the kernel is compiled
    bench.worker(write_peg_boards, bench.db, warm_up, 5000)
    bench.run(*bench.tool("batch", "peg", warm_up))
    job = f"`batch peg`, {PEG_BOARDS:,} judge-sized boards"
    batch_beside_release(bench, job, "peg", write_peg_boards, PEG_BOARDS)


def time_arrays(path, count):
    import numpy as np

    from puzzlebase.query import Database

    every, db = np.array(list(permutations(range(9))), np.uint8), Database(path)
    boards = every[np.random.default_rng(1).integers(len(every), size=count)]
    plain, distances = median_time(lambda: db.distances("slide", boards), runs=5)
    best, flags = median_time(lambda: db.best_moves("slide", boards), runs=5)
    with closing(sqlite3.connect(path)) as connection:
        known = dict(connection.execute("select board, best_moves from slide_3x3"))
    for board, found in zip(boards[:10_000], flags, strict=False):
        expected = known.get("".join(map(str, board))) or ""
        assert found.tolist() == [name in expected for name in db.move_names("slide")]
    assert np.array_equal(flags.any(axis=1), distances > 0)
    return plain, best


def row_best_moves(bench):
    (plain, best), _ = bench.worker(time_arrays, bench.db, ROWS)
    row(
        f"`best_moves`, an array of {ROWS:,} 3x3 boards",
        f"{ROWS / best / 1e6:.0f} million a second",
        f"{ROWS / plain / 1e6:.0f} million a second, `distances`",
        f"{plain / best:.2f}x its rate",
        "0.5x",
    )
