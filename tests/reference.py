"""Plain solvers and move rules that share no code with the product."""

from collections import deque
from functools import cache

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
SOLVED_SQUARE = tuple(range(1, 17))
SQUARE_MOVES = [f"{axis}{line}+{by}" for axis in "RC" for line in (1, 2, 3, 4) for by in (1, 2, 3)]


def read_tiles(text):
    """(tiles, columns) of a printed board."""
    return tuple(map(int, text.replace("/", " ").split())), len(text.split("/")[0].split())


def write_tiles(tiles, columns):
    rows = [tiles[start : start + columns] for start in range(0, len(tiles), columns)]
    return "/".join(" ".join(map(str, row)) for row in rows)


def slide(tiles, columns, move):
    """The tiles after the blank goes one way, or None at an edge."""
    blank = tiles.index(0)
    row, column = blank // columns + STEPS[move][0], blank % columns + STEPS[move][1]
    if not (0 <= row < len(tiles) // columns and 0 <= column < columns):
        return None
    after = list(tiles)
    after[blank], after[row * columns + column] = after[row * columns + column], 0
    return tuple(after)


@cache
def slide_distances(goal):
    """The distance of every board that can reach a printed goal."""
    start, columns = read_tiles(goal)
    distances, queue = {start: 0}, deque([start])
    while queue:
        tiles = queue.popleft()
        for move in STEPS:
            after = slide(tiles, columns, move)
            if after is not None and after not in distances:
                distances[after] = distances[tiles] + 1
                queue.append(after)
    return distances


def slide_best_moves(tiles, goal):
    distances, columns = slide_distances(goal), read_tiles(goal)[1]
    return [m for m in STEPS if distances.get(slide(tiles, columns, m)) == distances[tiles] - 1]


def play_slide(board, moves):
    tiles, columns = read_tiles(board)
    for move in moves:
        tiles = slide(tiles, columns, move)
    return write_tiles(tiles, columns)


def cycle(tiles, move):
    """The square after a move such as R2+1."""
    line, by = int(move[1]) - 1, int(move[3])
    cells = [4 * line + i if move[0] == "R" else 4 * i + line for i in range(4)]
    after = list(tiles)
    for i, cell in enumerate(cells):
        after[cells[(i + by) % 4]] = tiles[cell]
    return tuple(after)


def play_square(tiles, moves):
    for move in moves:
        tiles = cycle(tiles, move)
    return tiles


def square_distance(tiles):
    """Bidirectional breadth-first search. Fit for up to 7 moves."""
    seen, fronts = [{tiles}, {SOLVED_SQUARE}], [[tiles], [SOLVED_SQUARE]]
    distance = 0
    while tiles != SOLVED_SQUARE:
        side, reached = distance % 2, []
        distance += 1
        for board in fronts[side]:
            for move in SQUARE_MOVES:
                after = cycle(board, move)
                if after in seen[1 - side]:
                    return distance
                if after not in seen[side]:
                    seen[side].add(after)
                    reached.append(after)
        fronts[side] = reached
    return 0


@cache
def square_layers(depth):
    """The set of boards at each distance up to `depth`."""
    layers = [{SOLVED_SQUARE}]
    for _ in range(depth):
        reached = {cycle(board, move) for board in layers[-1] for move in SQUARE_MOVES}
        layers.append(reached.difference(*layers[-2:]))
    return layers


def read_pegs(text):
    """(holes, pegs, directions) of a printed board."""
    directions = [(0, 1), (0, -1), (1, 0), (-1, 0)]
    if text.startswith("triangular:"):
        text, directions = text.removeprefix("triangular:"), [*directions, (1, 1), (-1, -1)]
    cells = {(r, c): char for r, row in enumerate(text.split("/")) for c, char in enumerate(row)}
    holes = frozenset(place for place, char in cells.items() if char != "#")
    return holes, frozenset(place for place in holes if cells[place] == "o"), tuple(directions)


def hole_at(name):
    return int(name[1:]) - 1, ord(name[0]) - ord("a")


def peg_jumps(holes, pegs, directions):
    """{(from, to): the pegs afterwards}."""
    found = {}
    for r, c in pegs:
        for down, right in directions:
            over, landing = (r + down, c + right), (r + 2 * down, c + 2 * right)
            if over in pegs and landing in holes and landing not in pegs:
                found[(r, c), landing] = pegs - {(r, c), over} | {landing}
    return found


@cache
def peg_endings(holes, pegs, directions):
    """The fewest pegs that can be left, and the holes where a single one can."""
    results = [
        peg_endings(holes, after, directions)
        for after in peg_jumps(holes, pegs, directions).values()
    ]
    if not results:
        return len(pegs), pegs if len(pegs) == 1 else frozenset()
    return min(fewest for fewest, _ in results), frozenset().union(*(last for _, last in results))


def play_pegs(board, moves):
    holes, pegs, directions = read_pegs(board)
    for move in moves:
        pegs = peg_jumps(holes, pegs, directions)[tuple(map(hole_at, move.split("-")))]
    return pegs


def replays(answer):
    """Whether the moves of an answer, as a dict, are legal and do what it says."""
    board, moves = answer["board"], answer["moves"]
    if answer["puzzle"] == "peg":
        arrives = len(play_pegs(board, moves)) == answer["pegs_left"]
    elif answer["puzzle"] == "square":
        arrives = play_square(read_tiles(board)[0], moves) == SOLVED_SQUARE
    else:
        arrives = play_slide(board, moves) == answer["goal"]
    return arrives and len(moves) == answer["distance"]
