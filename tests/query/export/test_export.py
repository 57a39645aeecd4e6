"""What `export` refuses, and what it leaves in its folder."""

import pytest
from exporting import export
from helpers import call

from puzzlebase.query.export import hints_file

pytestmark = pytest.mark.no_tables
SMALL = "slide", "--size=2x2"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["slide", "--size=5x10"], "has 50 cells, and an export may have 49"),
        (["slide", "--size=3x4", "--metric=multi"], "only with --metric single"),
        (["slide", "--size=4x4", "--metric=multi"], "puzzlebase serve"),
        (["slide", "--goal=1 1 2 3/4 5 6 7/8 9 10 11/12 13 14 0"], "puzzlebase serve"),
        (["square"], "puzzlebase serve"),
        (["peg", "wiegleb:e5"], "puzzlebase serve"),
        (["peg", "oo" + "." * 52], "puzzlebase serve"),
        (["peg", "oo.", "--metric=multi"], "puzzlebase serve"),
        (["peg"], "give the levels"),
        (["peg", "missing.txt"], "no file, and no board"),
        (["slide", "123456780"], "takes no levels"),
    ],
)
def test_a_refusal_comes_before_any_work(tmp_path, arguments, words):
    outcome = call("export", *arguments, "-o", tmp_path / "out", "--db", tmp_path / "new.db")
    assert outcome.code == 2 and words in outcome.err
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("board,finish\noo.,c1\n.oo,a1\n", "line 3 has another finish"),
        ("board,finish\noo.,a1\n", "line 2 can't end on one peg in a1"),
        ("board\noo.\no?x\n", "line 3"),
        ("", "holds no board"),
    ],
)
def test_a_bad_level_is_named_and_the_old_export_stays(tmp_path, text, words):
    folder = export(tmp_path / "out", *SMALL)
    before = contents(folder)
    (tmp_path / "levels.csv").write_text(text)
    outcome = call("export", "peg", tmp_path / "levels.csv", "-o", folder)
    assert outcome.code == 2 and words in outcome.err
    assert contents(folder) == before


def test_only_its_own_four_files_are_replaced(tmp_path):
    fresh = contents(export(tmp_path, *SMALL))
    assert sorted(fresh) == ["hints.bin", "index.html", "puzzlebase.d.ts", "puzzlebase.js"]
    for name in ("hints.bin", "puzzlebase.js", "puzzlebase.d.ts"):
        (tmp_path / name).write_bytes(b"stale")
    older_page = hints_file._stamped(fresh["index.html"] + b"<!-- of another release -->")
    (tmp_path / "index.html").write_bytes(older_page)
    (tmp_path / "game.js").write_bytes(b"mine")
    assert contents(export(tmp_path, *SMALL)) == fresh | {"game.js": b"mine"}

    for page in (b"my page", fresh["index.html"].replace(b"<title>", b"<title>My ")):
        (tmp_path / "index.html").write_bytes(page)
        assert "is left as it is" in call("export", *SMALL, "-o", tmp_path).err
        assert (tmp_path / "index.html").read_bytes() == page


def test_a_failure_at_the_last_file_replaces_none(tmp_path, monkeypatch):
    def disk_full():
        raise OSError(28, "No space left on device")

    before = contents(export(tmp_path, *SMALL))
    monkeypatch.setattr(hints_file, "page", disk_full)
    outcome = call("export", "slide", "--size=2x3", "-o", tmp_path)
    assert outcome.code == 1 and "No space left" in outcome.err
    assert contents(tmp_path) == before
