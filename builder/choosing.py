"""Decide which tables a `build` asks for."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from ..data.errors import InvalidBoard, InvalidInput
from ..data.registry import PUZZLES, all_tables, make_rules, rules_class, table_named
from ..data.storage.spec import TableSpec
from ..data.wording import option, quoted

Item = TypeVar("Item")
Made = TypeVar("Made")


def _where_fit(items: Sequence[Item], use_goal: Callable[[Item], Made]) -> dict[Item, Made]:
    """What comes of a goal for each item that it fits. If it fits none, raise the first reason."""
    made, errors = {}, []
    for item in items:
        try:
            made[item] = use_goal(item)
        except InvalidBoard as error:
            errors.append(error)
    if errors and not made:
        raise errors[0]
    return made


def _usual_tables(given: Mapping[str, Any], goal: object) -> list[TableSpec]:
    """The tables where none is named: each puzzle's default one, or those that the options fit."""
    defaults = [table for name in PUZZLES if (table := make_rules(name, {}).default_table())]
    if goal is None and not given.get("large"):
        return defaults
    chosen: dict[str, TableSpec | None] = {}
    if goal is not None:
        takers = [name for name in PUZZLES if "goal" in rules_class(name).options]
        rules, *_ = _where_fit(takers, lambda name: make_rules(name, {"goal": goal})).values()
        chosen[rules.name] = _existing(rules.default_table())
    for keyword, value in given.items():
        if value is not False:
            table = next(table for table in all_tables().values() if table.option(keyword))
            chosen[table.puzzle] = table
    return list(filter(None, chosen.values()))


def _existing(table: TableSpec | None) -> TableSpec:
    if table is None:
        raise InvalidInput(
            "that shape has no table for that goal and metric; its boards are searched live"
        )
    return table


def _varied(table: TableSpec, goal: object, metric: str | None) -> TableSpec:
    """The table of the same puzzle and shape for a goal and a metric, where they are given."""
    rules = rules_class(table.puzzle)
    if metric is not None and table.metric not in (metric, rules.metrics[0]):
        raise InvalidInput(f"table {table.name} and {option('metric', metric)} disagree; drop one")
    given = {"goal": goal, "metric": metric}
    options = {keyword: value for keyword, value in given.items() if value is not None}
    return _existing(rules.varied_table(table, options))


def _require_use(keyword: str, value: object, tables: list[TableSpec]) -> None:
    """Refuse an option that none of the tables has, or a value that one of them can't take."""
    takers = [(table, found) for table in tables if (found := table.option(keyword))]
    if not takers and value is not False:
        name = next(table.name for table in all_tables().values() if table.option(keyword))
        raise InvalidInput(f"{option(keyword)} is for none of these tables; it is for {name}")
    for table, (_, choices, _) in takers:
        if value not in choices:
            raise InvalidInput(
                f"{option(keyword)} {quoted(value)}: for table {table.name} give "
                f"{choices[0]} to {choices[-1]}"
            )


def choose_tables(
    names: Sequence[str], given: Mapping[str, Any], goal: object, metric: str | None
) -> dict[TableSpec, dict[str, Any]]:
    """The tables to build, each with those of the `given` build options that it has."""
    tables = list(map(table_named, names)) or _usual_tables(given, goal)
    if goal is not None and not any("goal" in rules_class(t.puzzle).options for t in tables):
        raise InvalidInput(f"{option('goal')} is for none of these tables, which have one goal")
    fitted = _where_fit(tables, lambda table: _varied(table, goal, metric))
    for table in tables:  # a goal may be meant for one puzzle among several, but for all its tables
        if table not in fitted:
            is_meant = any(other.puzzle == table.puzzle for other in fitted)
            fitted[table] = _varied(table, goal if is_meant else None, metric)
    tables = [fitted[table] for table in tables]
    for keyword, value in given.items():
        _require_use(keyword, value, tables)
    return {
        table: {name: type(usual)(given[name]) for name, _, usual in table.options if name in given}
        for table in tables
    }
