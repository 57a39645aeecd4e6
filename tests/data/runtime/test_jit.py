"""Compiled kernels: their cache never serves old code, and nothing stops them from compiling."""

import os

import pytest
from helpers import python

pytestmark = pytest.mark.no_tables

OTHER_FILE = """
from typing import NamedTuple
import numpy as np
from puzzlebase.data.runtime.jit import generic_step, step, version_of

CONSTANT = 1
ARRAYS = (np.zeros(2000, np.int64), np.zeros(2000, np.int64))
ARRAYS[1][1000] = 2

class Pair(NamedTuple):
    first: int
    second: int

@step
def deepest(default=3):
    return 4 * CONSTANT * ARRAYS[1][1000] * default

@step
def callee():
    return deepest()

@generic_step
def generic(pair):
    raise NotImplementedError

@version_of(generic, Pair)
def version(pair):
    return 5 * pair.first
"""
KERNEL_FILE = """
from other import Pair, callee, generic
from puzzlebase.data.runtime.jit import kernel

@kernel
def product(pair):
    return callee() * generic(pair)
"""
#: Loads the two files afresh after each edit, and prints the result and whether the cache gave it.
AFTER_EACH_EDIT = """
import pathlib, sys
sys.dont_write_bytecode = True
other = pathlib.Path("other.py")
for edit in sys.argv[1:]:
    other.write_text(other.read_text().replace(*edit.split("->")))
    sys.modules.pop("other", None), sys.modules.pop("mine", None)
    from mine import Pair, product
    print(product(Pair(1, 10)), "cached" if product.stats.cache_hits else "compiled")
"""


@pytest.fixture
def after(tmp_path):
    """Runs the kernel in one process, after each of some edits to the other file."""
    (tmp_path / "other.py").write_text(OTHER_FILE)
    (tmp_path / "mine.py").write_text(KERNEL_FILE)

    def run(*edits, prelude="", **variables):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), **variables}
        output = python(prelude + AFTER_EACH_EDIT, *edits, cwd=tmp_path, env=environment)
        return output.splitlines()

    return run


NO_EDIT = "->"


def test_the_cache_notices_every_change_in_another_file(after):
    assert after(NO_EDIT) == ["120 compiled"]
    outcomes = {
        NO_EDIT: "120 cached",
        "return 4->return 8": "240 compiled",
        "CONSTANT = 1->CONSTANT = 2": "480 compiled",
        "[1000] = 2->[1000] = 4": "960 compiled",
        "default=3->default=6": "1920 compiled",
        "return 5->return 10": "3840 compiled",
        "first: int\n    second->second: int\n    first": "38400 compiled",
    }
    assert after(*outcomes) == list(outcomes.values())


def test_a_cache_that_is_damaged_costs_only_time(after, tmp_path):
    assert after(NO_EDIT) == ["120 compiled"]
    [index] = tmp_path.rglob("*.nbi")
    index.write_bytes(index.read_bytes()[:-20])
    assert after(NO_EDIT, NO_EDIT) == ["120 compiled", "120 cached"]


def test_a_cache_that_cannot_be_written_costs_only_time(after, tmp_path):
    prelude = """
import tempfile
def refuse(*arguments, **options):
    raise PermissionError
tempfile.TemporaryFile = refuse  # how Numba tries each folder
import warnings
warnings.showwarning = lambda message, *place: print(message)
"""
    notice, *outcomes = after(NO_EDIT, NO_EDIT, prelude=prelude)
    assert ("NUMBA_CACHE_DIR" in notice, outcomes) == (True, ["120 compiled"] * 2)
    assert not list(tmp_path.rglob("*.nb?"))


def test_numba_disable_jit_holds_for_the_users_code_and_not_for_ours(after):
    prelude = """
import atexit, numba
atexit.register(lambda: print(type(numba.njit(lambda: 0)).__name__))
"""
    outcomes = after(NO_EDIT, NO_EDIT, prelude=prelude, NUMBA_DISABLE_JIT="1")
    assert outcomes == ["120 compiled", "120 cached", "function"]
