"""The command line itself: fields, options, help and what it imports."""

import os
import re
import subprocess
from importlib.metadata import version

import pytest
from helpers import EASY, GOAL, HARD, SQUARE_2, SQUARE_7, TOOL, UNSOLVABLE, call, cases, run

from puzzlebase.query.cli.main import COMMANDS, cli

JUDGE_PEGS = cases("peg-judge.tsv")[1][0]


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize(
    ("puzzle", "board", "notation"),
    [
        *(("slide", HARD, name) for name in ("blank", "tile", "number")),
        *(("square", SQUARE_2, name) for name in ("shift", "sign", "letters", "letters1")),
        *(("peg", "triangle:a1", name) for name in ("hole", "number", "coordinates")),
        ("slide", GOAL, "blank"),
        ("slide", "1 2 3/4 5 6/7 0 8", "number"),
        *(("peg", board, "hole") for board in ("oo.o.", "oo.", "o.o")),
        ("peg", "oo..o.o", "number"),  # which leaves three pegs
    ],
)
def test_check_takes_all_that_solve_prints(puzzle, board, notation, metric):
    question = puzzle, board, "--notation", notation, "--metric", metric
    printed = call("solve", *question).out
    assert call("check", *question, "--json", stdin=printed).objects[0]["verdict"] == "optimal"


@pytest.mark.parametrize(
    "reply", ["1 jumps to 3, then 3 jumps to 5", "1 jumps over 2 to 3. Then 3 jumps over 4 to 5"]
)
def test_hole_1_at_the_start_of_a_reply_is_no_item_number(reply):
    assert call("check", "peg", "oo.o.", reply, "--notation", "number").out.startswith("optimal")


def test_a_list_that_is_no_square_is_offered_a_shape_that_fits():
    assert "--size 3x5" in call("solve", "slide", " ".join(map(str, range(15)))).err


def test_a_misspelt_column_of_answers_is_told_the_columns():
    result = call("batch", "slide", "--check", "answr", stdin=f"board,answer\n{EASY},DRD\n")
    assert "no column 'answr'; its columns are 'board', 'answer'" in result.err


def test_the_fields_of_an_answer():
    def solved(*arguments):
        return call("solve", *arguments, "--json").objects[0]

    assert solved("square", SQUARE_2) == {
        "puzzle": "square",
        "board": SQUARE_2,
        "status": "optimal",
        "distance": 2,
        "moves": ["C3+3", "R2+2"],
        "source": "table",
        "metric": "multi",
    }
    assert solved("slide", UNSOLVABLE) == {
        "puzzle": "slide",
        "board": "2 1 3/4 5 6/7 8 0",
        "status": "unsolvable",
        "distance": None,
        "moves": None,
        "source": "parity",
        "goal": GOAL,
        "metric": "single",
    }
    assert solved("peg", "oo.")["pegs_left"] == 1
    assert solved("peg", "oo.", "--finish", "a1")["pegs_left"] is None
    good, bad = call("batch", "slide", "--format", "jsonl", stdin=f"{EASY}\noops").objects
    assert list(good) == ["puzzle", "board", "status", "distance", "source", "goal", "metric"]
    assert (bad["board"], bad["status"], bad["distance"]) == ("oops", "invalid", None)


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (("solve", "slide", HARD), ""),
        (("solve", "slide", "--json"), HARD),
        (("solve", "square", SQUARE_7), ""),
        (("solve", "peg", JUDGE_PEGS), ""),
        (("solve", "peg", "european:d4"), ""),
        (("hint", "slide", HARD), ""),
        (("check", "square", SQUARE_2, "C3+3 R2+1 R2+1"), ""),
        (("judge", "1525"), GOAL.replace("/", "\n")),
        (("judge", "2549"), SQUARE_7.replace("/", "\n")),
        (("judge", "9207"), "1\n" + JUDGE_PEGS.replace("/", "\n")),
        (("info",), ""),
    ],
)
def test_the_light_path_imports_nothing_heavy(arguments, stdin):
    result = run(*arguments, stdin=stdin, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"\| +(\w+)", result.err))
    assert result.out
    assert "click" in imported
    assert not imported & {"numpy", "numba", "sqlite_utils", "tqdm"}


