"""The commands, readings, routes, names and pickles of the releases.

Each record was written by the release in its file's name. Never make one again. Messages may
change, so the records of 1.1.0 leave them out.
"""

import json
import pickle
from operator import attrgetter

import pytest
from helpers import EASY, FIXTURES, call
from pinned import RELEASE, assert_signature_holds, is_within, recorded
from serving import served

import puzzlebase.builder
import puzzlebase.query
from puzzlebase.query import InvalidInput, MissingTable
from puzzlebase.query.cli.main import cli

NAMES = json.loads((RELEASE / "names-1.1.0.json").read_text())


@pytest.mark.parametrize(
    "command",
    recorded("commands-1.0.0.jsonl", "commands-1.1.0.jsonl"),
    ids=lambda command: " ".join(command["arguments"])[:60],
)
def test_commands_print_and_exit_as_they_did(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = call(*command["arguments"], stdin=command["stdin"])
    assert result.code == command["code"]
    if command["out"].startswith("{"):
        assert is_within(list(map(json.loads, command["out"].splitlines())), result.objects)
    else:
        assert result.out == command["out"]


def test_boards_and_files_read_as_they_did(db, tmp_path):
    for case in recorded("readings-1.1.0.jsonl"):
        puzzle = case["puzzle"]
        if "file" not in case:
            assert [db.apply(puzzle, case["text"])] == case["boards"], case
            continue
        file = tmp_path / case["file"]
        file.write_bytes(case["text"].encode(case["encoding"]))
        assert [answer.board for answer in db.solve_many(puzzle, file)] == case["boards"], case
        if "labelled" in case:
            assert call("batch", puzzle, file, "--fields", "distance").out == case["labelled"], case


def test_routes_take_and_reply_as_they_did():
    with served() as server:
        paths = server.client.get("/openapi.json").json()["paths"]
        for route, names in NAMES["routes"].items():
            method, path = route.split()
            parameters = paths[path][method.lower()].get("parameters", [])
            assert set(names) <= {parameter["name"] for parameter in parameters}, route
        for old in recorded("routes-1.1.0.jsonl"):
            reply = server.client.request(old["method"], old["url"], json=old["body"])
            assert reply.status_code == old["status"], old
            if reply.is_success:
                assert is_within(old["reply"], reply.json()), old
            else:
                assert set(old["reply"]) <= set(reply.json()), old


@pytest.mark.parametrize("name", NAMES["flags"])
def test_commands_keep_their_flags(name):
    parameters = cli.get_command(None, name).params
    flags = {flag for each in parameters for flag in (*each.opts, *each.secondary_opts)}
    assert set(NAMES["flags"][name]) <= flags


@pytest.mark.parametrize("name", NAMES["signatures"])
def test_signatures_only_gain_optional_parameters(name):
    package = puzzlebase.builder if name == "build" else puzzlebase.query
    assert_signature_holds(attrgetter(name)(package), NAMES["signatures"][name])


def test_the_pickles_of_1_1_0_still_load(db):
    old = pickle.loads((FIXTURES / "objects-1.1.0.pickle").read_bytes())
    for name, fresh in {
        "answer": db.solve("slide", EASY, metric="multi", notation="tile", solutions=True),
        "peg": db.solve("peg", "oo.o.", metric="multi"),
    }.items():
        assert (old[name], old[name].to_dict()) == (fresh, fresh.to_dict())
        assert old[name]._repr_svg_() == fresh._repr_svg_()
    assert old["hint"] == db.hint("slide", EASY)
    assert old["verdict"].to_dict()["remaining"] == 1
    assert old["verdict"].verdict == db.check("slide", EASY, "DR").verdict
    assert isinstance(old["illegal"], InvalidInput)
    assert isinstance(old["missing"], MissingTable)
    with old["database"] as handle:
        handle._path = FIXTURES / handle.path.name  # the pickle has no folder, as clones differ
        assert handle.solve("slide", "4 5 0/1 2 3", metric="multi").distance == 18
