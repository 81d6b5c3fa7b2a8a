"""The palette as readers with each kind of colour blindness see it."""

from itertools import combinations

import numpy as np
import pytest

from mazecore.kit.renderers.theme import DARK, GROUPS, LIGHT, ink_on

# On linear RGB, at full severity: Machado, Oliveira and Fernandes (2009).
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])

each_vision = pytest.mark.parametrize("vision", VISIONS)
each_theme = pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])


def linear(colour):
    shares = np.array(colour) / 255
    return np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)


def lab(colour, vision):
    xyz = TO_XYZ @ np.clip(VISIONS[vision] @ linear(colour), 0, 1) / TO_XYZ.sum(1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def apart(a, b, vision):
    """The CIE 1976 difference. About 2 can just be seen."""
    return np.linalg.norm(lab(a, vision) - lab(b, vision))


def test_the_simulation_confuses_red_with_green():
    red, green = (200, 90, 60), (130, 130, 55)
    assert apart(red, green, "deuteranopia") < 10 < 40 < apart(red, green, "typical")


@each_theme
@each_vision
def test_areas_that_differ_only_in_colour_stay_apart(theme, vision):
    fills = [theme.wall, theme.floor, theme.fringe, theme.early, theme.late]
    fills.append(theme.tinted(theme.floor, 1))
    for a, b in combinations(fills, 2):
        assert apart(a, b, vision) > 10, (a, b)


@each_theme
@each_vision
def test_marks_stand_out_from_their_rim(theme, vision):
    for mark in (theme.route, theme.start, theme.goal, theme.current, theme.note):
        assert apart(mark, theme.paper, vision) > 30, mark


@each_theme
@each_vision
def test_cost_can_be_seen_on_a_visited_position(theme, vision):
    for fill in (theme.early, theme.late):
        assert apart(theme.tinted(fill, 0), theme.tinted(fill, 1), vision) > 15


@each_vision
def test_groups_stay_apart(vision):
    for a, b in combinations(GROUPS, 2):
        assert apart(a, b, vision) > 15, (a, b)


@each_theme
def test_text_on_any_fill_has_the_contrast_that_large_text_needs(theme):
    fills = [theme.start, theme.goal, theme.fringe, *GROUPS]
    fills += [f for n in range(9) for f in (theme.visited(n, 9), theme.tinted(theme.floor, n / 8))]
    for fill in fills:
        dark, light = sorted(TO_XYZ[1] @ linear(colour) for colour in (fill, ink_on(fill)))
        assert (light + 0.05) / (dark + 0.05) >= 3, fill
