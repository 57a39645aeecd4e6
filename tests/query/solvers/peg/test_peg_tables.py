"""Peg tables, whole, against a search of every line; and every question that uses one."""

import random
import shutil
from collections import Counter
from itertools import product

import numpy as np
import pytest
from helpers import call, cases, python, sql
from hypothesis import given, settings
from hypothesis import strategies as st
from peg_boards import narrow_beams, small_games
from reference_peg import Game, replays, written
from serving import served

from puzzlebase.builder import build
from puzzlebase.builder.catalogue import recipe_for
from puzzlebase.builder.recipe import content_checksum
from puzzlebase.builder.recipes import pegs as peg_recipe
from puzzlebase.data.peg import table_index
from puzzlebase.data.peg.rules import Peg
from puzzlebase.data.peg.table_arrays import TableArrays
from puzzlebase.data.peg.table_pieces import Pieces, look_up
from puzzlebase.data.registry import stored_table, table_named
from puzzlebase.data.runtime.progress import Progress
from puzzlebase.data.storage.store import Snapshot
from puzzlebase.query import Database, InvalidBoard, InvalidInput
from puzzlebase.query.service import Service
from puzzlebase.query.solvers.peg import sampler, table

pytestmark = pytest.mark.no_tables

METRICS = ("single", "multi")
QUIET = Progress(False)
CROSS = "#..#/..../..../#..#"
#: Most of its holes are in no line of three, so its positions leave more pegs than four bits hold.
SPARSE = "....#.#.#./##########/.#.#.#.#../##########/..#..#.###"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("pegs") / "pegs.db"
    build(["peg-triangle", "peg-triangle-a1"], path=path)
    return path


@pytest.fixture
def path(original, tmp_path):
    return shutil.copy(original, tmp_path / "pegs.db")


def filled(shape, cells):
    """A shape's text with pegs where the cells are 1."""
    pegs = iter(cells)
    return "".join(".o"[next(pegs)] if char == "." else char for char in shape)


def every_position(shape, finish):
    """The reference, and each position of a shape as cells and as the reference's pegs."""
    game = Game(shape, "single", finish)
    rows = list(product((0, 1), repeat=len(game.holes)))
    holes = sorted(game.holes)
    return (
        game,
        rows,
        [frozenset(h for h, peg in zip(holes, row, strict=True) if peg) for row in rows],
    )


@pytest.mark.parametrize(
    ("shape", "finish"),
    [
        ("...../.....", None),
        ("#.#/.../.../#.#", None),
        (CROSS, "b2"),
        ("triangular:./../.../....", "a2"),
        (".", "a1"),
    ],
)
def test_every_position_of_a_small_shape(tmp_path, monkeypatch, shape, finish):
    monkeypatch.setattr(table_index, "_MOST_LEADING_HOLES", 4)  # so that some holes are middle ones
    table_index.table_index.cache_clear()
    db = Database(tmp_path / "pegs.db")
    [built] = build("peg", shape=shape, finish=finish, path=db.path)
    game, rows, positions = every_position(shape, finish)
    fewest = [(game.value(pegs) or [-1])[0] for pegs in positions]
    assert db.pegs_left(rows, shape=shape, finish=finish).tolist() == fewest
    boards = [filled(shape, row) for row in rows]
    assert db.pegs_left(boards, finish=finish).tolist() == fewest
    expected = [
        (board, len(pegs), left, " ".join(map(written, sorted(game.best_moves(pegs)))))
        for board, pegs, left in zip(boards, positions, fewest, strict=True)
        if left >= 0
    ]
    assert sql(db.path, f"select * from {built.replace('-', '_')} order by board") == expected
    [facts] = call("info", built, "--json", "--db", db.path).objects[0]["tables"]
    census = {(row["pegs"], row["pegs_left"]): row["positions"] for row in facts["census"]}
    assert census == Counter(row[1:3] for row in expected)
    assert call("verify", "--deep", "--db", db.path).out.endswith("entries proven\n")
    table_index.table_index.cache_clear()


