"""A file keeps its answers and its text, whatever it was saved as."""

import io

import pytest
from helpers import EASY, HARD, call, python

from puzzlebase.data.slide.rules import Slide
from puzzlebase.query.reading.inputs import opened
from puzzlebase.query.reading.streams import CHUNK

WESTERN = ["é", "Étape €", "Ann\u2019s", "Öl", "Äpfel", "3\u00d73", "São João", "José", "\xa0"]
#: Their bytes in cp1252 are sound Korean in cp949 too, and as likely.
AMBIGUOUS = ["it\u2019s", "°C", "ação"]
KOREAN = ["첫째 판", "가", "퍼즐 1", "김철수", "똠방각하"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
IN_CODE_PAGES = [*((word, "cp1252") for word in WESTERN), *((word, "cp949") for word in KOREAN)]
SAVED = [
    *IN_CODE_PAGES,
    *((word, "utf-8") for word in [*WESTERN, *AMBIGUOUS, *KOREAN, "шаг", "↓→↓"]),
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


@pytest.mark.parametrize("word", AMBIGUOUS)
def test_an_ambiguous_word_keeps_its_answer_and_gets_a_notice(word):
    data = f"name,board\r\n{word},{EASY}\r\n".encode("cp1252")
    guessed = call("batch", "slide", "--fields", "distance", stdin=data)
    assert guessed.lines[1].endswith(f",{EASY},3")
    assert "if that is wrong, name the --encoding" in guessed.err
    named = call("batch", "slide", "--fields", "distance", "--encoding", "cp1252", stdin=data)
    assert named.lines[1] == f"{word},{EASY},3"


def test_ambiguous_words_keep_their_text_beside_one_that_is_not():
    words = [*AMBIGUOUS, "café"]
    text = "name,board\r\n" + "".join(f"{word},{EASY}\r\n" for word in words)
    assert names_in(text.encode("cp1252")) == words


@pytest.mark.parametrize("rows", [1, 30, 3000])
@pytest.mark.parametrize(("word", "encoding"), IN_CODE_PAGES)
def test_one_word_above_many_plain_rows(word, encoding, rows):
    text = f"name,board\r\n{word},{EASY}\r\n" + PLAIN_ROW * rows
    assert names_in(text.encode(encoding))[0] == word


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252", "cp949"])
def test_the_first_foreign_letter_may_come_late(encoding):
    name = "첫째 판" if encoding == "cp949" else "Étape €"
    text = "name,board\r\n" + PLAIN_ROW * 40_000 + f"{name},{HARD}\r\n"
    result = call("batch", "slide", "--fields", "distance", stdin=text.encode(encoding))
    assert result.lines[-1] == f"{name},{HARD},31"
    assert ("--encoding" in result.err) == encoding.startswith("cp")


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
def test_a_read_may_end_inside_the_first_foreign_letter(encoding):
    top = f"name,board\n{'a' * (CHUNK - len('name,board') - len(EASY) - 4)},{EASY}\n"
    assert len(top) == CHUNK - 1
    assert names_in(f"{top}판,{EASY}\n".encode(encoding))[1] == "판"


def test_a_named_encoding_is_obeyed():
    data = f"name,board\nшаг,{EASY}\n".encode("cp1251")  # noqa: RUF001
    assert "шаг" in call("batch", "slide", "--encoding", "cp1251", stdin=data).out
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
print(answer.distance, {"charset_normalizer", "numpy"} & set(sys.modules))
"""
    assert python(program, EASY).strip() == "3 set()"
