"""A question's budget, on a clock that the test moves."""

import threading
from types import SimpleNamespace

import pytest

from puzzlebase.data.runtime import budget as module
from puzzlebase.data.runtime.budget import Budget, OutOfBudget, off_the_clock
from puzzlebase.data.runtime.watchdog import watched
from puzzlebase.query.settings import DEFAULT_TIME_LIMIT, Settings

pytestmark = pytest.mark.no_tables


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(module, "time", clock)
    return clock


def test_only_search_spends_time(clock):
    budget = Budget(10)
    clock.now += 100
    with budget.running(), budget.running():
        clock.now += 3
        with off_the_clock():
            clock.now += 100
        clock.now += 1
    clock.now += 100
    assert (budget.seconds_left, budget.is_spent()) == (6, False)
    with budget.running():
        clock.now += 6
    with pytest.raises(OutOfBudget):
        budget.require()


def test_a_part_ends_by_itself_or_with_the_whole(clock):
    budget = Budget(10)
    short, stopped, long = budget.part(2), budget.part(), budget.part(50)
    stopped.stop()
    with short.running():
        clock.now += 2
    budget.update_flags()
    assert [each.flag[0] for each in (budget, short, stopped, long)] == [0, 1, 1, 0]
    assert long.seconds_left == 8
    budget.stop()
    assert long.flag[0] == budget.part().flag[0] == 1


def test_memory_is_capped():
    Budget(memory=100).require(100)
    with pytest.raises(OutOfBudget):
        Budget(memory=100).require(101)


def test_cancelling_raises_the_flag_that_a_search_polls():
    cancel = threading.Event()

    def search(item, budget):
        flag = (part := budget.part()).flag
        cancel.set()
        while not flag[0]:
            pass
        return item, part.is_spent()

    assert watched(search, "ab", [Budget(cancel=cancel)] * 2, 1) == [("a", True), ("b", True)]


@pytest.mark.parametrize(
    ("limit", "seconds"),
    [(DEFAULT_TIME_LIMIT, 5), (60, 60), (0, float("inf")), (None, float("inf"))],
)
def test_a_limit_that_is_given_is_used_as_given(limit, seconds):
    assert Settings(None, time_limit=limit).new_budget(expects_proof=False).seconds_left == seconds
