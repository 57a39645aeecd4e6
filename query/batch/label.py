"""Label a file: each block of boards goes to the tables, then to the solvers, then to a writer."""

from __future__ import annotations

import codecs
import gzip
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import IO, Any, NamedTuple, cast

import numpy as np

from ...data.errors import InvalidInput
from ...data.puzzle import Fields, Puzzle
from ...data.runtime.pieces import growing_groups
from ...data.wording import option, quoted
from ..answer import INVALID, OPTIMAL, UNPROVEN
from ..reading.columns import OPTION_COLUMNS, find_named
from ..reading.files import DataSet, require_pyarrow
from ..reading.records import NO_RECORD, Block, LineBlock, Records
from ..service import Service
from .byte_strings import NEWLINE
from .columns import Answers, Column
from .fields import Request, Selection
from .groups import Group
from .lookups import Lookups
from .npy_writer import NpyWriter
from .pipeline import ahead, keep_freed_memory
from .questions import Question
from .searches import Searches
from .tally import Tally
from .text_formats import Delimited, JsonArray, JsonLines, Plain
from .writer import Writer

#: It packs these files within a tenth of the usual level 6, several times as fast.
_GZIP_LEVEL = 3
#: The first boards that are searched for, for each thread. Fewer would leave threads idle.
_FIRST_SEARCHES = 4
#: This many in so many seconds are no wait for anyone.
_MANY_SEARCHES, _QUICK_SECONDS = 4096, 1
_WRITERS: dict[str, Callable[[Records, Puzzle[Any], Selection], Writer]] = {
    "plain": Plain,
    "jsonl": JsonLines,
    "json": JsonArray,
    "npy": NpyWriter,
}


def _writer(name: str, records: Records, puzzle: Puzzle[Any], selection: Selection) -> Writer:
    if name in ("csv", "tsv"):
        return Delimited(records, puzzle, selection, "\t" if name == "tsv" else records.delimiter)
    if name == "parquet":
        require_pyarrow()
        from .parquet_writer import ParquetWriter

        return ParquetWriter(records, puzzle, selection)
    return _WRITERS[name](records, puzzle, selection)


def _check_column(records: Records, name: str | None) -> str | None:
    """The column of move lists. In JSON a number stands for the key in that place."""
    if name is None:
        return None
    if records.header is None or (number := find_named(records.header, name)) is None:
        raise InvalidInput(
            f"{option('check')}: {records.name} has no column {quoted(name)}; give a table with "
            "the boards in one column and the move lists in another"
        )
    return records.header[number] if records.format == "jsonl" else name


def _counted(block: Block) -> Block:
    """A block whose lines NumPy has counted. The reader would take several times as long."""
    if isinstance(block, LineBlock):
        block.count = int(np.count_nonzero(np.frombuffer(block.packed(), np.uint8) == NEWLINE))
    return block


class _LookedUp(NamedTuple):
    """A block, once the tables have answered what they can."""

    block: Block
    given: Sequence[object] | None  # each row's goal or finish
    found: list[tuple[Group, Answers]]
    encoded: Any  # the whole block's records, if no row is left


