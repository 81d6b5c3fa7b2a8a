"""The blocks and liberties of a Go board, kept with union-find.

A block is a set of stones of one colour that touch. Its liberties are the empty points beside it.
Blocks only ever merge, which is what union-find is for. Capturing is left out.
"""

from mazecore.kit.union_find import UnionFind


class Board:
    """The points are numbered from 0 in reading order."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.stones: dict[int, str] = {}
        self.blocks: UnionFind[int] = UnionFind()
        self._liberties: dict[int, set[int]] = {}  # by the root of each block

    def neighbours(self, point: int) -> list[int]:
        """Clockwise from the right."""
        row, col = divmod(point, self.cols)
        around = [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]
        return [r * self.cols + c for r, c in around if 0 <= r < self.rows and 0 <= c < self.cols]

    def liberties(self, stone: int) -> set[int]:
        return self._liberties[self.blocks.find(stone)]

    def play(self, colour: str, point: int) -> None:
        if point in self.stones or not 0 <= point < self.rows * self.cols:
            raise ValueError(f"{point} is not an empty point of the board.")
        self.stones[point] = colour
        self.blocks.add(point)
        self._liberties[point] = set()
        for other in self.neighbours(point):
            if other not in self.stones:
                self.liberties(point).add(other)
                continue
            self.liberties(other).discard(point)
            if self.stones[other] == colour:
                self._join(point, other)

    def _join(self, a: int, b: int) -> None:
        one, other = self.blocks.find(a), self.blocks.find(b)
        if self.blocks.union(one, other):
            joined = self._liberties.pop(one) | self._liberties.pop(other)
            self._liberties[self.blocks.find(a)] = joined


def main() -> None:
    board = Board(3, 4)
    for turn, point in enumerate([6, 8, 9, 4, 5, 0, 1]):
        colour = "white" if turn % 2 else "black"
        before = dict(board.blocks.parents)
        board.play(colour, point)
        checked = ", ".join(map(str, board.neighbours(point)))
        links = [
            f"{stone} points to {parent}"
            for stone, parent in sorted(board.blocks.parents.items())
            if parent != before.get(stone, stone)
        ]
        print("; ".join([f"{colour} {point} checks {checked}", *links]))
    for block in board.blocks.sets():
        liberties = sorted(board.liberties(block[0])) or "none"
        print(f"{board.stones[block[0]]} block {sorted(block)}, liberties {liberties}")


if __name__ == "__main__":
    main()
