"""What a competent user would write without puzzlebase: `baselines.py NAME DATABASE INPUT`."""

import csv
import sqlite3
import sys


def distances(database, boards):
    table = dict(sqlite3.connect(database).execute("select board, distance from slide_3x3"))
    for line in boards:
        sys.stdout.write(f"{table.get(line.strip(), -1)}\n")


def labelled_csv(database, boards):
    table = dict(sqlite3.connect(database).execute("select board, distance from slide_3x3"))
    reader, writer = csv.reader(boards), csv.writer(sys.stdout, lineterminator="\n")
    header = next(reader)
    column = header.index("board")
    writer.writerow([*header, "distance"])
    for row in reader:
        row.append(table.get(row[column], -1))
        writer.writerow(row)


def move_lists(database, boards):
    table = dict(sqlite3.connect(database).execute("select board, move from slide_3x3"))
    steps = {"U": -3, "D": 3, "L": -1, "R": 1}
    for line in boards:
        board, moves = line.strip(), []
        while move := table[board]:
            moves.append(move)
            tile = board[board.index("0") + steps[move]]
            board = board.replace("0", "x").replace(tile, "0").replace("x", tile)
        sys.stdout.write(f"{len(moves)}\t{' '.join(moves)}\n")


def fewest_pegs(grid):
    """Textbook backtracking, on a list of lists of characters."""
    best = None
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            if cell != "o":
                continue
            for down, right in ((0, 1), (0, -1), (1, 0), (-1, 0)):
                r2, c2 = r + 2 * down, c + 2 * right
                if not (0 <= r2 < len(grid) and 0 <= c2 < len(row)):
                    continue
                if grid[r + down][c + right] == "o" and grid[r2][c2] == ".":
                    grid[r][c], grid[r + down][c + right], grid[r2][c2] = ".", ".", "o"
                    left = fewest_pegs(grid)
                    best = left if best is None else min(best, left)
                    grid[r][c], grid[r + down][c + right], grid[r2][c2] = "o", "o", "."
    return sum(row.count("o") for row in grid) if best is None else best


if __name__ == "__main__":
    script = {"distances": distances, "csv": labelled_csv, "moves": move_lists}[sys.argv[1]]
    with open(sys.argv[3], newline="") as file:
        script(sys.argv[2], file)
