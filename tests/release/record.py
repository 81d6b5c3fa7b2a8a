"""Record what a release offers and stores, for test_release.py to hold later versions to.

Run it with the release's own Python, in a new folder named for the commit:

    mkdir tests/release/COMMIT && cd tests/release/COMMIT && python ../record.py
"""

import importlib
import inspect
import json
import pickle
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import mazecore
from mazecore import Graph, Grid

KIT = "walk scene words text reports figure network carving chance scenarios junctions union_find"
MODULES = ["mazecore", "mazecore.testing", "mazecore.experiments"]
MODULES += [f"mazecore.kit.{name}" for name in KIT.split()]
COMMANDS = ["run", "compare", "bench", "analyze", "convert", "generate", "plugins", "new", "check"]
KINDS = ["solver", "fringe", "format", "renderer", "analysis", "generator"]
BENCH = ["bench", "grid.json", "graph.json", "--solver", "bfs", "--solver", "dijkstra"]
BENCH += ["--generate", "prim", "--sizes", "4", "--seeds", "2"]


def maze(*args):
    command = [sys.executable, "-m", "mazecore", *args]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def parameters(function):
    """Name, kind and default of each parameter; None for what cannot be called."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        f"{p.name} {p.kind.name} {'required' if p.default is p.empty else repr(p.default)}"
        for p in found
    ]


def signatures():
    found = {}
    for path in MODULES:
        module = importlib.import_module(path)
        own = [n for n, v in vars(module).items() if getattr(v, "__module__", "") == path]
        for name in getattr(module, "__all__", [n for n in own if not n.startswith("_")]):
            value = getattr(module, name)
            ours = getattr(value, "__module__", "").startswith("mazecore")
            found[f"{path}:{name}"] = parameters(value) if ours else None
            for member in vars(value) if ours and isinstance(value, type) else ():
                if not member.startswith("_"):
                    found[f"{path}:{name}.{member}"] = parameters(getattr(value, member))
    return found


def modules():
    root = Path(mazecore.__file__).parent
    paths = (path.relative_to(root.parent).with_suffix("") for path in root.rglob("*.py"))
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return sorted(name for name in names if "._" not in name)


def digest(grid):
    parts = grid.floor, grid.exits, list(grid.costs or ()), grid.start, grid.goals, grid.thin
    return sha256(repr(parts).encode()).hexdigest()[:16]


def generated():
    found = []
    for plugin in mazecore.plugins("generator"):
        braids = [{}, {"braid": 0.5}] if "--braid" in maze("plugins", plugin.name) else [{}]
        for rows, cols, seed in ((1, 6, 3), (7, 1, 4), (9, 13, 1), (24, 17, 2026)):
            for options in braids:
                made = mazecore.generate(plugin.name, rows, cols, seed=seed, **options)
                found.append([plugin.name, rows, cols, {"seed": seed, **options}, digest(made)])
    return found


def stored():
    """The values whose files are kept."""
    grid = Grid.from_text("S.3#\n.#.G", diagonal="cut")
    edges = [("a", "b", 2), ("b", "c", 0.5), ("a", "c", 4)]
    layout = {"a": (0, 0), "b": (1, 1), "c": (0, 2)}
    graph = Graph(edges, directed=True, start="a", goals=["c"], layout=layout)
    return {"grid": grid, "thin": mazecore.generate("kruskal", 3, 4, seed=1), "graph": graph}


def json_keys():
    commands = ["run grid.json --renderer json", "compare grid.json --solver bfs --json"]
    commands += ["bench grid.json --json", "plugins bfs --json"]
    commands += [f"analyze {p.name} thin.json --json" for p in mazecore.plugins("analysis")]
    printed = {command: json.loads(maze(*command.split())) for command in commands}
    return {c: sorted(data[0] if isinstance(data, list) else data) for c, data in printed.items()}


def main():
    for name, value in stored().items():
        mazecore.save(value, f"{name}.json")
        Path(f"{name}.pickle").write_bytes(pickle.dumps(value))
    Path("result.pickle").write_bytes(pickle.dumps(mazecore.solve(stored()["grid"])))
    mazecore.save(Grid.from_text("#####\n#S.G#\n#####"), "picture.png")
    Path("picture.pickle").write_bytes(pickle.dumps(mazecore.load("picture.png")))
    for rows in map(Path, ("rows.csv", "rows.jsonl")):
        maze(*BENCH, "-o", rows.name)
        lines = rows.read_bytes().splitlines(keepends=True)
        rows.write_bytes(b"".join(lines[:-5]) + lines[-5][:30])  # as a kill leaves it
    for kind in KINDS:
        maze("new", kind, f"old-{kind}")
    flags = re.compile(r"(?m)(?:^  |^  -\w, |, | / )(--[\w-]+)")
    surface = {
        "modules": modules(),
        "signatures": signatures(),
        "flags": {c: sorted(set(flags.findall(maze(c, "--help")))) for c in COMMANDS},
        "plugins": [f"{plugin.kind} {plugin.name}" for plugin in mazecore.plugins()],
        "keys": json_keys(),
        "generated": generated(),
    }
    Path("surface.json").write_text(json.dumps(surface, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
