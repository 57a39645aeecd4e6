"""Run a command on some inputs, within limits, and leave none of its processes behind."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from contextvars import copy_context
from itertools import islice
from typing import IO, Any, NamedTuple

from ...data.text.values import RECORD_LIMIT
from ...data.wording import option, quoted

#: The most output that is kept, in bytes. The grader reads no longer reply.
_OUTPUT_LIMIT = RECORD_LIMIT
#: How often a run is looked at. On average, half of it is added to each run's time.
_POLL_SECONDS = 0.002
#: The longest wait of the main thread, since on Windows Ctrl-C does not interrupt a wait.
_WAKE_SECONDS = 0.1
#: The wait for a pipe's end after the kill. Only a process that left the group holds it longer.
_DRAIN_SECONDS = 0.2
_READ_BYTES = 1 << 16  # what a pipe holds on Linux
_ERROR_CHARACTERS = 200  # of the last line of standard error: enough for an exception's message


class Run(NamedTuple):
    """What a program printed, and why the run fails whatever it printed, if it does."""

    output: str
    fault: str | None


if sys.platform == "win32":
    import ctypes
    import shutil
    from ctypes.wintypes import HANDLE

    _CREATE_SUSPENDED = 4  # so that it starts no child before it is in the job

    @contextmanager
    def _process_group(command: Sequence[str], **streams: Any) -> Iterator[subprocess.Popen[bytes]]:
        """Start a command in a job object, all of whose processes are killed after the block."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateJobObjectW.restype = HANDLE
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | _CREATE_SUSPENDED
        # Windows would look beside our own Python first, and so miss a virtual environment's.
        program = shutil.which(command[0])
        process = subprocess.Popen(command, executable=program, creationflags=flags, **streams)
        job, handle = HANDLE(kernel.CreateJobObjectW(None, None)), HANDLE(vars(process)["_handle"])
        try:
            if not kernel.AssignProcessToJobObject(job, handle):
                raise ctypes.WinError(ctypes.get_last_error())
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)
            yield process
        finally:
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)
            process.kill()  # in case it never joined the job
            process.wait()

else:

    @contextmanager
    def _process_group(command: Sequence[str], **streams: Any) -> Iterator[subprocess.Popen[bytes]]:
        """Start a command in a new process group, all of which is killed after the block."""
        process = subprocess.Popen(command, start_new_session=True, **streams)
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):  # none is left, or only zombies
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


class _Capture(threading.Thread):
    """Drains a pipe into `data`. Past the limit it keeps the start, or else the end."""

    def __init__(self, pipe: IO[bytes] | None, keeps_end: bool = False) -> None:
        super().__init__(daemon=True)
        self._pipe, self._keeps_end, self.data = pipe, keeps_end, bytearray()
        self.start()

    @property
    def has_overflowed(self) -> bool:
        return len(self.data) > _OUTPUT_LIMIT

    def run(self) -> None:
        assert self._pipe is not None
        with self._pipe as pipe:
            while not self.has_overflowed and (chunk := pipe.read(_READ_BYTES)):
                self.data += chunk
                if self._keeps_end:
                    del self.data[:-_READ_BYTES]


def _crash(code: int, errors: bytearray) -> str:
    """The words for an exit code other than 0, with the last line of standard error."""
    cause = f"it ended with exit code {code}"
    if code < 0:
        cause = f"it was killed by signal {-code} ({signal.strsignal(-code)})"
    lines = errors.decode("utf-8", "backslashreplace").strip().splitlines()
    return f"{cause}: {lines[-1].strip()[:_ERROR_CHARACTERS]}" if lines else cause


def _is_text(data: bytearray) -> bool:
    try:
        return "\0" not in data.decode("utf-8")
    except UnicodeDecodeError:
        return False


def run_once(command: Sequence[str], text: str, timeout: float, cancel: threading.Event) -> Run:
    """Run a command with no shell on one input, until it ends, passes a limit or is cancelled."""
    with ExitStack() as stack:
        stdin = stack.enter_context(tempfile.TemporaryFile())  # which, unlike a pipe, never blocks
        stdin.write(text.encode())
        stdin.seek(0)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
        try:
            process = stack.enter_context(_process_group(command, stdin=stdin, **pipes))
        except OSError as error:
            remedy = "give a program's path or an interpreter, then each argument as its own word"
            return Run("", f"can't run {quoted(command[0])} ({error.strerror}); {remedy}")
        output, errors = _Capture(process.stdout), _Capture(process.stderr, keeps_end=True)
        deadline = time.monotonic() + timeout
        while (code := process.poll()) is None and time.monotonic() < deadline:
            if output.has_overflowed or cancel.wait(_POLL_SECONDS):
                break
    output.join(_DRAIN_SECONDS)
    errors.join(_DRAIN_SECONDS)
    fault = None
    if output.has_overflowed:
        fault = "it printed over 1 MB, so it was stopped"
    elif code is None:
        fault = (
            f"it was still running after {timeout:g} s; to allow more, raise {option('timeout')}"
        )
    elif code:
        fault = _crash(code, errors.data)
    elif not _is_text(output.data):
        fault = "it printed bytes that are not UTF-8 text"
    return Run(output.data.decode("utf-8-sig", "backslashreplace").replace("\r\n", "\n"), fault)


def run_each(
    command: Sequence[str], inputs: Iterable[str], timeout: float, jobs: int
) -> Generator[Run, None, None]:
    """The run for each input in order, `jobs` at a time. Closing it kills those under way.

    Only worker threads start processes, so Ctrl-C never falls between a start and its cleanup.
    """
    cancel, pool = threading.Event(), ThreadPoolExecutor(jobs)
    context = copy_context()  # which has the front end's words for options
    submitted = (
        pool.submit(context.copy().run, run_once, command, text, timeout, cancel) for text in inputs
    )
    try:
        # One run waits behind each worker, so that none idles and few outputs are held.
        pending: deque[Future[Run]] = deque(islice(submitted, 2 * jobs))
        while pending:
            if wait([pending[0]], _WAKE_SECONDS).done:
                yield pending.popleft().result()
                pending.extend(islice(submitted, 1))
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)
