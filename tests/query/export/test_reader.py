"""The reader in Node gives the answers that Python does."""

import itertools
import json
import random
import shutil

import pytest
import reference
from exporting import export, in_node, probe
from helpers import EASY, FIXTURES, HARD, UNSOLVABLE

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="the reader needs Node.js")
slow = pytest.mark.slow
LOST = {"status": "lost", "distance": None, "bestMoves": []}


def flags(options):
    return [f"--{name}={value}" for name, value in options.items()]


def best_options(answer, hints):
    wanted = answer.distance and (answer.pegs_left, answer.distance - 1)
    return {move: after for move, after in hints if (after.pegs_left, after.distance) == wanted}


def from_python(db, puzzle, board, **options):
    answer = db.solve(puzzle, board, **options)
    best = best_options(answer, db.hint(puzzle, board, **options))
    return answer.status, answer.distance, sorted(best)


def plain(answer):
    return answer["status"], answer["distance"], sorted(answer["bestMoves"])


def shuffled(tiles, columns, count):
    rng = random.Random(1)
    return [reference.write_tiles(rng.sample(tiles, len(tiles)), columns) for _ in range(count)]


@pytest.mark.parametrize(
    ("puzzle", "tiles", "options"),
    [
        ("slide", range(6), {"size": "2x3"}),
        pytest.param("slide", range(6), {"goal": "5 0 3/1 2 4", "metric": "multi"}, marks=slow),
        ("slide", [0, 7, 7, 7, 9, 12], {"goal": "0 7 9/7 12 7"}),
        pytest.param("slide", range(6), {"goal": "? 2 ?/1 ? ?"}, marks=slow),
        ("square", [1, 1, 2, 2, 3, 3], {"goal": "1 1 2/2 3 3"}),
        pytest.param("slide", range(6), {"goal": "? 2 ?/0 ? 4"}, marks=slow),
        pytest.param("square", [1, 2, 3, 4, 5, 6], {"size": "2x3"}, marks=slow),
        pytest.param("square", range(6), {"goal": "3 ? ?/? 1 ?"}, marks=slow),
    ],
)
def test_whole_small_tables(db, tmp_path, puzzle, tiles, options):
    boards = [reference.write_tiles(one, 3) for one in sorted(set(itertools.permutations(tiles)))]
    answers = probe(export(tmp_path, puzzle, *flags(options)), boards)
    assert list(map(plain, answers)) == [from_python(db, puzzle, b, **options) for b in boards]


@slow
@pytest.mark.parametrize(
    ("puzzle", "tiles", "columns", "options"),
    [
        ("slide", range(9), 3, {"goal": "snail"}),
        ("slide", range(9), 3, {"metric": "multi"}),
        ("slide", range(16), 4, {"goal": "1 2 3 ?/? ? ? ?/? ? ? ?/? ? ? ?"}),
        ("square", range(1, 10), 3, {"size": "3x3"}),
        ("square", range(1, 9), 4, {"size": "2x4", "metric": "single"}),
        ("square", [1, 2] * 8, 4, {"goal": "1 1 1 1/1 1 1 1/2 2 2 2/2 2 2 2"}),
    ],
)
def test_samples_of_larger_tables(db, tmp_path, puzzle, tiles, columns, options):
    boards = shuffled(tiles, columns, 60)
    answers = probe(export(tmp_path, puzzle, *flags(options)), boards)
    assert list(map(plain, answers)) == [from_python(db, puzzle, b, **options) for b in boards]


def test_the_8_puzzle_is_small_and_a_bad_board_throws(db, tmp_path):
    boards = [list(map(int, board)) for board in (EASY, HARD, UNSOLVABLE)] + shuffled(
        range(9), 3, 99
    )
    bad = ["", "1 2/3 0", "1 2 3 4/5 6 7 8/0", "1 1 3/4 5 6/7 8 0", [*range(1, 10)], None, 5]
    answers = probe(export(tmp_path, "slide"), boards + bad)
    assert (tmp_path / "hints.bin").stat().st_size < 30_000
    assert answers[0] == {"status": "optimal", "distance": 3, "bestMoves": ["D"], "bestTiles": [2]}
    assert list(map(plain, answers[: len(boards)])) == [from_python(db, "slide", b) for b in boards]
    assert all(answer["error"].startswith("bad board") for answer in answers[len(boards) :])


def test_every_cut_and_every_changed_byte_is_refused(tmp_path):
    body = """
    const whole = readFileSync("hints.bin");
    const fault = async (bytes) => (await attempt(() => openHints(bytes))).error ?? "";
    const places = [...whole.keys()];
    const changed = (at) => Uint8Array.from(whole).with(at, whole[at] ^ 4);
    return {
      whole: await fault(Uint8Array.from(whole).buffer),
      cut: await Promise.all(places.map((at) => fault(whole.subarray(0, at)))),
      changed: await Promise.all(places.map((at) => fault(changed(at)))),
      text: await fault("hints.bin"),
    };
    """
    faults = in_node(export(tmp_path, "slide", "--size=2x3"), body)
    assert faults["whole"] == "" and "ArrayBuffer" in faults["text"]
    assert all("is cut short" in fault for fault in faults["cut"])
    assert all(fault.startswith("the hints file") for fault in faults["changed"])
    assert "is not from" in faults["changed"][0] and "newer format 5" in faults["changed"][8]
    assert all("is damaged" in fault for fault in faults["changed"][16:])


