"""CSV, TSV and JSON in, and labelled tables out."""

import csv
import io
import json
import subprocess

import pytest
from helpers import EASY, GOAL, HARD, SQUARE_2, TOOL, UNSOLVABLE, call, run
from hypothesis import given
from hypothesis import strategies as st

A, B = ",".join(EASY), ",".join(HARD)
COUNTING = "0,1,2,3,4,5,6,7,8"


def table(text, delimiter=","):
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter))


def batch(text, *options, puzzle="slide"):
    return call("batch", puzzle, *options, stdin=text)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"board\n{EASY}\n{HARD}", ()),
        (f'BOARD\n"{A}"\n{B}\n', ()),
        (f"id\t Board \r\n1\t{A}\r\n\t\r\n2\t{B}\r\n", ()),
        (f"sep=|\nid|start\n1|{EASY}\n2|{HARD}\n", ()),
        (f"Week 3, sorted\n\nid;start;note\n1;{EASY};a,b\n2;{HARD};\n", ()),
        (f"Board,,\nid,board,note\n1,{EASY},x\n2,{HARD}\n", ()),
        (f"a,{EASY}\nb,{HARD}\n", ()),
        (f"7,{A}\n9,{B}\n", ()),
        (f'"","board"\n"1","{EASY}"\n"2","{HARD}"\n', ()),
        (f'"id"\t"board"\n"1"\t"a"\t{EASY}\n"2"\t"b"\t{HARD}\n', ()),
        (f'id, board\n1, "[{A}]"\n2, "[{B}]"\n', ()),
        (f'board,note\n"1 0 3\n4 2 5\n7 8 6","two\nlines"\n{HARD},\n', ()),
        (f",state\n0,{EASY}\n1,{HARD}\n", ()),
        (f",state\n0,{EASY}\n1,{HARD}\n", ("--header",)),
        (f",0\n0,{EASY}\n1,{HARD}\n", ()),
        (f"{A},3\n{B},31\n", ()),
        (f'board\tnote\n{EASY}\t"\n{HARD}\t"\n', ()),
        (f'board,note\r{EASY},"a\nb"\r{HARD},c\r', ()),
        (f"board\r\r\n{EASY}\r\r\n{HARD}\r\r\n", ()),
        (f"x0y0,x1y0,x2y0,x0y1,x1y1,x2y1,x0y2,x1y2,x2y2\n{A}\n{B}\n", ()),
        (f'{{"board": "{EASY}"}}{{"board": "{HARD}"}}', ()),
        (f'{{"id": 1,\n"board": "{EASY}"}}\n{{"id": 2,\n"board": "{HARD}"}}', ()),
        (f"t9,t8,t7,t6,t5,t4,t3,t2,t1\n{A[::-1]}\n{B[::-1]}\n", ()),
        (
            "r2c1,r2c2,r2c3,id,r1c1,r1c2,r1c3,r3c1,r3c2,r3c3\n4,2,5,a,1,0,3,7,8,6\n2,5,4,b,8,6,7,3,0,1",
            (),
        ),
        (f"Author:,Kim,\nid,start,note\n1,{EASY},a\n2,{HARD},b\n", ()),
        (f'id,board,note\n1,{EASY},"5 inch\n2,{HARD},"x"\n', ()),
        (f'id,board,note\n1,{EASY},"never closed\n2,{HARD},\n', ()),
        (f'id;board\n1;="{EASY}"\n2;{HARD},0\n', ()),
        (f"board\n{int(EASY):.18e}\n{int(HARD):.18e}\n", ()),
        (f"board\n{EASY}.0\n{HARD}.0\n", ()),
        (f",{COUNTING}\n0,{A}\n1,{B}\n", ()),
        (f"{COUNTING}\n{A}\n{B}\n", ("--header",)),
        (f"a,b,c,d,e,f,g,h,i\n1,,3,4,2,5,7,8,6\n{B}\n", ()),
        (f"x,y\n{HARD},{EASY}\n{EASY},{HARD}\n", ("--column", "Y")),
        (f"{HARD},{EASY}\n{EASY},{HARD}\n", ("--column", "2")),
        (f'{{"Board": {EASY}}}\n\n{{"board": [{B}], "n": null}}', ()),
        (f'{{"state": "{EASY}", "n": 1}}\n{{"state": "{HARD}"}}\n', ()),
        (json.dumps([{"board": EASY}, {"board": HARD}]), ()),
        (json.dumps([{"board": list(map(int, b))} for b in (EASY, HARD)], indent=2), ()),
        (json.dumps([EASY, HARD]), ()),
        (f"[[{A}], [{B}]]", ()),
        ("".join(json.dumps({"board": b}, indent=1) for b in (EASY, HARD)), ()),
        (json.dumps([{f"t{n}": int(t) for n, t in enumerate(b)} for b in (EASY, HARD)]), ()),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_ordinary_tables(text, options):
    assert batch(text, "--format", "plain", *options)[:2] == (0, "3\n31\n")


