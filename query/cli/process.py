"""How the process ends: on an error, on Ctrl-C, or on a closed pipe. Never with a traceback."""

from __future__ import annotations

import io
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import NoReturn

import click

from ...data.errors import PuzzlebaseError

INTERRUPTED, PIPE_CLOSED = 130, 141
_GRACE_SECONDS = 0.6


def _leave(code: int) -> NoReturn:
    """Exit without tearing the interpreter down, which is slow once Numba is loaded."""
    with suppress(OSError, ValueError):
        sys.stderr.flush()
    os._exit(code)


def _watch_for_interrupt() -> threading.Event:
    """On Ctrl-C, unwind so that files are tidied, but end soon even if a library swallows it."""
    interrupted = threading.Event()

    def on_interrupt(*details: object) -> None:
        if not interrupted.is_set():
            interrupted.set()
            sys.unraisablehook = lambda details: None
            threading.Timer(_GRACE_SECONDS, os._exit, [INTERRUPTED]).start()
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, on_interrupt)
    return interrupted


def _invoke(command: click.Command) -> int:
    try:
        try:
            command.main(prog_name="puzzlebase")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        # Click turns a closed pipe into an exit of its own.
        return PIPE_CLOSED if isinstance(stop.__context__, BrokenPipeError) else int(stop.code or 0)
    except BrokenPipeError:
        return PIPE_CLOSED
    except PuzzlebaseError as error:
        click.echo(f"Error: {error}", err=True)
        return error.exit_code
    except MemoryError:
        click.echo("Error: out of memory; free some, or lower --memory", err=True)
    except OSError as error:
        click.echo(f"Error: can't write the output ({error.strerror})", err=True)
    return 1


def run(command: click.Command) -> NoReturn:
    """Run a command, and end the process with its exit code."""
    interrupted = _watch_for_interrupt()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy starts faster without its pool
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        code = _invoke(command)
    except BaseException:  # a library may turn Ctrl-C into any error
        if not interrupted.is_set():
            raise
    _leave(INTERRUPTED if interrupted.is_set() else code)
