"""Every example in the tables of docs/input.md does what the page says."""

import re
import shlex

import pytest
from helpers import ROOT, call

PAGE = (ROOT / "docs" / "input.md").read_text("utf-8")
MARKS = str.maketrans("\u23ce\u21e5\u2423", "\n\t ")
#: The puzzle whose boards each section spells.
PUZZLES = {"Sliding boards": "slide", "Squares": "square", "Pegs": "peg"}


def examples_in(cell):
    return [code.replace("\\|", "|").translate(MARKS) for code in re.findall("`(.*?)`", cell)]


def tables():
    """Each table's section, the paragraph before it, its header and its rows."""
    section = before = ""
    for paragraph in PAGE.split("\n\n"):
        if paragraph.startswith("#"):
            section = paragraph.lstrip("# ")
        elif paragraph.startswith("|"):
            header, _, *rows = (re.split(r"(?<!\\)\|", row)[1:-1] for row in paragraph.splitlines())
            yield section, before, [name.strip() for name in header], rows
        before = paragraph


def spellings(verb):
    found = [
        (section, re.search(f"These all {verb} `(.*?)`", before)[1], example)
        for section, before, header, rows in tables()
        if header == ["form", "examples"] and verb in before
        for row in rows
        for example in examples_in(row[1])
    ]
    assert found
    return found


def commands(outcome):
    found = [
        (shlex.split(*examples_in(row[0])), *examples_in(row[1]), examples_in(row[2]))
        for _, _, header, rows in tables()
        if header[:3] == ["command", "input", outcome]
        for row in rows
    ]
    assert found
    return found


@pytest.mark.parametrize(("section", "board", "example"), spellings("read as"))
def test_the_spellings_of_a_board(db, section, board, example):
    puzzle = PUZZLES[section]
    assert db.apply(puzzle, example) == board
    assert call("apply", puzzle, example, "").lines == [board]
    assert call("apply", puzzle, "-", stdin=example).lines == [board]
    batch = call("batch", puzzle, "--format", "jsonl", stdin=example)
    assert [answer["board"] for answer in batch.objects] == [board]


@pytest.mark.parametrize(("section", "question", "example"), spellings("solve"))
def test_the_spellings_of_a_move_list(section, question, example):
    assert call("check", *question.split(), example).out.startswith("optimal")


@pytest.mark.parametrize(("command", "text", "said"), commands("it says"))
def test_what_a_command_says(command, text, said):
    results = [call(*command, stdin=text)]
    if command[0] != "batch":
        results.append(call(*command, text))
    for result in results:
        assert said[0] in result.out + result.err


@pytest.mark.parametrize(("command", "text", "answers"), commands("answers"))
def test_the_answers_for_a_file(command, text, answers):
    assert call(*command, "--format", "plain", stdin=text).lines == answers
