"""PyArrow reads and writes a table to the very bytes that the standard `csv` does."""

import io
import re
from itertools import accumulate
from operator import xor

import numpy as np
import pytest
from helpers import EASY, HARD, UNSOLVABLE, call, python
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlebase.data.slide.rules import Slide
from puzzlebase.query.reading import csv
from puzzlebase.query.reading.csv_arrow import are_whole_rows, running_parity
from puzzlebase.query.reading.inputs import opened
from puzzlebase.query.reading.plan import Dialect, Plan

TEXT = st.text('ab 1-=+@.,;\t"\n\ré', max_size=5)
BOARD = st.sampled_from([EASY, HARD, UNSOLVABLE, "-1 1 3 4 2 5 7 8 6", "13425786", "oops", "", " "])


def quote(text):
    return '"' + text.replace('"', '""') + '"'


def spelled(cells):
    """A cell as it is, which may break the rules, or in quotes."""
    return cells | cells.map(quote) | cells.map(quote)


def with_threshold(threshold, *arguments, stdin):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(csv, "_BYTES_BEFORE_PYARROW", threshold)
        patch.setattr(csv, "_FEWEST_ARROW_BYTES", 0)
        return call("batch", "slide", "--header", "--quiet", *arguments, stdin=stdin)


@settings(max_examples=150)
@given(
    st.lists(st.tuples(spelled(TEXT), spelled(BOARD), spelled(TEXT)), max_size=6),
    st.sampled_from([(1,), (0, 1), (0, 1, 2)]),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([("--format", "csv"), ("--format", "tsv"), ("--format", "jsonl")]),
)
def test_both_ways_give_the_same_records(rows, columns, delimiter, ending, options):
    table = [("a", "board", "b"), *[("x", EASY, "y")] * 70, *rows, ("z", HARD, "z")]
    text = "".join(delimiter.join(row[n] for n in columns) + ending for row in table)
    assert with_threshold(0, *options, stdin=text) == with_threshold(10**9, *options, stdin=text)


@given(st.lists(st.integers(0, 2**64 - 1), min_size=1, max_size=4))
def test_running_parity_is_the_plain_one(words):
    def bits(array):
        return np.unpackbits(array.view(np.uint8), bitorder="little").tolist()

    words = np.array(words, "<u8")
    assert bits(running_parity(words)) == list(accumulate(bits(words), xor))


@given(st.integers(0, 70), st.lists(st.lists(spelled(TEXT), max_size=3), max_size=4))
def test_whole_rows_are_those_of_the_grammar(padding, rows):
    text = "x" * padding + "".join("\n" + ",".join(row) for row in rows) + "\n"
    cell = r'(?:[^",\r\n]*|"(?:[^"\r\n]|"")*")'
    is_whole = re.fullmatch(rf"(?:{cell}(?:,{cell})*\r*\n)*", text) is not None
    assert are_whole_rows(text.encode(), Plan("a", "csv", dialect=Dialect(","))) == is_whole


@pytest.mark.parametrize("jobs", [1, 2])
def test_threads_keep_the_order_and_the_line_numbers(tmp_path, jobs):
    rows = [f"{number},{EASY}" for number in range(150_000)]
    rows[70_000], rows[70_001] = f"lone,{EASY}\rreturn,{EASY}", ""
    rows[100_000], rows[140_000] = f'"a, b",{EASY}', f"=c,{EASY}"
    rows[120_000] = f"ragged,{EASY},more"
    (tmp_path / "a.csv").write_text("\n".join(["id,board", *rows, ""]), newline="")
    options = (tmp_path / "a.csv", "--fields", "distance", "--jobs", jobs)
    result = call("batch", "slide", *options)
    assert "a.csv line 120002: the row has 3 cells" in result.err
    assert result.out == with_threshold(10**9, *options, stdin="").out


@pytest.mark.parametrize("odd", ['"a, b"', '"two\nlines"', '5" disk', '"open', "one,too many"])
def test_an_odd_row_takes_few_others_from_pyarrow(odd):
    rows = [f"{number},{EASY}\n" for number in range(60_000)]
    rows[31_000] = f"{odd},{HARD}\n"
    with opened(io.BytesIO("".join(["id,board\n", *rows]).encode()), Slide(), {}) as records:
        blocks = list(records.blocks)
    assert sum(block.size for block in blocks) == len(rows)
    if odd != '"open':  # whose cell is followed to the limit of a record
        assert sum(block.size for block in blocks if block.cells[0].arrow() is None) < 1000


def test_a_tile_a_column_and_parquet_output(tmp_path):
    import pyarrow.parquet as pq

    text = "id,t1,t2,t3,t4,t5,t6,t7,t8,t9\n" + '007,1,,3,4, 2,5,"7",8,6\n' * 99 + ",,,,,,,,,\n"
    assert with_threshold(0, "--format", "plain", stdin=text).lines == ["3"] * 99
    assert with_threshold(0, "-o", tmp_path / "a.parquet", stdin=text).code == 0
    table = pq.read_table(tmp_path / "a.parquet")
    assert table.select(["id", "distance"]).to_pylist() == [{"id": "007", "distance": 3}] * 99


def test_a_large_table_does_not_load_pandas(tmp_path):
    (tmp_path / "a.csv").write_text("id,board\n" + f'"-a,b",{EASY}\n' * 30_000 + "1,oops\n")
    program = """
import sys
from puzzlebase.query.cli.main import cli
try:
    cli(["batch", "slide", "a.csv", "-o", "b.csv", "--quiet"])
finally:
    print(sorted({"pandas", "pyarrow"} & set(sys.modules)))
    sys.exit(0)
"""
    assert python(program, cwd=tmp_path).strip() == "['pyarrow']"
