"""The web application: the API's routes, its errors, and the explorer's files."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from starlette.exceptions import HTTPException
from starlette.middleware.errors import ServerErrorMiddleware
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ...data.errors import InvalidInput, MissingTable, PuzzlebaseError
from ...data.puzzle import Fields
from ...data.registry import PUZZLES
from ...data.wording import worded_for
from ..options import Help
from . import schemas
from .dispatch import Dispatcher, Request
from .guard import Guard
from .limits import MAX_BOARDS, MAX_BODY_BYTES, TooLarge, TryLater
from .parameters import Parameters
from .routes import ROUTES, Route

_STATIC = Path(__file__).with_name("static")
#: Stated here because Windows may have been told that a script is plain text.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
#: The explorer sends this header, and gets messages that name its fields in place of parameters.
_PAGE_HEADER = "X-Explorer"
#: The status of each kind of error. The first that fits is used.
_STATUSES = {TooLarge: 413, InvalidInput: 400, MissingTable: 400, TryLater: 503}
_ERRORS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Error, "description": meaning}
    for status, meaning in {
        400: "Bad input, or a missing table that may not be built.",
        403: "A foreign host or origin.",
        404: "No such route.",
        413: "Past a size limit.",
        500: "A damaged database, or a build that failed.",
        503: "Busy, or building a table. Try again after `Retry-After` seconds.",
    }.items()
}
_PUZZLE_IN_PATH = {
    "name": "puzzle",
    "in": "path",
    "required": True,
    "schema": {"type": "string", "enum": list(PUZZLES)},
}
_BATCH_BODY = {
    "type": "object",
    "required": ["boards"],
    "additionalProperties": False,
    "properties": {"boards": {"type": "array", "items": {}, "maxItems": MAX_BOARDS}},
}
_INFO_PARAMETERS = Parameters({"table": Help("Only this table.", "TABLE")})
#: A query string up to this long is read in well under a millisecond.
_SHORT_BYTES = 1000

Endpoint = Callable[[HttpRequest], Awaitable[Response]]


def _reply(fields: Fields, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps(fields), status, headers, "application/json")


async def _error_reply(request: HttpRequest, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        message = f"{error.detail.lower()}; /openapi.json lists the routes"
        return _reply({"error": message}, error.status_code, error.headers)
    if not isinstance(error, PuzzlebaseError):
        return _reply({"error": f"the server failed ({type(error).__name__})"}, 500)
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
    return _reply({"error": str(error)}, status, {"Retry-After": "1"} if status == 503 else None)


async def _body(request: HttpRequest) -> bytes:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > MAX_BODY_BYTES:
            raise TooLarge(f"the body is over {MAX_BODY_BYTES:,} bytes; send several batches")
    return bytes(body)


async def _until_gone(request: HttpRequest) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _question(dispatcher: Dispatcher, route: Route) -> Endpoint:
    async def endpoint(http: HttpRequest) -> Response:
        query, puzzle = http.scope["query_string"], http.scope["path"].rpartition("/")[2]
        try:
            given = route.parameters.read(query)
            if route.method == "POST":
                given["body"] = await _body(http)
            is_short = route.method == "GET" and len(query) <= _SHORT_BYTES
            request = Request(route, puzzle, given, is_short, partial(_until_gone, http))
            with worded_for("page" if _PAGE_HEADER in http.headers else "library"):
                return _reply(await dispatcher.answer(request) or {})
        except (PuzzlebaseError, ClientDisconnect) as error:
            return await _error_reply(http, error)

    return endpoint


def _with_direct_questions(app: ASGIApp, dispatcher: Dispatcher) -> ASGIApp:
    """Hand questions straight to their endpoints, since FastAPI's routing costs more than a lookup.

    This also makes HEAD a GET, whose body uvicorn leaves out.
    """
    endpoints = {
        (route.method, route.path(puzzle)): _question(dispatcher, route)
        for route in ROUTES
        for puzzle in PUZZLES
    }

    async def routed(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] == "HEAD":
            scope = {**scope, "method": "GET"}
        endpoint = endpoints.get((scope["method"], scope["path"]))
        respond = await endpoint(HttpRequest(scope, receive)) if endpoint else app
        await respond(scope, receive, send)

    return ServerErrorMiddleware(routed, _error_reply)


def _add_question(app: FastAPI, dispatcher: Dispatcher, route: Route) -> None:
    described: dict[str, Any] = {"parameters": [_PUZZLE_IN_PATH, *route.parameters.describe()]}
    if route.method == "POST":
        content = {"application/json": {"schema": _BATCH_BODY}}
        described["requestBody"] = {"required": True, "content": content}
    app.add_api_route(
        route.path("{puzzle}"),
        _question(dispatcher, route),
        methods=[route.method],
        operation_id=route.answer.__name__,
        summary=route.answer.__doc__,
        responses={200: {"model": route.reply}},
        openapi_extra=described,
    )


def _add_info(app: FastAPI, dispatcher: Dispatcher) -> None:
    @app.get(
        "/api/info",
        operation_id="info",
        summary="The stored tables, with their histograms.",
        responses={200: {"model": schemas.Info}},
        openapi_extra={"parameters": _INFO_PARAMETERS.describe()},
    )
    async def info(http: HttpRequest) -> Response:
        given = _INFO_PARAMETERS.read(http.scope["query_string"])
        return _reply(await dispatcher.info(given.get("table")))


def _add_explorer(app: FastAPI) -> None:
    """Serve the page's files from memory, so that no request ever names a path on disk."""
    files = {
        file.relative_to(_STATIC).as_posix(): (file.read_bytes(), _MEDIA_TYPES[file.suffix])
        for file in _STATIC.rglob("*")
        if file.suffix in _MEDIA_TYPES
    }

    async def static_file(http: HttpRequest) -> Response:
        name = http.path_params.get("name", "index.html")
        if name not in files:
            raise HTTPException(404)
        content, media_type = files[name]
        return Response(content, headers=_PAGE_HEADERS, media_type=media_type)

    app.add_route("/", static_file, include_in_schema=False)
    app.add_route("/static/{name:path}", static_file, include_in_schema=False)


def make_routes(dispatcher: Dispatcher) -> FastAPI:
    """The API and the explorer, with no guard in front of them."""
    app = FastAPI(
        title="puzzlebase",
        version=version("puzzlebase"),
        summary="Provably optimal answers for sliding puzzles, the Rubik square and peg solitaire.",
        docs_url=None,  # these two pages would fetch their scripts from outside
        redoc_url=None,
        redirect_slashes=False,
        responses=_ERRORS,
    )
    for route in ROUTES:
        _add_question(app, dispatcher, route)
    _add_info(app, dispatcher)
    _add_explorer(app)
    for kind in (PuzzlebaseError, HTTPException, Exception):
        app.add_exception_handler(kind, _error_reply)
    return app


def make_app(dispatcher: Dispatcher, is_local: bool, allowed_origins: Sequence[str]) -> ASGIApp:
    """The whole application. `is_local` says that it listens on loopback alone."""
    app = _with_direct_questions(make_routes(dispatcher), dispatcher)
    if allowed_origins:
        app = CORSMiddleware(
            app,
            allowed_origins,
            allow_methods=["GET", "HEAD", "POST"],
            allow_private_network=True,  # a public page must ask before it may call this machine
            expose_headers=["Retry-After"],
        )
    return Guard(app, is_local, allowed_origins)
