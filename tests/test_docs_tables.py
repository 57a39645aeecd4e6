"""Every example in the manual's tables does what it says."""

import examples
import pytest
from helpers import ROOT

PAGE = "\n".join(page.read_text("utf-8") for page in sorted((ROOT / "docs").glob("*.md")))


@pytest.mark.parametrize("example", examples.spellings(PAGE, "read as"), ids=str)
def test_the_spellings_of_a_board(db, example):
    examples.check_board(db, *example)


@pytest.mark.parametrize("example", examples.spellings(PAGE, "solve"), ids=str)
def test_the_spellings_of_a_move_list(example):
    examples.check_move_list(*example)


@pytest.mark.parametrize("example", examples.commands(PAGE, "it says"), ids=str)
def test_what_a_command_says(example):
    examples.check_message(*example)


@pytest.mark.parametrize("example", examples.commands(PAGE, "answers"), ids=str)
def test_the_answers_for_a_file(example):
    examples.check_answers(*example)
