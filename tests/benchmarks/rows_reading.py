"""The reader on clean grids, on a very wide table, and on Parquet in tiny row groups."""

import json
import random

from harness import duration, row

GRIDS = 30_000
ROW_GROUPS, GROUP_ROWS = 6_000, 10
#: The empty columns after the last that Excel may write.
EXCEL_COLUMNS = 16_383


def row_grids(bench):
    rng, file = random.Random(1), bench.folder / "grids.txt"
    grid = "{} {} {}\n{} {} {}\n{} {} {}\n\n"
    file.write_text("".join(grid.format(*rng.sample(range(9), 9)) for _ in range(GRIDS)))
    run = bench.time(f"{GRIDS:,} 8-puzzles as grids", "batch", "slide", file)
    assert len(run.output.read_text().split()) == GRIDS


def row_empty_columns(bench):
    file, seconds = bench.folder / "wide.csv", []
    for columns in (EXCEL_COLUMNS, 10 * EXCEL_COLUMNS):
        file.write_text(
            "".join(cell + "," * columns + "\n" for cell in ["board", *["867254301"] * 3])
        )
        [run] = bench.race(bench.tool("batch", "slide", file, "--format", "jsonl"), runs=3)
        answers = map(json.loads, run.output.read_text().splitlines())
        assert [answer["distance"] for answer in answers] == [31] * 3
        seconds.append(run.seconds)
    job = f"3 rows with {10 * EXCEL_COLUMNS:,} empty columns, to JSON Lines"
    baseline = f"{duration(seconds[0])}, with {EXCEL_COLUMNS:,}"
    ratio = f"{seconds[1] / seconds[0]:.1f}x its time"
    row(job, duration(seconds[1]), baseline, ratio, run.megabytes)


def write_row_groups(name):
    import pyarrow as pa
    import pyarrow.parquet as pq

    rng, count = random.Random(1), ROW_GROUPS * GROUP_ROWS
    boards = ["".join(rng.sample("012345678", 9)) for _ in range(count)]
    pq.write_table(pa.table({"id": range(count), "board": boards}), name, GROUP_ROWS)


def row_small_row_groups(bench):
    file = bench.folder / "groups.parquet"
    bench.worker(write_row_groups, file)
    job = f"Parquet in {ROW_GROUPS:,} row groups of {GROUP_ROWS} rows, to CSV"
    run = bench.time(job, "batch", "slide", file, "--format", "csv")
    ids = [line.partition(",")[0] for line in run.output.read_text().splitlines()[1:]]
    assert ids == list(map(str, range(ROW_GROUPS * GROUP_ROWS)))
