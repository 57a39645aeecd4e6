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


#: For each board: the seconds of its first hint, its line's length, and those of a later hint.
TIMED_GAMES = """
const { probe } = await open();
return given.map((board) => {
  const tiles = board.split(/[ /]/).map(Number);
  const started = performance.now();
  let answer = probe(tiles);
  const [hinted, length] = [performance.now(), answer.distance];
  while (answer.distance) {
    const [tile] = answer.bestTiles;
    const [blank, cell] = [tiles.indexOf(0), tiles.indexOf(tile)];
    [tiles[blank], tiles[cell]] = [tile, 0];
    answer = probe(tiles);
  }
  return [(hinted - started) / 1000, length, (performance.now() - hinted) / length / 1000];
});
"""


def row_export_learned(bench, count=50):
    for size, goal, name, whose in (
        ("5x5", ["--goal", "first"], "korf-felner-24.tsv", "optimal"),
        ("7x7", [], "deepcubea-48.tsv", "DeepCubeA's"),
    ):
        arguments, folder = ("slide", "--size", size, *goal), bench.folder / "export"
        bench.run(*bench.tool("export", *arguments, "-o", folder))
        published = bench.published(name)
        boards = [one for one, _ in published] if published else sampled(bench, count, *arguments)
        firsts, lengths, laters = zip(*in_node(folder, TIMED_GAMES, boards), strict=True)
        known = sum(length for _, length in published or ())
        row(
            f"`export`: the {size}",
            f"{(folder / 'hints.bin').stat().st_size / 1000:,.0f} kB; a first hint takes "
            f"{duration(statistics.median(firsts))} at the median and {duration(firsts[0])} cold, "
            f"and the next {statistics.median(laters) * 1000:.2f} ms; "
            f"{statistics.mean(lengths):.1f} moves",
            f"{known / len(boards):.1f}, {whose}" if known else "",
            f"{sum(lengths) / known - 1:+.1%}" if known else "",
        )


def row_export_pegs(bench):
    from puzzlebase.query import Database

    db = Database(bench.folder / "none.db")
    moves = db.solve("peg", "english:d4").moves
    boards = [db.apply("peg", "english:d4", moves[:played]) for played in range(len(moves))]
    measure(bench, "the English central game", ["peg", "english:d4"], boards)
