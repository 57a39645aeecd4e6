"""Goals with equal tiles and `?`, by plain search. It shares no code with the product."""

from functools import cache

import reference_metrics


def read_goal(goal):
    """(tiles, columns) of a printed goal, with "?" as it stands."""
    words = goal.replace("/", " ").split()
    return tuple(w if w == "?" else int(w) for w in words), len(goal.split("/")[0].split())


def masked(puzzle, goal, board):
    """A printed board's tiles, with "?" for each that the goal does not name."""
    kept = {*read_goal(goal)[0], *([0] if puzzle == "slide" else [])}
    return tuple(tile if tile in kept else "?" for tile in read_goal(board)[0])


def finished(puzzle, goal):
    """Every masked board that meets a goal."""
    tiles, _ = read_goal(goal)
    if puzzle == "square" or 0 in tiles:
        return [tiles]
    return [(*tiles[:n], 0, *tiles[n + 1 :]) for n, tile in enumerate(tiles) if tile == "?"]


@cache
def values(puzzle, goal, metric, deepest=999):
    """{masked tiles: (distance, number of solutions)} for the boards that can reach a goal."""
    known, layer, distance = {}, dict.fromkeys(finished(puzzle, goal), 1), 0
    while layer:
        known |= {tiles: (distance, ways) for tiles, ways in layer.items()}
        farther = {}
        for tiles, ways in layer.items() if distance < deepest else ():
            moves = reference_metrics.options(puzzle, tiles, read_goal(goal)[1], metric)
            for after in moves.values():
                if after not in known:
                    farther[after] = farther.get(after, 0) + ways
        layer, distance = farther, distance + 1
    return known


def solves(puzzle, goal, metric, board, moves):
    """Whether some moves, each one move of the metric, finish a printed board."""
    end = reference_metrics.played(puzzle, board, moves, metric)
    return masked(puzzle, goal, end) in finished(puzzle, goal)
