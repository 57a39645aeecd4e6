"""Exports: their size, and the reader's speed in Node."""

import statistics

from exporting import in_node
from harness import duration, row, timed

#: The seconds to open the file, and those of each probe, with its status.
TIMED_PROBES = """
const started = performance.now();
const { probe } = await open();
return [(performance.now() - started) / 1000, given.map((board) => {
  const started = performance.now();
  const { status } = probe(board);
  return [(performance.now() - started) / 1000, status];
})];
"""


def measure(bench, job, arguments, boards):
    folder = bench.folder / "export"
    seconds, _ = timed(lambda: bench.run(*bench.tool("export", *arguments, "-o", folder)))
    opening, probes = in_node(folder, TIMED_PROBES, boards)
    times = [seconds for seconds, _ in probes]
    proven = sum(status == "optimal" for _, status in probes)
    row(
        f"`export`: {job}",
        f"{(folder / 'hints.bin').stat().st_size / 1000:,.0f} kB, made in {duration(seconds)} and "
        f"opened in {duration(opening)}; a probe takes {statistics.median(times) * 1000:.2f} ms at "
        f"the median and {statistics.quantiles(times, n=10)[-1] * 1000:.2f} ms at the 90th "
        f"percentile; {proven} of {len(boards)} proven",
    )


def sampled(bench, count, *arguments):
    command = bench.tool("sample", *arguments, "--count", count, "--seed", 1)
    return bench.run(*command).output.read_text().splitlines()


def row_export_tiles(bench, count=100):
    measure(bench, "the 8-puzzle", ["slide"], sampled(bench, count, "slide"))
    large = "slide", "--size", "4x4"
    boards = sampled(bench, count, *large)
    measure(bench, "the 15-puzzle", large, boards)


def row_export_pegs(bench):
    from puzzlebase.query import Database

    db = Database(bench.folder / "none.db")
    moves = db.solve("peg", "english:d4").moves
    boards = [db.apply("peg", "english:d4", moves[:played]) for played in range(len(moves))]
    measure(bench, "the English central game", ["peg", "english:d4"], boards)
