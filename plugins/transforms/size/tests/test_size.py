import math
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazecore
from mazecore import Grid, UsageError, solve, transform
from support import ROOT, grid, maze

LAB = [ROOT / "examples/mazes/lab.yaml", "--goal-xy", "1.5,0.7"]


@st.composite
def rooms(draw):
    random = draw(st.randoms(use_true_random=True))
    rows, cols = draw(st.integers(7, 13)), draw(st.integers(7, 13))
    floor = bytes(random.random() > 0.04 for _ in range(rows * cols))
    return Grid(rows, cols, floor, diagonal=draw(st.sampled_from(["never", "clear"])))


def clearance(board, point):
    """By brute force: the distance to the nearest wall tile, or to the outside."""
    tiles = product(range(-1, board.rows + 1), range(-1, board.cols + 1))
    return min(
        math.hypot(*(max(abs(a - b) - 0.5, 0) for a, b in zip(point, tile, strict=True)))
        for tile in tiles
        if not board.is_floor(tile)
    )


def along(path, pieces=12):
    for a, b in pairwise(path):
        for n in range(pieces + 1):
            yield a[0] + (b[0] - a[0]) * n / pieces, a[1] + (b[1] - a[1]) * n / pieces


@given(rooms(), st.integers(1, 4))
def test_a_square_fits_where_all_of_its_tiles_are_floor(board, size):
    square = list(product(range(size), repeat=2))
    fits = [
        (r, c)
        for r, c in board.positions()
        if all(board.is_floor((r + a, c + b)) for a, b in square)
    ]
    if fits:
        assert list(transform(board, "size", size=size).positions()) == fits


@given(rooms(), st.sampled_from([0, 0.6, 1, 1.5]))
def test_a_disc_fits_where_it_overlaps_no_wall_and_its_waypoints_keep_the_radius(board, radius):
    fits = [position for position in board.positions() if clearance(board, position) >= radius]
    if not fits:
        return
    sized = transform(board.replace(start=fits[0], goals=fits[-1:]), "size", radius=radius)
    assert list(sized.positions()) == fits
    steps, smooth = solve(sized), solve(transform(sized, "smooth"))
    assert smooth.status == steps.status
    if steps.path:
        assert [p for p in steps.path if p in smooth.path] == list(smooth.path)
        assert (smooth.path[0], smooth.path[-1]) == (fits[0], fits[-1])
        assert smooth.cost <= steps.cost + 1e-9
        assert all(clearance(board, point) > max(radius - 1e-9, 0) for point in along(smooth.path))


def test_waypoints_go_round_thin_walls_and_keep_every_goal():
    cells = mazecore.generate("kruskal", 8, 8, seed=3)
    smooth = solve(transform(cells, "smooth"))
    entered = [(round(row), round(col)) for row, col in along(smooth.path, 997)]
    assert list(dict.fromkeys(entered)) == list(solve(cells).path)
    assert smooth.steps < solve(cells).steps
    ran = maze(
        "run",
        "-",
        "--transform",
        "all-goals",
        "--smooth",
        "--renderer",
        "json",
        stdin="S.G\n...\n..G",
    )
    assert ran.json["path"] == [[0, 0], [0, 2], [2, 2]]


def test_a_route_keeps_away_from_walls_only_where_there_is_room():
    hall = Grid(7, 15, start=(0, 0), goals=[(0, 14)])
    assert (2, 7) in solve(transform(hall, "size", keep_away=2)).path
    assert solve(transform(grid("S...G"), "size", keep_away=2)).steps == 4


def test_a_large_agent_takes_the_wide_door_and_is_drawn_on_the_true_walls():
    drawing = "S.#G.\n.....\n..#..\n.....\n.....\n"
    ran = maze("run", "-", "--transform", "size", "--size", 2, stdin=drawing)
    assert ("solved in 9 steps" in ran.out, ran.out.split("\n\n")[0].count("#")) == (True, 2)


def test_on_a_robots_map_lengths_and_waypoints_are_in_metres(tmp_path):
    line = ["run", *LAB, "--start-xy", "-1.5,0.7", "--radius", 0.25, "--smooth"]
    data = maze(*line, "--renderer", "json").json
    assert 3 <= len(data["path"]) == len(data["metres"]) <= 6
    lab = mazecore.load(LAB[0])
    assert min(clearance(lab, point) for point in along(data["path"])) >= 2.5 - 1e-9
    assert maze(*line, "-o", tmp_path / "route.csv").status == 0
    header, first, *_ = (tmp_path / "route.csv").read_text().splitlines()
    assert (header, first) == (
        "x,y,row,col",
        "{},{},{},{}".format(*data["metres"][0], *data["start"]),
    )


def test_a_start_too_near_a_wall_is_told_the_nearest_place_that_would_do():
    ran = maze("run", *LAB, "--start-xy", "-1.85,0.7", "--radius", 0.25)
    assert ran.status == 2
    advice = ran.err.rstrip(".\n").split()[-2:]
    assert advice == ["--start-xy", "-1.65,0.75"]
    assert maze("run", *LAB, *advice, "--radius", 0.25).status == 0
    with pytest.raises(UsageError, match=r"give start=\(0, 1\)"):
        transform(grid("..S/..."), "size", size=2)


def test_a_change_is_to_the_true_walls():
    giant = transform(Grid(4, 6, start=(0, 0), goals=[(0, 4)]), "size", size=2)
    walled = giant.with_changes(walls=[(1, 2)])
    assert solve(walled).cost == 8
    assert walled.with_changes(floor=[(1, 2)]) == giant


@pytest.mark.parametrize("rule", ["keys", "wrap"])
def test_a_rule_that_knows_only_one_tile_refuses_a_wide_agent(rule):
    for line in (
        ["--transform", rule, "--size", 2],
        ["--transform", rule, "--transform", "size", "--size", 2],
    ):
        ran = maze(
            "run", "-", *line, stdin="S...G.\n..A...\n" if rule == "keys" else "S.#G.\n..#..\n"
        )
        assert (ran.status, f"Leave out {rule} or the size" in ran.err) == (2, True)


@pytest.mark.parametrize("more", [[], ["--junctions"]])
def test_smoothing_keeps_the_cost_of_a_portal(more):
    line = ["--transform", "portals", "--portal-cost", 10, "--smooth", *more, "--renderer", "json"]
    assert maze("run", "-", *line, stdin="S.a#a.G\n").json["cost"] == 14
