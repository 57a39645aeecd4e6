"""The manual's examples run, and print what it says."""

import re

import command_reference
import examples
import pytest
from helpers import ROOT, SQUARE_7

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def pages_with(language):
    pages = [page for page in PAGES if examples.blocks(page.read_text("utf-8"), language)]
    assert pages
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def test_generated_files_are_current(db):
    assert (ROOT / "docs" / "commands.md").read_text() == command_reference.page(), "run make docs"
    assert (ROOT / "docs" / "square.svg").read_text() == db.solve("square", SQUARE_7)._repr_svg_()


@pages_with("console")
def test_shell_examples(page, tmp_path):
    examples.run_shell(page.read_text("utf-8"), tmp_path)


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples.run_python(page.read_text("utf-8"))


@pages_with("sql")
def test_sql_examples(page, shared_path):
    examples.run_sql(page.read_text("utf-8"), shared_path)


@each_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#:]+)[#)]", page.read_text("utf-8")):
        assert (page.parent / target).exists()
