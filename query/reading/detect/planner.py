"""Make the plan of a file: tell its format, and leave the rest to that format's module here."""

from __future__ import annotations

import re

from ....data.errors import InvalidInput
from ....data.wording import option, quoted
from ...options import ReadingOptions
from ..columns import listed_names
from ..layouts.layout import Layout
from ..plan import BINARY_FORMATS, Hints, Plan, extension, find_named
from ..source import Source
from ..streams import NPY_SIGNATURE, PARQUET_SIGNATURE, ByteStream, damaged
from .json import plan_json
from .table import plan_table
from .text import plan_text, without_fences


def hints_of(name: str, options: ReadingOptions, check: str | None) -> Hints:
    """What a file's name and the options say of it."""
    column, layout, header = options.get("column"), options.get("layout"), options.get("header")
    if layout not in (None, "lines", "grids"):
        raise InvalidInput(f"{option('layout')} {quoted(layout)}: choose lines or grids")
    if layout and (column is not None or header is not None):
        raise InvalidInput(
            f"{option('layout')} is for text, and {option('column')} and {option('header', True)} "
            "for tables; give one kind"
        )
    named = None if column is None else str(column)
    return Hints(named, layout, header, options.get("encoding"), check, extension(name))


def binary_format(stream: ByteStream, hints: Hints) -> str | None:
    """`parquet` or `npy`, by a stream's first bytes; or None for text."""
    start = stream.start
    # In Parquet a control byte follows the signature. In text it is only the start of a word.
    if start.startswith(PARQUET_SIGNATURE) and not re.match(rb"PAR1[\t\n\r -\xff]", start):
        return "parquet"
    if start.startswith(NPY_SIGNATURE):
        if hints.column:
            raise _no_columns(stream.name)
        return "npy"
    signature = {"parquet": PARQUET_SIGNATURE, "npy": NPY_SIGNATURE}.get(hints.extension)
    if signature and signature.startswith(start):
        raise damaged(stream.name, f".{hints.extension}", "it holds no data")
    return None


def _no_columns(name: str) -> InvalidInput:
    return InvalidInput(f"{option('column')}: {name} is not a table, so it has no columns")


def _plan_sample(sample: Source, plan: Plan, layout: Layout, hints: Hints) -> Plan:
    if hints.layout is not None:
        return plan_text(sample, plan, layout, hints.layout)
    sample, plan = without_fences(sample, plan, layout)
    found = plan_json(sample, plan, layout, hints) or plan_table(sample, plan, layout, hints)
    found = found or plan_text(sample, plan, layout, None)
    if hints.column and found.names is None and not plan.is_empty:
        raise _no_columns(plan.name)
    return found


def plan_source(source: Source, layout: Layout, hints: Hints) -> Plan:
    """The plan of a text in any format. The source is left where it was."""
    notices: list[str] = []
    plan = Plan(source.name, has_mark=source.has_mark, is_empty=not source.first_lines(1))
    plan = _plan_sample(source.sample(notices.append), plan, layout, hints)
    return completed(plan._replace(notices=tuple(notices)), hints)


def completed(plan: Plan, hints: Hints) -> Plan:
    """A plan of any format with its column of move lists, and the list of its guesses."""
    is_text = plan.format not in BINARY_FORMATS
    is_guessed = {
        "format": is_text and not hints.layout and hints.extension != plan.format,
        "encoding": not hints.encoding,
        "passed over": True,
        "layout": not hints.layout,
        "records under": True,
        "count": True,
        "delimiter": True,
        "header": hints.header is None,
        "board column": not hints.column and plan.board_names != ["board"],
    }
    titles = {"encoding", *plan.settings()} if is_text else plan.settings()
    plan = plan._replace(guesses=tuple(t for t in is_guessed if is_guessed[t] and t in titles))
    if hints.check is None:
        return plan
    if (number := find_named(plan.names or (), hints.check)) is None:
        remedy = "give a table with the boards in one column and the move lists in another"
        if plan.names and len(plan.names) > 1:
            remedy = f"its columns are {listed_names(plan.names)}"
        raise InvalidInput(
            f"{option('check')}: {plan.name} has no column {quoted(hints.check)}; {remedy}"
        )
    return plan._replace(moves_column=number)
