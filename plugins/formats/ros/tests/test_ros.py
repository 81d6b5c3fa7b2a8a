import os
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import mazecore
from mazecore import FormatError, Note
from support import REAL, maze, needs_real_files, positions, real_rows

YAML = """\
image: map.pgm
resolution: 0.05
origin: [-1.0, -2.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
"""
GREYS = [0, 89, 90, 205, 206, 254]  # on either side of each threshold
FREE = [0, 0, 0, 0, 1, 1]


def load(folder, text=YAML, greys=GREYS, **options):
    Image.frombytes("L", (len(greys), 1), bytes(greys)).save(folder / "map.pgm")
    (folder / "map.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return mazecore.load(folder / "map.yaml", **options)


@needs_real_files
def test_the_real_map_has_the_expected_route():
    (row,) = real_rows("expected.csv", "others/ros/maze.pgm")
    ends = {"start": positions(row["start"])[0], "goals": positions(row["goals"])}
    grid = mazecore.load(REAL / "others/ros/maze.yaml", **ends)
    assert (grid.origin.format, grid.rows, grid.cols) == ("ros", int(row["rows"]), int(row["cols"]))
    assert mazecore.solve(grid).steps == int(row["moves"])


def test_only_what_is_below_the_free_threshold_is_floor(tmp_path):
    assert list(load(tmp_path).floor) == FREE


def test_unknown_space_can_be_floor(tmp_path):
    assert list(load(tmp_path, unknown="floor").floor) == [0, 0, 1, 1, 1, 1]


@pytest.mark.parametrize("yes", ["1", "true", "True"])
def test_negate_swaps_black_and_white(tmp_path, yes):
    text = YAML.replace("negate: 0", f"negate: {yes}")
    assert list(load(tmp_path, text, [255 - grey for grey in GREYS]).floor) == FREE


def test_a_raw_map_holds_percentages(tmp_path):
    assert list(load(tmp_path, YAML + "mode: raw", [0, 19, 20, 100, 255]).floor) == [1, 1, 0, 0, 0]


def test_colours_are_averaged_and_transparency_is_unknown(tmp_path):
    pixels = [255, 255, 120, 255, 255, 255, 90, 255, 255, 255, 255, 0]
    Image.frombytes("RGBA", (3, 1), bytes(pixels)).save(tmp_path / "map.png")
    assert list(load(tmp_path, YAML.replace("pgm", "png")).floor) == [1, 0, 0]


def test_a_threshold_that_frees_unknown_space_is_obeyed_and_noted(tmp_path):
    with pytest.warns(Note, match="makes grey 205 free"):
        assert list(load(tmp_path, YAML.replace("0.196", "0.25")).floor) == [0, 0, 0, 1, 1, 1]


def test_missing_thresholds_are_the_usual_ones_with_a_note(tmp_path):
    with pytest.warns(Note, match="free_thresh: 0.196"):
        assert list(load(tmp_path, "image: map.pgm\nresolution: 1").floor) == FREE


@pytest.mark.parametrize("path", ["/home/robot/maps/map.pgm", r"C:\maps\map.pgm"])
def test_a_picture_that_moved_with_the_file_is_found(tmp_path, path):
    with pytest.warns(Note, match="beside this file"):
        assert list(load(tmp_path, YAML.replace("map.pgm", path)).floor) == FREE


@pytest.mark.parametrize(
    "text",
    [
        YAML.replace("\n", "\r\n").encode("utf-8-sig"),
        YAML.encode("utf-16"),
        f"The lab's map\n\n```yaml\n{YAML}```\n",
        f"The lab, ground floor\n{YAML}",
        f"# saved: today\n---\n{YAML}",
        "".join(f"\t{line}\n" for line in YAML.splitlines()),
        YAML.replace("0.196", '"0,196"').replace("negate", "Negate"),
        '{"image": "map.pgm", "negate": 0, "occupied_thresh": 0.65, "free_thresh": 0.196}',
    ],
    ids=["windows", "utf-16", "fence", "title", "comment", "indent", "spelling", "one line"],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, text):
    assert list(load(tmp_path, text).floor) == FREE


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("map.pgm", "gone.pgm", "line 1: there is no picture 'gone.pgm'"),
        ("map.pgm", "map.yaml", "not a PNG"),
        ("map.pgm", "", "names no picture"),
        ("0.196", "low", "line 6: free_thresh is 'low'"),
        ("0.196", "nan", "line 6: free_thresh is 'nan'"),
        ("0.196", "0.9", "line 6: .* Swap them"),
        ("negate: 0", "negate: 2", "line 4: negate is '2'"),
        ("negate: 0", "negate: 0\nnegate: 1", "line 5: a second 'negate'"),
        ("0.0]", "0.0", "line 4, column 7: this is not YAML"),
        pytest.param("0.05", "[" * 900, "not YAML", id="nested"),
        pytest.param("0.05", "0" * 30_000, "bytes long", id="long"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, old, new, message):
    with pytest.raises(FormatError, match=message):
        load(tmp_path, YAML.replace(old, new))


def test_a_pipe_is_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(FormatError, match="no picture"):
        load(tmp_path, YAML.replace("map.pgm", "pipe"))


def test_text_that_is_not_from_a_file_opens_no_file(tmp_path):
    load(tmp_path)
    with pytest.raises(FormatError, match="by its path"):
        mazecore.loads(YAML.replace("map.pgm", str(tmp_path / "map.pgm")))


def test_the_size_limit_holds_for_the_picture(tmp_path):
    with pytest.raises(FormatError, match=r"map\.pgm: 1 by 6 is more than the limit"):
        load(tmp_path, max_positions=5)


def test_the_command_asks_for_a_start_and_the_map_is_the_backdrop(tmp_path):
    assert list(load(tmp_path).origin.backdrop.xs) == [0.5, 1.5, 2.5, 3.5, 4.5, 5.5]
    ran = maze("run", tmp_path / "map.yaml")
    assert ran.status == 2
    assert "--start" in ran.err


@given(st.integers(0, len(YAML)), st.integers(0, 9), st.text("\0\n\t :-[]{}&*!|>'\"\\%#?é1x"))
def test_a_mutated_file_is_read_or_refused(tmp_path_factory, at, cut, text):
    with suppress(FormatError):
        grid = load(
            tmp_path_factory.mktemp("map"), YAML[:at] + text + YAML[at + cut :], format="ros"
        )
        assert (grid.rows, grid.cols) == (1, 6)
