"""Which requests are answered at once, with no thread."""

import asyncio

import pytest
from helpers import EASY, SQUARE_2, SQUARE_7

from puzzlebase.query import Database
from puzzlebase.query.web import pool
from puzzlebase.query.web.dispatch import Dispatcher, Request
from puzzlebase.query.web.routes import ROUTES

BEYOND_THE_TABLE = "2 1 3 4/5 6 7 8/9 10 11 12/13 14 16 15"


@pytest.fixture
def ask(shared_path, monkeypatch):
    """Gives a request's reply, and whether it took a thread."""
    dispatcher, jobs = Dispatcher(shared_path, {"time_limit": 0}), []
    run = pool.JobQueue.run
    monkeypatch.setattr(pool.JobQueue, "run", lambda self, job: jobs.append(job) or run(self, job))

    def ask(question, puzzle, **given):
        [route] = [route for route in ROUTES if route.answer.__name__ == question]
        jobs.clear()
        request = Request(route, puzzle, given, True, asyncio.Event().wait)
        return asyncio.run(dispatcher.answer(request)), bool(jobs)

    return ask


@pytest.mark.parametrize(
    ("question", "puzzle", "given", "takes_thread"),
    [
        ("solve", "slide", {"board": EASY}, False),
        ("hint", "slide", {"board": EASY}, False),
        ("check", "slide", {"board": EASY, "moves": "L"}, False),
        ("solve", "slide", {"board": EASY, "solutions": True}, True),
        ("solve", "square", {"board": SQUARE_7}, False),
        ("solve", "square", {"board": BEYOND_THE_TABLE}, True),
        ("check", "square", {"board": SQUARE_2, "moves": "R1+1"}, True),
    ],
)
def test_only_lookups_in_a_loaded_table_take_no_thread(ask, question, puzzle, given, takes_thread):
    first, _ = ask(question, puzzle, **given)
    assert ask(question, puzzle, **given) == (first, takes_thread)


def test_one_square_gets_the_line_that_it_gets_among_many(ask, shared_path):
    db = Database(shared_path)
    boards = db.sample("square", distance="2-7", count=60, seed=1)
    for board, expected in zip(boards, db.solve_many("square", boards), strict=True):
        assert ask("solve", "square", board=board) == (expected.to_dict(), False)