@pytest.mark.parametrize(
    "arguments", [("-oo-",), ("--oo", "--quiet"), ("--symbols", "x-#", "-xx-"), ("--", "-oo-")]
)
def test_a_peg_board_may_begin_with_a_dash(arguments):
    assert call("solve", "peg", *arguments).lines[0] == "1 jump to 1 peg, optimal"


@pytest.mark.parametrize(
    "arguments", [("slide", EASY, "-q"), ("peg", "oo.", "--every"), ("peg", "oo.", "-oo-")]
)
def test_an_unknown_option_or_a_second_board_is_bad_usage(arguments):
    result = call("solve", *arguments)
    assert (result.code, result.out) == (2, "")
    assert arguments[-1] in result.err
    assert "\0" not in result.err


def test_the_missing_board_message_mentions_the_shell():
    done = subprocess.run(
        f"'{TOOL}' solve peg ##o/oo.", shell=True, stdin=subprocess.DEVNULL, capture_output=True
    )
    assert done.returncode == 2
    assert b"begins with #" in done.stderr


def test_quiet_keeps_errors_and_drops_notices():
    result = run("batch", "slide", "--quiet", stdin="193425786\noops\n")
    assert (result.code, result.out) == (2, "3\n!\n")
    assert [line[:22] for line in result.err.splitlines()] == ["standard input line 2:"]


def test_bars_show_on_a_terminal(tmp_path):
    ours, theirs = os.openpty()
    command = [TOOL, "batch", "slide", "--db", tmp_path / "bars.db"]
    environment = os.environ | {"TQDM_NCOLS": "80", "TQDM_NROWS": "24"}
    subprocess.run(command, input=b"12/03", stdout=subprocess.PIPE, stderr=theirs, env=environment)
    shown = os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    assert b"boards/s" in shown
    assert b"B/s" in shown


def test_a_full_output_device_is_an_error():
    with open("/dev/full", "w") as full:
        done = subprocess.run([TOOL, "solve", "slide", EASY], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert done.stderr.startswith(b"Error: can't write")


def test_info(small):
    lines = call("info", "slide-2x3", "--db", small).lines
    assert lines[0].startswith(f"{small}: format version 1")
    assert lines[1].startswith("slide-2x3: 360 entries")
    assert lines[-1].split()[:2] == ["21", "1"]
    assert call("info", "slide-3x3", "--db", small).code == 1
    assert call("info", "--db", small.with_name("none.db")).code == 1
    assert list(small.parent.iterdir()) == [small]


def test_version_and_completion():
    assert run("--version").out == f"puzzlebase, version {version('puzzlebase')}\n"
    typed = {
        "_PUZZLEBASE_COMPLETE": "bash_complete",
        "COMP_WORDS": "puzzlebase solve s",
        "COMP_CWORD": "2",
    }
    assert run(env=os.environ | typed).lines == ["plain,slide", "plain,square"]


@pytest.mark.parametrize(
    "command",
    [cli, *(cli.get_command(None, name) for name in COMMANDS)],
    ids=lambda command: command.name,
)
def test_every_help_has_an_example_that_works(command, tmp_path):
    (tmp_path / "levels.csv").write_text(f"board\n{EASY}\n")
    examples = command.help.split("Example")[1].splitlines()[1:]
    path = f"{os.path.dirname(TOOL)}{os.pathsep}{os.environ['PATH']}"
    assert "puzzlebase" in examples[0]
    for example in examples if command.name != "serve" else ():  # tests/query/web runs those
        subprocess.run(
            example, shell=True, check=True, cwd=tmp_path, env=os.environ | {"PATH": path}
        )
    assert all(option.help for option in command.params if option.param_type_name == "option")
