"""The kind `learned`: its score is Python's, its hints reach the goal, and its proofs are true."""

import random
import shutil
from itertools import pairwise

import numpy as np
import pytest
import reference
import reference_slide
from exporting import export, in_node, probe, reader_modules

from puzzlebase.query.solvers.slide import scoring

pytestmark = [
    pytest.mark.no_tables,
    pytest.mark.skipif(not shutil.which("node"), reason="the reader needs Node.js"),
]
slow = pytest.mark.slow

#: Every shape that has no table.
SHAPES = [
    (rows, columns)
    for rows in range(2, 25)
    for columns in range(2, 25)
    if 10 < rows * columns <= 49 and (rows, columns) != (4, 4)
]


def exported(folder, size, rng):
    """Export a random goal, whose blank is anywhere, and return its tiles."""
    cells = size[0] * size[1]
    goal = tuple(rng.sample(range(cells), cells))
    export(folder, "slide", f"--goal={reference.write_tiles(goal, size[1])}")
    return goal


def scrambled(goal, columns, rng, length=5000):
    return reference_slide.scrambled(goal, columns, "single", length, rng)


def played(tiles, columns, moves):
    for move in moves:
        tiles = reference.slide(tiles, columns, move)
    return tiles


#: What each step of a path adds to the score.
SCORES = """
const [{ unpack }, { gridOf }, { scoreOf }] = await Promise.all(given.urls.map((u) => import(u)));
const { header, data } = await unpack(readFileSync("hints.bin"));
const grid = gridOf(header);
const score = scoreOf(header, data, grid);
const order = Uint8Array.from(given.order);
const indexes = score.indexesOf(order);
return given.path.map((cell) => {
  const edge = grid.near.indexOf(cell, 4 * order.indexOf(grid.cells));
  const change = score.change(order, indexes, 0, edge);
  score.play(order, indexes, 0, edge);
  return change;
});
"""


@pytest.mark.parametrize("size", [(7, 7), (3, 5), (6, 2)])
def test_the_readers_score_is_pythons(tmp_path, size):
    rng, cells = random.Random(1), size[0] * size[1]
    goal = exported(tmp_path, size, rng)
    # Near the goal, many tiles are in their home lines, where they have conflicts.
    order = [goal.index(tile) if tile else cells for tile in scrambled(goal, size[1], rng, 60)]
    rules = scoring.shipped_rules(size, "single")
    features = rules.features._replace(
        neighbourhoods=rules.features.neighbourhoods.view(np.recarray)
    )
    rules = rules._replace(features=features, pairs=rules.pairs.view(np.recarray))  # as in a kernel
    rules = rules._replace(weights=rules.weights.astype(int))
    board, blank = np.array(scoring.beam_start(rules, size, order).board), order.index(cells)
    path, changes = [], []
    while len(path) < 1500:
        if (source := int(rules.near[blank, way := rng.randrange(4)])) != cells:
            changes.append(int(scoring._step_change(rules, board, source, blank, way)))
            scoring._slide(rules, board, source, blank)
            path.append(blank := source)
    given = {"urls": reader_modules("file", "grid", "score"), "order": order, "path": path}
    assert in_node(tmp_path, SCORES, given) == changes


#: Plays some games in turn. A player strays or undoes early on, and otherwise follows the hints.
#: Each turn is noted as its move, its hint's distance and status, and whether it followed that.
GAMES = """
const { header, probe, line } = await open();
const options = { limit: given.limit };
const games = given.boards.map((tiles) => ({ tiles, first: line(tiles, options), turns: [] }));
const BACK = { U: "D", D: "U", L: "R", R: "L" };
for (let turn = 0; turn < 5000; turn++) {
  for (const game of games.filter(({ isOver }) => !isOver)) {
    const { tiles, turns } = game;
    const { status, distance, bestMoves, bestTiles } = probe(tiles, options);
    game.isOver = distance === 0;
    if (game.isOver) continue;
    const legal = header.moves.filter(({ blank }) => tiles[blank] === 0);
    let [name] = bestMoves;
    if (given.strays.includes(turn)) name = legal.find((move) => move.name !== name).name;
    if (given.undoes.includes(turn)) name = BACK[turns.at(-1)[0]];
    game.tiles = legal.find((move) => move.name === name).sources.map((cell) => tiles[cell]);
    turns.push([name, distance, status, game.tiles[tiles.indexOf(0)] === bestTiles[0]]);
  }
}
return games.map(({ first, turns }) => [first, turns]);
"""


def check_games(folder, size, count, limit, strays):
    rng, columns = random.Random(str(size)), size[1]
    goal = exported(folder, size, rng)
    assert (folder / "hints.bin").stat().st_size < 150_000
    boards = [scrambled(goal, columns, rng) for _ in range(count)]
    given = {"boards": boards, "limit": limit, "strays": strays, "undoes": [2, 9]}
    for board, (line, turns) in zip(boards, in_node(folder, GAMES, given), strict=True):
        assert played(board, columns, line) == goal
        assert played(board, columns, [move for move, *_ in turns]) == goal
        for (_, distance, status, has_followed), after in pairwise(turns):
            assert after[1] <= distance + (-1 if has_followed else 1)
            assert after[2] == "optimal" or status == "unproven" or not has_followed
        assert turns[-1][1:] == [1, "optimal", True]


