"""The book-keeping of a solver that walks: one position at a time, with no fringe."""

from __future__ import annotations

from typing import Generic

from attrs import evolve

from mazecore import Event, Maze, Move, Node, Result, S, Watcher

__all__ = ["Walk"]


class Walk(Generic[S]):
    """A walker in a maze. It counts the steps, tells the watcher, and erases loops from the path.

        walk = Walk(maze, watch, limit)
        while walk.goes_on():
            walk.step(choose(maze.moves(walk.here)))
        return walk.result()

    With `remember=False` it keeps no path and no record of where it has been.
    """

    def __init__(
        self, maze: Maze[S], watch: Watcher[S] | None, limit: int | None, *, remember: bool = True
    ) -> None:
        self._maze, self._watch, self._limit, self._remember = maze, watch, limit, remember
        self._node = Node(maze.start)
        self._path = {maze.start: self._node}
        self.reached = {maze.start}
        self.steps = 0

    @property
    def here(self) -> S:
        return self._node.state

    def goes_on(self) -> bool:
        """False at a goal or at the limit."""
        return not self._maze.is_goal(self.here) and self.steps != self._limit

    def step(self, move: Move[S]) -> None:
        """Make one of the moves from `here`."""
        self._tell()
        self.steps += 1
        via, state, _ = move
        if not self._remember:
            self._node = Node(state, via=via)
        elif state in self._path:  # the walk has closed a loop: cut it out
            while self.here != state:
                self._path.popitem()
                left, self._node = self._node, next(reversed(self._path.values()))
                if self._watch:
                    self._watch(Event.of("retreat", left))
        else:
            self._node = self._path[state] = self._node.child(*move)
            self.reached.add(state)

    def result(self) -> Result[S]:
        """Solved if `here` is a goal; otherwise the walk gave up at its limit."""
        if not self._maze.is_goal(self.here):
            return self._gave_up(f"stopped at {self.here}, at the limit of {self.steps} steps")
        if self._watch:
            self._watch(Event.of("goal", self._node))
        if not self._remember:
            return Result("solved", expanded=self.steps, message=f"arrived at {self.here}")
        return Result.solved(self._node, self.steps, self.reached)

    def stuck(self, why: str) -> Result[S]:
        """Give up at `here`. Finding that there is no move to make is not a step."""
        self._tell()
        return self._gave_up(f"stuck at {self.here}: {why}")

    def unreachable(self) -> Result[S]:
        """For a complete walker, once it has proved that no goal can be reached."""
        self._tell()
        return Result.unreachable(self._maze, self.steps, self.reached)

    def _tell(self) -> None:
        if self._watch:
            event = Event.of("visit", self._node)
            self._watch(event if self._remember else evolve(event, cost=None))

    def _gave_up(self, why: str) -> Result[S]:
        reached = self.reached if self._remember else None
        return Result.gave_up(self._maze, self.steps, reached, why=why)
