"""No command replaces a file with less than was asked for."""

import json
from itertools import islice

import pytest
from helpers import EASY, call

from puzzlebase.query import LimitReached
from puzzlebase.query.service import Service

PACK = "sample", "slide", "--count", 5, "-o", "pack.json"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def stop_after(monkeypatch, count):
    whole = Service.sample

    def cut_short(service, request):
        yield from islice(whole(service, request), count)
        raise LimitReached("a limit came")

    monkeypatch.setattr(Service, "sample", cut_short)


def test_a_sample_that_finds_nothing_writes_nothing(folder):
    (folder / "pack.json").write_text("[1]")
    rare = "--size", "5x5", "--distance", 150, "--sort", "distance", "--time-limit", 0.01
    assert call(*PACK, *rare).code == 3
    assert {file.name: file.read_text() for file in folder.iterdir()} == {"pack.json": "[1]"}


def test_a_short_sample_is_kept_beside_the_pack(folder, monkeypatch):
    stop_after(monkeypatch, 2)
    assert call(*PACK, "--seed", 1).code == 3
    first = (folder / "pack.json").read_text()
    assert len(json.loads(first)) == 2
    for spare in ("partial-pack.json", "partial-2-pack.json"):
        outcome = call(*PACK, "--seed", 2)
        assert (outcome.code, spare in outcome.err) == (3, True)
        assert len(json.loads((folder / spare).read_text())) == 2
    assert (folder / "pack.json").read_text() == first


@pytest.mark.parametrize("text", ["", "oops\n", f"3\n{EASY}\n"])
def test_an_empty_or_cut_input_leaves_earlier_labels(folder, text):
    (folder / "labels.txt").write_text("31\n")
    outcome = call("batch", "slide", "-o", "labels.txt", stdin=text)
    assert (outcome.code, "is left as it was" in outcome.err) == (2, True)
    assert (folder / "labels.txt").read_text() == "31\n"