@pytest.mark.parametrize(
    ("size", "limit"), [((5, 5), 300_000), ((4, 3), 3e6), ((2, 12), 0), ((9, 3), 0), ((7, 7), 0)]
)
def test_hints_lead_home_in_interleaved_games_with_strays(tmp_path, size, limit):
    check_games(tmp_path, size, 3, limit, strays=[4, 5, 6, 12, 20])


@slow
@pytest.mark.parametrize("size", SHAPES, ids=str)
def test_whole_games_on_every_shape(tmp_path, size):
    check_games(tmp_path, size, 1, 200_000, strays=[5])


STAGES = """
const [{ gridOf }, { stagePaths }] = await Promise.all(
  given.urls.map((url) => import(url)),
);
const { header } = await open();
const paths = (order) => stagePaths(gridOf(header), header.stages, Uint8Array.from(order));
return given.orders.map((order) => [...paths(order)].flat());
"""


@pytest.mark.parametrize("size", [(2, 7), (6, 2), (3, 4), (5, 6)])
def test_the_stages_alone_solve_any_board(tmp_path, size):
    rng, cells = random.Random(1), size[0] * size[1]
    goal = exported(tmp_path, size, rng)
    boards = [list(scrambled(goal, size[1], rng, 500)) for _ in range(20)]
    orders = [[goal.index(tile) if tile else cells for tile in board] for board in boards]
    given = {"urls": reader_modules("grid", "stages"), "orders": orders}
    for board, path in zip(boards, in_node(tmp_path, STAGES, given), strict=True):
        for cell in path:
            board[board.index(0)], board[cell] = board[cell], 0
        assert tuple(board) == goal


def test_optimal_and_unsolvable_are_true(tmp_path):
    rng = random.Random(1)
    goal = exported(tmp_path, (3, 4), rng)
    known = reference_slide.distances(goal, 4, "single", 15)
    boards = rng.sample(sorted(known), 150)
    swapped = [[{1: 2, 2: 1}.get(tile, tile) for tile in board] for board in boards]
    answers = probe(tmp_path, boards + swapped, limit=30_000)
    assert [(a["status"], a["distance"]) for a in answers] == [
        *(("optimal", known[board]) for board in boards),
        *[("unsolvable", None)] * len(boards),
    ]


@slow
@pytest.mark.parametrize("size", [(3, 4), (2, 6)])
def test_no_line_is_called_optimal_that_is_not(db, tmp_path, size):
    rng = random.Random(1)
    goal = exported(tmp_path, size, rng)
    boards = [reference.write_tiles(scrambled(goal, size[1], rng, n), size[1]) for n in range(150)]
    exact = db.solve_many("slide", boards, goal=reference.write_tiles(goal, size[1]))
    excess = {"optimal": set(), "unproven": set()}
    for answer, best in zip(probe(tmp_path, boards, limit=60_000), exact, strict=True):
        excess[answer["status"]].add(answer["distance"] - best.distance)
    assert excess["optimal"] == {0} and min(excess["unproven"]) >= 0 < max(excess["unproven"])


def test_a_higher_limit_searches_again_and_a_lower_one_keeps_the_line(tmp_path):
    rng = random.Random(1)
    board = scrambled(exported(tmp_path, (5, 5), rng), 5, rng)
    body = """
    const { probe } = await open();
    return [0, 3e6, 0].map((limit) => probe(given, { limit }).distance);
    """
    quick, good, remembered = in_node(tmp_path, body, board)
    assert quick > good == remembered
    assert "limit is -1" in probe(tmp_path, [board], limit=-1)[0]["error"]
    assert (tmp_path / "hints.bin").read_bytes()[8] == 2
    assert (export(tmp_path, "slide", "--size=2x2") / "hints.bin").read_bytes()[8] == 1


#: Teaches a small memory random walks on a 2x3, loops and all, while one game follows its line.
MEMORY = """
const [{ after }, { newMemory }] = await Promise.all(given.urls.map((url) => import(url)));
const memory = newMemory(given.capacity);
const goal = Uint8Array.of(0, 1, 2, 3, 4, 6);
const starts = given.walks.map((walk) => after(goal, walk));
const lengths = given.walks.map((walk, at) => {
  const { path } = memory.learn(starts[at], [5, ...walk].reverse().slice(1), 1);
  const isSolution = String(after(starts[at], path)) === String(goal);
  return [isSolution && path.length, memory.recall(starts[0]).path.length];
});
return [lengths, new Set(starts.filter((start) => memory.recall(start)).map(String)).size];
"""


def test_the_memory_is_bounded_and_a_game_in_play_only_gets_shorter(tmp_path):
    rng, walks = random.Random(1), []
    near = [(1, 3), (0, 2, 4), (1, 5), (0, 4), (1, 3, 5), (2, 4)]
    for _ in range(400):
        walk = [5]
        for _ in range(40):
            walk.append(rng.choice(near[walk[-1]]))
        walks.append(walk[1:])
    (tmp_path / "puzzlebase.js").touch()
    given = {"urls": reader_modules("grid", "memory"), "walks": walks, "capacity": 50}
    lengths, kept = in_node(tmp_path, MEMORY, given)
    learned, in_play = zip(*lengths, strict=True)
    assert all(length is not False and length <= 40 for length in learned)
    assert list(in_play) == sorted(in_play, reverse=True)
    assert 1 < kept <= 50 < in_node(tmp_path, MEMORY, given | {"capacity": 1000})[1]
