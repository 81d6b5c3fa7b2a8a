import pytest

import mazecore
from mazecore import FormatError

SAVED = '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(2, 1)",0,0,0,0\n"(1, 2)",0,1,0,1\n"(2, 2)",0,0,1,0\n'


@pytest.mark.parametrize(
    "text",
    [
        SAVED,
        "cell;n;s;e;w\n(1, 1);0;0;1;0\n(2, 1);0;0;0;0\n(1, 2);0;1;0;1\n(2, 2);1;0;0;0\n",
        SAVED.replace("\n", "\r\r\n"),
        "".join(
            f"{n},{line}\n" for n, line in enumerate(SAVED.replace(",1,", ",1.0,").splitlines())
        ),
    ],
)
def test_one_is_open_and_the_route_leads_to_the_top_left(text):
    assert mazecore.solve(mazecore.loads(text)).path == ((1, 1), (0, 1), (0, 0))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SAVED[:-3], "line 5: a cell is"),
        (SAVED[:-17], "line 4: it lists 3 cells"),
        (SAVED[:17], "line 1: it lists no cells"),
        (SAVED + SAVED[-17:], r"line 6: \(2, 2\) is listed twice"),
    ],
)
def test_a_faulty_file_is_refused(text, message):
    with pytest.raises(FormatError, match=message):
        mazecore.loads(text)
