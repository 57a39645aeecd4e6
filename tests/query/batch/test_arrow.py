"""Parquet and Arrow as pandas, Spark and their like really write them."""

import csv
import datetime
import io
import os

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from data_sets import BOARDS, TEXTS, label
from helpers import EASY, HARD, call, python

from puzzlebase.data.slide.rules import Slide
from puzzlebase.query.reading.inputs import opened

pytestmark = pytest.mark.usefixtures("in_small_blocks")
#: As two rows of eight this is one move from the goal. As a 4x4 it is eight.
SHIFTED = [*range(2, 9), 1, *range(9, 17)]


def tensors(rows, shape, permutation=None):
    kind = pa.fixed_shape_tensor(pa.int64(), shape, permutation=permutation)
    return pa.ExtensionArray.from_storage(kind, pa.array(rows, kind.storage_type))


def as_csv(name="in.parquet", *options):
    result = call("batch", "slide", name, "--format", "csv", "--fields", "distance", *options)
    assert result.code == 0, result.err
    return list(csv.DictReader(io.StringIO(result.out)))


def test_a_tensor_keeps_its_shape(db):
    by_columns = np.reshape(SHIFTED, (2, 8)).T.ravel().tolist()
    for column in (tensors([SHIFTED], [2, 8]), tensors([by_columns], [8, 2], [1, 0])):
        found = label(pa.table({"board": column}), puzzle="square")
        assert (found["distance"].to_pylist(), found["board"].type) == ([1], column.type)
        for given in (
            column,
            pa.chunked_array([column]),
            pd.Series(pd.arrays.ArrowExtensionArray(column)),
        ):
            assert db.distances("square", given).tolist() == [1]
            assert [answer.distance for answer in db.solve_many("square", given)] == [1]


def test_many_tensors(distances):
    stored = BOARDS.reshape(-1, 3, 3).transpose(0, 2, 1).reshape(-1, 9).tolist()
    table = pa.table({"board": tensors(stored, [3, 3], [1, 0])})
    assert label(table, "--fields", "distance")["distance"].to_pylist() == distances


@pytest.mark.parametrize("boards", [TEXTS, BOARDS.tolist()], ids=["text", "lists"])
def test_the_library_takes_an_arrow_column(db, boards, distances):
    column = pa.chunked_array([boards[:50], boards[50:]])
    found = [answer.distance for answer in db.solve_many("slide", column, moves=False)]
    assert found == [None if distance < 0 else distance for distance in distances]
    assert db.distances("slide", column).tolist() == distances


@pytest.mark.parametrize(
    "columns", [None, pd.MultiIndex.from_product([["t"], range(9)])], ids=["numbers", "levels"]
)
def test_pandas_opens_a_frame_whose_names_are_not_text(columns, distances):
    pd.DataFrame(BOARDS, columns=columns).to_parquet("in.parquet")
    assert call("batch", "slide", "in.parquet", "-o", "out.parquet").code == 0
    found = pd.read_parquet("out.parquet")
    assert (found.iloc[:, :9].to_numpy() == BOARDS).all()
    assert found["distance"].fillna(-1).tolist() == distances


def test_a_named_range_index_is_kept():
    frame = pd.DataFrame({"board": TEXTS}, pd.RangeIndex(10, 410, 2, name="id"))
    frame.to_parquet("in.parquet")
    assert [int(row["id"]) for row in as_csv()] == list(frame.index)
    assert call("batch", "slide", "in.parquet", "-o", "out.parquet").code == 0
    pd.testing.assert_frame_equal(pd.read_parquet("out.parquet")[["board"]], frame)


@pytest.mark.parametrize("rows", [30, 100])
@pytest.mark.parametrize("is_nested", [False, True])
def test_row_groups_with_categories_of_their_own(rows, is_nested):
    def group(number):
        names = pa.array([f"{number}-{n}" for n in range(rows)])
        kinds = pa.DictionaryArray.from_arrays(pa.array(range(rows), pa.int8()), names)
        kinds = pa.StructArray.from_arrays([kinds], ["name"]) if is_nested else kinds
        return pa.table({"kind": kinds, "board": TEXTS[:rows]})

    groups = list(map(group, range(6)))
    with pq.ParquetWriter("in.parquet", groups[0].schema) as writer:
        for each in groups:
            writer.write_table(each)
    assert call("batch", "slide", "in.parquet", "-o", "out.parquet").code == 0
    expected = pa.concat_tables(groups)["kind"].to_pylist()
    assert pq.read_table("out.parquet")["kind"].to_pylist() == expected


