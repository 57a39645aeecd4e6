"""What the API answers, and what it refuses."""

import subprocess
from pathlib import Path

import pytest
from helpers import EASY, GOAL, HARD, SQUARE_2, TOOL, UNSOLVABLE, call
from hypothesis import given, settings
from hypothesis import strategies as st
from serving import served

from puzzlebase.query.options import AnswerOptions, SampleOptions, declared

QUESTIONS = [
    ("check", "slide", EASY, {"moves": "Plan: 2 4 4 5 6", "notation": "auto", "review": True}),
    ("solve", "slide", HARD, {}),
    ("solve", "slide", UNSOLVABLE, {}),
    ("solve", "slide", "1 2 3\n4 5 6\n0 7 8", {"notation": "TILE", "solutions": True}),
    ("solve", "slide", "450123", {"size": "2x3", "metric": "Multi", "goal": "snail"}),
    ("solve", "square", SQUARE_2, {"notation": "sign"}),
    ("solve", "peg", "XX-X", {"symbols": "X-#", "finish": "b1"}),
    ("hint", "slide", EASY, {"solutions": True}),
    ("hint", "peg", "oo.oo.", {"metric": "multi"}),
    ("check", "slide", EASY, {"moves": "L R D R D"}),
    ("check", "slide", EASY, {"moves": "U"}),
    ("check", "square", SQUARE_2, {"moves": "C3+3 R2+2"}),
    ("apply", "slide", "goal", {"moves": "U L2", "size": "3x4"}),
    ("solve", "square", "AAC/ABB/BCC", {"goal": "AAA/BBB/CCC"}),
    ("hint", "slide", "584107362", {"goal": "123/???/???"}),
]


def as_flags(options):
    return [
        f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()
    ]


@pytest.mark.parametrize(("question", "puzzle", "board", "options"), QUESTIONS)
def test_a_reply_is_what_the_command_prints(server, question, puzzle, board, options):
    flags = as_flags({name: value for name, value in options.items() if name != "moves"})
    moves = [options["moves"]] if "moves" in options else []
    [printed] = call(question, puzzle, board, *moves, *flags, "--json").objects
    for _ in ("while its table loads", "and from memory"):
        assert server.ask(f"{question}/{puzzle}", board=board, **options) == printed


def test_exclude_is_boards_and_never_a_path(server, tmp_path):
    assert (
        server.ask("sample/slide", distance=31, all="", exclude=f"{EASY}\n{HARD}")["boards"] == []
    )
    path = tmp_path / "train.txt"
    path.write_text(HARD)
    assert "exclude" in server.get("sample/slide", exclude=str(path)).json()["error"]


def test_samples_are_the_commands(server):
    options = {"distance": "10-12", "count": 6, "seed": 1, "unique": True}
    printed = call("sample", "slide", *as_flags(options)).lines
    assert server.ask("sample/slide", **options) == {"boards": printed}
    assert len(server.ask("sample/slide", distance=31, all="")["boards"]) == 2
    assert len(server.ask("sample/slide", distance="1,31", all="")["boards"]) == 4


def test_a_batch_keeps_its_order_and_marks_bad_boards(server):
    boards = [HARD, "nonsense", [[1, 2, 3], [4, 5, 6], [7, 0, 8]], None, UNSOLVABLE, {"a": 1}, GOAL]
    reply = server.client.post("/api/batch/slide?solutions=true", json={"boards": boards})
    assert [(a["status"], a["distance"], a["solutions"]) for a in reply.json()["answers"]] == [
        ("optimal", 31, 40),
        ("invalid", None, None),
        ("optimal", 1, 1),
        ("invalid", None, None),
        ("unsolvable", None, 0),
        ("invalid", None, None),
        ("optimal", 0, 1),
    ]


def test_info_is_the_commands(server):
    [printed] = call("info", "slide-3x3", "--json").objects
    assert server.ask("info", table="slide-3x3")["tables"] == printed["tables"]
    assert printed["tables"][0] in server.ask("info")["tables"]