def test_every_form_of_a_board_reads_alike(tmp_path):
    forms = ["103425", "103/425", "1,0,3,4,2,5", "1 0 3\r\n4 2 5\n", ["103", "425"]]
    forms += [[[1, 0, 3], [4, 2, 5]], [1, 0, 3, 4, 2, 5]]
    bad = ["10342", "10 3 4 2 5", "10/34/25", [[1, 0], [3, 4], [2, 5]], [[1, 0, 3], None], {}]
    answers = probe(export(tmp_path, "slide", "--size=2x3"), forms + bad)
    expected = {"status": "optimal", "distance": 2, "bestMoves": ["D"], "bestTiles": [2]}
    assert answers[: len(forms)] == [expected] * len(forms)
    assert all(answer["error"].startswith("bad board") for answer in answers[len(forms) :])


def test_the_tile_to_tap_for_a_run_is_its_farthest(tmp_path):
    [answer] = probe(export(tmp_path, "slide", "--size=2x3", "--metric=multi"), ["123/045"])
    assert (answer["bestMoves"], answer["bestTiles"]) == (["R2"], [5])


def test_a_peg_level_reads_as_it_was_given(tmp_path):
    levels = ["triangle:a1", "O O -/# # -", ["oo.", "..#"]]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps({"board": x}) + "\n" for x in levels))
    printed = ["triangular:./oo/ooo/oooo/ooooo", "oo./##.", "oo./..#"]
    answers = probe(export(tmp_path, "peg", tmp_path / "in.jsonl"), levels + printed)
    assert [answer["distance"] for answer in answers] == [13, 1, 1] * 2
    assert probe(export(tmp_path, "peg", "triangle:1"), ["triangle:1"]) == answers[:1]


#: Takes away what React Native's Hermes lacks, and opens each file with an `inflate` of each sort.
BARE_ENGINE = """
const { inflateSync } = await import("node:zlib");
const files = given.map(([name]) => new Uint8Array(readFileSync(name)));
const globals = "DecompressionStream Blob Response ReadableStream TextDecoder structuredClone";
for (const name of `${globals} WebAssembly WeakRef performance`.split(" ")) delete globalThis[name];
for (const { prototype } of [Array, Object.getPrototypeOf(Uint8Array)]) {
  for (const name of "at with toSorted toReversed toSpliced findLast".split(" ")) {
    delete prototype[name];
  }
}
const later = async (bytes) => Uint8Array.from(inflateSync(bytes)).buffer;
const lines = [];
for (const inflate of [inflateSync, later]) {
  for (const [at, [, board]] of given.entries()) {
    const { probe, line } = await openHints(files[at], { inflate });
    lines.push([probe(board).distance, line(board)]);
  }
}
const fault = async (options) => (await attempt(() => openHints(files[0], options))).error;
const wrong = [{}, { inflate: 5 }, { inflate: () => "text" }, { inflate: (bytes) => bytes }];
return [lines, await Promise.all(wrong.map(fault))];
"""


def test_each_kind_gives_whole_lines_on_a_bare_engine(db, tmp_path):
    export(tmp_path, "slide", "--size=2x6")
    games = [
        (FIXTURES / "hints-1-full-1-bit.bin", "slide", "4 5 0/1 2 3"),
        (FIXTURES / "hints-1-patterns.bin", "slide", "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12"),
        (FIXTURES / "hints-1-pegs.bin", "peg", "triangular:./oo/ooo/oooo/ooooo"),
        (tmp_path / "hints.bin", "slide", "0 1 2 3 4 5/7 8 9 10 11 6"),
    ]
    lines, faults = in_node(tmp_path, BARE_ENGINE, [[str(file), b] for file, _, b in games])
    for (_, puzzle, board), (distance, line) in zip(games * 2, lines, strict=True):
        assert len(line) == distance > 0
        if puzzle == "peg":
            assert db.apply(puzzle, board, line).count("o") == 1
        else:
            tiles, _ = reference.read_tiles(reference.play_slide(board, line))
            assert tiles == (*range(1, len(tiles)), 0)
    assert "call openHints(bytes, { inflate })" in faults[0]
    assert all(fault.startswith("inflate must be") for fault in faults[1:])


def test_there_is_no_line_from_an_unsolvable_or_a_lost_board(tmp_path):
    body = "const { line } = await open(); return given.map((board) => line(board));"
    assert in_node(export(tmp_path, "slide", "--size=2x2"), body, ["2130", "1230"]) == [None, []]
    assert in_node(export(tmp_path, "peg", "oo."), body, ["o.o", "..o"]) == [None, []]


