"""The command as a process, and how it ends: on an error, Ctrl-C or a closed pipe.

This module imports nearly nothing at first, so that Ctrl-C is in hand before the slow imports.
"""

import _thread
import io
import os
import signal
import sys
import time

from ..data.errors import PuzzlebaseError

INTERRUPTED = 130
_GRACE_SECONDS = 0.6
_is_interrupted = False


def _end_after_grace() -> None:
    time.sleep(_GRACE_SECONDS)
    os._exit(INTERRUPTED)


def _on_interrupt(*details: object) -> None:
    """Unwind, so that files are tidied, but end soon even if a library swallows the exception."""
    global _is_interrupted
    if not _is_interrupted:
        _is_interrupted = True
        sys.unraisablehook = lambda details: None
        _thread.start_new_thread(_end_after_grace, ())
        raise KeyboardInterrupt


def _prepare() -> None:
    signal.signal(signal.SIGINT, _on_interrupt)
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy starts faster without its pool
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _run() -> int:
    from .cli import cli

    code, message = 1, None
    try:
        try:
            cli.main(prog_name="puzzlebase")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        code = int(stop.code or 0)
    except PuzzlebaseError as error:
        code, message = error.exit_code, str(error)
    except MemoryError:
        message = "out of memory; free some, or lower --memory"
    except OSError as error:
        message = f"can't write the output ({error.strerror}); mend that, or send it elsewhere"
    if message:
        print(f"Error: {message}", file=sys.stderr, flush=True)
    return code


def main() -> None:
    """Run the command, and end the process with its exit code."""
    try:
        _prepare()
        code = _run()
    except BaseException:  # a library may turn Ctrl-C into any error
        if not _is_interrupted:
            raise
    # Tearing the interpreter down is slow once Numba is loaded, and everything is written.
    os._exit(INTERRUPTED if _is_interrupted else code)
