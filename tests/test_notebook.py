import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from support import ROOT


def test_the_example_notebook_runs_and_every_cell_shows_a_picture(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for name in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    notebook = nbformat.read(ROOT / "examples" / "searching.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT / "examples"}}).execute()

    outputs = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    maze, result, search, film, player, graph = (only.data for [only] in outputs)
    assert 'class="route"' not in maze["image/svg+xml"]
    assert "astar: solved in 32 steps" in result["image/svg+xml"]
    assert "visited, early to late" in search["image/svg+xml"]
    assert 'src="data:image/gif;base64,' in film["text/html"]
    assert player["text/html"].startswith("<iframe")
    assert "solved in 4 steps, cost 6" in graph["image/svg+xml"]