@settings(max_examples=12)
@given(
    st.sampled_from(
        [
            ("slide", "1 2 3 4/5 0 6 7/8 9 10 11"),
            ("square", "1 2 3 4/5 6 7 8"),
            ("peg", "english:d4"),
            ("peg", "triangular:./oo/oo./oooo/.o.oo"),
        ]
    ),
    st.sampled_from(["single", "multi"]),
    st.randoms(use_true_random=False),
)
def test_a_moves_paths_carry_the_pieces_to_where_they_end(server, start, metric, rng):
    def pieces(position):
        cells = enumerate(position["cells"])
        return {place: cell["label"] for place, cell in cells if cell["kind"] in ("tile", "peg")}

    route, board = f"position/{start[0]}", start[1]
    before = server.ask(route, board=board, metric=metric)
    for _ in range(3):
        legal = rng.choice(before["legal_moves"])
        after = server.ask(route, board=before["board"], moves=legal["move"], metric=metric)
        old, paths = pieces(before), legal["paths"]
        starts = [path[0] for path in paths]
        expected = {place: label for place, label in old.items() if place not in starts}
        expected |= {path[-1]: old[path[0]] for path in paths}
        taken = len(paths[0]) - 1 if start[0] == "peg" else 0
        assert pieces(after).items() <= expected.items()
        assert len(pieces(after)) == len(expected) - taken
        assert after["played"] == [legal["move"]]
        if not (before := after)["legal_moves"]:
            break


def test_a_game_lists_its_steps_in_two_notations_and_what_was_assumed(server):
    asked = {"board": "1 2 3/4 5 6", "moves": "L L U", "metric": "multi", "shown_in": "number"}
    game = server.ask("game/slide", **asked)
    steps = [(step["move"], step["default_name"], step["board"]) for step in game["steps"]]
    assert steps == [("4", "L2", "1 2 3/0 4 5"), ("1", "U", "0 2 3/1 4 5")]
    assert (game["start"], game["board"]) == ("1 2 3/4 5 0", "0 2 3/1 4 5")
    assert ["read as the blank" in notice for notice in game["notices"]] == [True]


def test_a_position_measures_its_moves_and_names_its_table(server):
    position = server.ask("position/slide", board="goal", moves="L L U", metric="multi")
    assert (position["played"], position["table"]) == (["L2", "U"], "slide-3x3-multi")
    assert server.ask("position/slide", board="goal", size="4x4")["table"] is None


def test_every_option_that_shapes_a_question_is_described(server):
    paths = server.client.get("/openapi.json").json()["paths"]

    def described(route):
        return {each["name"] for each in paths[f"/api/{route}/{{puzzle}}"]["get"]["parameters"]}

    assert declared(AnswerOptions).keys() - described("solve") == {"jobs", "quiet"}
    assert declared(SampleOptions).keys() <= described("sample")


@pytest.mark.parametrize(
    ("url", "status", "words"),
    [
        ("solve/slide", 400, "board is missing"),
        ("solve/slide?board=112345678", 400, "appears twice"),
        ("solve/slide?board=%ff%00", 400, "tile"),
        ("solve/chess?board=1", 400, "choose slide, square, peg"),
        (f"solve/slide?board={EASY}&db=/tmp/other.db", 400, "no parameter is called 'db'"),
        (f"solve/slide?board={EASY}&board={HARD}", 400, "twice"),
        (f"solve/slide?board={EASY}&finish=d4", 400, "finish is not an option of slide"),
        (f"solve/slide?board={EASY}&solutions=maybe", 400, "true or false"),
        (f"solve/slide?board={EASY}&time_limit=soon", 400, "give a number"),
        (f"solve/slide?board={EASY}&time_limit=nan", 400, "give seconds"),
        (f"solve/slide?board={EASY}&memory=lots", 400, "500M"),
        (f"solve/slide?board={Path(__file__)}", 400, ""),
        ("solve/slide?board=0+1/2+3/4+5/6+7/8+9&no_build=1&goal=snail&metric=multi", 400, "build"),
        (f"check/slide?board={EASY}&moves=D&answer_pattern=D", 400, "no parameter is called"),
        (f"apply/slide?board={EASY}&moves=U", 400, "move 1 is illegal"),
        ("sample/slide?distance=32", 400, "the farthest are 31"),
        ("sample/slide?count=1001", 413, "1,000"),
        ("sample/slide?distance=20&all=true", 413, "1,000"),
        ("apply/slide?board=goal&size=999x999", 413, "400 cells"),
        ("info?table=chess", 400, "no table"),
        ("solve", 404, "openapi.json"),
        ("batch/slide", 405, "not allowed"),
    ],
)
def test_errors(server, url, status, words):
    reply = server.client.get(f"/api/{url}")
    assert (reply.status_code, list(reply.json())) == (status, ["error"])
    assert words in reply.json()["error"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"\xff", 400),
        (b"[" * 100_000, 400),
        (b'{"boards": "103425786"}', 400),
        (b'{"boards": [], "metric": "multi"}', 400),
        (b'{"boards": [' + b"1," * 1000 + b"1]}", 413),
        (b" " * 1_000_001, 413),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_bodies(server, body, status):
    reply = server.client.post("/api/batch/slide", content=body)
    assert (reply.status_code, list(reply.json())) == (status, ["error"])


