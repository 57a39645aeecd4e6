"""The ways to name a peg's move: by the holes' names, their numbers, or row and column."""

from __future__ import annotations

import re
from functools import partial
from itertools import pairwise

from ..errors import IllegalMove
from ..notation import ARROW, MULTI, OTHER_WORD, Notation, without_quotes
from ..wording import quoted
from .shape import Chain, PegBoard, Shape, bits
from .text import HOLES_OF_A_JUMP

_NAME, _NUMBER = "[A-Za-z]{1,2}[0-9]{1,3}", "[0-9]{1,3}"
_PLACE = r"[(\[] ?([0-9]{1,3}) ?, ?([0-9]{1,3}) ?[)\]]"
_LINK = f"(?: ?(?:{ARROW}|-) ?| to )"
#: `[4 1]`; or `[4 2 1]`, which names the peg that is taken.
_BRACKETED = rf"\[ ?{_NUMBER}(?:(?:, ?| ){_NUMBER}){{1,2}} ?\]"
#: Inside a word, this stands between a jump and the peg that it says it takes: `d2-d4xd3`.
_TAKES = "x"
_TAKING = "(?:(?:jumping )?over|taking|takes|removing|removes|capturing|captures)"


class ByHole(Notation[PegBoard]):
    """`d2-d4`, or the chain `d2-d4-f4`."""

    hole_pattern = _NAME
    move_pattern = f"{_NAME}(?:(?:{_LINK}{_NAME})++|{_NAME})(?:{_TAKES}{_NAME})?"
    link = "-"
    example = "d2-d4"

    def find_hole(self, shape: Shape, name: str) -> int | None:
        """The hole that has a name, if the board has one."""
        return shape.find_hole(name)

    def hole_name(self, shape: Shape, hole: int) -> str:
        """What this notation calls a hole."""
        return shape.hole_name(hole)

    def axes(self, shape: Shape) -> list[tuple[int, int, str]]:
        """The row, column and text of each label that helps to follow a line in a picture."""
        letters = [shape.hole_name(column).removesuffix("1") for column in range(shape.width)]
        rows = [(row, -1, str(row + 1)) for row in range(shape.height)]
        return rows + [(shape.height, column, text) for column, text in enumerate(letters)]

    @classmethod
    def rephrased(cls, text: str) -> str:
        """`"from": "d2", "to": "d4"` becomes `d2 to d4`.

        `d2 jumps over d3 to d4` and `d2 to d4, taking d3` become `d2 to d4xd3`.
        """
        hole, gap = cls.hole_pattern, "[\"',: ]{1,9}"
        start = rf"(?i)(?<!\w)({hole}){gap}(?:jumps )?"
        to = f"(?:in)?to{gap}"
        text = re.sub(f"{start}over{gap}({hole}){gap}{to}({hole})", rf"\1 to \3{_TAKES}\2", text)
        # `13 jumps to 1 peg` is how `solve` counts a line.
        text = re.sub(rf"{start}{to}(?=(?>{hole})(?! pegs?\b))", r"\1 to ", text)
        taking = rf"{_TAKING}{gap}(?:the peg (?:at|in|on) )?({hole})"
        return re.sub(
            rf"(?i)({_LINK}{hole})(?:{gap}{taking}| \({taking}\))", rf"\1{_TAKES}\2\3", text
        )

    def split(self, board: PegBoard, text: str) -> list[str]:
        hole = self.hole_pattern
        text = without_quotes(text.lower())
        text = re.sub(f"(?<=[0-9])(?: to | - )(?={hole}(?:{_TAKES}{hole})?(?![-\\w]))", "-", text)
        # Where dashes join the holes, an arrow parts two moves. Otherwise it joins two holes.
        has_dashes = re.search(f"[0-9]-{hole}", text)
        text = re.sub(f" ?{ARROW} ?", " " if has_dashes else "-", text)
        pair = f"|{hole}{hole}" if hole == _NAME else ""  # as in `d2d4`
        return self._words(board.shape, f"{hole}(?:-{hole})+{pair}", OTHER_WORD, text)

    def _words(self, shape: Shape, chain: str, other: str, text: str) -> list[str]:
        """The words of a list, given the patterns of a chain of holes and of anything else."""
        words: list[str] = []
        taken = f"{_TAKES}{self.hole_pattern}"
        for found in re.finditer(f"(?P<chain>{chain})(?P<taken>{taken})?|{other}", text):
            if found["chain"]:
                words += self._chain_words(shape, re.findall(self.hole_pattern, found["chain"]))
                words[-1] += found["taken"] or ""
            else:
                words.append(found[0])
        return words

    def _chain_words(self, shape: Shape, names: list[str]) -> list[str]:
        """A chain through some holes as one word in `multi`, and else as a word a jump."""
        if self._is_from_over_to(shape, names):
            start, over, landing = names
            return [f"{start}{self.link}{landing}{_TAKES}{over}"]
        chains = [names] if self.metric == MULTI else pairwise(names)
        return list(map(self.link.join, chains))

    def _is_from_over_to(self, shape: Shape, names: list[str]) -> bool:
        """Whether the names are of three adjacent holes in a line, which can't be two jumps."""
        if len(names) != HOLES_OF_A_JUMP:
            return False
        start, over, landing = (self.find_hole(shape, name) for name in names)
        if start is None or over is None or landing is None:
            return False
        return over - start == landing - over and abs(over - start) in shape.steps

    def read(self, board: PegBoard, word: str) -> Chain:
        hole = self.hole_pattern
        found = re.fullmatch(f"({hole}(?:{self.link}{hole})+)(?:{_TAKES}({hole}))?", word)
        if not found:
            raise IllegalMove(f"{quoted(word)} is not a jump such as {self.example}")
        holes = [self._require_hole(board.shape, name) for name in found[1].split(self.link)]
        for start, landing in pairwise(holes):
            self._require_legal(board, start, landing)
            board = board.after_jump(start, landing)
        over = (holes[-2] + holes[-1]) // 2
        if found[2] and self._require_hole(board.shape, found[2]) != over:
            raise IllegalMove(f"the jump takes {self.hole_name(board.shape, over)}, not {found[2]}")
        return tuple(holes)

    def _require_hole(self, shape: Shape, name: str) -> int:
        if (hole := self.find_hole(shape, name)) is None:
            raise IllegalMove(f"the board has no hole {name}")
        return hole

    def _require_legal(self, board: PegBoard, start: int, landing: int) -> None:
        shape, over = board.shape, (start + landing) // 2
        name = partial(self.hole_name, shape)
        if abs(start - landing) / 2 not in shape.steps or not shape.holes >> over & 1:
            raise IllegalMove(
                f"{name(landing)} is not two holes from {name(start)} in a straight line"
            )
        if not board.pegs >> start & 1:
            raise IllegalMove(f"there is no peg in {name(start)}")
        if not board.pegs >> over & 1:
            raise IllegalMove(f"there is no peg in {name(over)} to jump over")
        if board.pegs >> landing & 1:
            raise IllegalMove(f"{name(landing)} is not empty")

    def write(self, board: PegBoard, move: Chain) -> str:
        return self.link.join([self.hole_name(board.shape, hole) for hole in move])


