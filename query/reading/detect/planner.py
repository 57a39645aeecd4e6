"""Make the plan of a file: tell its format, and leave the rest to that format's module here."""

from __future__ import annotations

import re

from ....data.errors import InvalidInput
from ....data.wording import option, quoted
from ...options import ReadingOptions
from ..columns import listed_names
from ..layouts.layout import Layout
from ..plan import BINARY_FORMATS, Hints, Plan, extension, find_path, same_name
from ..source import Source
from ..streams import NPY_SIGNATURE, PARQUET_SIGNATURE, ByteStream, damaged
from .json import plan_json
from .table import plan_table
from .text import plan_text, without_fences


def hints_of(name: str, options: ReadingOptions, check: str | None, board: object) -> Hints:
    """What a file's name and the options say of it."""
    column, layout, header = options.get("column"), options.get("layout"), options.get("header")
    if layout not in (None, "lines", "grids"):
        raise InvalidInput(f"{option('layout')} {quoted(layout)}: choose lines or grids")
    if layout and (column is not None or header is not None):
        raise InvalidInput(
            f"{option('layout')} is for text, and {option('column')} and {option('header', True)} "
            "for tables; give one kind"
        )
    if board is not None and (check is None or column is not None or layout):
        raise InvalidInput(
            f"{option('board')} is the one board for the lists of {option('check', 'COLUMN')}; "
            f"give that, and neither {option('column')} nor {option('layout')}"
        )
    # With no column of boards, a table is known by its column of move lists.
    named = check if board is not None else None if column is None else str(column)
    carry = options.get("carry") or ()
    carried = tuple(map(str, [carry] if isinstance(carry, str | int) else carry))
    encoding = options.get("encoding")
    return Hints(named, layout, header, encoding, check, extension(name), carried, board)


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
    names = plan.names or ()
    plan = plan._replace(carried=(*hints.carry, *hints.own_names(names)))
    if hints.check is None:
        return plan
    number, path = find_path(names, hints.check)
    if number is None or (path and plan.format in ("csv", "tsv")):
        remedy = "give a table with the boards in one column and the move lists in another"
        if plan.names and len(plan.names) > 1:
            remedy = f"its columns are {listed_names(plan.names)}"
        raise InvalidInput(
            f"{option('check')}: {plan.name} has no column {quoted(hints.check)}; {remedy}"
        )
    if hints.board is not None:
        if any(same_name(name, "board") and name not in plan.carried for name in names):
            raise InvalidInput(
                f"{plan.name} has boards of its own; drop {option('board')}, or to keep them "
                f"as they are give {option('carry', 'board')}"
            )
        plan = plan._replace(board_columns=(number,), board_path=(), shared_board=hints.board)
    return plan._replace(moves_column=number, moves_path=path)
