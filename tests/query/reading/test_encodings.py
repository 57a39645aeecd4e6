"""A file keeps its answers and its text, whatever it was saved as."""

import io

import pytest
from click.testing import CliRunner
from helpers import CASES, EASY, HARD, call, python
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlebase.data.slide.rules import Slide
from puzzlebase.query.cli.main import cli
from puzzlebase.query.reading.inputs import opened
from puzzlebase.query.reading.streams import CHUNK

WESTERN = ["é", "Étape €", "Ann\u2019s", "Öl", "Äpfel", "3\u00d73", "São João", "José", "\xa0"]
WESTERN += ["it\u2019s", "°C", "20°C", "ação"]
KOREAN = ["첫째 판", "가", "김철수", "똠방각하"]
#: A few words in each encoding that spreadsheets save. Some are too few to tell it by.
WORDS = {
    "cp1252": [*WESTERN, "Muñoz", "D\u2013R\u2013D"],
    "cp1250": ["Łukasz", "Dvořák"],
    "cp1251": ["Иван", "шаг"],
    "cp949": [*KOREAN, "퍼즐 1"],
    "cp932": ["田中", "髙橋", "ソ表"],
    "gbk": ["张伟", "王芳"],
    "big5": ["陳大文", "許功蓋"],
    "mac_roman": ["José", "Müller"],
}
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
IN_CODE_PAGES = [*((word, "cp1252") for word in WESTERN), *((word, "cp949") for word in KOREAN)]
SAVED = [
    *IN_CODE_PAGES,
    *((word, "utf-8") for word in [*WESTERN, *KOREAN, "шаг", "↓→↓"]),
    *((word, encoding) for word in ["é", "첫째 판", "😀"] for encoding in UNICODE[1:]),
]
PLAIN_ROW = f"plain,{EASY}\r\n"


def names_in(data):
    with opened(io.BytesIO(data), Slide(), {}) as records:
        return [name for block in records.blocks for name in block.cells[0].values]


@pytest.mark.parametrize(("word", "encoding"), SAVED)
@pytest.mark.parametrize("copies", [1, 20])
def test_the_text_is_kept(word, encoding, copies):
    text = "name,board\r\n" + f"{word},{EASY}\r\n" * copies
    assert names_in(text.encode(encoding)) == [word] * copies


def labelled(data, *options):
    """The bytes that `batch` writes for a table."""
    arguments = "batch", "slide", "--fields", "distance", *options
    result = CliRunner().invoke(cli, arguments, input=data, catch_exceptions=False)
    return result.stdout_bytes


def table_of(words, ending=""):
    return f"name,board{ending and ',distance'}\n" + "".join(f"{w},{EASY}{ending}\n" for w in words)


@settings(max_examples=60)
@given(st.sampled_from([*WORDS, *UNICODE]), st.data())
def test_a_table_comes_back_in_its_own_bytes(encoding, data):
    known = WORDS.get(encoding, [word for words in WORDS.values() for word in words])
    letters = st.text(sorted(set("".join(known))), min_size=1, max_size=5).filter(str.strip)
    words = data.draw(st.lists(st.sampled_from(known) | letters, min_size=1, max_size=6))
    assert labelled(table_of(words).encode(encoding)) == table_of(words, ",3").encode(encoding)


@pytest.mark.parametrize(
    "path", sorted((CASES / "encodings").iterdir()), ids=lambda path: path.name
)
def test_the_saved_class_lists_keep_their_cells(path):
    encoding = path.name.partition(".")[0]
    before, after = path.read_bytes(), labelled(path.read_bytes())
    kept = [line.rpartition(",")[0] for line in after.decode(encoding).splitlines()]
    assert kept == before.decode(encoding).splitlines()


def test_a_character_with_two_codes_keeps_the_one_that_it_had():
    as_windows_writes = b"\xfb\xfc" + "橋".encode("cp932")
    assert as_windows_writes != "髙橋".encode("cp932")
    data = b"name,board\n" + as_windows_writes + f",{EASY}\n".encode()
    assert as_windows_writes in labelled(data, "--encoding", "cp932")


