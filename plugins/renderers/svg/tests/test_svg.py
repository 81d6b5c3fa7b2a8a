import io
import shutil
from base64 import b64decode
from itertools import combinations, pairwise
from xml.etree import ElementTree

import networkx
import numpy as np
import pytest
from hypothesis import given, settings
from PIL import Image
from playwright.sync_api import Error, sync_playwright

import mazecore
from mazecore import Graph, Grid, Turning, Unsuitable
from mazecore.kit.analyses.figure import Figure, Link, Point
from mazecore_renderer_svg import Svg
from support import ROOT, TEXTBOOK, graphs, grid, maze

MAZES = ROOT / "examples" / "mazes"
SCALE = 2  # pixels of a PNG to each unit of an SVG
ANALYSES = ["junctions", "distances", "generations", "min-cut", "spanning-tree", "regions"]


class Page:
    def __init__(self, text):
        self.text = str(text)
        self.root = ElementTree.fromstring(self.text)

    def all(self, role):
        return self.root.findall(f".//*[@class='{role}']")

    def words(self, role):
        return [element.text for element in self.all(role) if element.text]

    def strokes(self, role):
        """The lines of the first element with this role, which is the picture's own."""
        drawn = self.all(role)[0].get("d") if self.all(role) else ""
        return [
            [tuple(map(float, point.split())) for point in stroke.rstrip("z").split("L")]
            for stroke in drawn.split("M")[1:]
        ]


def drawn(subject, **options):
    return Page(mazecore.render(subject, "svg", **options))


def figured(figure):
    Svg().figure(figure, out := io.StringIO())
    return Page(out.getvalue())


def written(tmp_path, *args):
    ran = maze(*args, "-o", tmp_path / "out.svg")
    assert ran.status == 0, ran.err
    return Page((tmp_path / "out.svg").read_text("utf-8"))


def test_the_route_is_one_line_through_its_corners():
    page = drawn(grid("S.#/#.#/#.G"), caption=False)
    assert page.strokes("route") == [[(24, 24), (72, 24), (72, 120), (120, 120)]]
    assert page.words("letter") == ["G", "S"]
    assert page.words("legend") == page.words("summary") == []


def test_the_legend_lists_only_what_is_there():
    assert drawn(grid("S.G")).words("legend") == [
        *("start", "goal", "route", "visited, early to late")
    ]
    sealed = drawn(grid("S7#G"))
    assert sealed.words("legend")[2:] == [
        *("nearest to the goal", "visited, early to late", "cost 1 to 7")
    ]
    assert sealed.words("cost") == ["7"]
    assert " ".join(sealed.words("summary")).startswith("astar: unreachable (no route leads")


def test_names_stay_text():
    names = ["</text><script>alert(1)</script>", "a&b\x1b[31m\0", "\ud800\uffff", "Timișoara"]
    page = drawn(Graph(pairwise(names), start=names[0], goals=[names[3]]))
    assert not [element for element in page.root.iter() if "script" in element.tag]
    assert page.words("name")[1:] == ["a&b\\x1b[31m\\x00", "\\ud800\\uffff", "Timișoara"]


def test_a_large_maze_is_one_embedded_image_under_a_sharp_route():
    page = drawn(mazecore.generate("kruskal", rows=200, cols=200, seed=1))
    [tiles] = page.all("tiles")
    assert tiles.tag.endswith("image")
    assert len(page.strokes("route")[0]) > 100
    assert len(page.text) < 200_000


def test_a_race_names_each_solver_with_its_counts(tmp_path):
    page = written(tmp_path, "compare", TEXTBOOK, "--solver", "bfs", "--solver", "dfs")
    expected = []
    for solver in ("bfs", "dfs"):
        result = mazecore.solve(mazecore.load(TEXTBOOK), solver)
        expected += [solver, f"{result.steps} steps, cost {result.steps}"]
        expected.append(f"{result.expanded} expanded")
    assert page.words("heading") == expected
    assert len(page.all("tiles")) == 2


def test_the_junction_graph_follows_the_corridors(tmp_path):
    page = written(tmp_path, "analyze", "junctions", TEXTBOOK)
    assert sorted(page.words("name")) == sorted(["s", "t", *map(str, range(1, 15))])
    tile = 42.5
    lengths = [np.abs(np.diff(line, axis=0)).sum() / tile for line in page.strokes("link")]
    assert lengths == pytest.approx(list(map(int, page.words("length"))), abs=0.01)
    assert len(lengths) == 18


def test_marked_links_notes_and_groups_are_shown():
    points = [Point("a", role="start", group=0), Point("b", note="7 km", group=1), Point("c")]
    links = Link("a", "b", 7, marked=True), Link("b", "c", 2.5)
    page = figured(Figure(tuple(points), links, title="A cut", marked_as="cut", grouped_as="sides"))
    assert len(page.strokes("route")) == len(page.strokes("link")) == 1
    assert (page.words("note"), page.words("length")) == (["7 km"], ["7", "2.5"])
    assert page.words("legend") == ["start", "cut", "sides", "answer"]
    assert len({shape.get("fill") for shape in page.all("point") + page.all("group")}) == 3