@pytest.mark.parametrize(
    ("text", "options", "remedy"),
    [
        (f"{COUNTING}\n{A}\n", (), "--header or --no-header"),
        (f"x,y\n{EASY},{HARD}\n", (), "--column"),
        (f"board,Board\n{EASY},{HARD}\n", ("--column", "BOARD"), "--column"),
        (f"x,y\n{EASY},1\n", ("--column", "z"), "its columns are 'x', 'y'"),
        (f"x,board\n1,{EASY}\n", ("--check", "moves"), "no column 'moves'"),
        (f'"0","1","2","3","4","5","6","7","8"\n{A}\n', (), "--header or --no-header"),
        (f"1,2,3,4,5,6,7,8,9\n{A}\n", (), "--header or --no-header"),
        (f"Homework,Spring\nid,state\n1,{EASY}\n", (), "the header could be line 1 or 2"),
        ("board\n1.03E+08\n", (), "rounded its digits away"),
        (f'{{"board": {{"0": "{EASY}"}}}}', (), "orient='records'"),
        (f'[{{"board": "{EASY}"}} {{"board"', (), "lacks a comma"),
    ],
)
def test_what_is_ambiguous_is_refused(text, options, remedy):
    result = batch(text, *options)
    assert result.code == 2
    assert remedy in result.err


def test_a_header_that_is_a_board_can_be_declared_one():
    assert batch(f"{COUNTING}\n{A}\n", "--no-header", "--format", "plain").lines == ["22", "3"]


@pytest.mark.parametrize(
    "text",
    [
        f"id,start\n1,oops\n2,{HARD}\n",
        f"1,103425776\n2,{HARD}\n",
        f"name,start,goal\nx,N/A,last\ny,{HARD},last\n",
        f'board\n""\n{HARD}\n',
        f"id,board\n1,\n2,{HARD}\n",
        f"id,board\n1,{A}\n2,{HARD}\n",
        f'{{"board": "{EASY}", oops}}\n{{"board": "{HARD}"}}\n',
        f'oops\n{{"board": "{HARD}"}}\n',
        f'{{"id": 1}}\n{{"board": "{HARD}"}}\n',
    ],
)
def test_a_bad_first_row_keeps_its_place(text):
    assert batch(text, "--format", "plain")[:2] == (2, "!\n31\n")


def test_the_users_columns_come_back_with_the_answers():
    result = batch("Title\nid;Board;distance\n007;13425786;far\n8;oops;\n", "--moves")
    assert result.lines[0] == (
        "id;Board;distance;puzzle;status;puzzlebase_distance;moves;source;goal;lower_bound;error"
    )
    assert result.lines[1] == f"007;13425786;far;slide;optimal;4;R D R D;table;{GOAL};;"
    assert table(result.out, ";")[1]["status"] == "invalid"
    assert "line 1 is above the header" in result.err
    assert result.err.count("leading 0") == 1


def test_json_is_repeated_as_written():
    line = f'{{"n":1.10,"status":"new","board":[{A}],"big":1e400}}'
    [out] = batch(line).lines
    assert out.startswith(line[:-1])
    assert json.loads(out)["puzzlebase_status"] == "optimal"


def test_quotes_that_are_not_those_of_csv_stay_in_the_text():
    result = batch(f'board\tnote\n{EASY}\t"Easy" one\n')
    assert table(result.out, "\t")[0]["note"] == '"Easy" one'
    assert "line 2 has a stray quote" in result.err


def test_each_of_many_quotes_that_never_close_is_kept_as_text():
    rows = f'{EASY},x","y\n' * 20_000
    assert batch(f"board,a,b,c\n{rows}", "--format", "plain").lines == ["3"] * 20_000


def test_a_mistyped_first_board_is_not_taken_for_a_header(tmp_path):
    (tmp_path / "a.csv").write_text("ABCDEFGHIJKLMNOO\nABCDEFGHIJKLMNOP\n")
    assert batch("", tmp_path / "a.csv", "--format", "plain", puzzle="square").lines == ["!", "0"]


def test_tile_keys_go_by_their_numbers_not_their_places():
    tiles = SQUARE_2.replace("/", " ").split()
    record = json.dumps({f"cell{n}": int(tile) for n, tile in enumerate(tiles)}, sort_keys=True)
    assert batch(record, puzzle="square").objects[0]["board"] == SQUARE_2


def test_an_array_in_a_file_named_as_json_lines(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps([{"board": EASY}], indent=1))
    assert batch("", tmp_path / "a.jsonl").objects[0]["distance"] == 3


@pytest.mark.parametrize("rest", ["9", "9,10,11", "10,9,11", ",".join(map(str, range(9, 20)))])
@pytest.mark.parametrize("label", ["", "a,"])
def test_part_of_a_larger_board_is_never_taken_for_a_board(rest, label):
    result = batch(f"{label}{A},{rest}\n{label}{B},{rest}\n", "--format", "plain")
    assert result.code == 2
    assert set(result.lines) <= {"!"}


