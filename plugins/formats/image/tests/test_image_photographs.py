"""Photographs, the route in the picture's own pixels, and the check of it against the picture."""

import io
import pickle
import runpy
from itertools import pairwise

import numpy as np
import pytest
from attrs import evolve
from PIL import Image, ImageDraw
from scipy import ndimage

import mazecore
from mazecore import Grid, UsageError
from mazecore_format_image.check import Check
from support import REAL, ROOT, maze, needs_real_files

INPUTS = ROOT / "tests" / "inputs"
SKEWED, ROUND = INPUTS / "skewed_with_arrows.png", INPUTS / "round_one_gap.png"
SIMULATOR = runpy.run_path(str(ROOT / "tests" / "benchmarks" / "photographs.py"))


def run(path, *flags):
    return maze("run", path, *flags, "--renderer", "json").json


def saved(image):
    image.save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


def along(pixels, values):
    """The values under the straight lines between these points."""
    lines = [
        np.linspace(a, b, 4 * np.abs(np.subtract(a, b)).max() + 2) for a, b in pairwise(pixels)
    ]
    return values[tuple(np.concatenate(lines).round().astype(int).T)]


def greys(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("L"), float)


def test_faint_walls_within_a_thick_one_are_not_crossed():
    found, grey = run(path := INPUTS / "photo_thin_walls.jpg"), greys(path)
    assert along(found["pixels"], grey / ndimage.median_filter(grey, 9)).min() > 0.9
    ends = found["pixels"][0], found["pixels"][-1]
    assert np.abs(np.subtract(ends, [(62, 178), (163, 22)])).max() < 10  # the two gaps


@pytest.mark.parametrize("seed", [0, 1, 3, 5, 7, 14])
def test_a_simulated_photograph_is_solved_rightly(seed):
    puzzle, data, to_page = SIMULATOR["simulate"](seed, 0.5)
    assert SIMULATOR["judge"](puzzle, data, to_page)[0] == "right"


def test_the_simulators_judge_refuses_a_short_cut():
    puzzle = SIMULATOR["printed"]("square", SIMULATOR["random"].Random(1), 400)
    ends = [np.argwhere(puzzle.cells == cell).mean(axis=0) for cell in puzzle.ends]
    assert not SIMULATOR["is_right"](ends, puzzle, np.eye(3))


@needs_real_files
def test_a_real_hand_drawn_maze_is_solved_between_named_pixels():
    path = REAL / "photos" / "hand_drawn.jpg"
    pixels = run(path, "--start", "350,830", "--goal", "830,1800")["pixels"]
    assert np.abs(np.subtract([pixels[0], pixels[-1]], [(350, 830), (830, 1800)])).max() < 10
    assert along(pixels, greys(path)).min() > 120


def test_a_round_maze_is_solved_to_its_centre_along_the_middle_of_the_corridors():
    pixels = run(ROUND)["pixels"]
    assert np.abs(np.subtract(pixels[-1], 120)).max() <= 2
    room = along(pixels, ndimage.distance_transform_edt(greys(ROUND) > 128))
    assert room.min() > 5
    assert np.median(room) > 11  # the corridors are 28 pixels wide


def test_a_round_maze_with_two_gaps_and_no_way_between_is_not_solved_to_its_centre():
    pen = ImageDraw.Draw(image := Image.new("L", (240, 240), 255))
    for inset, first in ((10, 280), (40, 100), (70, 10)):
        pen.arc((inset, inset, 240 - inset, 240 - inset), first, first + 340, 0, 2)
    pen.rectangle((0, 105, 20, 135), 255)
    pen.line((42, 42, 64, 64), 0, 3)
    pen.line((42, 198, 64, 176), 0, 3)
    assert mazecore.solve(mazecore.loads(saved(image))).status == "unreachable"


@pytest.mark.parametrize("solver", ["bfs", "dfs", "theta-star"])
@pytest.mark.parametrize("diagonal", ["never", "clear"])
@pytest.mark.parametrize("path", [SKEWED, ROUND], ids=["cells", "pixels"])
def test_the_pixels_of_any_route_cross_no_wall(path, solver, diagonal):
    found = run(path, "--solver", solver, "--diagonal", diagonal)
    assert found["status"] == "solved"
    assert along(found["pixels"], greys(path)).min() > 128


