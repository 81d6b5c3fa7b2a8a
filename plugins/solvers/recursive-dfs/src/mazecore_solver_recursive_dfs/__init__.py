from collections.abc import Iterator
from random import Random

from attrs import frozen

from mazecore import Event, Maze, Move, Node, Promises, Result, S, Watcher, option


@frozen
class RecursiveDepthFirst:
    """Go as deep as possible, and back out of dead ends: no return, with retry. O(V + E).

    It visits in the order of the recursive program, but keeps the stack of calls itself, so no
    route is too long for it.
    """

    seed: int | None = option(None, "Shuffle the moves at each state.")

    promises = Promises(complete=True)

    def __call__(
        self, maze: Maze[S], *, watch: Watcher[S] | None = None, limit: int | None = None
    ) -> Result[S]:
        tell = watch or (lambda event: None)
        random = Random(self.seed)
        calls: list[tuple[Node[S], Iterator[Move[S]]]] = []  # each with the moves yet to try
        visited: set[S] = set()

        def next_node() -> Node[S] | None:
            while calls:
                node, untried = calls[-1]
                for via, state, cost in untried:
                    if state not in visited:
                        return node.child(via, state, cost)
                    tell(Event("skip", state, node.state, via, reason="seen"))
                calls.pop()
                tell(Event.of("retreat", node))
            return None

        node: Node[S] | None = Node(maze.start)
        while node:
            if maze.is_goal(node.state):
                tell(Event.of("goal", node))
                return Result.solved(node, len(visited), {*visited, node.state})
            if len(visited) == limit:
                return Result.gave_up(maze, len(visited), visited)
            visited.add(node.state)
            tell(Event.of("visit", node))
            moves = list(maze.moves(node.state))
            if self.seed is not None:
                random.shuffle(moves)
            calls.append((node, iter(moves)))
            node = next_node()
        return Result.unreachable(maze, len(visited), visited)
