"""The library's front door."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from ..data.errors import InvalidInput
from ..data.runtime.forks import guard_forks, no_fork
from ..data.runtime.pieces import growing_groups
from ..data.storage.connection import PathLike, locate
from ..data.tiles.puzzle import TilePuzzle
from ..data.wording import option
from .answer import Answer
from .grading.move_lists import move_text
from .grading.verdict import Verdict
from .options import (
    AnswerOptions,
    FileOptions,
    GradeOptions,
    Options,
    ReadingOptions,
    SampleOptions,
    SearchOptions,
    divide,
)
from .service import Service
from .settings import DEFAULT_MEMORY, DEFAULT_TIME_LIMIT, Settings
from .solvers.loaded_tables import release

if TYPE_CHECKING:
    import sqlite3

    from ..data.runtime.arrays import Array
    from .audit import Audit
    from .grading.steps import Review

guard_forks()


class SampleArrayOptions(SampleOptions, Options, total=False):
    """What `sample_array` takes."""


def _tile_rules(service: Service, method: str) -> TilePuzzle:
    """The rules of a call that is only for the tile puzzles."""
    if not isinstance(service.puzzle, TilePuzzle):
        raise InvalidInput(
            f"{method} is for the tile puzzles; for {service.puzzle.name}, use hint or sample"
        )
    return service.puzzle


def _with_fixed_moves(service: Service, method: str) -> TilePuzzle:
    """The same, for a call that needs a move to have the same name on every board."""
    rules = _tile_rules(service, method)
    if rules.notation.names_pieces:
        spelling = option("notation", rules.notation_name)
        raise InvalidInput(f"{method} needs moves whose names are fixed; drop {spelling}")
    return rules


def _sample(service: Service, request: SampleOptions) -> Iterator[Any]:
    """The boards of a request, in which the name of a file may stand for its `Path`."""
    if isinstance(name := request.get("exclude"), str) and os.path.exists(name):
        request["exclude"] = Path(name)
    return service.sample(request)


class Database:
    """Answers from one database file, which is opened only when a table is needed.

    `path` defaults to `PUZZLEBASE_DB`, else the user's data folder. A missing table is built on
    first use, unless `no_build`. `jobs` is the number of threads, `time_limit` the seconds of
    search for each board (0 for none), `memory` the cap on a live search, and `progress` turns on
    notices and bars. Every method takes these too, for one call, beside the puzzle's own options:
    `metric` and `notation`; `size`, `goal` and `order` for the tile puzzles; `finish` and
    `symbols` for `peg`.

    Threads may share a `Database`, it survives a fork, and it pickles as its path and options.
    """

    # Each method reads its arguments before it holds forks off, since reading may run the caller's
    # own code, which may wait for a fork.

    def __init__(
        self,
        path: PathLike | None = None,
        *,
        no_build: bool = False,
        jobs: int | None = None,
        time_limit: float | None = DEFAULT_TIME_LIMIT,
        memory: int | str = DEFAULT_MEMORY,
        progress: bool = False,
    ) -> None:
        self._path = locate(path)
        self._options = SearchOptions(
            no_build=no_build, jobs=jobs, time_limit=time_limit, memory=memory, progress=progress
        )
        Settings(self._path, **self._options)  # so that a bad option fails here

    @property
    def path(self) -> Path:
        """The database file, which need not exist yet."""
        return self._path

    def __repr__(self) -> str:
        return f"Database({str(self._path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the tables that no other handle uses. A later question loads them again."""
        release(self._path, self)

    def _service(self, puzzle: str, options: Options) -> Service:
        with no_fork():
            Service.prepare(puzzle)
        given: Any = {**self._options, **options}
        return Service(puzzle, self._path, given, owner=self)

    def solve(self, puzzle: str, board: object, **options: Unpack[AnswerOptions]) -> Answer:
        """The answer for one board of `slide`, `square` or `peg`, with its moves."""
        service = self._service(puzzle, options)
        position = service.read(board)
        with no_fork():
            return service.solve(position)

    def solve_many(
        self,
        puzzle: str,
        boards: Iterable[object] | os.PathLike[str],
        *,
        moves: bool = True,
        **options: Unpack[FileOptions],
    ) -> Iterator[Answer]:
        """An answer for each board, lazily and in order. One that is no board is `invalid`.

        An open file or a `Path` is read as `batch` reads it, and takes `column`, `layout`,
        `header`, `carry` and `encoding`.
        """
        with no_fork():
            from .reading.inputs import records_in

        reading, others = divide(options, ReadingOptions)
        service = self._service(puzzle, others)
        records = records_in(boards, service.puzzle, reading)
        questions = (service.rows.read(value, given) for value, given in records)
        solve_all = no_fork()(service.solve_all)
        return (answer for some in growing_groups(questions) for answer in solve_all(some, moves))

    def distances(self, puzzle: str, boards: Any, **options: Unpack[Options]) -> Array:
        """The distance of each row of an array, as `int16`: -1 unsolvable, -2 unproven.

        The shape is (n, cells) or (n, rows, columns). A list of boards in any form will do too.
        """
        with no_fork():
            from .batch.arrays import distances_of, read_boards

        service = self._service(puzzle, options)
        rows = read_boards(service.puzzle, boards)
        with no_fork():
            return distances_of(service.rows, rows)

    def pegs_left(
        self, boards: Any, *, shape: str | None = None, **options: Unpack[Options]
    ) -> Array:
        """The fewest pegs that each peg board can leave, as `int16`: -1 no finish, -2 unproven.

        The boards are text. With a `shape`, which is a name or any board, they are an array
        (n, holes) of 0 and 1 in reading order, which that shape's table answers all at once.
        """
        options["metric"] = None  # no metric changes the pegs, and chains would cost a search
        service = self._service("peg", options)
        rows = service.read_rows(boards, shape)
        with no_fork():
            found: Array = service.leftovers(rows)
        return found

    def move_names(self, puzzle: str, **options: Unpack[Options]) -> list[str]:
        """The moves of a tile puzzle, in the order of the columns of `best_moves`.

        They depend on `metric` and `notation`, and may on `size`.
        """
        rules = _with_fixed_moves(self._service(puzzle, options), "move_names")
        goal = rules.solved_board()
        return list(rules.write_line(goal, rules.move_set(goal.size)))

    def best_moves(self, puzzle: str, boards: Any, **options: Unpack[Options]) -> Array:
        """Whether each of `move_names` begins an optimal line, as a boolean array (n, moves).

        The boards are given as to `distances`, and have one shape. A solved or an unsolvable one
        has no best move. It raises `LimitReached` rather than leave a row in doubt.
        """
        with no_fork():
            from .batch.arrays import best_moves_of, read_boards

        service = self._service(puzzle, options)
        rules = _with_fixed_moves(service, "best_moves")
        rows = read_boards(rules, boards)
        with no_fork():
            return best_moves_of(service.rows, rules, rows)

    def hint(
        self, puzzle: str, board: object, **options: Unpack[AnswerOptions]
    ) -> list[tuple[str, Answer]]:
        """Every legal move with the answer for the board after it, best first."""
        service = self._service(puzzle, options)
        position = service.read(board)
        with no_fork():
            return [(move, answer) for move, answer, _ in service.hint(position).options]

    def solutions(
        self, puzzle: str, board: object, **options: Unpack[Options]
    ) -> Iterator[tuple[str, ...]]:
        """Every optimal move list, lazily. If a limit cuts it short, it raises `LimitReached`."""
        service = self._service(puzzle, options)
        lines = service.solutions(service.read(board))
        return iter(no_fork()(lines.__next__), None)

    def check(
        self,
        puzzle: str,
        board: object,
        moves: str | Iterable[object],
        **options: Unpack[GradeOptions],
    ) -> Verdict:
        """The grade of a move list, which is replayed and measured in the metric."""
        service = self._service(puzzle, options)
        position, text = service.read(board), move_text(moves)
        with no_fork():
            return service.check(position, text)[0]

    def review(
        self,
        puzzle: str,
        board: object,
        moves: str | Iterable[object],
        **options: Unpack[GradeOptions],
    ) -> Review:
        """As `check`, with what each move cost, what was best in its place, and the best line."""
        service = self._service(puzzle, options)
        position, text = service.read(board), move_text(moves)
        with no_fork():
            return service.review(position, text)[0]

    def apply(
        self,
        puzzle: str,
        board: object,
        moves: str | Iterable[object] = (),
        **options: Unpack[Options],
    ) -> str:
        """The board after a list of legal moves, as text. The board may be `goal`."""
        service = self._service(puzzle, options)
        played = service.apply(service.read_start(board), move_text(moves))
        return service.puzzle.format(played.end)

    def sample(
        self,
        puzzle: str,
        *,
        distance: int | Sequence[int] | str | None = None,
        pegs: int | None = None,
        unsolvable: bool = False,
        unique: bool = False,
        count: int | None = None,
        all: bool = False,
        seed: int | str | None = None,
        shape: str | None = None,
        judge: bool = False,
        exclude: object = None,
        sort: str | None = None,
        **options: Unpack[Options],
    ) -> list[str]:
        """Distinct boards as text: `count` of them, which is 1 by default, or `all`.

        They are at exactly `distance`, or spread over a range or list of them; have so many `pegs`;
        are `unsolvable`; or else are any solvable ones. `unique` keeps to those with one solution,
        and `judge` to those that the judge could ask. A `seed` repeats its boards.
        `distance="max"` gives the farthest. `exclude` is boards, a path or an open file, none of
        whose boards or their symmetric twins is given. `sort` orders them from easy to hard, by
        `distance`, `solutions` or `win_chance`.
        """
        service = self._service(puzzle, options)
        request = SampleOptions(
            distance=distance,
            pegs=pegs,
            unsolvable=unsolvable,
            unique=unique,
            count=count,
            all=all,
            seed=seed,
            shape=shape,
            judge=judge,
            exclude=exclude,
            sort=sort,
        )
        boards = _sample(service, request)
        with no_fork():
            return list(map(service.puzzle.format, boards))

    def sample_array(self, puzzle: str, **options: Unpack[SampleArrayOptions]) -> Array:
        """The boards of `sample` for a tile puzzle, as an array (n, cells).

        Its type is `uint8`, or `uint16` where a tile is above 255.
        """
        with no_fork():
            from .batch.arrays import as_array

        request, others = divide(options, SampleOptions)
        service = self._service(puzzle, others)
        goal = _tile_rules(service, "sample_array").solved_board()
        boards = _sample(service, request)
        with no_fork():
            return as_array(boards, goal)

    def apply_array(
        self, puzzle: str, boards: Any, moves: Any, **options: Unpack[Options]
    ) -> tuple[Array, Array]:
        """The boards after one move each, and a boolean array of which moves were legal.

        The boards are given as to `best_moves`. `moves` has an index into `move_names` for each
        board, or is one index for all. An illegal move leaves its board as it was.
        """
        with no_fork():
            from .batch.apply import apply_moves, tiles_of

        rules = _with_fixed_moves(self._service(puzzle, options), "apply_array")
        return apply_moves(rules, *tiles_of(rules, boards), moves)

    def audit(
        self,
        puzzle: str,
        heuristic: Callable[[Any], Any],
        *,
        vectorized: bool = False,
        distance: int | range | str | None = None,
        count: int | None = None,
        seed: int | str | None = None,
        **options: Unpack[Options],
    ) -> Audit:
        """Whether a heuristic for a tile puzzle is admissible and consistent.

        It is called with a board as a flat tuple, or if `vectorized` with an array (n, cells).
        Where a full table holds the boards, all are checked. Elsewhere `distance`, `count` and
        `seed` choose a sample, which can disprove a property but never prove it.
        """
        with no_fork():
            from .audit import audit

        service = self._service(puzzle, options)
        request = SampleOptions(distance=distance, count=count, seed=seed)
        return audit(service, _tile_rules(service, "audit"), heuristic, vectorized, request)

    def register_functions(
        self, connection: sqlite3.Connection, **options: Unpack[Options]
    ) -> None:
        """Give a connection the SQL functions `puzzle_distance` and `puzzle_moves`.

        Each takes a puzzle, a board, and perhaps a goal. The options apply to every call.
        """
        with no_fork():
            from .sql import SqlFunctions

        SqlFunctions(self._path, {**self._options, **options}, owner=self).register(connection)
