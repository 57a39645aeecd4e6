"""Find which columns of a table hold the board, by their headings and by their cells."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from string import ascii_lowercase

from ...data.errors import InvalidInput
from ...data.registry import make_rules
from ...data.wording import option, quoted
from .block import shown, value_under
from .layouts.layout import Layout, layout_for
from .plan import OPTION_COLUMNS, Hints, Plan, find_named, find_path

#: The cells of the smallest board.
_FEWEST_TILES = 4
#: So many numbered columns are meant as a board, even if no row has one. Fewer may be scores.
SURELY_TILES = 8
#: A heading begins with a letter, as no number does.
_NAME = r"[\W_]*+[^\W\d_]"
#: In `x1y2` and `c1r2`, with 0 for each number, the column's number comes first.
_COLUMN_FIRST = r"(x|c|col|column)\W?_?0.?(y|r|row)\W?_?0"
Rows = Sequence[Sequence[object]]
#: The one column that holds a board, or a column for each tile, in the order of the cells.
Columns = Sequence[int]
#: The rows that vote on where the board is: enough that a few bad ones lose.
SAMPLE_ROWS = 64
#: A board is looked for in so many columns: the tiles of the largest, and some of the user's own.
SEARCHED_COLUMNS = 512
#: A tile is one number or one letter.
_NO_TILE = r"[^\W\d_]{2}|\w[\s,]+\w"
#: How much of a table's header a message shows.
_SHOWN_NAMES, _SHOWN_CHARACTERS, _SHOWN_CHOICES = 12, 20, 4


def numbered_runs(names: Sequence[str]) -> list[list[int]]:
    """Each set of columns that are named alike but for numbers, such as t1 to t9, by number."""
    alike: dict[str, list[tuple[list[int], int]]] = {}
    for column, name in enumerate(names):
        if name and (numbers := list(map(int, re.findall("[0-9]{1,9}", name)))):
            stem = re.sub("[0-9]+", "0", name.strip().casefold())
            if re.search(_COLUMN_FIRST, stem):
                numbers.reverse()
            alike.setdefault(stem, []).append((numbers, column))
    runs = [sorted(run) for run in alike.values() if len(run) >= _FEWEST_TILES]
    return [[column for _, column in run] for run in runs]


def are_cell_names(cells: Sequence[str], below: Sequence[str]) -> bool:
    """Whether some cells name the tiles `below` them, as `t1,t2,...` and `a,b,...` do."""
    names = [cell.strip(' "').lower() for cell in cells]
    if len(names) < _FEWEST_TILES:
        return False
    if "".join(names) == ascii_lowercase[: len(names)]:
        return any(map(str.isdigit, "".join(below)))
    has_stems = all(re.match(_NAME, name) for name in names)
    return has_stems and list(map(len, numbered_runs(names))) == [len(names)]


def has_tile_names(cells: Sequence[str]) -> bool:
    """Whether a row has headings such as t1 to t9 among its cells."""
    runs = (run for run in numbered_runs(cells) if len(run) >= SURELY_TILES)
    return any(re.match(_NAME, cells[run[0]]) for run in runs)


def counting_places(cells: Sequence[str], size: int, first: int, as_text: bool) -> Iterator[int]:
    """Where a row counts `size` numbers up from `first`, as the header that pandas writes does.

    With `as_text` they are sorted as text, which is 1, 10, 11 and later 2.
    """
    words = [cell.strip(' "') for cell in cells]
    wanted = [str(number) for number in range(first, first + size)]
    if as_text:
        wanted.sort()
    for place, word in enumerate(words):
        if word == wanted[0] and words[place : place + size] == wanted:
            yield place


class _Row:
    """A row of the sample, as text, with the value of each cell that may be a numbered tile."""

    def __init__(self, cells: Sequence[object]) -> None:
        self.cells = [shown(cell).strip() for cell in cells]
        self.numbers = {
            column: int(float(cell))
            for column, cell in enumerate(self.cells)
            if cell and re.fullmatch(r"[0-9]{1,3}(\.0*)?", cell)
        }

    def may_have_tiles(self, size: int) -> bool:
        """Whether the row has enough numbers for a board, whose blank need not be one."""
        return sum(cell[:1].isdigit() for cell in self.cells) >= size - 1

    def possible_runs(self, size: int) -> Iterator[range]:
        """The runs of so many columns in which no cell repeats, and no number is above the size."""
        start = 0
        last_seen: dict[str, int] = {}
        for column, cell in enumerate(self.cells[:SEARCHED_COLUMNS]):
            is_too_high = self.numbers.get(column, 0) > size
            start = column + 1 if is_too_high else max(start, last_seen.get(cell, -1) + 1)
            last_seen[cell] = column
            if column + 1 - start >= size:
                yield range(column + 1 - size, column + 1)

    def goes_on(self, columns: Columns) -> bool:
        """Whether it has the tile after the highest in these columns, as a larger board would."""
        return max(self.numbers.get(column, 0) for column in columns) + 1 in self.numbers.values()


def _votes(layout: Layout, rows: Rows, columns: Columns) -> int:
    return sum(layout.holds_board(row, columns) for row in rows)


def _is_part_of_board(layout: Layout, rows: Sequence[_Row], columns: Columns) -> bool:
    """Whether the rows go on with more tiles, in more than half as many as have a board here."""
    going_on = sum(row.goes_on(columns) for row in rows)
    return 2 * going_on > _votes(layout, [row.cells for row in rows], columns)


def _named_runs(layout: Layout, names: Sequence[str]) -> list[Columns]:
    return [*numbered_runs(names)] if layout.tile_counts() else []


def _unnamed_runs(layout: Layout, sample: Rows) -> list[Columns]:
    """The longest runs of adjacent columns in which at least half of the rows have a board."""
    width = max(map(len, sample), default=0)
    sizes = [size for size in layout.tile_counts() if size <= width]
    rows = [_Row(row[:SEARCHED_COLUMNS]) for row in sample] if sizes else []
    rows = [row for row in rows if row.numbers] or rows  # letters above numbers are headings
    for size in sizes:
        votes = Counter(
            run
            for row in rows
            for run in row.possible_runs(size)
            if layout.holds_board(row.cells, run)
        )
        most = max(votes.values(), default=0)
        best: list[Columns] = sorted((run for run in votes if votes[run] == most), key=min)
        is_usual = most and 2 * most >= sum(row.may_have_tiles(size) for row in rows)
        if is_usual and not _is_part_of_board(layout, rows, best[0]):
            return best
    return []


def _holds_answers(rows: Rows, run: Columns) -> bool:
    """Whether most cells of some numbered columns, such as `try1`, are words or lists."""
    cells = [shown(row[n]).strip() for row in rows for n in run if n < len(row)]
    filled = [cell for cell in cells if cell]
    return 2 * sum(bool(re.search(_NO_TILE, cell)) for cell in filled) > len(filled)


def candidates(
    layout: Layout, names: Sequence[str], rows: Rows, answers: int | None = None
) -> list[Columns]:
    """The columns, or runs of columns, that could be the board's. That of `answers` is in none."""
    rows = rows[:SAMPLE_ROWS]
    if answers is not None:
        rows = [[*row[:answers], "answer", *row[answers + 1 :]] for row in rows]
    width = min(max(map(len, rows), default=0), SEARCHED_COLUMNS)
    reserved = {n for n, name in enumerate(names) if name.strip().casefold() in OPTION_COLUMNS}
    singles: list[Columns] = [[n] for n in range(width) if n not in reserved]
    if found := [column for column in singles if _votes(layout, rows, column)]:
        return found
    named = _named_runs(layout, names)
    if found := [run for run in named if _votes(layout, rows, run)]:
        return found
    named = [run for run in named if answers not in run and not _holds_answers(rows, run)]
    # Too many numbered columns are a board of another shape, never a smaller one and some more.
    long_runs = [run for run in named if len(run) >= SURELY_TILES]
    return long_runs or _unnamed_runs(layout, rows) or named


