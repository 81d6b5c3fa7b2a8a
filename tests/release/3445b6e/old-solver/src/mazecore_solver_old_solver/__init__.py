from collections import deque

from attrs import frozen
from mazecore import Event, Maze, Node, Promises, Result, S, Watcher, option


@frozen
class OldSolver:
    """Search outwards from the start, one step at a time.

    `maze plugins` shows this docstring. Replace it along with the algorithm.
    """

    # Each field is an option: this one is --last-first on the command line.
    last_first: bool = option(False, "Try each state's moves in the opposite order.")

    api_version = 1
    # `maze check` holds the solver to these.
    promises = Promises(complete=True, fewest_steps=True)

    def __call__(
        self,
        maze: Maze[S],
        *,
        watch: Watcher[S] | None = None,
        limit: int | None = None,
    ) -> Result[S]:
        tell = watch or (lambda event: None)  # renderers draw from these events
        fringe = deque([Node(maze.start)])
        tell(Event.of("add", fringe[0]))
        seen = {maze.start}
        expanded = 0

        while fringe:
            node = fringe.popleft()
            if maze.is_goal(node.state):
                tell(Event.of("goal", node))
                return Result.solved(node, expanded, seen)
            if expanded == limit:
                return Result.gave_up(maze, expanded, seen)

            expanded += 1
            tell(Event.of("visit", node))
            moves = list(maze.moves(node.state))
            for label, state, cost in reversed(moves) if self.last_first else moves:
                if state not in seen:
                    seen.add(state)
                    child = node.child(label, state, cost)
                    fringe.append(child)
                    tell(Event.of("add", child))

        return Result.unreachable(maze, expanded, seen)
