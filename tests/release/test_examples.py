"""Programs that follow the manual of 1.2.0 keep working, but for the breaks in the changelog."""

from pathlib import Path

import examples
import pytest

import puzzlebase.query

#: What an example showed, and what it shows after a break that the changelog lists.
BREAKS = {
    "no idea,illegal,": "no idea,unreadable,",
    "231/456,231/45` | `1` `0` `!`": "231/456,231/45` | `!` `0` `!`",
}


@pytest.fixture(scope="module")
def page():
    text = Path(__file__).with_name("examples-1.2.0.md").read_text("utf-8")
    for before, after in BREAKS.items():
        assert text.count(before) == 1
        text = text.replace(before, after)
    return text


def test_commands(page, tmp_path):
    examples.run_shell(page, tmp_path)


def test_python(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples.run_python(page)


def test_sql(page, shared_path):
    examples.run_sql(page, shared_path)


def test_boards_move_lists_and_files(page, db):
    for example in examples.spellings(page, "read as"):
        examples.check_board(db, *example)
    for example in examples.spellings(page, "solve"):
        examples.check_move_list(*example)
    for example in examples.commands(page, "it says"):
        examples.check_message(*example)
    for example in examples.commands(page, "answers"):
        examples.check_answers(*example)


@pytest.mark.parametrize(
    ("name", "base", "exit_code"),
    [
        ("PuzzlebaseError", "Exception", 1),
        ("InvalidInput", "ValueError", 2),
        ("InvalidBoard", "InvalidInput", 2),
        ("MissingTable", "PuzzlebaseError", 1),
        ("DamagedDatabase", "PuzzlebaseError", 1),
        ("LimitReached", "PuzzlebaseError", 3),
    ],
)
def test_errors(name, base, exit_code):
    error = getattr(puzzlebase.query, name)
    assert base in [each.__name__ for each in error.__mro__[1:]]
    assert error.exit_code == exit_code