def test_a_long_query_string_is_too_large(server):
    for route, pairs in (("game", 130_000), ("check", 1_700_000)):
        with server.send(f"{route}/slide", board=EASY, moves="LR" * pairs) as connection:
            assert connection.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize(("length", "status"), [(1_000_000, b"200"), (1_000_001, b"400")])
def test_a_reply_has_the_librarys_limit(server, length, status):
    with server.send("check/slide", board=EASY, moves="DRD".rjust(length, "\n")) as connection:
        assert connection.recv(12) == b"HTTP/1.1 " + status


@pytest.mark.parametrize(
    ("headers", "status", "allowed"),
    [
        ({"Host": "localhost:1"}, 200, None),
        ({"Host": "[::1]:1"}, 200, None),
        ({"Host": "game.test"}, 403, None),
        ({"Host": "127.0.0.1.game.test"}, 403, None),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200, None),
        ({"Origin": "http://game.test:5173"}, 200, "http://game.test:5173"),
        ({"Origin": "http://game.test"}, 403, None),
        ({"Origin": "https://game.example"}, 200, "https://game.example"),
        ({"Origin": "http://game.example"}, 403, None),
        ({"Origin": "http://plain.test"}, 200, "http://plain.test"),
        ({"Origin": "null"}, 403, None),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403, None),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200, None),
    ],
)
def test_hosts_and_origins(server, headers, status, allowed):
    reply = server.get("solve/slide", headers, board=EASY)
    assert reply.status_code == status
    assert reply.headers.get("Access-Control-Allow-Origin") == allowed


def test_an_allowed_origin_may_post_json(server):
    headers = {
        "Origin": "http://game.test:5173",
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    assert server.client.options("/api/batch/slide", headers=headers).status_code == 200


@pytest.mark.parametrize(("origin", "status"), [("https://game.example", 200), ("null", 403)])
def test_only_an_allowed_origin_may_reach_a_private_network(server, origin, status):
    headers = {
        "Origin": origin,
        "Access-Control-Request-Method": "GET",
        "Access-Control-Request-Private-Network": "true",
    }
    reply = server.client.options("/api/solve/slide", headers=headers)
    assert reply.status_code == status
    assert ("Access-Control-Allow-Private-Network" in reply.headers) is (status == 200)


@pytest.mark.parametrize("url", ["/", "/api/info", "/api/solve/peg?board=oo.", "/api/solve/peg"])
def test_head_is_get_without_the_body(server, url):
    got, head = server.client.get(url), server.client.head(url)
    assert (head.status_code, head.content) == (got.status_code, b"")
    assert int(head.headers["Content-Length"]) == len(got.content)


def test_the_page_is_served_under_a_strict_policy(server):
    page = server.client.get("/?puzzle=peg&board=<script>")
    assert "<script>" not in page.text and "static/main.js" in page.text
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert (
        server.client.get("/static/main.js").headers["Content-Type"].startswith("text/javascript")
    )
    assert server.client.get("/static/..%2Fapp.py").status_code == 404


def test_schemathesis_finds_no_fault(tmp_path):
    # Any string is a board as far as the schema can say, so a 400 for valid data is no fault.
    options = "--max-examples=8 --seed=1 --phases=fuzzing --exclude-checks=positive_data_acceptance"
    with served("--no-build", "--time-limit=0.05") as server:
        command = [Path(TOOL).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
        done = subprocess.run(
            [*command, *options.split(), "--request-timeout=240"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stdout + done.stderr
