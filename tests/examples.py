"""Find the examples in a page of the manual, and run them."""

import doctest
import os
import re
import shlex
import subprocess

from helpers import TOOL, call, sql

MARKS = str.maketrans("\u23ce\u21e5\u2423", "\n\t ")
#: The puzzle whose boards each section spells.
PUZZLES = {"Sliding boards": "slide", "Squares": "square", "Pegs": "peg"}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page, re.S | re.M)


def write_files(page, folder):
    """Save each block that comes straight after a file's name and a colon."""
    named = r"`([\w/]+\.\w+)`:\n\n```\w+\n(.*?)^```$"
    for name, text in re.findall(named, page, re.S | re.M):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def run_shell(page, folder):
    write_files(page, folder)
    environment = os.environ | {"PATH": os.path.dirname(TOOL) + os.pathsep + os.environ["PATH"]}
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, shown = re.fullmatch(r"(.*\n(?:>.*\n)*)((?s:.*))", example).groups()
            script = ["bash", "-c", re.sub(r"\n> ?", "\n", command)]
            done = subprocess.run(
                script, capture_output=True, text=True, cwd=folder, env=environment
            )
            assert done.stdout == shown, command + done.stderr
            assert not re.search("^(Error|Traceback)", done.stderr, re.M), command + done.stderr


def run_python(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, "", "", 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


def run_sql(page, path):
    examples = re.findall(r"(select [^;]*);\n((?:-- .*\n)+)", "".join(blocks(page, "sql")))
    assert examples
    for query, shown in examples:
        rows = [" | ".join(map(str, row)) for row in sql(path, query)]
        assert rows == [line[3:] for line in shown.splitlines()]


def examples_in(cell):
    return [code.replace("\\|", "|").translate(MARKS) for code in re.findall("`(.*?)`", cell)]


def tables(page):
    """Each table's section, the paragraph before it, its header and its rows."""
    section = before = ""
    for paragraph in page.split("\n\n"):
        if paragraph.startswith("#"):
            section = paragraph.lstrip("# ")
        elif paragraph.startswith("|"):
            header, _, *rows = (re.split(r"(?<!\\)\|", row)[1:-1] for row in paragraph.splitlines())
            yield section, before, [name.strip() for name in header], rows
        before = paragraph


def spellings(page, verb):
    found = [
        (section, re.search(f"These all {verb} `(.*?)`", before)[1], example)
        for section, before, header, rows in tables(page)
        if header == ["form", "examples"] and verb in before
        for row in rows
        for example in examples_in(row[1])
    ]
    assert found
    return found


def commands(page, outcome):
    found = [
        (shlex.split(*examples_in(row[0])), *examples_in(row[1]), examples_in(row[2]))
        for _, _, header, rows in tables(page)
        if header[:3] == ["command", "input", outcome]
        for row in rows
    ]
    assert found
    return found


def check_board(db, section, board, example):
    puzzle = PUZZLES[section]
    assert db.apply(puzzle, example) == board
    assert call("apply", puzzle, example, "").lines == [board]
    assert call("apply", puzzle, "-", stdin=example).lines == [board]
    batch = call("batch", puzzle, "--format", "jsonl", stdin=example)
    assert [answer["board"] for answer in batch.objects] == [board]


def check_move_list(section, question, example):
    assert call("check", *question.split(), example).out.startswith("optimal"), example


def check_message(command, text, said):
    results = [call(*command, stdin=text)]
    if command[0] != "batch":
        results.append(call(*command, text))
    for result in results:
        assert said[0] in result.out + result.err, text


def check_answers(command, text, answers):
    assert call(*command, "--format", "plain", stdin=text).lines == answers, text
