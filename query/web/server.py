"""Listen on a port, and run the application there until the process is told to stop."""

from __future__ import annotations

import errno
import ipaddress
import socket
import sys
import threading
from importlib import import_module

import uvicorn
from starlette.types import ASGIApp

from ...data.errors import InvalidInput, PuzzlebaseError
from ...data.registry import PUZZLES
from ...data.wording import quoted
from ..service import Service
from .limits import MAX_REPLY_QUERY_BYTES

#: A lookup waits for the interpreter lock several times, and Python's own turns of 5 ms would add
#: up to tens of them while a search runs in plain Python.
_SWITCH_SECONDS = 0.0005
#: Room for a query string that is past its limit, so that it gets our error and not a bare one.
_MAX_HEAD_BYTES = 2 * MAX_REPLY_QUERY_BYTES
#: Windows delivers Ctrl-C only between waits.
_WAIT_SECONDS = 0.2


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Port 0 takes a free one."""
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        listener = socket.create_server((host, port), family=family)
    except (socket.gaierror, UnicodeError):
        raise InvalidInput(f"--host {quoted(host)}: give an address of this machine") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"port {port} is in use; stop what is using it, or choose another with --port"
        else:
            message = f"can't listen on {host}, port {port} ({error.strerror}); choose another"
        raise PuzzlebaseError(message) from None
    # A reply's head and body are written apart, and the body would wait for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_local(listener: socket.socket) -> bool:
    """Whether only this machine can reach a socket."""
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def url_of(listener: socket.socket) -> str:
    """The address at which this machine's browser finds a socket."""
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    if address.is_unspecified:
        host = "127.0.0.1" if address.version == 4 else "::1"
    return f"http://{host}:{port}" if address.version == 4 else f"http://[{host}]:{port}"


def prepare_process() -> None:
    """Set the process up for many clients, and import all that reading a board may need."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    import_module("..reading.inputs", __package__)
    for puzzle in PUZZLES:
        Service.prepare(puzzle)


def run(app: ASGIApp, listener: socket.socket) -> None:
    """Serve until a signal interrupts this thread. Uvicorn, on another, leaves signals alone."""
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        lifespan="off",
        ws="none",
        http="h11",
        proxy_headers=False,
        h11_max_incomplete_event_size=_MAX_HEAD_BYTES,
    )
    thread = threading.Thread(target=uvicorn.Server(config).run, args=[[listener]], daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(_WAIT_SECONDS)
    raise PuzzlebaseError("the server stopped by itself; start it again")
