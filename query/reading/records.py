"""An open file of boards: its plan, and the blocks that follow from it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from ...data.errors import InvalidBoard
from ...data.puzzle import Puzzle
from ...data.text.board import is_words, passed_over, second_board
from ...data.text.clean import goal_refusal, labels_goal
from .block import (
    NO_RECORD,
    Block,
    Heading,
    ListColumn,
    NumberCell,
    Part,
    RowRules,
    Unreadable,
    blocks_in,
    parse_record,
    shown,
)
from .plan import Plan
from .streams import Extent

#: As in `13425786`, `103425786.0`, `1.03425786e+08` and `="013425786"`.
_STORED_NUMBER = r"""\s*+=?["']*+[0-9][0-9.,eE+]*+["']*+\s*+"""
#: Boards that come from no file are taken so many at a time: worth an array, and soon written.
_BLOCK_BOARDS = 4096
#: A board is looked for in so many records: enough that a few bad ones don't hide it.
_EXPLAINED_RECORDS = 64


class Record(NamedTuple):
    """Where a record is, its unparsed board, and the options that it sets."""

    place: str
    board: object
    rules: RowRules


class Records:
    """The records of one input. Its parts, or their blocks, can be gone through once."""

    def __init__(self, plan: Plan, parts: Iterable[Part], extent: Extent | None = None) -> None:
        self.plan, self.parts, self.extent = plan, parts, extent or Extent()
        if plan.shared_board is not None:
            self.parts = map(self._with_shared_board, self.blocks)
        #: Faults of the file as a whole, known once it has been read.
        self.complaints: list[str] = []

    @property
    def blocks(self) -> Iterator[Block]:
        return chain.from_iterable(map(blocks_in, self.parts))

    def _with_shared_board(self, block: Block) -> Block:
        boards = [
            value if value is NO_RECORD or isinstance(value, Unreadable) else self.plan.shared_board
            for value in block.boards.values
        ]
        return block._replace(boards=ListColumn(boards))

    @classmethod
    def of_boards(cls, boards: Iterable[object], name: str) -> Records:
        """The records of boards that come from no file, as text or lists."""

        def blocks() -> Iterator[Block]:
            rest, line = iter(boards), 1
            while some := list(islice(rest, _BLOCK_BOARDS)):
                yield Block(range(line, line + len(some)), ListColumn(some))
                line += len(some)

        return cls(Plan(name), blocks())

    def board(self, block: Block, row: int) -> object:
        """A record's board. A table's cell is marked, for `parse_record` to mend if it must."""
        value = block.boards.value(row)
        if self.plan.names is None or not isinstance(value, str | int | float):
            return value
        if not re.fullmatch(_STORED_NUMBER, text := shown(value)):
            return value
        cell = NumberCell(text)
        cell.file_name = self.plan.name
        return cell

    def __iter__(self) -> Iterator[Record]:
        for block in self.blocks:
            for row, line in enumerate(block.lines):
                if (board := self.board(block, row)) is not NO_RECORD:
                    yield Record(self.plan.place(line), board, block.rules_of(row))

    def explained(self, puzzle: Puzzle[Any]) -> Plan:
        """The plan, with the shape of the first board. This uses up the first few records."""
        for record in islice(self, _EXPLAINED_RECORDS):
            with suppress(InvalidBoard):
                rows = (
                    puzzle.format(parse_record(puzzle, record.board)).rpartition(":")[2].split("/")
                )
                width = max(len(row.split()) if " " in row else len(row) for row in rows)
                return self.plan._replace(shape=f"{len(rows)}x{width}, at {record.place}")
        return self.plan._replace(shape="unknown, as the first records hold no board")

    def only(self, puzzle: Puzzle[Any]) -> Record:
        """The one record that a single question may have. Words round it are passed over."""
        records = iter(self)
        first = next(records, None)
        if first is None:
            raise InvalidBoard(f"{self.plan.name} holds no board")
        if isinstance(first.board, Heading):
            first = next((each for each in records if not isinstance(each.board, Heading)), first)
        for other in records:
            text = shown(other.board)
            if labels_goal(text) and not isinstance(other.board, Heading):
                raise InvalidBoard(f"{other.place}: {goal_refusal(puzzle.row_option)}")
            if not puzzle.is_board(first.board):
                return first  # its own fault says more
            if not (isinstance(other.board, Heading) or is_words(puzzle, text)):
                raise InvalidBoard(f"{other.place}: {second_board(puzzle)}")
            puzzle.notify(passed_over(other.place, text))
        if self.complaints:
            raise InvalidBoard(self.complaints[0])
        return first
