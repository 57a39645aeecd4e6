"""Peg solitaire: proofs in chains, counts, hints, mid-games and memory."""

import json
import random
import statistics

import reference
import reference_peg
from harness import duration, row, timed

JUDGE = "###...###/........./........./........./###...###"
ENGLISH = "##...##/##...##/......./......./......./##...##/##...##"
LARGER_SHAPES = (
    "/".join(("." * length).center(9, "#") for length in (3, 3, 3, 9, 9, 9, 3, 3, 3)),  # Wiegleb
    "/".join(("." * length).center(9, "#") for length in (1, 3, 5, 7, 9, 7, 5, 3, 1)),  # diamond
    "/".join(["." * 8] * 8),
)
#: Every English start is one of these, turned or mirrored.
VACANCIES = ("c1", "d1", "c2", "d2", "c3", "d3", "d4")
CENTRAL_SOLUTIONS = 40_861_647_040_079_968  # as many again end at the edge
NEEDS_THE_KERNELS = "##.oo##/##..o##/ooooooo/ooo.o.o/ooo.o.o/##ooo##/##ooo##"


def printed(shape, pegs):
    return "/".join(
        "".join("o" if (r, c) in pegs else cell for c, cell in enumerate(cells))
        for r, cells in enumerate(shape.split("/"))
    )


def mid_game(shape, rng, least_share, most_share):
    """A board after random jumps from a single vacancy: between two shares of its holes' number."""
    holes, _, directions = reference.read_pegs(shape)
    pegs = holes - {rng.choice(sorted(holes))}
    for _ in range(rng.randint(int(least_share * len(holes)), int(most_share * len(holes)))):
        if jumps := reference.peg_jumps(holes, pegs, directions):
            pegs = jumps[rng.choice(sorted(jumps))]
    return printed(shape, pegs)


def solved(bench, board, *options, codes=(0,)):
    """The run of one `solve`, and its answer, which is replayed."""
    run = bench.run(*bench.tool("solve", "peg", board, "--json", *options), codes=codes)
    answer = json.loads(run.output.read_text())
    assert reference_peg.replays(answer)
    return run, answer


def compile_kernels(bench):
    solved(bench, NEEDS_THE_KERNELS, "--metric", "multi", "--solutions")


def row_peg_central(bench):
    compile_kernels(bench)
    for finish, moves, solutions in (
        (("--finish", "d4"), 18, CENTRAL_SOLUTIONS),
        ((), 17, 2 * CENTRAL_SOLUTIONS),
    ):
        game = " ".join(["english:d4", *finish])
        run, answer = solved(bench, "english:d4", *finish, "--metric", "multi")
        assert answer["distance"] == moves
        job = f"`{game}`: {moves} moves proven"
        row(job, duration(run.seconds), megabytes=run.megabytes)
        run, answer = solved(bench, "english:d4", *finish, "--solutions")
        assert answer["solutions"] == solutions
        job = f"`{game}`: its solutions counted"
        row(job, duration(run.seconds), megabytes=run.megabytes)


def row_peg_starts(bench):
    compile_kernels(bench)
    runs = [solved(bench, f"english:{hole}", "--metric", "multi")[0] for hole in VACANCIES]
    job = "every English single-vacancy start, `multi`"
    figure = f"all proven; the slowest in {duration(max(run.seconds for run in runs))}"
    row(job, figure, megabytes=max(run.megabytes for run in runs))


def solve_each(boards, options):
    """The seconds and the answer for each board, in a process that has its kernels loaded."""
    from puzzlebase.query import Database

    db = Database()
    db.solve("peg", NEEDS_THE_KERNELS, **options)
    runs = [timed(lambda board=board: db.solve("peg", board, **options)) for board in boards]
    assert all(reference_peg.replays(answer.to_dict()) for _, answer in runs)
    return [(seconds, answer.status, answer.pegs_left) for seconds, answer in runs]


