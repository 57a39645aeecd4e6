"""The ways to name a peg's move: by the holes' names, their numbers, or row and column."""

from __future__ import annotations

import re
from functools import partial
from itertools import pairwise

from ..errors import IllegalMove
from ..notation import ARROW, MULTI, OTHER_WORD, Notation
from ..wording import quoted
from .shape import Chain, PegBoard, Shape, bits

_NAME, _NUMBER = "[A-Za-z]{1,2}[0-9]{1,3}", "[0-9]{1,3}"
_PLACE = r"[(\[] ?([0-9]{1,3}) ?, ?([0-9]{1,3}) ?[)\]]"
_LINK = f"(?: ?(?:{ARROW}|-) ?| to )"


class ByHole(Notation[PegBoard]):
    """`d2-d4`, or the chain `d2-d4-f4`."""

    hole_pattern = _NAME
    move_pattern = f"{_NAME}(?:(?:{_LINK}{_NAME})++|{_NAME})"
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
        """`d2 jumps over d3 to d4`, and `"from": "d2", "to": "d4"`, become `d2 to d4`."""
        hole = cls.hole_pattern
        over = f"(?:jumps )?(?:over {hole},? )?"
        return re.sub(
            rf"(?i)({hole})[\"', ]{{1,9}}{over}(?:in)?to[\"': ]{{1,9}}(?={hole})", r"\1 to ", text
        )

    def split(self, board: PegBoard, text: str) -> list[str]:
        hole = self.hole_pattern
        text = re.sub(f"(?<=[0-9])(?: to | - )(?={hole}(?![-\\w]))", "-", text.lower())
        # Where dashes join the holes, an arrow parts two moves. Otherwise it joins two holes.
        has_dashes = re.search(f"[0-9]-{hole}", text)
        text = re.sub(f" ?{ARROW} ?", " " if has_dashes else "-", text)
        pair = _NAME * 2  # as in `d2d4`
        words: list[str] = []
        for word in re.findall(f"{hole}(?:-{hole})+|{pair}|{OTHER_WORD}", text):
            holes = re.findall(hole, word)
            if len(holes) < 2 or word not in ("-".join(holes), "".join(holes)):
                words.append(word)
            else:
                words += self._chain_words(holes)
        return words

    def _chain_words(self, holes: list[str]) -> list[str]:
        """A chain through some holes as one word in `multi`, and else as a word a jump."""
        chains = [holes] if self.metric == MULTI else pairwise(holes)
        return list(map(self.link.join, chains))

    def read(self, board: PegBoard, word: str) -> Chain:
        names = word.split(self.link)
        if len(names) < 2 or not all(re.fullmatch(self.hole_pattern, name) for name in names):
            raise IllegalMove(f"{quoted(word)} is not a jump such as {self.example}")
        holes: list[int] = []
        for name in names:
            if (hole := self.find_hole(board.shape, name)) is None:
                raise IllegalMove(f"the board has no hole {name}")
            holes.append(hole)
        for start, landing in pairwise(holes):
            self._require_legal(board, start, landing)
            board = board.after_jump(start, landing)
        return tuple(holes)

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
    """`4-1` or `4 to 1`, with the holes numbered from 1 in reading order."""

    hole_pattern = _NUMBER
    move_pattern = f"{_NUMBER}(?:{_LINK}{_NUMBER})++"
    example = "4-1"

    def hole_name(self, shape: Shape, hole: int) -> str:
        return str(shape.hole_number(hole))

    def axes(self, shape: Shape) -> list[tuple[int, int, str]]:
        """Each row is labelled with the number of its first hole."""
        firsts = {hole // shape.stride: hole for hole in reversed(list(bits(shape.holes)))}
        return [(row, -1, self.hole_name(shape, hole)) for row, hole in sorted(firsts.items())]


class ByCoordinates(ByHole):
    """`(0,0)->(0,2)`: row and column, from 0. Two holes with no arrow between are a jump too."""

    hole_pattern = r"\([0-9]{1,3},[0-9]{1,3}\)"
    move_pattern = f"{_PLACE}(?:(?:{_LINK}{_PLACE})++|[, ]{{0,9}}{_PLACE})"
    link = "->"
    example = "(0,0)->(0,2)"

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
        text = re.sub(_PLACE, r"(\1,\2)", text)
        words: list[str] = []
        for word in re.findall(
            f"{hole}(?:(?:{_LINK}{hole})+|[, ]{{0,9}}{hole})?|{OTHER_WORD}", text
        ):
            holes = re.findall(hole, word)
            words += self._chain_words(holes) if len(holes) > 1 else [word]
        return words