def test_a_straightened_picture_takes_its_ends_in_its_own_pixels():
    found = run(SKEWED, "--start", "80,85", "--goal", "285,285")
    assert (found["path"][0], found["path"][-1]) == ([0, 0], [7, 7])
    assert np.abs(np.subtract(found["pixels"][0], (80, 85))).max() < 8


def test_a_pixel_beside_a_gap_is_the_gap_and_one_elsewhere_outside_is_refused():
    assert mazecore.load(SKEWED, start=(140, 55)).start == (2, 0)
    with pytest.raises(UsageError, match="pixel 5,5 is on a wall or outside"):
        mazecore.load(SKEWED, start=(5, 5))


def test_the_frame_carries_positions_to_pixels_and_back_after_pickling():
    grid = pickle.loads(pickle.dumps(mazecore.load(SKEWED)))
    frame = grid.origin.frame
    assert all(frame.position_at(*frame.pixel(at)) == at for at in grid.positions())
    assert len(pickle.dumps(grid)) < SKEWED.stat().st_size + 5000


def test_the_pixels_follow_the_cells_option():
    tiles = Grid.from_text("#####\n#S#G#\n#.#.#\n#...#\n#####")
    ran = maze("run", "-", "--cells", "--renderer", "json", stdin=mazecore.dumps(tiles, "image"))
    assert ran.json["pixels"] == [[18, 18], [42, 18], [42, 42], [18, 42]]


def test_the_route_is_drawn_where_it_lies_in_the_photograph():
    picture = Image.open(io.BytesIO(mazecore.render(mazecore.load(SKEWED), "png").data))
    red, green, blue = np.asarray(picture.convert("RGB"), int).transpose(2, 0, 1)
    # The arrows are the leftmost and rightmost black in both pictures, which gives the scale.
    drawn = np.argwhere((red + green + blue)[: picture.width] == 0)
    original = np.argwhere(greys(SKEWED) == 0)
    scale = np.ptp(drawn[:, 1]) / np.ptp(original[:, 1])
    points = (np.array(run(SKEWED)["pixels"]) - original.min(axis=0)) * scale + drawn.min(axis=0)
    is_route = ndimage.maximum_filter((red > 180) & (blue < 60), 7)
    assert along(points.astype(int), is_route).mean() > 0.9


def test_a_route_through_a_wall_that_the_reader_missed_is_not_solved():
    read = mazecore.load(SKEWED)
    no_walls = Grid(8, 8, thin=True)
    origin = evolve(read.origin, frame=evolve(read.origin.frame, grid=no_walls))
    result = mazecore.solve(no_walls.replace(start=(0, 0), goals=[(0, 7)], origin=origin))
    assert (result.status, result.path) == ("gave-up", ())
    assert "crosses a line at pixel" in result.message


def test_a_route_round_the_outside_is_refused():
    check = Check(SKEWED.read_bytes(), corridor=26, wall=3, enclosed=True)
    around = np.array([(130, 58), (50, 62), (50, 305), (200, 312)], float)
    assert "leaves the maze" in check.error([around])


@pytest.mark.parametrize(("line", "crosses"), [(None, False), (0.6, True)])
def test_the_check_tells_a_pale_line_from_the_edge_of_a_shadow(line, crosses):
    grey = np.full((60, 200), 240.0)
    grey[[18, 19, 40, 41]] = 40
    grey[:, 100:] *= 0.45
    grey[:, 150:152] *= line or 1
    check = Check(saved(Image.fromarray(grey.astype(np.uint8))), corridor=20, wall=2)
    assert bool(check.error([np.array([(30, 10), (30, 190)], float)])) == crosses


def test_a_jump_that_a_transform_allows_is_not_taken_for_a_misreading():
    data = mazecore.dumps(Grid.from_text("#####\nS.#.G\n#####"), "image")
    assert mazecore.solve(mazecore.loads(data, transforms=["wrap"])).steps == 1
