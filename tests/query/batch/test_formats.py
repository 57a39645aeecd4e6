"""Binary and packed files: NumPy and gzip, damage, and what can't be written."""

import gzip
import io
import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from data_sets import BOARDS, TEXTS, label
from helpers import EASY, call, run
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlebase.data.registry import make_rules
from puzzlebase.query.reading.inputs import opened

pytestmark = pytest.mark.usefixtures("in_small_blocks")


def test_files_without_rows():
    assert label(pa.table({"board": pa.array([], pa.string())})).column_names[:2] == [
        "board",
        "puzzle",
    ]
    np.save("in.npy", BOARDS[:0])
    assert call("batch", "slide", "in.npy", "-o", "out.npy").code == 0
    assert np.load("out.npy").shape == (0,)
    assert json.loads(call("batch", "slide", "--format", "json").out) == []


@pytest.mark.parametrize("kind", ["u1", "i1", ">i2", "<u4", ">i8"])
@pytest.mark.parametrize("shape", [(-1, 9), (-1, 3, 3)])
@pytest.mark.parametrize("order", "CF")
def test_npy_of_any_integer_type_and_layout(kind, shape, order, distances):
    boards = BOARDS.astype(kind)
    boards[0, 0] = boards[100, 3] = 100
    np.save("in.npy", np.array(boards.reshape(shape), order=order))
    result = call("batch", "slide", "in.npy", "-o", "out.npy")
    assert (result.code, "in.npy row 100:" in result.err) == (2, True)
    found = np.load("out.npy")
    assert found.dtype == np.int16
    assert found.tolist() == [-3, *distances[1:100], -3, *distances[101:]]


def test_a_number_does_not_wrap_into_a_tile():
    np.save("in.npy", np.concatenate([BOARDS, BOARDS[:1] + 256]))
    assert call("batch", "slide", "in.npy", "--format", "plain").lines[-1] == "!"


class Trap:
    def __reduce__(self):
        return open, ("unpickled", "w")


@pytest.mark.parametrize(
    "array",
    [np.array([[Trap()]]), BOARDS / 2, BOARDS[0], np.zeros((5, 0), int)],
    ids=lambda array: f"{array.dtype}{array.shape}",
)
def test_other_arrays_are_refused(array, tmp_path):
    np.save("in.npy", array)
    assert call("batch", "slide", "in.npy", "-o", "out.npy").code == 2
    assert [file.name for file in tmp_path.iterdir()] == ["in.npy"]


def encoded(kind):
    file = io.BytesIO()
    if kind == "npy":
        np.save(file, BOARDS)
    elif kind == "parquet":
        pq.write_table(pa.table({"board": TEXTS}), file, write_page_checksum=True)
    else:
        file.write(gzip.compress("\n".join(TEXTS).encode()))
    return file.getvalue()


@pytest.mark.parametrize("kind", ["npy", "parquet", "gzip"])
def test_input_is_told_by_content(kind, distances, db, tmp_path):
    options = ("--format", "plain")
    assert list(map(int, call("batch", "slide", *options, stdin=encoded(kind)).lines)) == distances
    (tmp_path / "boards").write_bytes(encoded(kind))
    found = db.solve_many("slide", tmp_path / "boards", moves=False)
    assert [-1 if a.distance is None else a.distance for a in found] == distances


@pytest.mark.parametrize("kind", ["npy", "parquet", "gzip"])
@pytest.mark.parametrize("kept", [4, 9, 100, -9, -1])
def test_a_cut_off_file_gives_an_error_and_no_output(kind, kept, tmp_path):
    (tmp_path / "in").write_bytes(encoded(kind)[:kept])
    result = call("batch", "slide", "in", "-o", "out.parquet")
    assert (result.code, "in is a damaged or cut-off" in result.err) == (2, True)
    assert [file.name for file in tmp_path.iterdir()] == ["in"]


@settings(max_examples=150)
@given(st.sampled_from(["npy", "parquet", "gzip"]), st.integers(-400, 400), st.integers(1, 255))
def test_a_damaged_byte_never_causes_a_traceback(kind, place, change):
    data = bytearray(encoded(kind))
    data[place] ^= change
    assert call("batch", "slide", "--format", "jsonl", "--no-build", stdin=bytes(data)).code <= 2


def test_gzip_in_and_out(tmp_path):
    (tmp_path / "in.tsv.gz").write_bytes(gzip.compress(f"board\n{EASY}\n".encode()))
    for name, text in [("a.gz", f"board\tdistance\n{EASY}\t3\n"), ("a.TXT.GZ", "3\n")]:
        assert call("batch", "slide", "in.tsv.gz", "-o", name, "--fields", "distance").code == 0
        assert gzip.decompress((tmp_path / name).read_bytes()).decode() == text


def test_the_size_limit_counts_unpacked_bytes():
    result = call("batch", "slide", stdin=gzip.compress(b"1" * 5_000_000))
    assert (result.code, "over 1 MB" in result.err) == (2, True)


@pytest.mark.parametrize(
    "options",
    [
        *(["-o", f"a.{end}"] for end in ["xlsx", "H5", "csv.zst", "tar.gz", "npz", "npy.gz"]),
        ["-o", "a.parquet", "--format", "csv"],
        ["-o", "a.npy", "--moves"],
        ["-o", "a.csv", "--fields", "distance,distance"],
        ["-o", "a.csv", "--fields", "pegs_left"],
        ["-o", "a.csv", "--fields", "verdict"],
        ["-o", "a.csv", "--fields", ""],
    ],
    ids=" ".join,
)
def test_what_can_not_be_written_is_refused_before_any_work(options, tmp_path):
    assert call("batch", "slide", *options, "--db", "new.db", stdin=EASY).code == 2
    assert list(tmp_path.iterdir()) == []


def test_binary_output_and_input_go_through_pipes(distances):
    assert (
        list(map(int, run("batch", "slide", "--format", "plain", stdin=encoded("parquet")).lines))
        == distances
    )


def test_counted_grids_come_in_large_blocks(tmp_path):
    (tmp_path / "in").write_text("500\n" + "oo.\n...\n\n" * 500)
    with opened(tmp_path / "in", make_rules("peg", {}), {}) as records:
        assert [block.size for block in records.blocks] == [500]
