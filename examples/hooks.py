"""A scoreboard made with two hooks: which solver reached the goal with the fewest visits?

    python examples/hooks.py run --solver bfs
    python examples/hooks.py run --solver dfs
    python examples/hooks.py scores

Run like this, it is `maze` with the hooks added. A package adds them to `maze` itself, with an
entry point in the group `mazecore.hooks`.
"""

import json
import runpy
import sys
from pathlib import Path

import mazecore
from mazecore.kit.analyses.reports import Table

SCORES = Path("maze-scores.jsonl")


@mazecore.hookimpl
def mazecore_watch(maze, solver):
    origin = getattr(maze, "origin", None)
    if origin is None or not origin.name:
        return None  # with nobody watching, the search runs at full speed
    visits = 0

    def watch(event):
        nonlocal visits
        visits += event.kind == "visit"
        if event.kind == "goal":
            score = {"maze": origin.name, "solver": type(solver).__name__, "visits": visits}
            with SCORES.open("a", encoding="utf-8") as file:
                print(json.dumps(score), file=file)

    return watch


@mazecore.hookimpl
def mazecore_commands(app):
    @app.command()
    def scores():
        """Rank the searches made in this folder."""
        lines = SCORES.read_text("utf-8").splitlines() if SCORES.exists() else []
        rows = sorted((s["maze"], s["visits"], s["solver"]) for s in map(json.loads, lines))
        print(*Table(rows, headings=("maze", "visits", "solver")).lines(), sep="\n")


if __name__ == "__main__":
    mazecore.register("hook", "scoreboard", sys.modules[__name__])
    runpy.run_module("mazecore", run_name="__main__")
