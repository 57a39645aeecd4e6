"""A student's program, on the reference solvers: `student.py TARGET [BUG]`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

import reference
import reference_slide


def square_line(tiles):
    """A shortest line, found from both ends. It tries the moves backwards, unlike the product."""
    lines = [{tiles: []}, {reference.SOLVED_SQUARE: []}]
    fronts, side = [[tiles], [reference.SOLVED_SQUARE]], 0
    while tiles != reference.SOLVED_SQUARE:
        reached = []
        for board in fronts[side]:
            for move in reversed(reference.SQUARE_MOVES):
                if (after := reference.cycle(board, move)) not in lines[side]:
                    lines[side][after] = [*lines[side][board], move]
                    reached.append(after)
                if after in lines[1 - side]:
                    back = [f"{m[:3]}{4 - int(m[3])}" for m in reversed(lines[1][after])]
                    return lines[0][after] + back
        fronts[side], side = reached, 1 - side
    return []


def peg_line(holes, pegs, directions):
    fewest = reference.peg_endings(holes, pegs, directions)[0]
    for jump, after in reference.peg_jumps(holes, pegs, directions).items():
        if reference.peg_endings(holes, after, directions)[0] == fewest:
            names = "-".join(f"{chr(ord('a') + column)}{row + 1}" for row, column in jump)
            return [names, *peg_line(holes, after, directions)]
    return []


def answer(target, text, bug=""):
    """What the program prints for an input."""
    rows = text.strip().split("\n")
    if target == "9207":
        lines, fewest = [], 99
        for board in "\n".join(rows[1:]).split("\n\n"):
            holes, pegs, directions = reference.read_pegs(board.replace("\n", "/"))
            own = reference.peg_endings(holes, pegs, directions)[0]
            fewest = min(fewest, own) if bug == "keeps its best" else own
            stuck = bug == "needs a jump" and own == len(pegs) > 1
            lines.append("0 0" if stuck else f"{fewest} {len(pegs) - fewest}")
        return "\n".join(lines)
    if target == "peg":
        line = peg_line(*reference.read_pegs("/".join(rows)))
        return " ".join(line[:1] if bug else line)
    tiles, columns = reference.read_tiles("/".join(rows))
    if target in ("2549", "square"):
        line = ["R1+1", "R1+3"] if bug == "always moves" else square_line(tiles)
        if target == "square":
            return " ".join(line)
        moves = [f"{'RC'.index(move[0]) + 1} {move[1]} {move[3]}" for move in line]
        return "\n".join([str(len(line)), *moves])
    known = reference_slide.distances((*range(1, len(tiles)), 0), columns, "single")
    if target == "1525":
        return str(known.get(tiles, 0 if bug == "no parity" else -1))
    if tiles not in known:
        return "There is no solution."
    line = reference_slide.first_shortest_line(tiles, columns, "single", known)
    return "The answer is " + " ".join(line[:3] if bug else line) if line else ""


if __name__ == "__main__":
    print(answer(sys.argv[1], sys.stdin.read(), *sys.argv[2:]))
