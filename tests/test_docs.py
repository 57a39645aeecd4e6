"""The manual's examples run, and print what it says."""

import re
import runpy

import command_reference
import examples
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import ROOT, SQUARE_7

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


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
    monkeypatch.syspath_prepend(tmp_path)
    examples.write_files(page.read_text("utf-8"), tmp_path)
    examples.run_python(page.read_text("utf-8"))


def test_the_guides_environment_keeps_gymnasiums_rules(tmp_path):
    examples.write_files((ROOT / "docs" / "guides" / "research.md").read_text("utf-8"), tmp_path)
    environment = runpy.run_path(str(tmp_path / "puzzle_env.py"))["EightPuzzle"]()
    check_env(environment, skip_render_check=True)


@pages_with("sql")
def test_sql_examples(page, shared_path):
    examples.run_sql(page.read_text("utf-8"), shared_path)


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def links(page):
    """The file and the anchor of each link that stays in the project."""
    found = re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf-8"))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in found]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file)


def test_the_readme_leads_to_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {file for file, _ in links(PAGES[0])}