def _under_first_goal(
    layout: Layout, names: Sequence[str], rows: Rows, answers: int | None
) -> list[Columns]:
    """The `candidates` in the first row under its own goal, which may say what the tiles are."""
    puzzle, keyword = layout.puzzle, str(layout.puzzle.row_option)
    try:
        number = find_named(names, keyword)
        if number is None or not rows or number >= len(rows[0]):
            return []
        rules = make_rules(puzzle.name, {keyword: shown(rows[0][number])})
    except InvalidInput:
        return []
    return candidates(layout_for(rules), names, rows[:1], answers)


def _starting_at(layout: Layout, names: Sequence[str], rows: Rows, first: int) -> Columns:
    """The board's columns, where the user has named its only one or its first tile's."""
    numbered = [run for run in _named_runs(layout, names) if run[0] == first]
    for run in ([first], *numbered):
        if _votes(layout, rows, run):
            return run
    for size in layout.tile_counts():
        adjacent = range(first, first + size)
        if first + size <= len(names) and _votes(layout, rows, adjacent):
            # Only a tile in the next column shows a larger board. One before may be the row's id.
            with_next = [_Row(row[first : first + size + 1]) for row in rows]
            if not _is_part_of_board(layout, with_next, range(size)):
                return adjacent
    return next((run for run in numbered if len(run) >= SURELY_TILES), [first])