def solve_and_hint(boards, options):
    """The seconds to solve the boards and to hint them, and the pegs that each option leaves."""
    from puzzlebase.query import Database

    solving = sum(seconds for seconds, _, _ in solve_each(boards, options))
    hinting, hints = timed(lambda: [Database().hint("peg", board, **options) for board in boards])
    assert all(answer.status == "optimal" for listed in hints for _, answer in listed)
    return solving, hinting, [{move: answer.pegs_left for move, answer in h} for h in hints]


def row_peg_hints(bench, count=6):
    rng = random.Random(3)
    boards = [mid_game(ENGLISH, rng, 0.25, 0.5) for _ in range(count)]
    found = []
    for metric in ("single", "multi"):
        (solving, hinting, left), megabytes = bench.worker(
            solve_and_hint, boards, {"metric": metric}
        )
        found.append(left)
        assert all(one.items() <= other.items() for one, other in zip(found[0], left, strict=True))
        job = f"a `hint` in the English mid-game, `{metric}`, mean of {count}"
        baseline = f"{duration(solving / count)}, one `solve`"
        ratio = f"{hinting / solving:.1f}x one `solve`"
        row(job, duration(hinting / count), baseline, ratio, megabytes)


def row_peg_mid_games(bench, count=6, seconds=5):
    rng = random.Random(17)
    boards = [mid_game(shape, rng, 0.25, 0.5) for shape in LARGER_SHAPES for _ in range(count)]
    ours, megabytes = bench.worker(solve_each, boards, {"time_limit": seconds})
    unproven = sum(status == "unproven" for _, status, _ in ours)
    job = f"{len(boards)} Wiegleb, diamond and 8x8 mid-games, {seconds} s each"
    row(job, f"{unproven} unproven", megabytes=megabytes)


def row_peg_memory(bench, memory="1G"):
    limits = "--memory", memory, "--time-limit", "0"
    run, answer = solved(bench, "wiegleb:e5", "--solutions", *limits, codes=(3,))
    assert answer["solutions"] is None
    job = f"a count that runs out of `--memory {memory}`"
    row(job, duration(run.seconds), megabytes=run.megabytes)


def row_peg_positions(bench, count=60):
    rng = random.Random(6)
    boards = [mid_game(ENGLISH, rng, 0.05, 0.75) for _ in range(count)]
    runs = bench.workers(solve_each, boards, {})
    assert {status for _, status, _ in runs[0]} == {"optimal"}
    for name, summary in (("median", statistics.median), ("worst", max)):
        seconds = statistics.median(summary(seconds for seconds, _, _ in run) for run in runs)
        row(f"{count} English positions, {name}", duration(seconds))


def richest_boards(steps):
    """The 100 judge's boards of 8 pegs with most lines of play that hill climbing finds."""
    holes, _, directions = reference.read_pegs(JUDGE)
    counted = {}

    def lines(pegs):
        if pegs not in counted:
            counted[pegs] = sum(map(lines, reference.peg_jumps(holes, pegs, directions).values()))
        return counted[pegs] or 1

    rng, seen = random.Random(9207), set()
    pegs = frozenset(rng.sample(sorted(holes), 8))
    for _ in range(steps):
        other = pegs - {rng.choice(sorted(pegs))} | {rng.choice(sorted(holes - pegs))}
        seen.add(other)
        pegs = max(other, pegs, key=lines)
    richest = sorted(seen, key=lambda pegs: (-lines(pegs), sorted(pegs)))
    return [printed(JUDGE, pegs) for pegs in richest[:100]]


def row_peg_judge(bench):
    boards, source = richest_boards(1000), bench.folder / "9207.txt"
    source.write_text(f"{len(boards)}\n" + "\n\n".join(boards).replace("/", "\n") + "\n")
    ours = bench.time("`judge 9207`, 100 rich boards", "judge", "9207", source, runs=5)
    fewest = [reference.peg_endings(*reference.read_pegs(board))[0] for board in boards]
    assert ours.output.read_text().splitlines() == [f"{left} {8 - left}" for left in fewest]
