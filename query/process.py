"""The command as a process, and how it ends: on an error, Ctrl-C or a closed pipe.

This module imports nearly nothing at first, so that Ctrl-C is in hand before the slow imports.
"""

import _thread
import errno
import gc
import io
import os
import signal
import stat
import sys
import time

from ..data.errors import PuzzlebaseError

TYPE_CHECKING = False  # as `typing` has it, without the cost of importing that
if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

#: How long an interrupted command may take to tidy up, so that it still ends within a second.
_GRACE_SECONDS = 0.6
#: STATUS_CONTROL_C_EXIT, as a signed integer: how a Windows program that was interrupted ends.
_WINDOWS_INTERRUPTED = 0xC000013A - 2**32
#: More than a lookup makes, so that it is never held up; Python's 700 costs a tenth of its time.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_received: list[int] = []


class _ExpendableFile(io.FileIO):
    """Drops what it can't write."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data) or memoryview(data).nbytes
        except OSError:
            return memoryview(data).nbytes


def _end_by_signal(number: int) -> None:
    """End as the signal would have, since a shell stops its loop only for such a command."""
    if sys.platform == "win32":  # where a raised signal gives the exit code 3, our "unproven"
        os._exit(_WINDOWS_INTERRUPTED)
    signal.raise_signal(number)


def _end_after_grace(number: int) -> None:
    time.sleep(_GRACE_SECONDS)
    _end_by_signal(number)


def _on_signal(number: int, frame: object) -> None:
    """Unwind, so that files are tidied, but end soon even if a library swallows the exception."""
    _received.append(number)
    signal.signal(number, signal.SIG_DFL)
    sys.unraisablehook = lambda details: None
    _thread.start_new_thread(_end_after_grace, (number,))
    raise KeyboardInterrupt


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if not sys.stderr.isatty():  # a full log must cost neither the answer nor its exit code
        log = io.BufferedWriter(_ExpendableFile(os.dup(sys.stderr.fileno()), "w"))
        sys.stderr = io.TextIOWrapper(
            log, sys.stderr.encoding, "backslashreplace", line_buffering=True
        )


def _prepare() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _on_signal)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy starts faster without its pool
    # PyArrow's own allocator holds 50 MB more in a batch, and is no faster.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    _prepare_streams()


def _is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because the output's reader has gone, as `head` does."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _end_for_closed_pipe() -> None:
    """End quietly, as other commands do, unless Ctrl-C ended the reader and so ends this too."""
    if _received:
        _end_by_signal(_received[0])
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        signal.raise_signal(signal.SIGPIPE)
    os._exit(1)


def _run() -> int:
    """Run the command, print its error if it has one, and return its exit code."""
    from contextlib import suppress

    from .cli.main import cli

    code, message, output = 1, None, sys.stdout
    try:
        try:
            cli.main(prog_name="puzzlebase")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        if sys.stdout is not output:  # click meets a closed pipe by wrapping it, and exiting
            _end_for_closed_pipe()
        code = int(stop.code or 0)
    except PuzzlebaseError as error:
        code, message = error.exit_code, str(error)
    except MemoryError:
        message = "out of memory; free some, or lower --memory"
    except OSError as error:
        if _is_closed_pipe(error):
            _end_for_closed_pipe()
        message = f"can't write the output ({error.strerror}); mend that, or send it elsewhere"
    if message:
        with suppress(OSError):  # a terminal that has gone
            print(f"Error: {message}", file=sys.stderr, flush=True)
    return code


def main() -> None:
    """Run the command, and end the process with its exit code."""
    try:
        _prepare()
        code = _run()
    except BaseException:  # a library may turn Ctrl-C into any error
        if not _received:
            raise
    if _received:
        _end_by_signal(_received[0])
    # Tearing the interpreter down is slow once Numba is loaded, and everything is written.
    os._exit(code)