def listed_names(names: Sequence[str]) -> str:
    """The first names of a table, for a message."""
    return ", ".join(quoted(name, _SHOWN_CHARACTERS) for name in names[:_SHOWN_NAMES])


def choose(
    layout: Layout, names: Sequence[str], rows: Rows, hints: Hints, place: str, is_named: bool
) -> Columns:
    """The board's columns: those asked for, else `board`, else the only ones that hold boards.

    `is_named` says whether the names are the user's own.
    """
    column = hints.column
    listed = listed_names(names)
    if column is None and (carried := hints.own_names(names)):
        rows = [
            ["" if name in carried else cell for name, cell in zip_longest(names, row)]
            for row in rows
        ]
        names = ["" if name in carried else name for name in names]
    try:
        named = find_named(names, column or "board")
    except InvalidInput as error:
        raise InvalidInput(f"{place}: {error} with {option('column')}") from None
    if named is not None:
        return _starting_at(layout, names, rows[:SAMPLE_ROWS], named)
    if column is not None:
        raise InvalidInput(f"{place} has no column {quoted(column)}; its columns are {listed}")
    answers = None if hints.check is None else find_path(names, hints.check)[0]
    found = candidates(layout, names if is_named else [], rows, answers)
    found = found or _under_first_goal(layout, names, rows, answers)
    if len(found) > 1:
        which = " or ".join(str(run[0] + 1) for run in found[:_SHOWN_CHOICES])
        raise InvalidInput(
            f"{place}: the board could be in column {which}; choose with {option('column')}"
        )
    if not found and len(names) != 1:
        raise InvalidInput(
            f"{place}: no column holds boards; name one of {listed} with {option('column')}"
        )
    return found[0] if found else [0]


def _leads_somewhere(rows: Rows, column: int, path: Sequence[str]) -> bool:
    return any(column < len(row) and value_under(row[column], *path) is not None for row in rows)


def require_moves_path(plan: Plan, rows: Rows, hints: Hints) -> None:
    """Raise if the dotted path to the move lists finds nothing in any of the first rows."""
    column, path = find_path(plan.names or (), hints.check or "")
    if rows and column is not None and path and not _leads_somewhere(rows, column, path):
        raise InvalidInput(
            f"{option('check')}: the first records of {plan.name} have nothing at "
            f"{quoted(hints.check)}; check each key, and count a list's items from 0"
        )


def with_board_columns(plan: Plan, layout: Layout, rows: Rows, hints: Hints) -> Plan:
    """The plan of a table whose cells may be objects, with the place of its board.

    `meta.start` is the key `start` in the column `meta`, unless a column has that very name.
    """
    names, column = plan.names or (), hints.column
    if not names:
        raise InvalidInput(f"{plan.name} has no columns; write the boards in one called board")
    require_moves_path(plan, rows, hints)
    if column and "." in column:
        number, path = find_path(names, column)
        if number is not None and path and _leads_somewhere(rows, number, path):
            return plan._replace(board_columns=(number,), board_path=path)
    return plan._replace(board_columns=tuple(choose(layout, names, rows, hints, plan.name, True)))
