"""Rows for data sets: files in their own formats against a join, and what a batch can add."""

import csv
import os
import random
import sqlite3
import sys
from contextlib import closing
from itertools import islice, permutations

import reference
import reference_slide
from harness import duration, median_time, row

GOAL = "1 2 3/4 5 6/7 8 0"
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


def write_data_set(db, name, copies, count, quoting):
    """Write `id,set,board`, some times over; and beside it the table for a join.

    In CSV, `none` of the cells are quoted, `some` (one row in 10,000), or `all`.
    """
    import numpy as np
    import pyarrow as pa
    import pyarrow.parquet as pq

    boards, distances = map(pa.array, zip(*solved_boards(db), strict=True))
    table = pa.table({"board": boards, "distance": distances.cast(pa.int16())})
    pq.write_table(table, os.path.join(os.path.dirname(name), "table.parquet"))
    rng = np.random.default_rng(1)
    names = rng.integers(3, size=count)
    if quoting == "some":
        names[::10_000] = 3
    sets = pa.array(["train", "valid", "test", '"test, again"']).take(names)
    chosen = boards.take(rng.integers(len(boards), size=count))
    rows = pa.table({"id": np.arange(count), "set": sets, "board": chosen})
    if name.endswith(".parquet"):
        with pq.ParquetWriter(name, rows.schema) as writer:
            for _ in range(copies):
                writer.write_table(rows)
        return
    line = '"{}","{}","{}"\n' if quoting == "all" else "{},{},{}\n"
    with open(name, "w") as file:
        file.write(line.format(*rows.column_names))
        for batch in rows.to_batches(100_000) * copies:
            file.writelines(map(line.format, *batch.to_pydict().values()))


def have_the_same_rows(ours, *theirs):
    import polars as pl

    def read(name):
        is_csv, types = name.endswith(".csv"), {"board": pl.String, "distance": pl.Int16}
        return pl.read_csv(name, schema_overrides=types) if is_csv else pl.read_parquet(name)

    found = read(ours)
    return all(read(name).select(found.columns).sort("id").equals(found) for name in theirs)


def against_a_join(bench, kind, title, quoting="none"):
    source, table = bench.folder / f"boards.{kind}", bench.folder / "table.parquet"
    outputs = [bench.folder / f"{name}.{kind}" for name in ("ours", "polars", "duckdb")]
    bench.worker(write_data_set, bench.db, source, 1, ROWS, quoting)
    command = ("batch", "slide", source, "--fields", "distance", "-o")
    ours, polars, duckdb = bench.race(
        bench.tool(*command, outputs[0]),
        (sys.executable, "-c", POLARS, source, table, outputs[1]),
        (sys.executable, "-c", DUCKDB, source, table, outputs[2]),
        runs=7,  # since runs of either differ by a third
    )
    assert bench.worker(have_the_same_rows, *outputs)[0]
    row(
        f"`batch slide --fields distance`, {ROWS:,} rows of `id,set,board`, {title}",
        duration(ours.seconds),
        f"{duration(polars.seconds)}, a Polars join; {duration(duckdb.seconds)}, DuckDB",
        f"{min(polars.seconds, duckdb.seconds) / ours.seconds:.2f}x as fast as the faster",
        ours.megabytes,
    )
    for file in (source, *outputs):
        file.unlink()


def row_csv(bench):
    against_a_join(bench, "csv", "CSV to CSV")
    against_a_join(bench, "csv", "CSV to CSV, one row in 10,000 with quotes", "some")
    against_a_join(bench, "csv", "CSV to CSV, every cell quoted", "all")


def row_parquet(bench):
    against_a_join(bench, "parquet", "Parquet to Parquet")


def row_long_files(bench):
    for kind in ("csv", "parquet"):
        source, output = bench.folder / f"long.{kind}", bench.folder / f"labelled.{kind}"
        bench.worker(write_data_set, bench.db, source, 10, ROWS, "none")
        job = f"`batch slide --fields distance`, {10 * ROWS:,} rows, `.{kind}`"
        bench.time(job, "batch", "slide", source, "--fields", "distance", "-o", output, runs=1)
        source.unlink()
        output.unlink()


def write_boards(db, name, count):
    lines = [f"{board}\n" for board, _ in solved_boards(db)]
    with open(name, "w") as file:
        file.writelines(random.Random(1).choices(lines, k=count))


def row_moves(bench):
    source = bench.folder / "boards.txt"
    bench.worker(write_boards, bench.db, source, ROWS)
    job = f"`batch slide --moves`, {ROWS:,} 3x3 boards"
    run = bench.time(job, "batch", "slide", source, "--moves")
    with source.open() as boards, run.output.open() as answers:
        for board, answer in islice(zip(boards, answers, strict=True), 0, None, 10_000):
            distance, *moves = answer.split()
            start = reference.write_tiles([*map(int, board.strip())], 3)
            assert (len(moves), reference_slide.play(start, moves)) == (int(distance), GOAL)
    for file in (source, run.output):
        file.unlink()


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


def require_verdicts(run, count):
    """Check the grades of the lists of `write_replies` whose verdict is known."""
    with run.output.open() as file:
        verdicts = [record["verdict"] for record in csv.DictReader(file)]
    assert len(verdicts) == count
    assert [set(verdicts[n::4]) for n in range(3)] == [{"optimal"}, {"longer"}, {"unfinished"}]


def row_check(bench):
    source = bench.folder / "records"
    bench.worker(write_replies, bench.db, source, LISTS)
    job = f"`batch slide --check`, {LISTS:,} 3x3 move lists, three in four of them faulty"
    require_verdicts(bench.time(job, "batch", "slide", source, "--check", "reply"), LISTS)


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
    source = bench.folder / "pegs"
    bench.worker(write_peg_boards, bench.db, source, PEG_BOARDS)
    run = bench.time(f"`batch peg`, {PEG_BOARDS:,} judge-sized boards", "batch", "peg", source)
    grids = source.read_text().partition("\n")[2].split("\n\n")[:1000]
    for grid, answer in zip(grids, run.output.read_text().splitlines(), strict=False):
        left = reference.peg_endings(*reference.read_pegs(grid.replace("\n", "/")))[0]
        assert answer == f"{left} {grid.count('o') - left}"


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
    )