class Labeller:
    """Labels one data set in one format. Its `tally` counts the outcomes."""

    def __init__(self, data: DataSet, service: Service, request: Request, format_name: str) -> None:
        self._data, self._records, self._solvers = data, data.records, service.rows
        self._puzzle, self._settings = service.puzzle, service.settings
        self._check = _check_column(data.records, request.check)
        self._selection = Selection(request, format_name, self._puzzle, data.records)
        self._writer = _writer(format_name, data.records, self._puzzle, self._selection)
        self._lookups = Lookups(data.records, service.rows, self._selection, self._check)
        self._searches = Searches(service.rows, self._selection)
        self._was_quick = False
        self.tally = Tally(service.settings)

    def write(self, out: IO[bytes], is_named: bool, is_packed: bool) -> None:
        """Write every record. A named table keeps its byte order mark, and gzip may pack it."""
        stream = self._data.stream
        keep_freed_memory()
        with ExitStack() as stack:
            if is_packed:
                packing = gzip.GzipFile("", "wb", _GZIP_LEVEL, out, mtime=0)
                out = cast(IO[bytes], stack.enter_context(packing))
            if is_named and self._data.has_mark and isinstance(self._writer, Delimited):
                out.write(codecs.BOM_UTF8)
            write = stack.enter_context(self._writer.writing(out))
            bar = self._settings.progress.bar(stream.name, stream.size or None, "B")
            advance, shown = stack.enter_context(bar), 0
            for looked_up in stack.enter_context(closing(self._looked_up_blocks())):
                for encoded in self._finish(looked_up):
                    write(encoded)
                advance((position := stream.position) - shown)
                shown = position

    def _looked_up_blocks(self) -> Generator[_LookedUp, None, None]:
        """Every block. Once tables are in use, and loaded, threads share the rest of a file."""
        blocks, jobs = iter(self._records.blocks), self._settings.jobs
        is_file = self._data.stream.size is not None  # the next block of a pipe may never come
        for block in blocks:
            yield (looked_up := self._look_up(block))
            if looked_up.found and is_file and jobs > 1:
                yield from ahead(self._look_up, map(_counted, blocks), jobs)

    def _given_options(self, block: Block) -> Sequence[object] | None:
        for name in OPTION_COLUMNS:
            if name != self._puzzle.row_option and block.column(name) is not None:
                self._settings.progress.notice(
                    f"column {name} means nothing to {self._puzzle.name}; it is only carried"
                )
        return block.column(self._puzzle.row_option) if self._puzzle.row_option else None

    def _look_up(self, block: Block) -> _LookedUp:
        given = self._given_options(block)
        found = self._lookups.answer(block, given)
        parts = [answers for _, answers in found]
        is_whole = parts and sum(len(part.rows) for part in parts) == block.count
        return _LookedUp(
            block, given, found, self._writer.encode(block, parts) if is_whole else None
        )

    def _finish(self, looked_up: _LookedUp) -> Iterator[Any]:
        """A block's encoded records. Those that need a search come as they are found."""
        block, given, found, encoded = looked_up
        for group, _ in found:
            self.tally.add_group(group)
        if encoded is not None:
            yield encoded
            return
        is_left = np.ones(block.count, np.bool_)
        for group, _ in found:
            is_left[group.rows] = False

        def records(start: int, end: int, *searched: Answers) -> Iterator[Any]:
            parts = [answers.between(start, end) for _, answers in found]
            if parts := [part for part in (*parts, *searched) if len(part.rows)]:
                yield self._writer.encode(block, parts)

        done = 0
        for searched in self._search(block, np.flatnonzero(is_left).tolist(), given):
            yield from records(done, end := searched.rows[-1] + 1, searched)
            done = end
        yield from records(done, block.count)

    def _search(
        self, block: Block, rows: list[int], given: Sequence[object] | None
    ) -> Iterator[Answers]:
        """The answers for those of some rows that are records, a few at a time."""
        values = {row: self._records.marked_board(block, row) for row in rows}
        kept = [row for row in rows if values[row] is not NO_RECORD]
        lists = block.column(self._check) if self._check and kept else None
        # After a block that was quick, the next need not feel its way with small groups.
        first = _MANY_SEARCHES if self._was_quick else _FIRST_SEARCHES * self._settings.jobs
        begun = time.monotonic()
        for some in growing_groups(kept, first):
            started = time.monotonic()
            questions = [self._solvers.read(values[r], given[r] if given else None) for r in some]
            answers = self._searches.answer(questions, [lists[r] if lists else None for r in some])
            if searched := self._count(block, some, questions, answers):
                self.tally.note_search(searched, time.monotonic() - started)
            columns: dict[str, Column] = {
                name: self._selection.column(name, answers) for name in self._selection.names
            }
            yield Answers(np.array(some), columns)
        self._was_quick = len(kept) >= _MANY_SEARCHES and time.monotonic() - begun < _QUICK_SECONDS

    def _count(
        self, block: Block, rows: list[int], questions: list[Question], answers: list[Fields]
    ) -> Question | None:
        """Count some answers. Return a question that took a search, if any did."""
        searched = None
        for row, question, fields in zip(rows, questions, answers, strict=True):
            status = fields["status"]
            if status == INVALID:
                self.tally.add_invalid(self._records.place(block, row), fields["error"])
                continue
            is_in_doubt = status == OPTIMAL and fields.get("best_moves", ()) is None
            self.tally.add(question, UNPROVEN if is_in_doubt else status)
            searched = question if "search" in (fields["source"] or "") else searched
        return searched
