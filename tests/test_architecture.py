"""The shape of the source: which way imports run, and where they may stand."""

import ast
import graphlib
import re
import tomllib
from functools import cache
from typing import NamedTuple

import pytest
from helpers import ROOT

from puzzlebase.data.registry import PUZZLES

pytestmark = pytest.mark.no_tables

LAYERS = ("data", "builder", "query")
#: What the light path never loads. Each costs more than a lookup does.
HEAVY = {"numpy", "numba", "sqlite_utils", "tqdm", "pyarrow", "fastapi", "uvicorn", "platformdirs"}
HEAVY |= {"query.sampling.draw", "query.batch.long_batch"}
HEAVY |= {"concurrent", "difflib", "logging", "query.pictures.frames"}
HEAVY |= {"query.grading.replies.reader", "query.grading.grader", "query.grading.table"}
HEAVY |= {"chardet", "tempfile", "filecmp", "query.batch.questions"}
HEAVY |= {"query.reading.block", "query.reading.inputs", "query.reading.source"}
HEAVY |= {"query.solvers.tiles.goal_tables", "data.playback"}
#: The command's first module imports the rest once Ctrl-C is in hand.
ENTRY = "query.process"
FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for layer in LAYERS
    for file in (ROOT / layer).rglob("*.py")
}


class Import(NamedTuple):
    target: str
    place: str  # "top", "function" or "typing"


def _imports_in(node, package, place):
    if isinstance(node, ast.Import):
        yield from (Import(name.name.partition(".")[0], place) for name in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield Import(node.module.partition(".")[0], place)
    elif isinstance(node, ast.ImportFrom):
        base = [*package[: len(package) - node.level + 1], *filter(None, [node.module])]
        for name in node.names:
            inner = ".".join([*base, name.name])
            yield Import(inner if inner in FILES else ".".join(base), place)
    elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        place = "function"
    elif isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test):
        place = "typing"
    for child in ast.iter_child_nodes(node):
        yield from _imports_in(child, package, place)


@cache
def imports(module):
    package = FILES[module].parent.relative_to(ROOT).parts
    return set(_imports_in(ast.parse(FILES[module].read_text("utf-8")), package, "top"))


@cache
def heavy_loads(module):
    """The heavy things that importing a module loads."""
    if module not in FILES:
        return HEAVY & {module}
    return (HEAVY & {module}).union(
        *(heavy_loads(name) for name, place in imports(module) if place == "top")
    )


def test_there_is_no_circle_of_imports_of_any_kind():
    graph = {module: {target for target, _ in imports(module)} & set(FILES) for module in FILES}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(FILES)


def layer(module):
    return LAYERS.index(module.partition(".")[0])


def puzzle_of(module):
    return next((part for part in module.split(".") if part in PUZZLES), None)


def our_imports():
    return [
        (module, target) for module in FILES for target, _ in imports(module) if target in FILES
    ]


def test_imports_run_from_query_to_builder_to_data():
    assert [pair for pair in our_imports() if layer(pair[0]) < layer(pair[1])] == []


def test_imports_between_folders_run_one_way():
    """Among the modules and folders that stand side by side, none leads back to itself."""
    graph = {}
    for pair in our_imports():
        source, target = (name.split(".") for name in pair)
        levels = enumerate(zip(source, target, strict=False), 1)
        parted = (depth for depth, (ours, theirs) in levels if ours != theirs)
        if depth := next(parted, None):  # or else one is the other's package
            graph.setdefault(".".join(source[:depth]), set()).add(".".join(target[:depth]))
    order = list(graphlib.TopologicalSorter(graph).static_order())
    assert order.index("query.solvers") < order.index("query.batch") < order.index("query.service")


def test_the_solvers_know_nothing_of_files_or_replies():
    above = tuple(f"query.{name}" for name in ("reading", "writing", "grading", "sampling"))
    solvers = [pair for pair in our_imports() if pair[0].startswith("query.solvers")]
    assert [(a, b) for a, b in solvers if b.startswith(above)] == []


def is_front_end(module):
    return module == ENTRY or module.startswith(("query.cli", "query.web"))


def test_a_front_end_reaches_solvers_only_through_the_service():
    def is_solving(module):
        return module.startswith("query.solvers") and module != "query.solvers.loaded_tables"

    front_ends = {"query.database", *filter(is_front_end, FILES)}
    assert [(a, b) for a, b in our_imports() if a in front_ends and is_solving(b)] == []
    assert [m for m in front_ends if re.search(r"\.solver\b", FILES[m].read_text("utf-8"))] == []


def test_nothing_imports_a_front_end_but_its_own_command():
    assert [(a, b) for a, b in our_imports() if is_front_end(b) and not is_front_end(a)] == []


def test_general_code_neither_imports_nor_names_a_puzzle():
    def is_general(module):
        lists_puzzles = module in ("data.registry", "query.judges")
        return not (puzzle_of(module) or lists_puzzles or module.startswith("builder.recipes"))

    crossing = [(a, b) for a, b in our_imports() if puzzle_of(b) not in (None, puzzle_of(a))]
    assert [(a, b) for a, b in crossing if is_general(a) or puzzle_of(a)] == []
    asks = re.compile(rf"(puzzle|name|family) (==|!=|in) \(?\"({'|'.join(PUZZLES)})\"")
    assert [m for m in filter(is_general, FILES) if asks.search(FILES[m].read_text("utf-8"))] == []


def test_an_import_stands_in_a_function_only_to_keep_something_heavy_unloaded():
    needless = [
        (module, target)
        for module in FILES.keys() - {ENTRY}
        for target, place in imports(module)
        if place == "function" and not heavy_loads(target) - heavy_loads(module)
    ]
    assert needless == []


@pytest.mark.parametrize("layer", ["data", "query.solvers"])
def test_each_puzzle_has_a_folder(layer):
    assert {f"{layer}.{name}" for name in PUZZLES} <= set(FILES)


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    packages = {f"puzzlebase.{name}" for name, file in FILES.items() if file.stem == "__init__"}
    assert set(listed) == packages