class ByHoleNumber(ByHole):
    """`4-1`, `4 to 1` or `[4 1]`, with the holes numbered from 1 in reading order."""

    hole_pattern = _NUMBER
    move_pattern = (
        f"{_NUMBER}(?:{_LINK}{_NUMBER})++(?:{_TAKES}{_NUMBER})?|{_BRACKETED}(?!{_LINK})"
        rf"|\({_NUMBER}, ?{_NUMBER}, ?{_NUMBER}\)"  # but `(4, 1)` alone is a row and a column
    )
    example = "4-1"
    first_hole = 1

    def find_hole(self, shape: Shape, name: str) -> int | None:
        return shape.find_hole(str(int(name) + 1 - self.first_hole))

    def hole_name(self, shape: Shape, hole: int) -> str:
        return str(shape.hole_number(hole) - 1 + self.first_hole)

    def split(self, board: PegBoard, text: str) -> list[str]:
        def with_dashes(jump: re.Match[str]) -> str:
            return f" {'-'.join(re.findall(_NUMBER, jump[0]))} "

        square_brackets = text.replace("(", "[").replace(")", "]")
        return super().split(board, re.sub(_BRACKETED, with_dashes, square_brackets))

    def axes(self, shape: Shape) -> list[tuple[int, int, str]]:
        """Each row is labelled with the number of its first hole."""
        firsts = {hole // shape.stride: hole for hole in reversed(list(bits(shape.holes)))}
        return [(row, -1, self.hole_name(shape, hole)) for row, hole in sorted(firsts.items())]


class ByHoleNumberFromZero(ByHoleNumber):
    """As `ByHoleNumber`, but the first hole is 0."""

    example = "3-0"
    first_hole = 0


class ByCoordinates(ByHole):
    """`(0,0)->(0,2)`: row and column, from 0. Two holes with no arrow between are a jump too."""

    hole_pattern = r"\([0-9]{1,3},[0-9]{1,3}\)"
    move_pattern = f"{_PLACE}(?:(?:{_LINK}{_PLACE})++|[, ]{{0,9}}{_PLACE})(?:{_TAKES}{_PLACE})?"
    link = "->"
    example = "(0,0)->(0,2)"

    @classmethod
    def rephrased(cls, text: str) -> str:
        return super().rephrased(re.sub(r"\( ?([0-9]{1,3}) ?, ?([0-9]{1,3}) ?\)", r"(\1,\2)", text))

    def find_hole(self, shape: Shape, name: str) -> int | None:
        row, column = map(int, name.strip("()").split(","))
        hole = row * shape.stride + column
        return hole if column < shape.width and shape.holes >> hole & 1 else None

    def hole_name(self, shape: Shape, hole: int) -> str:
        row, column = divmod(hole, shape.stride)
        return f"({row},{column})"

    def axes(self, shape: Shape) -> list[tuple[int, int, str]]:
        rows = [(row, -1, str(row)) for row in range(shape.height)]
        return rows + [(shape.height, column, str(column)) for column in range(shape.width)]

    def split(self, board: PegBoard, text: str) -> list[str]:
        hole = self.hole_pattern
        text = re.sub(_PLACE, r"(\1,\2)", without_quotes(text))
        chain = f"{hole}(?:(?:{_LINK}{hole})+|[, ]{{0,9}}{hole})"
        return self._words(board.shape, chain, f"{hole}|{OTHER_WORD}", text)
