"""Peg solitaire in both metrics, by trying every line. It shares no code with the product."""

from fractions import Fraction
from functools import cache
from itertools import pairwise

from reference import hole_at, peg_jumps, read_pegs


def name(hole):
    row, column = hole
    return f"{chr(ord('a') + column)}{row + 1}"


class Game:
    """The optimal lines from a printed board. A move is a tuple of holes."""

    def __init__(self, board, metric="single", finish=None):
        self.holes, self.start, self.directions = read_pegs(board)
        self.is_multi, self.finish = metric == "multi", finish and {hole_at(finish)}
        self.moves, self.value, self.count = map(cache, (self.moves, self.value, self.count))
        self.chance = cache(self.chance)

    def moves(self, pegs):
        """{move: the pegs afterwards}."""
        found = peg_jumps(self.holes, pegs, self.directions)
        for (start, landing), after in list(found.items()) if self.is_multi else ():
            for rest, end in self.moves(after).items():
                if rest[0] == landing:
                    found[(start, *rest)] = end
        return found

    def value(self, pegs):
        """The fewest pegs left, and then the fewest moves; None if the finish is out of reach."""
        later = filter(None, map(self.value, self.moves(pegs).values()))
        values = [(left, moves + 1) for left, moves in later]
        if not self.finish or pegs == self.finish:
            values.append((len(pegs), 0))
        return min(values, default=None)

    def best_moves(self, pegs):
        left, moves = self.value(pegs)
        options = self.moves(pegs).items()
        return {move: after for move, after in options if self.value(after) == (left, moves - 1)}

    def count(self, pegs):
        if self.value(pegs) is None:
            return 0
        return sum(map(self.count, self.best_moves(pegs).values())) or 1

    def chance(self, pegs):
        """How often random play ends as well as the best play does. The metric must be single."""
        if self.value(pegs) is None:
            return 0
        best = self.best_moves(pegs).values()
        return Fraction(sum(map(self.chance, best)), len(self.moves(pegs))) if best else 1

    def lines(self, pegs):
        """Every optimal line, in words."""
        if self.value(pegs) is None:
            return []
        return [
            (written(move), *rest)
            for move, after in self.best_moves(pegs).items()
            for rest in self.lines(after)
        ] or [()]

    def play(self, pegs, words):
        """The pegs after some moves, which must be legal."""
        for word in words:
            holes = tuple(map(hole_at, word.split("-")))
            assert self.is_multi or len(holes) == 2
            for jump in pairwise(holes):
                pegs = peg_jumps(self.holes, pegs, self.directions)[jump]
        return pegs


def written(move):
    return "-".join(map(name, move))


def replays(answer, finish=None):
    """Whether the moves of an answer, as a dict, are legal and do what it says."""
    game = Game(answer["board"], answer.get("metric", "single"), finish)
    end = game.play(game.start, answer["moves"])
    is_as_stated = (len(end), len(answer["moves"])) == (answer["pegs_left"], answer["distance"])
    return is_as_stated and (not finish or end == game.finish)
