import pytest
from serving import served


@pytest.fixture(scope="module")
def server(shared_path):
    origins = "http://Game.test:5173/", "https://game.example:443", "http://plain.test:80"
    with served(*(f"--allow-origin={origin}" for origin in origins)) as running:
        yield running