def test_a_big_endian_mark_stays_so():
    before, after = ("\ufeff" + table_of(["é"], ending) for ending in ("", ",3"))
    assert labelled(before.encode("utf-16-be")) == after.encode("utf-16-be")


def test_dashes_in_cp1252_are_graded():
    data = (CASES / "encodings" / "cp1252.dashes.csv").read_bytes()
    graded = call("batch", "slide", "--check", "answer", "--format", "jsonl", stdin=data)
    assert graded.objects[0]["verdict"] == "optimal"
    assert "if that is wrong, name the --encoding" in graded.err


def test_the_output_encoding_may_be_chosen_but_loses_no_letter(tmp_path):
    data = table_of(["김철수"]).encode("utf-16")
    for encoding in ("utf-8", "utf-8-sig", "cp949", "utf-16"):
        expected = table_of(["김철수"], ",3").encode(encoding)
        assert labelled(data, "--output-encoding", encoding) == expected
    output = tmp_path / "out.csv"
    refused = call("batch", "slide", "--output-encoding", "cp1252", "-o", output, stdin=data)
    assert (refused.code, "has no '김'" in refused.err, output.exists()) == (2, True, False)
    for options, said in ((("rot13",), "unknown"), (("cp949", "--format", "json"), "for CSV")):
        assert said in call("batch", "slide", "--output-encoding", *options, stdin=data).err


@pytest.mark.parametrize("rows", [1, 30, 3000])
@pytest.mark.parametrize(("word", "encoding"), IN_CODE_PAGES)
def test_one_word_above_many_plain_rows(word, encoding, rows):
    text = f"name,board\r\n{word},{EASY}\r\n" + PLAIN_ROW * rows
    assert names_in(text.encode(encoding))[0] == word


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252", "cp949"])
def test_the_first_foreign_letter_may_come_late(encoding):
    name = "첫째 판" if encoding == "cp949" else "Étape €"
    text = "name,board\r\n" + PLAIN_ROW * 40_000 + f"{name},{HARD}\r\n"
    assert labelled(text.encode(encoding)).decode(encoding).endswith(f"\n{name},{HARD},31\n")


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
def test_a_read_may_end_inside_the_first_foreign_letter(encoding):
    top = f"name,board\n{'0' * (CHUNK - len('name,board') - len(EASY) - 4)},{EASY}\n"
    assert len(top) == CHUNK - 1
    assert names_in(f"{top}첫째 판,{EASY}\n".encode(encoding))[1] == "첫째 판"


def test_a_named_encoding_is_obeyed():
    data = f"name,board\nшаг,{EASY}\n".encode("cp1251")  # noqa: RUF001
    assert (
        "шаг" in call("batch", "slide", "--encoding", "cp1251", "--format", "json", stdin=data).out
    )
    assert "--encoding" in call("batch", "slide", "--encoding", "ascii", stdin=data).err
    assert "unknown" in call("batch", "slide", "--encoding", "rot13", stdin=data).err


def test_a_change_of_encoding_is_refused_and_not_guessed():
    data = f"name,board\né,{EASY}\n{PLAIN_ROW * 80_000}".encode() + f"é,{EASY}\n".encode("cp1252")
    result = call("batch", "slide", "--format", "plain", stdin=data)
    assert (result.code, "is not utf-8 text throughout" in result.err) == (2, True)


def test_a_short_file_in_utf_8_loads_nothing_heavy():
    program = """
import io, sys
from puzzlebase.query import Database
text = f"name,board\\n\\u00e9,{sys.argv[1]}\\n"
[answer] = Database().solve_many("slide", io.BytesIO(text.encode()))
print(answer.distance, {"chardet", "numpy", "pyarrow"} & set(sys.modules))
"""
    assert python(program, EASY).strip() == "3 set()"
