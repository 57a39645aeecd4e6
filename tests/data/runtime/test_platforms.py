"""The command on machines that lack something."""

import sqlite3
import subprocess
import sys

import pytest
from helpers import EASY, python

MAIN = "from puzzlebase.query.process import main; main()"


def test_an_old_sqlite_need_not_name_every_code():
    without = "import sqlite3; del sqlite3.SQLITE_IOERR_CORRUPTFS; "
    assert python(without + MAIN, "solve", "slide", EASY).startswith("3 moves")


@pytest.mark.skipif(sqlite3.sqlite_version_info < (3, 34), reason="there is no name to compare")
def test_our_number_for_a_corrupt_file_system_is_sqlites():
    from puzzlebase.data.storage.connection import _IOERR_CORRUPTFS

    assert _IOERR_CORRUPTFS == sqlite3.SQLITE_IOERR_CORRUPTFS


@pytest.mark.parametrize("flags", [[], ["--quiet"]])
def test_the_command_says_that_it_cannot_keep_compiled_code(flags):
    uncached = (
        "from puzzlebase.data.runtime.kernel_cache import warn_uncached\n"
        "from puzzlebase.query.service import Service\n"
        "solve = Service.solve\n"
        "Service.solve = lambda *question: warn_uncached() or solve(*question)\n"
    )
    command = [sys.executable, "-c", uncached + MAIN, "solve", "slide", EASY, *flags]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert said.startswith("compiled code can't be saved") if not flags else said == ""
    assert said.count("NUMBA_CACHE_DIR") == said.count("\n") == 1 - len(flags)
