"""Whatever `batch` writes, it reads again with the same answers, and pandas opens."""

import gzip
import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from data_sets import BOARDS, TEXTS
from helpers import EASY, call
from hypothesis import example, given, settings
from hypothesis import strategies as st

pytestmark = pytest.mark.usefixtures("in_small_blocks")
PIECES = [*",;\t|\"'\n\r -=+@#\\[]{}:é판\x00\x01\x1a\u2028\ufeff", "a", "1", EASY, "board", "```"]
cells = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
names = st.sampled_from(["note", "distance", "a,b", "é", "=x", "PAR1", "1", "a\nb", "{", "#"])
BOARD_FORMS = {
    "text": {"board": TEXTS},
    "tiles": {f"t{n}": [str(tile or "-") for tile in column] for n, column in enumerate(BOARDS.T)},
}
AS_TEXT = {"dtype": str, "keep_default_na": False}
OPENERS = {
    "csv": lambda name: pd.read_csv(name, **AS_TEXT),
    "csv.gz": lambda name: pd.read_csv(name, **AS_TEXT),
    "tsv": lambda name: pd.read_csv(name, sep="\t", **AS_TEXT),
    "jsonl": lambda name: pd.read_json(name, lines=True, dtype=False, convert_axes=False),
    "json": lambda name: pd.read_json(name, dtype=False, convert_axes=False),
    "parquet": pd.read_parquet,
}


@settings(max_examples=120)
@given(
    st.dictionaries(names, st.lists(cells, min_size=1, max_size=3), max_size=2),
    st.sampled_from(list(BOARD_FORMS)),
    st.sampled_from([3, 100]),
    st.sampled_from(["jsonl", "parquet"]),
    st.sampled_from(list(OPENERS)),
    st.booleans(),
)
@example({"note": ["a\x00"]}, "text", 100, "parquet", "csv", False)
@example({}, "tiles", 100, "parquet", "csv", True)
def test_the_round_trip(distances, notes, form, count, source, target, is_guarded):
    columns = {name: (values * count)[:count] for name, values in notes.items()}
    columns |= {name: values[:count] for name, values in BOARD_FORMS[form].items()}
    table, name = pa.table(columns), f"out.{target}"
    if source == "parquet":
        pq.write_table(table, "in")
    else:
        with open("in", "w") as file:
            file.writelines(json.dumps(row) + "\n" for row in table.to_pylist())
    board = ("--column", "board" if form == "text" else "t0")
    options = ["--format", target.removesuffix(".gz"), "-o", name, "--moves", *board]
    written = call("batch", "slide", "in", *options, *[] if is_guarded else ["--no-formula-guard"])
    is_delimited = "sv" in target
    if is_delimited and any("\0" in cell for values in columns.values() for cell in values):
        assert (written.code, "has a NUL character" in written.err) == (2, True)
        return
    assert written.code == 0, written.err
    again = call("batch", "slide", name, "--format", "plain", *board)
    assert (again.code, again.lines) == (0, list(map(str, distances[:count]))), again.err
    opened = OPENERS[target](name)
    for number, (title, values) in enumerate(columns.items()):
        found = [opened.columns[number], *opened.iloc[:, number]]
        for cell, own in zip(found, [title, *values], strict=True):
            may_be_guarded = is_guarded and is_delimited and own.startswith(tuple("=+-@\t\r"))
            assert cell == own or (may_be_guarded and cell == "'" + own)


def test_distances_alone_open_in_numpy_and_pandas(distances):
    for name in ("out.npy", "out.txt.gz"):
        assert call("batch", "slide", "-o", name, stdin="\n".join(TEXTS)).code == 0
    assert np.load("out.npy").tolist() == distances
    with gzip.open("out.txt.gz") as file:
        assert pd.read_csv(file, header=None)[0].tolist() == distances


@pytest.mark.parametrize("copies", [1, 100])
@pytest.mark.parametrize(
    ("cell", "guarded"),
    [("-", "-"), ("---", "---"), ("+", "+"), ("+44 20 7946", "'+44 20 7946"), ("=A1", "'=A1")],
)
def test_the_guard_leaves_what_no_spreadsheet_runs_and_can_be_dropped(cell, guarded, copies):
    command, text = (
        ("batch", "slide", "--fields", "distance"),
        "a,board\n" + f"{cell},{EASY}\n" * copies,
    )
    assert set(call(*command, stdin=text).lines[1:]) == {f"{guarded},{EASY},3"}
    assert set(call(*command, "--no-formula-guard", stdin=text).lines[1:]) == {f"{cell},{EASY},3"}
