import pytest
from data_sets import true_distances

from puzzlebase.query.reading import npy, parquet_parts


@pytest.fixture
def distances():
    return true_distances()


@pytest.fixture
def in_small_blocks(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(parquet_parts, "_BLOCK_ROWS", 70)
    monkeypatch.setattr(npy, "CHUNK", 70 * 9)
