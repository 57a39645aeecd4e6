"""The board's rules, run in Node, against Python's on seeded random games."""

import json
import random
import re
import shutil
import subprocess

import pytest
from helpers import ROOT

from puzzlebase.data.registry import PUZZLES, make_rules

pytestmark = pytest.mark.no_tables
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="the rules need Node.js")

BOARD = ROOT / "query/web/static/board"
STARTS = {
    "slide": ["1 2/3 0", "8 1 3/4 0 2/7 6 5", "1 2 3 4 5/6 0 7 8 9", "1 2/3 4/5 6/7 8/9 10/0 11"],
    "square": [
        "1 2/3 4",
        "1 2 3/4 5 6/7 8 9",
        "1 2 3 4 5/6 7 8 9 10",
        "1 2 3 4/5 6 7 8/9 10 11 12",
    ],
    "peg": ["english:d4", "triangle:a1", "triangular:#o./ooo/#oooo/#ooo", "#" * 25 + "oo.o.oo."],
}
GAMES_A_START, MOST_MOVES = 3, 30


def in_node(folder, games):
    """What `replay.mjs` makes of some games. It runs beside a copy of the rules alone."""
    shutil.copytree(BOARD / "rules", folder / "rules")
    shutil.copy(ROOT / "tests/query/web/explorer/replay.mjs", folder)
    (folder / "package.json").write_text('{"type": "module"}', "utf-8")
    command = ["node", folder / "replay.mjs"]
    done = subprocess.run(command, input=json.dumps(games), capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def random_game(rules, start, rng):
    """A game as `replay.mjs` takes it, and what that must make of it."""
    default = rules.in_notation(next(iter(rules.notations))).notation
    board, line, keys, positions = start, [], [], []
    while len(line) < MOST_MOVES and (legal := rules.moves(board)):
        positions.append(
            {
                default.write(board, move): [
                    rules.notation.write(board, move),
                    rules.format(rules.apply(board, move)),
                ]
                for move in legal
            }
        )
        line.append(rng.choice(legal))
        keys.append(default.write(board, line[-1]))
        board = rules.apply(board, line[-1])
    measured = rules.write_line(start, rules.measured(start, line))
    game = {"start": rules.format(start), "keys": keys}
    return game, {"positions": positions, "measured": list(measured)}


@needs_node
@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_page_plays_groups_and_spells_moves_as_python_does(tmp_path, puzzle):
    rng, games, expected = random.Random(puzzle), [], []
    usual = make_rules(puzzle, {})
    for metric in usual.metrics:
        for notation in usual.notations:
            options = {"metric": metric, "notation": notation}
            rules = make_rules(puzzle, options)
            for start in STARTS[puzzle] * GAMES_A_START:
                game, outcome = random_game(rules, rules.parse(start), rng)
                games.append({"puzzle": puzzle, **options, **game})
                expected.append(outcome)
    for game, outcome, found in zip(games, expected, in_node(tmp_path, games), strict=True):
        assert found == outcome, game


def test_the_board_imports_nothing_from_outside_its_folder_and_fetches_nothing():
    sources = {file: file.read_text("utf-8") for file in BOARD.rglob("*.js")}
    imported = {
        (file.parent / name).resolve()
        for file, text in sources.items()
        for name in re.findall(r'(?:from |import\()"([^"]+)"', text)
    }
    assert imported and imported <= {file.resolve() for file in sources}
    assert [file for file, text in sources.items() if "fetch(" in text] == []
