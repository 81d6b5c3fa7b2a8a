"""The one loop with the variations that exams ask for: alphabetical ties, and tree search."""

from __future__ import annotations

from typing import Any

from attrs import frozen

from mazecore import (
    Fringe,
    FringeSearch,
    Maze,
    Promises,
    Result,
    S,
    Stack,
    Watcher,
    fringe_search,
    option,
)
from mazecore.kit.solvers._ties import Ties, ties_option, with_moves_in_order, with_ties
from mazecore.search.promises import require


@frozen(kw_only=True)
class ClassicSearch(FringeSearch):
    """A `FringeSearch` with options. With their defaults, it is just the loop and its fringe."""

    ties: Ties = ties_option()
    tree_search: bool = option(False, "Keep no record of states: add every neighbour, every time.")
    cycle_check: bool = option(False, "Tree search that skips the states on a node's own route.")

    @property
    def promises(self) -> Promises:
        return Promises(complete=self.is_graph_search)

    @property
    def is_graph_search(self) -> bool:
        """Tree search may never end, or take too long to, so it does not promise to be complete."""
        return not (self.tree_search or self.cycle_check)

    def __call__(
        self, maze: Maze[S], /, *, watch: Watcher[S] | None = None, limit: int | None = None
    ) -> Result[S]:
        require(maze, self.promises.needs, type(self).__name__)
        fringe = self.fringe()
        maze = with_moves_in_order(maze, self.ties, last_first=isinstance(fringe, Stack))
        return self.run_loop(maze, with_ties(fringe, self.ties), watch, limit)

    def run_loop(
        self, maze: Maze[S], fringe: Fringe[S], watch: Watcher[S] | None, limit: int | None
    ) -> Result[S]:
        estimate = getattr(maze, "estimate", None) if self.uses_estimate else None
        rest: Any = {"goal_test": self.goal_test, "estimate": estimate, "watch": watch}
        if self.is_graph_search:
            return fringe_search(maze, fringe, revisit=self.revisit, limit=limit, **rest)
        from mazecore.kit.solvers._tree_search import tree_search

        return tree_search(maze, fringe, cycle_check=self.cycle_check, limit=limit, **rest)


def runs_the_plain_loop(solver: Any) -> bool:
    """Whether the solver's `fringe()` and its two rules say all that there is to say of it."""
    if type(solver).__call__ is ClassicSearch.__call__:
        return bool(solver.is_graph_search and solver.ties != "alphabetical")
    return type(solver).__call__ is FringeSearch.__call__
