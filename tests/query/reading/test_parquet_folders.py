"""Folders of Parquet as other tools write them."""

import base64

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import EASY, HARD, call


def write(path, **columns):
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), path)


def rows(folder, *names):
    outcome = call("batch", "slide", folder, "--format", "jsonl")
    assert outcome.code == 0, outcome.err
    return [[record[name] for name in names] for record in outcome.objects]


@pytest.mark.parametrize(
    ("spelled", "values"),
    [
        (["007", "07"], ["007", "07"]),
        (["2", "10", "3000000000"], [2, 10, 3_000_000_000]),
        (["1", "__HIVE_DEFAULT_PARTITION__"], [1, None]),
        (["__HIVE_DEFAULT_PARTITION__"], [None]),
        (["a%2Fb"], ["a/b"]),
    ],
)
def test_a_key_keeps_its_values(tmp_path, spelled, values):
    for text in spelled:
        write(tmp_path / f"student={text}" / "0.parquet", board=[EASY])
    assert rows(tmp_path, "student") == [[value] for value in values]


def test_files_may_hold_their_key_too_as_polars_writes_them(tmp_path):
    for level in (1, 2):
        write(tmp_path / f"level={level}" / "0.parquet", level=[level], board=[EASY])
    assert rows(tmp_path, "level", "distance") == [[1, 3], [2, 3]]


def test_parts_may_differ_in_order_and_in_how_text_is_held(tmp_path):
    write(tmp_path / "0.parquet", id=[1], board=[EASY])
    write(tmp_path / "1.parquet", board=pa.array([HARD], pa.large_string()), id=[2])
    write(tmp_path / "2.parquet", board=pa.array([EASY]).dictionary_encode(), id=[3])
    write(tmp_path / "3.parquet", id=[4], board=pa.array([HARD], pa.string_view()))
    assert rows(tmp_path, "id", "distance") == [[1, 3], [2, 31], [3, 3], [4, 31]]


@pytest.mark.parametrize("given", ["", "table", "table/level=1"])
def test_a_delta_table_is_refused_by_name(tmp_path, given):
    write(tmp_path / "table" / "level=1" / "0.parquet", board=[EASY])
    (tmp_path / "table" / "_delta_log").mkdir()
    outcome = call("batch", "slide", tmp_path / given, "--format", "csv")
    assert (outcome.code, outcome.out, "Delta Lake" in outcome.err) == (2, "", True)


def test_an_unreadable_type_is_not_called_damage(tmp_path):
    """Polars describes a 128-bit integer so, and PyArrow has no such type."""
    table, path = pa.table({"board": [EASY], "wide": [1]}), tmp_path / "a.parquet"
    schema = table.schema.serialize().to_pybytes()
    before, _, after = schema.rpartition(b"\x01" + (64).to_bytes(4, "little"))
    described = before + b"\x01" + (128).to_bytes(4, "little") + after
    with pq.ParquetWriter(path, table.schema, store_schema=False) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata({"ARROW:schema": base64.b64encode(described)})
    outcome = call("batch", "slide", path)
    assert (outcome.code, "PyArrow can't read" in outcome.err) == (2, True)
    assert "damaged" not in outcome.err
