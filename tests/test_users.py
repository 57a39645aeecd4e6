"""Each user's whole job, through the installed command."""

import csv
import random
from collections import Counter

import reference
from helpers import GOAL, run


def test_a_student_checks_a_wrong_and_a_right_answer_to_2549():
    problem = run("sample", "square", "--distance", 5, "--judge", "--seed", 1).out
    right = run("judge", "2549", stdin=problem).out
    assert run("check", "square", problem, stdin=right)[:2] == (0, "optimal: it takes 5 moves\n")

    _, *moves = right.splitlines()
    longer = run("check", "square", problem, stdin="\n".join(["7", "1 1 2", "1 1 2", *moves]))
    assert longer.code == 4
    assert longer.out.startswith("longer: it takes 7 moves, 2 more")
    short = run("check", "square", problem, stdin="\n".join(["4", *moves[:4]]))
    assert (short.code, short.out[:10]) == (4, "unfinished")


def test_a_game_maker_makes_levels_and_follows_hints():
    known = reference.slide_distances(GOAL)
    for distance in (9, 12, 25):
        levels = run("sample", "slide", "--distance", distance, "--count", 100, "--seed", 7).lines
        assert len(set(levels)) == 100
        assert {known[reference.read_tiles(level)[0]] for level in levels} == {distance}
        board = levels[0]
        for _ in range(distance):
            best = run("hint", "slide", board, "--json").objects[0]["options"][0]
            assert best["board"] == reference.play_slide(board, [best["move"]])
            board = best["board"]
        assert board == GOAL


def test_a_researcher_labels_a_table_and_grades_50_000_move_lists(tmp_path):
    rng, known = random.Random(8), reference.slide_distances(GOAL)
    attempts = []
    for start in rng.sample([board for board in known if known[board] > 1], 2_000):
        tiles, line = start, ""
        while known[tiles]:
            line += rng.choice(reference.slide_best_moves(tiles, GOAL))
            tiles = reference.slide(tiles, 3, line[-1])
        lists = {"optimal": line, "longer": line + "UD", "unfinished": line[:-1]}
        lists["illegal"] = rng.choice(["DDD", line + "R"])
        lists["unreadable"] = rng.choice(["=cmd|x", "no idea", '\u2603,"'])
        attempts += [("".join(map(str, start)), moves, verdict) for verdict, moves in lists.items()]
    with (tmp_path / "in.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            [("board", "attempt", "expected"), *rng.choices(attempts, k=50_000)]
        )

    options = ("--check", "attempt", "--best-moves", "-o", tmp_path / "out.csv")
    assert run("batch", "slide", tmp_path / "in.csv", *options)[:2] == (0, "")
    with (tmp_path / "out.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 50_000
    assert len(Counter(row["verdict"] for row in rows)) == 5
    for row in rows:
        tiles = tuple(map(int, row["board"]))
        assert (row["verdict"], int(row["distance"])) == (row["expected"], known[tiles])
        assert row["best_moves"].split() == reference.slide_best_moves(tiles, GOAL)