#: Plays the hints from each board under each limit: the moves, and the status of each.
FOLLOW = """
const { header, probe } = await open();
return given.limits.flatMap((limit) => given.boards.map((board) => {
  const steps = [];
  for (let tiles = board.split(/[ /]/).map(Number); steps.length < 300; ) {
    const { status, bestMoves: [move] } = probe(tiles, { limit });
    if (!move) break;
    steps.push([move, status]);
    const { sources } = header.moves.find((m) => m.name === move && tiles[m.blank] === 0);
    tiles = sources.map((cell) => tiles[cell]);
  }
  return steps;
}));
"""


@slow
@pytest.mark.parametrize(
    "goal",
    [
        "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0",
        "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7",
        "20 0 18 17/16 15 14 13/12 11 10 9/8 7 6 5",
    ],
)
def test_the_4x4(db, tmp_path, goal):
    folder = export(tmp_path, "slide", f"--goal={goal}")
    assert (folder / "hints.bin").stat().st_size < 4_000_000
    boards = [goal, *shuffled(reference.read_tiles(goal)[0], 4, 16)]
    solvable = []
    for board, answer in zip(boards, probe(folder, boards, limit=1e9), strict=True):
        expected = db.solve("slide", board, goal=goal)
        assert (answer["status"], answer["distance"]) == (expected.status, expected.distance)
        assert len(answer["bestMoves"]) == bool(expected.distance)
        if expected.distance:
            after = db.apply("slide", board, answer["bestMoves"], goal=goal)
            assert db.solve("slide", after, goal=goal).distance == expected.distance - 1
            solvable.append(board)

    starts, limits = solvable[:3], [0, 300, 20_000]
    games = in_node(folder, FOLLOW, {"boards": starts, "limits": limits})
    for board, steps in zip(starts * len(limits), games, strict=True):
        moves, statuses = zip(*steps, strict=True)
        assert db.apply("slide", board, moves, goal=goal) == goal
        assert sorted(statuses, reverse=True) == list(statuses), "a proven hint led to an unproven"
    assert {status for steps in games for _, status in steps} == {"optimal", "unproven"}


def on_best_lines(db, levels, **options):
    """Python's answer for each board on a best line, and the other boards one jump from those."""
    answers, beside, waiting = {}, set(), list(levels)
    while waiting:
        answer = db.solve("peg", waiting.pop(), **options)
        hints = db.hint("peg", answer.board, **options)
        best = best_options(answer, hints)
        answers[answer.board] = {
            "status": "optimal",
            "distance": answer.distance,
            "bestMoves": sorted(best),
            "pegsLeft": answer.pegs_left,
        }
        waiting += {after.board for after in best.values()} - answers.keys() - set(waiting)
        beside |= {after.board for _, after in hints}
    return answers | dict.fromkeys(beside - answers.keys(), LOST)


@pytest.mark.parametrize(
    ("levels", "options"),
    [
        (["oo.o/.oo./o...", "..../.oo./....", "o..o/..../....", "oo.oo.", "...", "ooo"], {}),
        pytest.param(["triangle:a1"], {}, marks=slow),
        pytest.param(["triangle:a1"], {"finish": "a1"}, marks=slow),
        pytest.param(["triangle:a2", "triangle:b3"], {}, marks=slow),
    ],
)
def test_every_peg_position_on_a_best_line_and_beside_one(db, tmp_path, levels, options):
    (tmp_path / "levels.txt").write_text("\n\n".join(levels))
    folder = export(tmp_path, "peg", tmp_path / "levels.txt", *flags(options))
    expected = on_best_lines(db, levels, **options)
    *answers, other_shape = probe(folder, [*expected, "oo./oo."])
    for answer in answers:
        answer["bestMoves"].sort()
    assert dict(zip(expected, answers, strict=True)) == expected
    assert other_shape["error"].startswith("bad board")


@slow
def test_the_english_central_game(db, tmp_path):
    folder = export(tmp_path, "peg", "english:d4", "--finish=d4")
    assert (folder / "hints.bin").stat().st_size < 1_000_000
    # The positions on winning lines, up to symmetry.
    assert in_node(folder, "return (await open()).header.sets[0].count") == 1_679_072

    rng, moves = random.Random(1), db.solve("peg", "english:d4", finish="d4").moves
    boards = [
        db.apply("peg", "english:d4", moves[:n]) for n in sorted(rng.sample(range(12, 32), 12))
    ]
    as_array = [int(sign == "o") for sign in boards[0] if sign in "o."]
    start, *answers, same = probe(folder, [db.apply("peg", "english:d4", []), *boards, as_array])
    assert plain(start) == ("optimal", 31, ["b4-d4", "d2-d4", "d6-d4", "f4-d4"])
    assert list(map(plain, answers)) == [from_python(db, "peg", b, finish="d4") for b in boards]
    assert same == answers[0]
