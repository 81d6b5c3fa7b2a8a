from math import sqrt

import pytest

import mazecore
from mazecore import FormatError
from mazecore.kit.formats.scenarios import read_scenario

pytestmark = pytest.mark.usefixtures("flag_wording")


def game_map(drawing):
    rows = drawing.split("/")
    return f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows) + "\n"


@pytest.mark.parametrize(
    ("drawing", "start", "goal", "cost"),
    [
        (".SG", (0, 0), (0, 2), 2),
        (".T./.@./.O.", (0, 0), (0, 2), None),
        ("../..", (0, 0), (1, 1), sqrt(2)),
        (".T/..", (0, 0), (1, 1), 2),
        (".W/..", (0, 0), (1, 1), 2),
        (".WW", (0, 0), (0, 2), None),
        (".WW", (0, 2), (0, 0), 2),
    ],
)
def test_the_terrain_rules(drawing, start, goal, cost):
    grid = mazecore.loads(game_map(drawing), start=start, goals=[goal])
    assert mazecore.solve(grid).cost == cost


def test_water_is_written_as_water():
    text = game_map("..WWW/.@WWW/..WWW")
    assert mazecore.dumps(mazecore.loads(text), "movingai").decode() == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (game_map("../.?"), "line 6, column 2"),
        (game_map("../."), "line 6: this row has 1 tiles"),
        (game_map("../..")[:-3], "line 5: the map has 1 rows"),
        (game_map("..") + "..\n", "line 6: the map has 2 rows"),
        ("type octile\nheight 99999\nwidth 99999\nmap\n", "--max-positions"),
        ("type octile\nheight -1\nwidth 2\nmap\n", "line 2: the height"),
        ("version 1\n0 a.map 2 2 0 0 1 1 1.41421\n", "maze bench"),
    ],
)
def test_a_faulty_map_is_refused(text, message):
    with pytest.raises(FormatError, match=message):
        mazecore.loads(text)


def scenario(folder, *lengths, stated="maps/gone/a b.map"):
    (folder / "a b.map").write_text(game_map(".../..."))
    lines = [f"3\t{stated}\t3\t2\t2\t0\t0\t1\t{length}\n" for length in lengths]
    (folder / "a.scen").write_text("version 1\n" + "".join(lines))
    return read_scenario(folder / "a.scen")


def test_a_query_is_in_rows_and_columns_and_finds_its_map(tmp_path):
    (query,) = scenario(tmp_path, "2.41421")
    assert (query.line, query.bucket, query.map) == (2, 3, tmp_path / "a b.map")
    assert (query.rows, query.cols, query.start, query.goal) == (2, 3, (0, 2), (1, 0))


@pytest.mark.parametrize(
    ("lengths", "tolerances"),
    [
        (["4", "2.41421", "241.1"], [0.000005, 0.000005, 0.0005]),
        (["4.00", "241.10"], [0.005, 0.005]),
        (["4", "12"], [0.000005, 0.00005]),
    ],
)
def test_dropped_zeros_do_not_loosen_the_tolerance(tmp_path, lengths, tolerances):
    found = [query.tolerance for query in scenario(tmp_path, *lengths)]
    assert found == pytest.approx(tolerances, rel=0.1)


def test_a_bad_line_is_refused_when_it_is_reached(tmp_path):
    queries = scenario(tmp_path, "2", "two")
    assert next(queries).length == 2
    with pytest.raises(FormatError, match="line 3: this is not a query"):
        next(queries)


def test_a_missing_map_is_named(tmp_path):
    with pytest.raises(FormatError, match=r"line 2: the map b\.map is not there"):
        next(scenario(tmp_path, "2", stated="b.map"))


@pytest.mark.parametrize("first", ["", "version 0\n"])
def test_the_oldest_lists_state_no_size(tmp_path, first):
    (tmp_path / "m.map").write_text(game_map("...../.@@@./....."))
    (tmp_path / "v0.scen").write_text(first + "0\tm.map\t0\t0\t4\t0\t4\n")
    (query,) = read_scenario(tmp_path / "v0.scen")
    assert (query.rows, query.start, query.goal, query.length) == (None, (0, 0), (0, 4), 4)


def test_a_line_that_lost_two_fields_is_not_taken_for_the_oldest_form(tmp_path):
    (tmp_path / "m.map").write_text(game_map("....."))
    (tmp_path / "a.scen").write_text("0 m.map 5 1 0 0 4 0 4\n0 m.map 5 1 0 0 4\n")
    with pytest.raises(FormatError, match=r"line 2: .* nine fields"):
        list(read_scenario(tmp_path / "a.scen"))


def test_the_stated_path_is_found_from_any_folder_above_the_list(tmp_path, monkeypatch):
    lists, maps = tmp_path / "scenarios/2010/dao", tmp_path / "maps/dao"
    for folder in (lists, maps):
        folder.mkdir(parents=True)
    (maps / "a b.map").write_text(game_map(".../..."))
    scenario(lists, "2", stated="maps/dao/a b.map")  # which puts another map of that name beside
    monkeypatch.chdir(lists)
    (query,) = read_scenario("a.scen")
    assert query.map.samefile(maps / "a b.map")


@pytest.mark.parametrize("text", [game_map(".../..../..."), game_map("...") + "...\n"])
def test_a_map_with_too_much_is_not_called_cut_short(text):
    with pytest.raises(FormatError, match=r"is \d\. Fix the"):
        mazecore.loads(text)
