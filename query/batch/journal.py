"""Keep a batch's answers in a file as they come, so that a later run need not search again.

The file only grows. Each line is a checksum, a space, and a JSON list: the digest of a question,
the limits under which its answer stayed unproven (or null), and the answer's fields. A line that a
kill or a full disk has torn fails its checksum, and its board is searched again.
"""

from __future__ import annotations

import hashlib
import json
import os
import threading
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ...data.errors import PuzzlebaseError
from ...data.puzzle import Fields
from ..answer import OPTIMAL, UNPROVEN
from ..grading.move_lists import move_text
from .search import Keep, SearchEach, Task

#: What is added to the output's name. No file of the user's own is likely to be called so.
SUFFIX = ".puzzlebase-journal"
#: The fields that a limit leaves null, even where the board's own answer is proven.
_NULL_AT_A_LIMIT = ("best_moves", "remaining", "win_chance")
#: Forcing each quick answer onto the disk would take longer than finding it.
_SYNC_SECONDS = 1.0


def _line(entry: object) -> bytes:
    text = json.dumps(entry).encode()
    return b"%08x %s\n" % (zlib.crc32(text), text)


def _entry(line: bytes) -> Any:
    """What a line holds; or None if it is torn."""
    checksum, _, text = line.rstrip(b"\n").partition(b" ")
    return json.loads(text) if text and checksum == b"%08x" % zlib.crc32(text) else None


def _is_final(fields: Fields) -> bool:
    """Whether higher limits could add nothing to an answer."""
    verdict = fields.get("verdict")
    if UNPROVEN in (fields["status"], verdict):
        return False
    if verdict in ("longer", "unfinished") and fields["first_bad_move"] is None:
        return False
    is_missing = any(fields.get(name, 0) is None for name in _NULL_AT_A_LIMIT)
    return not (fields["status"] == OPTIMAL and is_missing)


def _limits(task: Task) -> tuple[float, int]:
    """The seconds and the bytes that a board's searches may take."""
    budget = task.question.solver.new_budget(task.question.board)
    return budget.seconds_left, budget.memory


class Journal:
    """The answers that earlier runs left, and those of this one.

    `context` is all that shapes an answer beside its task. Only the place of each old answer is
    held in memory.
    """

    def __init__(self, name: str, context: object, search_each: SearchEach) -> None:
        self.name, self._context, self._search_each = name, context, search_each
        #: How many answers were taken from earlier runs.
        self.reused = 0
        self._places: dict[str, int] = {}
        self._lock, self._synced_at = threading.Lock(), time.monotonic()
        with self._explaining_faults():
            self._writer = open(name, "ab", buffering=0)  # noqa: SIM115
            self._reader = open(name, "rb")  # noqa: SIM115
            self._read_places()

    def close(self) -> None:
        """Close the file, which stays for the next run."""
        self._writer.close()
        self._reader.close()

    @contextmanager
    def _explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise PuzzlebaseError(
                f"can't keep answers in {self.name} ({error.strerror}); mend that, and run the "
                "same command to go on"
            ) from None

    def _read_places(self) -> None:
        place, line = 0, b"\n"
        for line in self._reader:
            if entry := _entry(line):
                self._places[entry[0]] = place  # a later answer had higher limits
            place += len(line)
        if not line.endswith(b"\n"):  # so that the next line is not torn too
            self._append(b"\n")

    def _append(self, data: bytes) -> None:
        with self._lock, self._explaining_faults():
            while data:  # a disk that fills up takes a part, and fails only at the next write
                data = data[self._writer.write(data) :]
            if time.monotonic() - self._synced_at > _SYNC_SECONDS:
                os.fsync(self._writer.fileno())
                self._synced_at = time.monotonic()

    def _digest(self, task: Task) -> str:
        """A name that only this question has."""
        board = task.question.solver.puzzle.format(task.question.board)
        question = self._context, board, task.rules, move_text(task.move_list)
        return hashlib.blake2b(json.dumps(question).encode(), digest_size=16).hexdigest()

    def _recall(self, task: Task, digest: str) -> Fields | None:
        """An earlier run's answer, unless it is unproven and a limit is higher now."""
        if digest not in self._places:
            return None
        with self._explaining_faults():
            self._reader.seek(self._places[digest])
            _, limits, fields = _entry(self._reader.readline())
        if limits and any(now > then for now, then in zip(_limits(task), limits, strict=True)):
            return None
        return {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}

    def search_each(self, tasks: Sequence[Task], keep: Keep) -> None:
        """Give `keep` the answer to each task: an old one, or a new one once it is written down."""
        digests, unanswered = list(map(self._digest, tasks)), []
        for number, task in enumerate(tasks):
            if (fields := self._recall(task, digests[number])) is None:
                unanswered.append(number)
            else:
                self.reused += 1
                keep(number, fields)

        def write_down(place: int, fields: Fields) -> None:
            number = unanswered[place]
            limits = None if _is_final(fields) else _limits(tasks[number])
            self._append(_line([digests[number], limits, fields]))
            keep(number, fields)

        self._search_each([tasks[number] for number in unanswered], write_down)