@settings(max_examples=30)
@given(graphs())
def test_every_edge_of_a_graph_has_a_line_of_its_own(graph):
    page, result = drawn(graph, caption=False), mazecore.solve(graph)
    lines = page.strokes("link") + page.strokes("route")
    assert len({frozenset(line) for line in lines}) == len(graph.edges)
    assert len(page.strokes("route")) == (result.steps or 0)
    heads = sum(element.get("d").count("M") for element in page.all("arrow"))
    assert heads == (len(graph.edges) if graph.directed else 0)


def test_a_link_bows_round_a_point_in_its_way():
    layout = {"a": (0, 0), "b": (0, 1), "c": (0, 2)}
    [line] = figured(Figure.of(Graph([("a", "c")], nodes="b", layout=layout))).strokes("link")
    assert max(abs(y) for _, y in line) > 20


def test_labels_that_find_no_room_are_counted():
    links = tuple(Link("a", "b", 1000.125 + n, ((0, 0), (0, 1))) for n in range(40))
    page = figured(Figure((Point("a", (0, 0)), Point("b", (0, 1))), links, under=grid("..")))
    assert f"no room for {40 - len(page.words('length'))} labels" in page.words("legend")


@pytest.mark.parametrize("points", [(), (Point("only"),), (Point("a", (1, 1)), Point("b", (1, 1)))])
def test_a_figure_with_no_extent_can_be_drawn(points):
    assert figured(Figure(points, ())).words("name") == [point.name for point in points]


def test_a_graph_too_large_to_draw_is_refused():
    with pytest.raises(Unsuitable, match=r"100001 nodes.*graphml"):
        figured(Figure((Point("a"),) * 100_001, ()))


def test_a_notebook_shows_a_maze_with_no_start_and_the_result_of_a_view():
    assert Page(grid(".#./...")._repr_mimebundle_()["image/svg+xml"]).all("start") == []
    result = mazecore.solve(Turning(grid("S../..G"), 5, "down"))
    [route] = Page(result._repr_mimebundle_()["image/svg+xml"]).strokes("route")
    assert route == [(24, 24), (24, 72), (120, 72)]
    assert mazecore.Result("gave-up")._repr_mimebundle_() == {}


def test_a_notebook_gets_a_small_picture_of_a_huge_maze():
    noise = np.random.default_rng(1).integers(0, 2, 1500 * 1500, np.uint8)
    data = b64decode(Grid(1500, 1500, noise.tobytes())._repr_mimebundle_()["image/png"])
    assert max(Image.open(io.BytesIO(data)).size) <= 900
    assert len(data) < 500_000


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        except Error:
            pytest.skip("Chromium is not installed: playwright install chromium")
        yield browser.new_page(device_scale_factor=SCALE)


def boxes(tab, page, selector):
    """Where the browser puts these elements, with its own font."""
    tab.set_content(f'<body style="margin:0">{page.text}')
    script = "all => all.map(e => ({...e.getBoundingClientRect().toJSON(), text: e.textContent}))"
    return tab.eval_on_selector_all(selector, script)


def assert_apart(found):
    for a, b in combinations(found, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 1.5, (a, b)


@pytest.mark.parametrize("cells", [[], ["--cells"]])
@pytest.mark.parametrize("analysis", ANALYSES)
def test_in_a_browser_no_label_of_an_analysis_collides(tab, tmp_path, analysis, cells):
    page = written(tmp_path, "analyze", analysis, TEXTBOOK, *cells)
    found = boxes(tab, page, ".length, .note, .point circle, .start, .goal, .legend, .summary")
    assert len(page.words("length")) == 18
    assert_apart(found)


def test_in_a_browser_long_names_stay_apart_and_inside_the_picture(tab):
    families = networkx.florentine_families_graph()
    networkx.set_edge_attributes(families, {e: n for n, e in enumerate(families.edges)}, "weight")
    page = drawn(Graph.from_networkx(families, start="Pazzi", goals=["Peruzzi"]))
    whole, *found = boxes(tab, page, "svg, .name, .length, .point circle, .summary")
    assert sorted(page.words("name")) == sorted(families)
    assert_apart(found)
    assert all(box["left"] >= 0 and box["right"] <= whole["right"] for box in found)


@pytest.mark.parametrize("name", ["terrain.txt", "braid.txt", "sealed.txt"])
def test_in_a_browser_it_looks_like_the_png(tab, name):
    subject = mazecore.load(MAZES / name)
    words = boxes(tab, drawn(subject, caption=False), "text")
    shown = Image.open(io.BytesIO(tab.locator("svg").screenshot())).convert("RGB")
    painted = Image.open(io.BytesIO(mazecore.render(subject, "png", caption=False).data))
    assert shown.size == painted.size
    different = np.abs(np.asarray(shown, int) - np.asarray(painted)).max(-1) > 60
    for box in words:  # their shapes depend on the fonts that are installed
        sides = ("top", "bottom", "left", "right")
        top, bottom, left, right = (round(SCALE * box[side]) for side in sides)
        different[top:bottom, left:right] = False
    assert different.mean() < 0.006


def test_an_analysis_takes_the_options_of_the_picture(tmp_path):
    page = written(tmp_path, "analyze", "junctions", TEXTBOOK, "--no-caption")
    assert page.words("name")
    assert page.words("legend") == page.words("summary") == []
