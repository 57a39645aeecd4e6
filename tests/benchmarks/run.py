"""Measure every path on seeded boards, check the answers, and print a Markdown table.

Each function `row_NAME(bench)` of a module `rows_*.py` prints one or more rows.
"""

import argparse
import os
import sys
import tempfile
import traceback
from importlib import import_module
from pathlib import Path

from harness import HERE, Bench


def all_rows():
    sys.path.append(str(HERE.parent))  # for the reference solvers
    modules = [import_module(file.stem) for file in sorted(HERE.glob("rows_*.py"))]
    return {
        name.removeprefix("row_"): function
        for module in modules
        for name, function in vars(module).items()
        if name.startswith("row_")
    }


def main():
    rows = all_rows()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"some of: {' '.join(rows)}")
    parser.add_argument("--boards", type=Path, help="a folder of published test sets")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(rows):
        parser.error(f"no such rows: {' '.join(sorted(unknown))}")
    # These would slow the baselines' output and every start-up, as they would not for a user.
    for variable in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(variable, None)
    failed = []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder).resolve(), arguments.boards)
        bench.run(*bench.tool("build"))
        print("| job | puzzlebase | baseline | ratio | peak memory |")
        print("| --- | --- | --- | --- | --- |")
        for name in arguments.rows or rows:
            try:
                rows[name](bench)
            except Exception:  # the other rows are still worth having
                traceback.print_exc()
                failed.append(name)
    if failed:
        sys.exit(f"these rows failed: {' '.join(failed)}")


if __name__ == "__main__":
    main()
