"""A maze that is no grid: the 8-puzzle. A state is the board, read row by row; 0 is the gap."""

import mazecore

SOLVED = "123456780"
SLIDES = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


class EightPuzzle:
    def __init__(self, start: str = "413726580"):
        self.start = start

    def is_goal(self, board):
        return board == SOLVED

    def moves(self, board):
        row, col = divmod(board.index("0"), 3)
        for name, (down, across) in SLIDES.items():
            if 0 <= row + down < 3 and 0 <= col + across < 3:
                tile = board[3 * (row + down) + col + across]
                yield name, board.translate(str.maketrans("0" + tile, tile + "0")), 1

    def estimate(self, board):
        """Optional, for A* and greedy: each tile must travel at least this far."""
        places = [(board.index(tile), SOLVED.index(tile)) for tile in "12345678"]
        return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in places)

    def label(self, board):
        """Optional: how a picture shows a state."""
        return "\n".join(board.replace("0", " ")[first : first + 3] for first in (0, 3, 6))


if __name__ == "__main__":
    hardest = EightPuzzle("867254301")
    for solver in ("bfs", "astar", "greedy"):
        result = mazecore.solve(hardest, solver)
        print(f"{solver}: {result.steps} moves, {result.expanded} boards expanded")
