"""The server: lookups against an empty route, their delay behind searches, and its memory."""

import json
import select
import socket
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from harness import duration, row

#: The real command, with one more route. It stands first, so that the router finds it soonest.
WITH_EMPTY_ROUTE = """
from starlette.responses import Response
from puzzlebase.query import process
from puzzlebase.query.web import app

async def empty():
    return Response("{}", media_type="application/json")

def make_routes(*arguments, real=app.make_routes):
    made = real(*arguments)
    made.add_api_route("/empty", empty)
    made.router.routes.insert(0, made.router.routes.pop())
    return made

app.make_routes = make_routes
process.main()
"""
CONNECTIONS = 8  # enough that the server, and not this client, is what waits
HARD_SEARCHES = {
    "15-puzzles": (
        "slide",
        {"board": "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", "solutions": "true"},
    ),
    "peg boards": ("peg", {"board": "wiegleb:e5", "solutions": "true"}),
}


def request(path, **parameters):
    return f"GET {path}?{urlencode(parameters)} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


class Client:
    """One connection. A library's client would cost more than the server does."""

    def __init__(self, port):
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=120)
        self.send, self.close = self._socket.sendall, self._socket.close
        self.fileno = self._socket.fileno
        self._unread = b""

    def _read_more(self):
        piece = self._socket.recv(1 << 16)
        assert piece, "the server closed the connection"
        self._unread += piece

    def receive(self):
        """The status and the body of the next reply."""
        while b"\r\n\r\n" not in self._unread:
            self._read_more()
        head, self._unread = self._unread.split(b"\r\n\r\n", 1)
        length = int(head.split(b"content-length: ")[1].split()[0])
        while len(self._unread) < length:
            self._read_more()
        body, self._unread = self._unread[:length], self._unread[length:]
        return int(head.split()[1]), body

    def ask(self, message):
        """The reply to a request, once any table that it needs is built."""
        for _ in range(120):
            self.send(message)
            status, body = self.receive()
            if status != 503:
                break
            time.sleep(1)
        assert status == 200, body
        return json.loads(body)


@contextmanager
def served(bench, *options):
    """The port and the process of a server with two workers."""
    arguments = bench.tool("serve", "--port", "0", "--jobs", "2", *options)[1:]
    command = [sys.executable, "-c", WITH_EMPTY_ROUTE, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield urlsplit(process.stdout.readline().strip()).port, process
        finally:
            process.terminate()


def lookups(bench, count, puzzle="slide", *kind):
    """Requests for distinct random boards, and the distance that `batch` gives for each."""
    sample = bench.tool("sample", puzzle, *kind, "--count", count, "--seed", 1)
    boards = bench.run(*sample, name="boards").output
    distances = bench.run(*bench.tool("batch", puzzle, boards)).output.read_text().split()
    lines = boards.read_text().splitlines()
    messages = [request(f"/api/solve/{puzzle}", board=board) for board in lines]
    return messages, list(map(int, distances))


def flood(port, messages):
    """Send requests as fast as they are answered: the seconds taken, and the replies' bodies."""
    with ExitStack() as stack:
        clients = [stack.enter_context(closing(Client(port))) for _ in range(CONNECTIONS)]
        started, bodies = time.perf_counter(), []
        for number in range(len(messages) + CONNECTIONS):
            client = clients[number % CONNECTIONS]
            if number >= CONNECTIONS:
                status, body = client.receive()
                assert status == 200, body
                bodies.append(body)
            if number < len(messages):
                client.send(messages[number])
        return time.perf_counter() - started, bodies


def require_right(bodies, distances):
    answers = list(map(json.loads, bodies))
    assert [answer["distance"] for answer in answers] == distances
    assert [len(answer["moves"]) for answer in answers] == distances


def resident_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) * 1024 / 1e6


def against_empty_route(bench, job, count, rounds, *kind):
    """Print the row for rounds of lookups, taken in turn with rounds of the empty route."""
    messages, distances = lookups(bench, count * rounds, *kind)
    empty, ours = [], []
    with served(bench) as (port, _):
        flood(port, messages[:CONNECTIONS])
        for start in range(0, len(messages), count):
            empty.append(count / flood(port, [request("/empty")] * count)[0])
            seconds, bodies = flood(port, messages[start : start + count])
            require_right(bodies, distances[start : start + count])
            ours.append(count / seconds)
    rate, empty_rate = statistics.median(ours), statistics.median(empty)
    row(
        f"`serve`: {job}, each with its moves",
        f"{rate:,.0f} requests/s",
        f"{empty_rate:,.0f} requests/s, an empty route",
        f"{rate / empty_rate:.0%}",
    )


def row_http_lookups(bench, count=2000):
    against_empty_route(bench, "random 8-puzzles", count, 9, "slide")
    against_empty_route(bench, "7-move squares", count, 5, "square", "--distance", 7)


def delays_behind(port, puzzle, hard, messages, distances):
    """The seconds that each lookup takes, while searches fill the pool."""
    with ExitStack() as stack:
        client = stack.enter_context(closing(Client(port)))
        client.ask(messages[0])
        client.ask(request(f"/api/solve/{puzzle}", **hard, time_limit=0.5))  # to compile and load
        searches = [stack.enter_context(closing(Client(port))) for _ in range(8)]
        for search in searches:
            search.send(request(f"/api/solve/{puzzle}", **hard))
        delays = []
        for message, distance in zip(messages, distances, strict=True):
            time.sleep(0.005)
            started = time.perf_counter()
            answer = client.ask(message)
            delays.append(time.perf_counter() - started)
            assert answer["distance"] == distance
        answered, _, _ = select.select(searches, [], [], 0)
        assert len(searches) - len(answered) >= 2, "the searches did not keep both workers busy"
        return delays


def row_http_delay(bench, count=400):
    messages, distances = lookups(bench, count)
    for name, (puzzle, hard) in HARD_SEARCHES.items():
        with served(bench) as (port, _):
            delays = delays_behind(port, puzzle, hard, messages, distances)
        row(
            f"`serve`: a lookup while hard {name} fill the pool",
            f"{duration(statistics.quantiles(delays, n=20)[-1])} at the 95th percentile",
        )


def row_http_memory(bench, count=100_000):
    messages, distances = lookups(bench, count)
    # Beside every fifty lookups comes a request that takes a thread.
    others = [request("/api/position/slide", board="goal"), request("/api/sample/slide")]
    step, sizes = count // 5, []
    with served(bench) as (port, process):
        for start in range(0, count, step):
            part = slice(start, start + step)
            require_right(flood(port, messages[part])[1], distances[part])
            flood(port, list(islice(cycle(others), step // 50)))
            sizes.append(resident_megabytes(process))
    row(
        f"`serve`: memory after every {step:,} of {count:,} requests",
        f"{', '.join(f'{size:.1f}' for size in sizes)} MB",
    )