def test_a_chosen_column_is_announced():
    assert "no header, and the board is in column '2'" in batch(f"a,{EASY}\nb,{HARD}\n").err
    assert "line 1 is the header, and the board is in column 'y'" in batch(f"x,y\nb,{HARD}\n").err


def test_output_to_an_open_descriptor_is_appended(tmp_path):
    with (tmp_path / "log").open("a") as log:
        print("earlier", file=log, flush=True)
        command = [TOOL, "batch", "slide", "-o", "/dev/stdout"]
        subprocess.run(command, input=EASY, text=True, stdout=log, check=True)
    assert (tmp_path / "log").read_text() == "earlier\n3\n"


def test_formats_convert():
    [record] = batch(f"a,a,board\n1,2,{EASY}\n", "--format", "jsonl").objects
    assert (record["a"], record["a_2"], record["board"], record["distance"]) == ("1", "2", EASY, 3)
    [row] = table(batch(f'{{"tags": [1], "board": "{EASY}"}}', "--format", "tsv").out, "\t")
    assert (row["tags"], row["distance"]) == ("[1]", "3")
    [row] = table(batch(EASY, "--format", "csv").out)
    assert (row["board"], row["distance"]) == ("1 0 3/4 2 5/7 8 6", "3")


@pytest.mark.parametrize("repeats", [1, 100])
def test_a_goal_or_finish_column_is_obeyed(repeats):
    rows = f"{EASY},\n{EASY},{EASY}\n{UNSOLVABLE},snail\n{EASY},nowhere\n" * repeats
    assert (
        batch("board,Goal\n" + rows, "--format", "plain").lines == ["3", "0", "18", "!"] * repeats
    )
    pegs = "board,finish\n" + "oo.,c1\noo.,a1\n" * repeats
    assert batch(pegs, "--format", "plain", puzzle="peg").lines == ["1 1", "-1"] * repeats
    assert "finish means nothing to slide" in batch(f"board,finish\n{EASY},d4\n").err
    assert call("solve", "slide", stdin=f"board,goal\n{EASY},{EASY}\n").lines == [
        "0 moves, optimal"
    ]


@pytest.mark.parametrize("repeats", [1, 50])
def test_formulas_are_defused(repeats):
    cells = ["=1+1", "@cmd", "+a", "-2+3", "-12", "+1.5e3", "-oo-", "a=b"]
    text = "=head,board\n" + "".join(f"{cell},-oo-\n" for cell in cells) * repeats
    rows = table(batch(text, puzzle="peg").out)
    guarded = ["'=1+1", "'@cmd", "'+a", "'-2+3", "-12", "+1.5e3", "'-oo-", "a=b"]
    assert [row["'=head"] for row in rows[:8]] == guarded
    assert {row["board"] for row in rows} == {"'-oo-"}


notes = st.text(
    st.characters(codec="utf-8", exclude_categories=["Cc"]) | st.sampled_from('\n\r\t",;')
)


@given(st.lists(notes.map("n".__add__), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_any_text_is_carried_unchanged(cells, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(
        [("note", "board"), *((c, EASY) for c in cells)]
    )
    assert [row["note"] for row in table(batch(file.getvalue()).out, delimiter)] == cells
    assert [row["note"] for row in batch(file.getvalue(), "--format", "jsonl").objects] == cells


def test_quoted_cells_and_arrays_cross_blocks():
    rows = f'"one\ntwo",{EASY}\n' * 40_000
    result = batch(f"note,board\n{rows}x,oops\n", "--format", "plain")
    assert result.lines == ["3"] * 40_000 + ["!"]
    assert "line 80002" in result.err
    assert batch(json.dumps([int(HARD)] * 150_000), "--format", "plain").lines == ["31"] * 150_000


def test_the_output_file(tmp_path):
    source, target = tmp_path / "in.csv", tmp_path / "out.jsonl"
    source.write_text(f"board\n{EASY}\n")
    assert run("batch", "slide", source, "-o", target)[:2] == (0, "")
    assert json.loads(target.read_text())["distance"] == 3
    source.write_bytes(f"board\n{HARD}\n".encode() + b"1" * 2_000_000)
    assert run("batch", "slide", source, "-o", target).code == 2
    assert json.loads(target.read_text())["distance"] == 3
    assert sorted(tmp_path.iterdir()) == [source, target]


def test_the_output_never_replaces_the_input_or_the_database(tmp_path, small):
    source, link = tmp_path / "in.txt", tmp_path / "link.txt"
    source.write_text(EASY)
    link.symlink_to(source)
    before = small.read_bytes()
    for target in (source, link, small):
        assert run("batch", "slide", source, "-o", target, "--db", small).code == 2
    assert (source.read_text(), small.read_bytes()) == (EASY, before)
