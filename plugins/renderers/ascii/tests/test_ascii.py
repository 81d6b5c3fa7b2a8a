import io
import re

import pytest

import mazecore
from mazecore_renderer_ascii import Ascii
from mazecore_solver_bfs import BreadthFirst
from support import grid, maze


class Terminal(io.StringIO):
    def isatty(self):
        return True


def on_a_terminal(drawing, **options):
    out = Terminal()
    Ascii(**options)(mazecore.Job(grid(drawing), BreadthFirst(), "bfs"), out)
    return out.getvalue()


def test_it_shows_the_route_what_was_visited_and_what_waits():
    lines = maze("run", "--solver", "bfs", stdin="#....S..G").out.splitlines()
    assert lines[0] == "# o..S**G"
    assert lines[2] == "S start   G goal   * route   . visited   o fringe   # wall"
    assert lines[3].startswith("bfs: solved in 3 steps, cost 3, 5 expanded [text")


def test_without_a_route_it_shows_what_was_reached_and_names_the_nearest():
    out = maze("run", stdin="S.#G\n..##").out
    assert out.startswith("S.#G\n..##\n")
    assert "4 positions reached, nearest to the goal (0, 1)" in out


def test_costs_stay_visible_beside_the_marks():
    assert maze("run", stdin="S5G").out.startswith("S *5G \n")


def test_thin_walls_are_drawn_thin():
    out = maze("run", "--cells", stdin="#####\n#S.G#\n#####").out
    assert out.startswith("+---+---+\n| S * G |\n+---+---+\n")


def test_it_is_coloured_on_a_terminal_unless_no_color_is_set(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    coloured = on_a_terminal("S.G")
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured).startswith("S * G \n")
    assert "\x1b[" in coloured
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in on_a_terminal("S.G")


def test_a_maze_wider_than_the_terminal_is_left_out_unless_asked_for(monkeypatch, flag_wording):
    monkeypatch.setenv("COLUMNS", "4")
    with pytest.warns(mazecore.Note, match="--whole"):
        assert on_a_terminal("S....G").startswith("bfs: solved")
    assert "*" in on_a_terminal("S....G", whole=True)


def test_a_maze_that_is_no_grid_has_its_route_listed():
    graph = mazecore.Graph([("a", "b")], start="a", goals=["b"])
    assert str(mazecore.render(graph)).startswith("start  a\n   to  b\n")


def test_a_huge_maze_has_only_its_route_drawn_unless_asked_for_more():
    huge = mazecore.Grid(1001, 1000, start=(0, 0), goals=[(0, 3)])
    with pytest.warns(mazecore.Note, match="only the route"):
        assert str(mazecore.render(huge, solver="bfs")).split()[0:2] == ["S**G", "S"]
    assert str(mazecore.render(huge, solver="bfs", whole=True)).split()[0:2] == ["S**G", ".o"]
