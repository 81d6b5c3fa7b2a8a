"""Files that a reader could get wrong in silence: each is read rightly, noted or refused."""

import json
import warnings

import pytest

import mazecore
from mazecore import FormatError

pytestmark = pytest.mark.usefixtures("flag_wording")

BOX = "#####\n#S#G#\n#...#\n#####\n"
DIGITS = "11111\n1S1G1\n1 1 1\n1   1\n11111\n"


def check(text, cost, advice, **options):
    """The least cost is this, and there is a note with the advice, or none if that is empty."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        maze = mazecore.loads(text, **options)
    notes = " ".join(str(note.message) for note in caught)
    assert mazecore.solve(maze).cost == cost
    assert advice in notes if advice else not notes
    return maze


@pytest.mark.parametrize(
    ("text", "cost", "advice"),
    [
        (DIGITS, 6, ""),
        (DIGITS.replace(" ", "."), 6, ""),
        (DIGITS.replace("1", "|"), 6, ""),
        (DIGITS.replace("1", "0"), 6, "--wall="),
        (DIGITS.replace("1", "2").replace(" ", "."), 3, "--wall 2"),
        ("S1G\n.1.\n...\n", 6, "--wall="),
        (BOX.replace(".", "0"), 1, '--floor "0"'),
        *((f"XXXXX\nXA{floor}BX\nXXXXX\n", 2, "as floor") for floor in "O_-"),
        (BOX.replace(".", "_"), 4, "as floor"),
        ("XXXXX\nXA~BX\nXXXXX\n", None, "--floor"),
        ("A   \n### \nB   \n", 8, "--margin drop"),
        ("A   \n# # \nB   \n", 4, ""),
        ("3 3\n0 0\nS#G\n.#.\n...\n", 6, ""),
        ("3 5\n1 1\n1 3\n#####\n#S.G#\n#####\n", 2, ""),
        ("3 5\nA # B\n  #  \n     \n", 8, ""),
        ("3 5\n1 1\n1 5\nA # B\n  #  \n     \n", 8, ""),
        ("1 111\n1   1\n111 1\n", 4, ""),
        ("7\n" + BOX, 4, "numbers 7"),
        (BOX + "\n1 1\n1 3\n", 4, ""),
        (BOX + "\nLegend\n# wall\n. floor\nS start\nG goal\n", 4, ""),
        ("4\n5\n" + BOX, 4, ""),
        ("4 5 2 2 4 2\n" + BOX, 4, ""),
        ("4 5\n2 1\n1 3\n" + BOX, 4, "--start"),
        (BOX + "\nS = start, G = goal\n", 4, ""),
        (BOX + "S: start\nG: goal\n#: wall\n", 4, ""),
        (BOX + "\nFind the way out.\nGood luck!\n", 4, ""),
        ("S = start, G = goal\n" + BOX, 4, ""),
        ("1 1\n1 3\n" + BOX, 4, ""),
        ("(1, 1)\n(1, 3)\n" + BOX, 4, ""),
        (BOX + "1 1\n1 3\n", 4, ""),
        ("9 9\n" + BOX, 4, "numbers 9 9"),
        ("6\n" + "1 2 -3.5\n" * 6 + BOX, 4, "numbers 6 1 2 -3"),
        ("1 1 7\n" + BOX.replace("...", ".5."), 8, "numbers 1 1 7"),
        ("01234\n" + BOX, 4, ""),
        ("W 5\nH 4\n" + BOX, 4, "left out line 1"),
        ("N=5\n" + BOX, 4, "left out line 1"),
        ("4x5* o12\n*****\n*1*2*\n*   *\n*****\n", 4, ""),
        ("S 9 G\n#####\n#...#\n#####\n", 12, ""),
        *((BOX.replace("S", s).replace("G", g), 4, "") for s, g in ("AF", "AG", "PE", "@G", "SB")),
        ("#####\n#S#.#\n#...#\n###.#\n", 4, ""),
        ("##### \n#S# # \n#     \n##### \n", 4, "--margin keep"),
        ("#####\n#O#X#\n#   #\n#####\n", 4, '"X" as the goal'),
        ("#.###\n#.#G#\n#...#\n#####\n", 5, ""),
        ("#S.##\n#...#\n#...#\n###.#\n", 5, ""),
    ],
)
def test_a_drawing_is_read_rightly_or_with_a_note(text, cost, advice):
    assert check(text, cost, advice).origin.format == "text"


@pytest.mark.parametrize(
    ("text", "cost", "start", "advice"),
    [
        ("S,X,G\n,X,\n,,\n", 6, (0, 0), "--margin drop"),
        ("S,,\nX,X,\nG,,\n", 6, (0, 0), "--margin drop"),
        (",,\nS,,G\n,X,\n", 2, (1, 0), ""),
        ("3,3\nS,X,G\n,X,\n,,\n", 6, (0, 0), "--margin drop"),
        ("S 1.000 G\n1.000 1.000 1.000\n", 2, (0, 0), ""),
        (",S,,G\n,,X,\n", 2, (0, 1), ""),
        ("3\n4\nS 1 G 0\n0 1 0 0\n0 0 0 0\n", 6, (0, 0), "--wall 0"),
        ("3\n4\nS1G0\n0100\n0000\n", 6, (0, 0), "--wall 0"),
        ("3 4 0 0\nS 1 G 0\n0 1 0 0\n0 0 0 0\n", 6, (0, 0), "--start"),
        ("3 4 0 0 0 2\nS 1 G 0\n0 1 0 0\n0 0 0 0\n", 6, (0, 0), "--start"),
        ("3 4\nS 1 G 0\n0 1 0 0\n0 0 0 0\n0 0\n0 2\n", 6, (0, 0), "--start"),
        ('[["#", "O", "#"], ["#", " ", "#"], ["#", "X", "#"]]', 2, (0, 1), ""),
        ("S,1,G\n,,\n", 4, (0, 0), "--numbers costs"),
        ("S,X,G\n,,\nX,X,X\n", 4, (0, 0), ""),
        ("S\tX\tG\n\t\t\n", 4, (0, 0), "--margin drop"),
        ("|S|X|G|\n| |X| |\n", None, (0, 0), ""),
        (",,,\nS,1,G,\n0,1,0,\n0,0,0,\n,,,\n", 6, (0, 0), "--wall 0"),
        (",,,,\n,X,S,X,\n,X,,X,\n,X,G,X,\n", 2, (0, 1), "--margin keep"),
        ("3 4\n0 0\n0 2\nS 1 G 0\n0 1 0 0\n0 0 0 0\n", 6, (0, 0), "--start"),
        ("3 4\n0 0\n0 2\nS1G0\n0100\n0000\n", 6, (0, 0), "--start"),
    ],
)
def test_the_edges_of_a_table_are_floor_only_where_floor_is_empty(text, cost, start, advice):
    assert check(text, cost, advice).start == start


@pytest.mark.parametrize(
    ("text", "options", "cost"),
    [
        (BOX.replace(".", "0"), {"floor": "0"}, 4),
        (DIGITS, {"wall": ""}, 2),
        ("S,X,G\n,X,\n,,\n", {"margin": "drop"}, None),
        ("S,X,G\n,X,\n,,\n", {"margin": "keep"}, 6),
        ("a b {'length': 1}\nb c {'length': 2, 'name': 'x, y'}\n", {"directed": True}, 3),
        ("a b {'color': 'red', 'weight': 4}\nb c {}\n", {"directed": True}, 5),
    ],
)
def test_an_option_leaves_no_doubt(text, options, cost):
    question = {"start": "a", "goals": ["c"]} if "directed" in options else {}
    check(text, cost, "", **options, **question)


def linked(**values):
    links = [{"source": "a", "target": "b", **values}]
    return {"directed": True, "start": "a", "goal": "b", "links": links}


@pytest.mark.parametrize(
    ("value", "cost", "advice"),
    [
        ({"grid": ["S..G", "...."], "costs": [[1, 9, 9, 1], [1, 1, 1, 1]]}, 5, ""),
        ({"grid": ["S#G", "..."], "weights": [[1, None, 1], [2, 2, 2]]}, 7, ""),
        ({"grid": ["S..G"], "costs": {".": 3}}, 3, '"costs"'),
        ({"grid": ["S..G"], "obstacles": [[0, 1]], "allowDiagonal": True}, 3, '"allowDiagonal"'),
        ({"grid": ["S..G"], "name": "a", "wall_color": "red", "portals": []}, 3, ""),
        *((linked(**{name: 7}), 7, name) for name in ("time", "travel_time", "value")),
        (linked(data={"weight": 7}, id=3), 7, ""),
        (linked(length=7, travel_time=2), 7, 'not "travel_time"'),
        (linked(weight="1.5"), 1.5, ""),
        (linked(capacity=7), 1, '"capacity"'),
        (linked(blocked=True), 1, '"blocked"'),
    ],
)
def test_json_that_bears_on_the_answer_is_read_or_noted(value, cost, advice):
    check(json.dumps(value), cost, advice)


def test_a_second_column_that_could_be_the_cost_gets_a_note():
    text = "source,target,time,length\na,b,9,3\n"
    check(text, 9, 'not "length"', directed=True, start="a", goals=["b"])


def test_a_cell_list_cut_at_the_end_of_a_column_gets_a_note():
    check("0 0 0 1 1 1\n0 1 1 0 0 1\n", 0, "no cells are missing")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('cell,E,W,N,S\n"(1, 1)",0,0,0,1\n"(2, 1)",1,0,1,0\n', r"line 3: \(2, 1\) opens into"),
        ("3 3\n0 0\nS#G\n.#.\n", "line 1: this line says 3 by 3, but the maze is 2 by 3"),
        (BOX + "Some start, Great goal\n", "line 5, column"),
        (json.dumps(linked(weight=None)), "weight is null"),
        ('{"grid": ["S.G"], "costs": [[1, 2]]}', r"costs\[0\] has 2 items"),
    ],
)
def test_what_cannot_be_read_is_refused_at_the_fault(text, message):
    with pytest.raises(FormatError, match=message):
        mazecore.loads(text)


@pytest.mark.parametrize(
    ("text", "is_cut"),
    [
        ("0,1,0\n0,0,0\n0,1", True),
        ("0,1,0\n0,0\n0,1,0\n", False),
        ("0,1,0\n0,0,0\n0,1,0,0\n", False),
        ("[[0, 1], [0, 0], [1,", True),
        ("[[[0, 1]], [[0, 0]]]", False),
        ("9 3\n0 1 0\n0 0 0\n", True),
        ("9 9\n0 1 0\n0 0 0\n", False),
        ("%%%%%\n%P .%\n%%%", True),
        ("%%%%%\n%P.%\n%%%%%\n", False),
        ("0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0\n2 0 1", True),
        ("0 0 0 1 1 1\n0 1 1 0 0 1\n2 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0\n", False),
        ("\u2588\u2588\u2588\n\u2588SG\u2588".encode()[:-1], True),
        ("\u2588\u2588\u2588\n\u2588SG".encode() + b"\xff\n###\n", False),
    ],
)
def test_only_a_file_that_ends_too_soon_is_called_cut_short(text, is_cut):
    with pytest.raises(FormatError) as error:
        mazecore.loads(text)
    assert ("cut short" in str(error.value)) == is_cut


def test_two_marks_of_one_kind_from_different_pairs_are_refused():
    with pytest.raises(FormatError, match="is not a wall"):
        mazecore.loads("#####\n#A.F#\n#..T#\n#####\n")
