"""The command that runs the HTTP API and the explorer: serve."""

from __future__ import annotations

import re
import threading
import webbrowser
from contextlib import closing, suppress
from importlib.util import find_spec
from typing import Any

import click

from ...data.errors import InvalidInput, PuzzlebaseError
from ...data.storage.connection import locate
from ...data.wording import quoted
from ..settings import DefaultLimit
from .options import db_option, flags

#: About as long as a person waits for a page. A large board keeps its own, shorter default.
_TIME_LIMIT = DefaultLimit(10)
#: A browser leaves these out of an origin.
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def _origin(text: str) -> str:
    """An origin as a browser sends it."""
    origin = text.strip().lower().removesuffix("/")
    if not re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://[^/?#*\s]+", origin):
        raise InvalidInput(
            f"--allow-origin {quoted(text)}: give a scheme, a host and any port, such as "
            "http://localhost:5173, or * for all"
        )
    scheme = origin.partition(":")[0]
    return origin.removesuffix(_DEFAULT_PORTS.get(scheme, ""))


@click.command()
@click.option(
    "--host", default="127.0.0.1", metavar="HOST", help="Where to listen. Default: 127.0.0.1."
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    metavar="PORT",
    help="0 takes a free one. Default: 8765.",
)
@click.option("--open", "opens_page", is_flag=True, help="Open the explorer in a browser.")
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    metavar="ORIGIN",
    help="Let pages from this origin call the API. Repeat it for more.",
)
@click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help=f"The most search time for one request; 0 is none. Default: {_TIME_LIMIT:g}.",
)
@flags("memory", "no_build", "jobs", "quiet")
@db_option
def serve(
    host: str, port: int, opens_page: bool, origins: tuple[str, ...], db: str | None, **given: Any
) -> None:
    """Serve the HTTP API, and an explorer for the browser.

    It prints its URL once it listens, and runs until Ctrl-C. It needs the extra puzzlebase[web].

    \b
    Examples:
      puzzlebase serve --open
      puzzlebase serve --port 0 --allow-origin http://localhost:5173
    """
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise PuzzlebaseError('serve needs FastAPI and uvicorn; run: pip install "puzzlebase[web]"')
    from ..web import server
    from ..web.app import make_app
    from ..web.dispatch import Dispatcher

    allowed = list(map(_origin, origins))
    limits: Any = {"time_limit": _TIME_LIMIT, "progress": True}
    limits |= {name: value for name, value in given.items() if value is not None}
    with suppress(KeyboardInterrupt), closing(Dispatcher(locate(db), limits)) as dispatcher:
        listener = server.listen(host, port)
        is_local, url = server.is_local(listener), server.url_of(listener)
        app = make_app(dispatcher, is_local, allowed)
        server.prepare_process()
        if not is_local:
            click.echo(
                f"Warning: there is no login, so all who can reach {host} may use it", err=True
            )
        click.echo(url)
        if opens_page:  # a browser in the terminal would not return until it is closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.run(app, listener)
