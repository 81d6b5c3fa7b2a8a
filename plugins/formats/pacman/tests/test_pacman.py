import pytest

import mazecore
from mazecore import FormatError, Note

LAYOUT = "%%%%%%%\n%.oG P%\n%%%%%%%\n"


@pytest.mark.parametrize("text", [LAYOUT, LAYOUT.lower(), LAYOUT.replace("P%", "P%%  ")])
def test_ghosts_and_capsules_are_floor(text):
    grid = mazecore.loads(text)
    assert (grid.origin.format, grid.cols, mazecore.solve(grid).steps) == ("pacman", 7, 4)


def test_with_no_dots_the_goal_is_the_bottom_left_tile():
    with pytest.warns(Note, match="G as a ghost"):
        grid = mazecore.loads(LAYOUT.replace(".", " "))
    assert (grid.goals, grid.origin.goals) == (((1, 1),), "convention")


def test_other_drawings_with_percent_walls_are_text():
    assert mazecore.loads("%%%%%\n%S.G%\n%%%%%\n").origin.format == "text"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LAYOUT[:-4], "line 3: this row has 4 tiles"),
        (LAYOUT.replace("o", "P"), "line 2, column 6: a second start"),
        (LAYOUT.replace("o", "?"), "line 2, column 3"),
    ],
)
def test_a_faulty_layout_is_refused(text, message):
    with pytest.raises(FormatError, match=message):
        mazecore.loads(text, "pacman")