@settings(max_examples=12)
@given(small_games(), st.sampled_from(METRICS), st.booleans())
def test_every_question_with_the_table_of_any_shape(tmp_path_factory, drawn, metric, is_compiled):
    board, finish = drawn
    db = Database(tmp_path_factory.mktemp("any") / "pegs.db")
    build("peg", shape=board, finish=finish, path=db.path)
    game, by_jumps = Game(board, metric, finish), Game(board, "single", finish)
    options = {"metric": metric, "finish": finish, "solutions": True, "win_chance": True}
    with narrow_beams(is_compiled):
        answers = [
            db.solve("peg", board, **options),
            *dict(db.hint("peg", board, **options)).values(),
        ]
    assert len(answers) == 1 + len(game.moves(game.start))
    for answer in answers:
        pegs = Game(answer.board).start
        assert (answer.pegs_left, answer.distance) == (game.value(pegs) or (None, None))
        assert answer.solutions == game.count(pegs)
        assert answer.win_chance == pytest.approx(by_jumps.chance(pegs))
        assert answer.moves is None or replays(answer.to_dict(), finish)
        if metric == "single" and answer.moves:
            first = min(game.best_moves(pegs))
            assert answer.moves[0] == written(first)
        assert answer.source in ("table", "parity") or metric == "multi"


def test_entries_beyond_four_bits():
    recipe = recipe_for(*Peg.varied_tables(table_named("peg"), {"shape": SPARSE}), {})
    content = recipe.make(1, QUIET)
    assert recipe.fault(content, 1, QUIET) is None
    index, rng = table_index.table_index(*recipe.table.goal), random.Random(1)
    pieces = Pieces({name: part.data for name, part in content.parts.items()})
    rows = [[int(rng.random() < 0.92) for _ in index.places] for _ in range(60)]
    boards = [filled(SPARSE, row) for row in rows]
    fewest = [Game(board).value(Game(board).start)[0] for board in boards]
    assert min(fewest) < 15 < max(fewest)
    positions = [Peg().parse(board).pegs for board in boards]
    assert list(map(look_up(index, pieces), positions)) == fewest
    words = np.array(list(map(index.shape.word_of, positions)))
    assert TableArrays(index, pieces).pegs_left(words).tolist() == fewest


def test_the_triangle(path):
    query = "select count(*), sum(pegs_left = 1) from peg_triangle where pegs = 10"
    assert sql(path, query) == [(3003, 1749)]
    [answer] = call("solve", "peg", "triangle:a1", "--solutions", "--json", "--db", path).objects
    assert (answer["source"], answer["solutions"]) == ("table", 29_760)
    assert call("check", "peg", "triangle:a1", " ".join(answer["moves"]), "--db", path).code == 0
    labelled = call(
        "batch", "peg", "--fields", "pegs_left,source", "--db", path, stdin="triangle:b3"
    )
    assert labelled.lines[-1].split() == ["1", "table"]
    assert "pegs left  positions" in call("info", "peg-triangle", "--db", path).out


def test_a_table_serves_its_shape_anywhere_in_a_box_and_only_its_finish(path):
    db, moved = Database(path), "triangular:#/#./#oo/#ooo/#oooo/#ooooo/###"
    for finish, source in ((None, "table"), ("b2", "table"), ("d6", "search")):
        answer = db.solve("peg", moved, finish=finish)
        assert (answer.source, answer.pegs_left) == (source, 1)
        assert replays(answer.to_dict(), finish)


def test_a_table_is_never_built_on_use_and_is_used_once_it_is_there(tmp_path):
    db = Database(tmp_path / "pegs.db")
    assert db.solve("peg", "oo.o").source == "search"
    assert not db.path.exists()
    assert build("peg-1x4", path=db.path) == ["peg-1x4"]
    assert db.solve("peg", "oo.o").source == "table"


def test_a_file_that_is_no_database_does_not_stop_a_search(tmp_path):
    (tmp_path / "notes.txt").write_text("milk, eggs\n" * 100)
    assert Database(tmp_path / "notes.txt").solve("peg", "oo.o").pegs_left == 1


@pytest.mark.slow
def test_the_server_answers_from_memory_once_it_has_the_table(path):
    question = {"board": "triangle:a1", "finish": "a1"}
    with served("--db", path) as server:
        first = server.ask("hint/peg", **question)
        assert server.ask("info", table="peg-triangle")["tables"][0]["census"][1]["positions"] == 15
        path.unlink()
        assert server.ask("hint/peg", **question) == first
        chance = server.ask("solve/peg", board="oo.o", win_chance=True)["win_chance"]
    assert (first["source"], first["pegs_left"], chance) == ("table", 1, 1)


