"""How to compare today's behaviour with what a release recorded in `release/`."""

import inspect
import io
import json
import os
import subprocess
import sys
import tarfile

import pytest
from helpers import ROOT

RELEASE = ROOT / "tests" / "release"


def recorded(*names):
    """The records of some JSON Lines files."""
    lines = [line for name in names for line in (RELEASE / name).read_text().splitlines()]
    return list(map(json.loads, lines))


def is_within(old, new):
    """Whether JSON is unchanged, but for keys that its objects have gained."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def assert_signature_holds(function, parameters):
    """Fail unless a function still has these parameters, and every other one is optional."""
    old = inspect.signature(eval(f"lambda {parameters}: None")).parameters
    new = inspect.signature(function).parameters
    for place, (name, parameter) in enumerate(old.items()):
        assert (new[name].kind, new[name].default) == (parameter.kind, parameter.default)
        assert parameter.kind == parameter.KEYWORD_ONLY or list(new)[place] == name
    for added in (new[name] for name in new.keys() - old.keys()):
        assert added.kind == added.VAR_KEYWORD or added.default is not added.empty


def released_command(commit, folder):
    """A function that runs the command of a release, taken from git, and returns its output."""
    archive = ["git", "-C", ROOT, "archive", commit, "builder", "data", "query"]
    try:
        data = subprocess.check_output(archive)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("this copy has no history to take a release from")
    with tarfile.open(fileobj=io.BytesIO(data)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder / "puzzlebase")
    (folder / "puzzlebase" / "__init__.py").touch()

    def run(*arguments):
        command = [sys.executable, "-c", "from puzzlebase.query.process import main; main()"]
        environment = os.environ | {"PYTHONPATH": str(folder)}
        return subprocess.check_output([*command, *arguments], env=environment, text=True)

    return run