@pytest.mark.parametrize(
    ("when", "text"),
    [
        (pa.array([datetime.datetime(9999, 12, 31)]), "9999-12-31 00:00:00.000000"),
        (pa.array([1], pa.timestamp("ns")), "1970-01-01 00:00:00.000000001"),
    ],
)
def test_the_times_of_spark_are_neither_wrapped_nor_rounded(when, text):
    table = pa.table({"when": when, "board": [EASY]})
    pq.write_table(table, "in.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
    assert as_csv()[0]["when"] == text
    assert call("batch", "slide", "in.parquet", "-o", "out.parquet").code == 0
    assert pq.read_table("out.parquet")["when"].to_pylist() == when.to_pylist()


def test_unusual_types_become_text_without_pandas():
    nanoseconds = [1, 1_500_000_000, -1, 90_061 * 10**9]
    columns = {
        "took": pa.array(nanoseconds, pa.duration("ns")),
        "when": pa.array([0] * 4, pa.timestamp("ms", "+02:00")),
        "inner": pa.array([{"at": 1}] * 4, pa.struct({"at": pa.timestamp("ns")})),
        "meta": [{"my_string_id": 7}] * 4,
    }
    pq.write_table(pa.table({**columns, "board": [EASY] * 4}), "in.parquet")
    program = """
import sys
class NoPandas:
    def find_spec(self, name, *rest):
        if name == "pandas":
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, NoPandas())
from puzzlebase.query.cli.main import cli
cli(["batch", "slide", "in.parquet", "--format", "csv", "--no-formula-guard"])
"""
    rows = list(csv.DictReader(io.StringIO(python(program))))
    assert [row["took"] for row in rows] == [str(pd.Timedelta(n)) for n in nanoseconds]
    assert pd.Timestamp(rows[0]["when"]) == pd.Timestamp(0, tz="UTC")
    assert rows[0]["inner"] == '{"at": "1970-01-01 00:00:00.000000001"}'
    assert (rows[0]["meta"], rows[0]["distance"]) == ('{"my_string_id": 7}', "3")


def test_a_struct_is_no_column_of_text():
    pq.write_table(pa.table({"meta": [{"my_string_id": 7}] * 200, "board": TEXTS}), "in.parquet")
    assert {row["meta"] for row in as_csv()} == {'{"my_string_id": 7}'}


def test_a_nested_field(distances):
    metas = [{"level": 1, "start": board} for board in BOARDS.tolist()]
    table = pa.table({"meta": [*metas, None]})
    found = label(table, "--column", "meta.start", "--fields", "distance", code=2)
    assert found["distance"].to_pylist() == [*distances, -3]


def test_a_file_with_no_columns():
    pq.write_table(pa.table({}), "in.parquet")
    assert "in.parquet has no columns" in call("batch", "slide", "in.parquet").err


def test_a_folder_is_read_in_the_order_of_its_numbers(db, tmp_path):
    os.mkdir("set")
    for number in range(12):
        note = pa.array([None]) if number == 0 else ["a"]
        table = pa.table({"id": [number], "note": note, "board": [EASY]})
        pq.write_table(table, f"set/part.{number}.parquet")
    (tmp_path / "set" / "_SUCCESS").touch()
    assert [int(row["id"]) for row in as_csv("set")] == list(range(12))
    assert [answer.distance for answer in db.solve_many("slide", tmp_path / "set")] == [3] * 12
    assert "being read" in call("batch", "slide", "set", "-o", "set/part.0.parquet").err
    pq.write_table(pa.table({"board": [EASY]}), "set/part.99.parquet")
    assert "part.99.parquet has other columns" in call("batch", "slide", "set").err


def test_a_partitioned_folder_gets_its_keys_back():
    frame = pd.DataFrame({"level": [2, 10], "split": ["a b", "c"], "board": [EASY, HARD]})
    frame.to_parquet("set", partition_cols=["level", "split"])
    assert call("batch", "slide", "set", "-o", "out.parquet").code == 0
    found = pd.read_parquet("out.parquet")[["level", "split", "distance"]]
    assert found.to_numpy().tolist() == [[2, "a b", 3], [10, "c", 31]]


def test_another_folder_is_refused(tmp_path):
    os.mkdir("set")
    assert "no Parquet files" in call("batch", "slide", "set").err
    (tmp_path / "set" / "boards.txt").write_text(EASY)
    assert "not of Parquet files alone" in call("batch", "slide", "set").err


def test_small_row_groups_are_joined():
    pq.write_table(pa.table({"board": TEXTS}), "in.parquet", row_group_size=2)
    with opened("in.parquet", Slide(), {}) as records:
        assert [block.size for block in records.blocks] == [70, 70, 60]