def test_only_jumps_from_a_loaded_table_are_a_lookup(path):
    jumps, chains = (Service("peg", path, {"metric": m}, is_serving=True) for m in METRICS)
    board = jumps.read("triangle:a1")
    assert not jumps.is_lookup(board, onward=True)
    jumps.solve(board)
    assert jumps.is_lookup(board, onward=True)
    assert not chains.is_lookup(board, onward=False)
    assert not jumps.is_lookup(jumps.read("english:d4"), onward=False)


def test_a_hint_stays_on_the_light_path(path):
    code = """if True:
        import sys
        from puzzlebase.query import Database
        sources = {a.source for _, a in Database(sys.argv[1]).hint("peg", "triangle:a1")}
        print(*sources, *{"numpy", "numba"} & set(sys.modules))"""
    assert python(code, path).split() == ["table"]


def test_a_few_questions_read_only_their_chunks(path, monkeypatch):
    monkeypatch.setattr(table, "_SHARE_BEFORE_LOADING", 12)
    monkeypatch.delattr(Snapshot, "read_into")
    db = Database(path)
    assert replays(db.solve("peg", "triangle:a1").to_dict())
    with pytest.raises(AttributeError, match="read_into"):  # which reads the table whole
        db.pegs_left(["triangle:a1"] * 500)


@pytest.mark.parametrize("finish", [None, "a1"])
def test_a_sample_is_uniform_and_knows_how_many_boards_there_are(path, monkeypatch, finish):
    monkeypatch.setattr(sampler, "_LARGEST_EXTENDED", 0)
    db, rows = Database(path), f"peg_triangle{'_a1' if finish else ''}"
    options = {"shape": "triangle", "distance": 13, "finish": finish}
    winners = [
        row[0] for row in sql(path, f"select board from {rows} where pegs = 14 and pegs_left = 1")
    ]
    assert sorted(db.sample("peg", all=True, **options)) == winners
    with pytest.raises(InvalidInput, match=f"{len(winners)} such"):
        db.sample("peg", count=len(winners) + 1, **options)
    draws = Counter(
        b for seed in range(30 * len(winners)) for b in db.sample("peg", seed=seed, **options)
    )
    assert sorted(draws) == winners
    assert 10 < min(draws.values()) <= max(draws.values()) < 55  # 30 each, within four deviations


def test_pegs_left_without_a_table_and_with_bad_rows(tmp_path):
    db = Database(tmp_path / "none.db")
    found = db.pegs_left(np.array([[1, 1, 0, 1], [1, 0, 0, 1]], bool), shape="....")
    assert (found.tolist(), found.dtype) == ([1, 2], np.int16)
    assert db.pegs_left(["oo.o", "o..o"], finish="b1").tolist() == [1, -1]
    assert db.pegs_left(["diamond:e1"], memory="2M").tolist() == [-2]
    assert db.pegs_left([], shape="english").tolist() == []
    for rows, cause in [
        ([[1, 1, 0, 1], [1, 2, 0, 0]], "row 1 has a cell"),
        ([[1, 1, 0, np.nan]], "row 0 has a cell"),
        (np.ma.masked_equal([[1, 1, 1, 1], [1, 1, 0, 1]], 0), "row 1 has a cell"),
        ([[1, 1, 0]], r"array \(n, 4\)"),
        ([[1, 1, 0], [1]], "differ in length"),
        ("oo.o", "for one board"),
    ]:
        with pytest.raises(InvalidBoard, match=cause):
            db.pegs_left(rows, shape="....")
    with pytest.raises(InvalidBoard, match=r"row 0.*give shape"):
        db.pegs_left(np.ones((1, 33), int))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("peg --shape european", "37 holes"),
        ("peg-european", "up to 33 holes"),
        ("peg-2x2-0xff", "no table can be called"),
        ("peg-english --finish a1", "no hole a1"),
        ("peg-english-d4 --finish c1", "disagree"),
        ("peg-english --shape triangle", "disagree"),
        ("slide-2x2 --finish a1", "none of these tables"),
        ("peg-triangle --goal first", "none of these tables"),
    ],
)
def test_a_table_that_cannot_be_is_refused(tmp_path, arguments, cause):
    result = call("build", *arguments.split(), "--db", tmp_path / "pegs.db")
    assert (result.code, cause in result.err) == (2, True), result.err


