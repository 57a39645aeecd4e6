"""The recipe for each table. A kind's module loads only when it is needed, as some need Numba."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from ..data.table_spec import TableSpec
from .recipe import Recipe


def recipe_for(table: TableSpec, parameters: Mapping[str, Any]) -> Recipe:
    """The recipe for a table, with defaults for the parameters that are not given."""
    recipe: type[Recipe] = import_module(f"{__package__}.recipes.{table.kind}").RECIPE
    defaults = {option.name: option.default for option in table.options}
    return recipe(table, defaults | dict(parameters))
