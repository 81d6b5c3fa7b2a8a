import pytest

import mazecore
from mazecore import FormatError

pytestmark = pytest.mark.usefixtures("flag_wording")

# Three columns and two rows: up, right along the top, and down again.
CELLS = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 1 1 1 1\n1 1 1 0 1 0\n2 0 0 1 1 1\n2 1 1 1 0 0\n"


@pytest.mark.parametrize(
    "text",
    [
        CELLS,
        CELLS.replace(" ", ","),
        "x y N E S W\n" + CELLS,
        "3 2\n" + CELLS,
        "\n".join(reversed(CELLS.splitlines())),
    ],
)
def test_y_counts_from_the_bottom(text):
    grid = mazecore.loads(text)
    assert (grid.origin.format, grid.goals) == ("num", ((0, 1), (1, 1)))
    assert mazecore.solve(grid).path == ((1, 0), (0, 0), (0, 1))


def test_a_matrix_six_wide_is_not_a_cell_list():
    text = "1 0 1 1 1 1\n1 0 0 0 0 1\n1 1 1 1 0 1\n"
    assert mazecore.loads(text).origin.format == "matrix"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CELLS[:-4], "line 6: a cell is six numbers"),
        (CELLS[:-12], "line 5: it lists 5 cells, but they span 2 by 3"),
        (CELLS + CELLS[:12], "line 7: x 0, y 0 is listed twice"),
        (CELLS + "99999 99999 1 1 1 1", "--max-positions"),
    ],
)
def test_a_faulty_list_is_refused(text, message):
    with pytest.raises(FormatError, match=message):
        mazecore.loads(text, "num")