def test_a_table_that_cannot_fit_is_refused_before_it_starts(tmp_path, monkeypatch):
    monkeypatch.setattr("puzzlebase.builder.resources.available_memory", lambda: 4 << 30)
    irregular = "#...###/##...##/......./......./......./##...##/##...##"
    result = call("build", "peg", "--shape", irregular, "--db", tmp_path / "pegs.db")
    assert (result.code, "of memory but" in result.err) == (1, True)


@given(small_games())
def test_a_table_is_found_again_by_its_name(drawn):
    board, finish = drawn
    rules = Peg(finish=finish)
    spec = rules.table_of(rules.parse(board))
    assert stored_table(spec.name) == spec


def test_the_threads_change_no_byte(monkeypatch):
    monkeypatch.setattr("puzzlebase.builder.recipes.peg_sweep._KEYS_A_TASK", 64)
    one, three = (recipe_for(table_named("peg-4x4"), {}).make(n, QUIET) for n in (1, 3))
    assert content_checksum(one.parts) == content_checksum(three.parts)


@pytest.mark.parametrize("part", ["entries", "census", "patterns", "starts"])
def test_the_proof_finds_an_untruth_that_checksums_would_pass(monkeypatch, part):
    recipe = recipe_for(table_named("peg-triangle"), {})
    if part == "entries":
        deflated = peg_recipe._deflated

        def with_a_fault(entries):
            entries[1, 100] += 1
            return deflated(entries)

        monkeypatch.setattr(peg_recipe, "_deflated", with_a_fault)
    content = recipe.make(1, QUIET)
    if part != "entries":
        content.parts[part] = content.parts[part].copy()
        content.parts[part][8] ^= 1
    assert recipe.fault(content, 1, QUIET)


def test_damage_is_an_error_with_its_remedy(path):
    sql(path, "update puzzlebase_chunks set crc = crc + 1 where id = (1 << 32) + 3")
    result = call("solve", "peg", "triangle:a1", "--db", path)
    assert (result.code, "build peg-triangle --force" in result.err) == (1, True)
    sql(path, "update peg_triangle_a1 set pegs_left = 2 where pegs = 14")
    assert "SQL rows differ" in call("verify", "peg-triangle-a1", "--db", path).err
    assert len(build(["peg-triangle", "peg-triangle-a1"], path=path)) == 2
    assert call("verify", "--db", path).code == 0


@pytest.mark.slow
def test_the_english_board(tmp_path):
    """The count for the centre is OEIS A112737's."""
    db, live = Database(tmp_path / "english.db"), Database(tmp_path / "none.db")
    build(["peg-english", "peg-english-d4"], path=db.path)
    whole, centre = call("info", "--json", "--db", db.path).objects[0]["tables"]
    census = [[str(number) for number in row.values()] for row in whole["census"]]
    assert census == cases("peg-english-census.tsv")
    assert sum(row["positions"] for row in centre["census"]) == 187_636_299
    assert whole["bytes"] < 200_000_000
    rows = np.random.default_rng(0).integers(0, 2, (200, 33))
    for finish in (None, "d4"):
        found, searched = (
            each.pegs_left(rows, shape="english", finish=finish) for each in (db, live)
        )
        assert found.tolist() == searched.tolist()
    central = db.solve("peg", "english:d4", finish="d4", solutions=True, time_limit=0)
    assert central.solutions == 40_861_647_040_079_968
    assert db.solve("peg", "english:d4", finish="d4", metric="multi", time_limit=0).distance == 18


def test_a_slow_batch_names_the_table_that_would_help(path, monkeypatch):
    monkeypatch.setattr("puzzlebase.query.batch.tally._LONG_SECONDS", 0)
    slow = call("batch", "peg", "--finish", "b1", "--db", path, stdin="oo.o\n")
    assert f"run: puzzlebase build peg-1x4-b1 --db {path}" in slow.err
    assert "run:" not in call("batch", "peg", "--db", path, stdin="triangle:a1\n").err
