"""Decide which tables a `build` asks for."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from ..data.errors import InvalidBoard, InvalidInput
from ..data.registry import PUZZLES, all_tables, make_rules, rules_class, table_named
from ..data.table_spec import TableSpec
from ..data.wording import option, quoted

_NO_TABLE = "that shape has no table for that goal and metric; its boards are searched live"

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
        usual = make_rules(rules.name, {"size": rules.solved_board().size})
        if not (table := rules.default_table() or usual.default_table()):
            raise InvalidInput(_NO_TABLE)
        chosen[rules.name] = table
    for keyword, value in given.items():
        if value is not False:
            table = next(table for table in all_tables().values() if table.option(keyword))
            chosen[table.puzzle] = table
    return list(filter(None, chosen.values()))


def _varied(table: TableSpec, variant: Mapping[str, Any]) -> list[TableSpec]:
    """The tables of the same puzzle under the goal, metric, shape and finish, where given."""
    rules, metric = rules_class(table.puzzle), variant.get("metric")
    if metric is not None and table.metric not in (metric, rules.metrics[0]):
        raise InvalidInput(f"table {table.name} and {option('metric', metric)} disagree; drop one")
    options = {key: variant[key] for key in (*rules.table_options, "metric") if key in variant}
    if not (varied := rules.varied_tables(table, options)):
        raise InvalidInput(_NO_TABLE)
    return varied if table.is_built_on_use else [one.large or one for one in varied]


def _named_tables(names: Sequence[str], variant: Mapping[str, Any]) -> list[TableSpec]:
    """The tables that are named. A shape stands for the name of the puzzle that takes one."""
    takers = [name for name in PUZZLES if "shape" in rules_class(name).table_options]
    has_shape = "shape" in variant
    for name in names:
        table, needs_shape = table_named(name), name.strip().lower() in takers
        if needs_shape and not has_shape:
            raise InvalidInput(f"{name} needs {option('shape')}; or name one, such as {table.name}")
        if has_shape and not needs_shape and table.puzzle in takers:
            raise InvalidInput(f"table {name} and {option('shape')} disagree; drop one")
    return list(map(table_named, names or (takers if has_shape else ())))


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
    names: Sequence[str], given: Mapping[str, Any], variant: Mapping[str, Any]
) -> dict[TableSpec, dict[str, Any]]:
    """The tables to build, each with those of the `given` build options that it has."""
    tables = _named_tables(names, variant) or _usual_tables(given, variant.get("goal"))
    for keyword in variant.keys() - {"metric"}:
        if not any(keyword in rules_class(table.puzzle).table_options for table in tables):
            takers = [name for name in PUZZLES if keyword in rules_class(name).table_options]
            raise InvalidInput(
                f"{option(keyword)} is for none of these tables; it is for {' and '.join(takers)}"
            )
    fitted = _where_fit(tables, lambda table: _varied(table, variant))
    without_goal = {keyword: value for keyword, value in variant.items() if keyword != "goal"}
    for table in tables:  # a goal may be meant for one puzzle among several, but for all its tables
        if table not in fitted:
            is_meant = any(other.puzzle == table.puzzle for other in fitted)
            fitted[table] = _varied(table, variant if is_meant else without_goal)
    tables = [varied for table in tables for varied in fitted[table]]
    if given.get("large"):
        tables = [table.large or table for table in tables]
    for keyword, value in given.items():
        if keyword != "large" or not any(table.large in tables for table in all_tables().values()):
            _require_use(keyword, value, tables)
    return {
        table: {name: type(usual)(given[name]) for name, _, usual in table.options if name in given}
        for table in tables
    }
