"""One maze, drawn in the ways that programs draw them, must read back the same."""

from itertools import pairwise
from math import cos, pi, sin

import pytest

import mazecore
import support
from mazecore import FormatError, Note

pytestmark = [
    pytest.mark.filterwarnings("error::mazecore.Note"),
    pytest.mark.usefixtures("flag_wording"),
]


def svg(body, size=400):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}">{body}</svg>'


def maze_of(seed):
    maze = mazecore.generate(["backtracker", "kruskal"][seed % 2], 3 + seed, 9 - seed, seed=seed)
    return maze.replace(start=(0, 0), goals=[(maze.rows - 1, maze.cols - 1)])


def sides(maze, pitch=16, shut=True):
    """The walls, or the open sides, as x1, y1, x2, y2. The way in is above, the way out below."""
    found = []
    for row, col in maze.positions():
        ways = {name for name, _, _ in maze.moves((row, col))}
        ways |= {"up"} if (row, col) == maze.start else set()
        ways |= {"down"} if (row, col) in maze.goals else set()
        ends = {
            "up": (0, 0, 1, 0),
            "down": (0, 1, 1, 1),
            "left": (0, 0, 0, 1),
            "right": (1, 0, 1, 1),
        }
        for name, (a, b, c, d) in ends.items():
            if (name not in ways) == shut:
                found.append(tuple(pitch * n + 20 for n in (col + a, row + b, col + c, row + d)))
    return sorted(set(found))


def each(template, items):
    return "".join(template.format(*item) for item in items)


LINE = '<line x1="{}" y1="{}" x2="{}" y2="{}"/>'


def lines(maze, style='stroke="#000" stroke-width="2" stroke-linecap="square"', pitch=16):
    return f'<g fill="none" {style}>{each(LINE, sides(maze, pitch))}</g>'


def route(maze):
    points = each("{1},{0} ", ((28 + 16 * r, 28 + 16 * c) for r, c in mazecore.solve(maze).path))
    return f'<polyline fill="none" stroke="red" stroke-width="2" points="{points}"/>'


def cells(maze, style):
    places = ((20 + 16 * c, 20 + 16 * r) for r, c in maze.positions())
    return each('<rect x="{}" y="{}" width="16" height="16" ' + style + "/>", places)


def corridors(maze):
    crossing = [
        (
            (a + c) / 2 - (d - b) / 2,
            (b + d) / 2 - (c - a) / 2,
            (a + c) / 2 + (d - b) / 2,
            (b + d) / 2 + (c - a) / 2,
        )
        for a, b, c, d in sides(maze, shut=False)
    ]
    ground = f'<rect x="18" y="18" width="{16 * maze.cols + 4}" height="{16 * maze.rows + 4}"/>'
    style = 'stroke="white" stroke-width="12" stroke-linecap="square"'
    return f"{ground}<g {style}>{each(LINE, crossing)}</g>"


def outlined(maze):
    """Each corridor has its own outline, so that walls are double."""
    shut, found = set(sides(maze)), []
    for row, col in maze.positions():
        x, y = 28 + 16 * col, 28 + 16 * row
        for s in (-1, 1):
            if (x + 8 * s, y - 8, x + 8 * s, y + 8) in shut:
                found.append((x + 6 * s, y - 6, x + 6 * s, y + 6))
            else:
                found += [(x + 6 * s, y + n, x + 8 * s, y + n) for n in (-6, 6)]
            if (x - 8, y + 8 * s, x + 8, y + 8 * s) in shut:
                found.append((x - 6, y + 6 * s, x + 6, y + 6 * s))
            else:
                found += [(x + n, y + 6 * s, x + n, y + 8 * s) for n in (-6, 6)]
    return f'<g stroke="black">{each(LINE, found)}</g>'


THIN = {
    "lines": lines,
    "with its solution": lambda m: lines(m) + route(m),
    "butt ends": lambda m: lines(m, 'stroke="navy"'),
    "thirds": lambda m: lines(m, pitch=100 / 3),
    "rounded": lambda m: (
        '<g stroke="black">' + each(LINE, (map(round, side) for side in sides(m, 100 / 3))) + "</g>"
    ),
    "css": lambda m: each(LINE, sides(m)) + "<style>line {stroke: #111; stroke-width: 5}</style>",
    "one path": lambda m: f'<path stroke="black" d="{each("M{} {}L{} {}", sides(m))}"/>',
    "polylines": lambda m: each('<polyline points="{},{} {},{}" stroke="#333"/>', sides(m)),
    "rectangles": lambda m: each(
        '<rect x="{}" y="{}" width="{}" height="{}"/>',
        ((a - 2, b - 2, c - a + 4, d - b + 4) for a, b, c, d in sides(m)),
    ),
    "one filled path": lambda m: (
        '<path d="'
        + each("M{0} {1}H{2}V{3}H{0}z", ((a - 1, b - 1, c + 1, d + 1) for a, b, c, d in sides(m)))
        + '"/>'
    ),
    "transformed": lambda m: (
        f'<g transform="translate(9,400) scale(.5,-.5)">'
        f'<g transform="matrix(1 0 0 -1 0 500)">{lines(m)}</g></g>'
    ),
    "used": lambda m: (
        '<defs><path id="h" d="M0 0h16"/><path id="v" d="M0 0v16"/></defs>'
        + each(
            '<use href="#{}" x="{}" y="{}" stroke="black"/>',
            (("hv"[a == c], a, b) for a, b, c, _ in sides(m)),
        )
    ),
    "white on black": lambda m: '<rect width="100%" height="100%"/>' + lines(m, 'stroke="white"'),
    "on ruled paper": lambda m: cells(m, 'fill="ivory" stroke="#ccc"') + lines(m),
    "on coloured cells": lambda m: cells(m, 'fill="skyblue"') + lines(m),
    "erased": lambda m: (
        cells(m, 'fill="white" stroke="black" stroke-width="2"')
        + f'<g stroke="white" stroke-width="3">{each(LINE, sides(m, shut=False))}</g>'
    ),
    "corridors": corridors,
    "outlined corridors": outlined,
    "framed": lambda m: lines(m) + '<path d="M3 3H390V390H3z" fill="none" stroke="black"/>',
    "with an arrow": lambda m: lines(m) + '<path d="M28 2v12m-3 -3l3 3l3 -3" stroke="black"/>',
    "hidden": lambda m: (
        lines(m) + f'<g display="none">{lines(maze_of(6))}</g>'
        '<marker id="a"><path d="M0 0h99v99h-99z"/></marker><text x="9" y="9">A maze</text>'
    ),
}


@pytest.mark.parametrize("style", THIN)
def test_thin_walls_read_back(style):
    for maze in map(maze_of, range(6)):
        assert mazecore.loads(svg(THIN[style](maze))) == maze


def tiles(grid, wall, floor="", size=10):
    def tile(row, col):
        ends = {grid.start: 'fill="green"', grid.goals[0]: 'fill="red"'}
        style = ends.get((row, col), floor if grid.is_floor((row, col)) else wall)
        return (
            style
            and f'<rect x="{10 * col}" y="{10 * row}" width="{size}" height="{size}" {style}/>'
        )

    return "".join(tile(row, col) for row in range(grid.rows) for col in range(grid.cols))


TILED = {
    "walls only": lambda g: tiles(g, 'fill="black"'),
    "outlined": lambda g: tiles(g, 'fill="#333" stroke="black"', 'fill="white" stroke="black"'),
    "spaced": lambda g: tiles(g, 'fill="navy" rx="2"', 'fill="#eee"', size=9),
    "floor only": lambda g: (
        f'<rect width="{10 * g.cols}" height="{10 * g.rows}"/>' + tiles(g, "", 'fill="white"')
    ),
}


@pytest.mark.filterwarnings("ignore:.*--wall-colour")
@pytest.mark.parametrize("style", TILED)
def test_tiles_read_back(style):
    for grid in (mazecore.to_tiles(maze_of(seed)) for seed in range(4)):
        assert mazecore.loads(svg(TILED[style](grid))) == grid


@pytest.mark.filterwarnings("ignore:.*--wall-colour")
@pytest.mark.parametrize("cells", [False, True])
def test_a_picture_of_a_search_reads_back(cells, tmp_path):
    path = tmp_path / "search.svg"
    assert support.maze("run", support.TEXTBOOK, "-o", path, *["--cells"] * cells).status == 0
    assert mazecore.load(path) == mazecore.load(support.TEXTBOOK, cells=cells)


def test_tiles_with_no_outer_wall_fill_the_page():
    grid = mazecore.Grid.from_text(".....\nS.#.G\n..#..\n.##..\n.....")
    with pytest.warns(Note, match="no square outer wall"):
        assert mazecore.loads(svg(tiles(grid, 'fill="black"'), 50)) == grid


@pytest.mark.parametrize(
    "marks",
    [
        '<circle cx="44" cy="28" r="5" fill="red"/><circle cx="60" cy="44" r="5" fill="#0a0"/>',
        '<text x="56" y="48" font-size="12">S</text>'
        '<text x="44" y="32" text-anchor="middle">End</text>',
    ],
)
def test_marks_come_before_gaps(marks):
    read = mazecore.loads(svg(lines(maze_of(1)) + marks))
    assert (read.start, read.goals) == ((1, 2), ((0, 1),))


def test_an_option_names_the_colour_of_the_walls():
    drawing = svg(lines(maze_of(1), 'stroke="#fafafa"'))
    assert mazecore.loads(drawing, wall_colour="FAFAFA") == maze_of(1)


RINGS = "".join(
    f'<path d="M{200 + r} 200A{r} {r} 0 1 1 200 {200 - r}" stroke="black" fill="none"/>'
    for r in (30, 60, 90)
)
CORNERS = [(100 + 50 * cos(n * pi / 3), 100 + 50 * sin(n * pi / 3)) for n in range(7)]
DOUBLING = "".join(
    f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(40)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (svg(RINGS), "slanted or curved"),
        (
            svg(f'<g stroke="black">{each(LINE, (a + b for a, b in pairwise(CORNERS)))}</g>'),
            "slanted",
        ),
        (svg(lines(maze_of(1)) + '<path d="M36 36l16 16" stroke="black"/>'), "slanted"),
        (svg('<image width="9" height="9" href="maze.png"/>'), "holds a picture"),
        (svg("<text>Hello</text>"), "no lines or shapes"),
        ('<!DOCTYPE svg [<!ENTITY a "aaaa">]>' + svg("<text>&a;</text>"), "entit"),
        (svg(f'<g id="g0"/>{DOUBLING}'), "<use> elements make"),
        (svg('<g id="a"><use href="#a"/></g>'), "uses itself"),
    ],
)
def test_what_is_no_square_maze_is_refused_with_its_cause(text, message):
    with pytest.raises(FormatError, match=message):
        mazecore.loads(text)


@pytest.mark.parametrize("rows", [["S.#.", ".#..", "...G"], ["S..#....", ".#.#.##.", ".#...#.G"]])
def test_our_own_picture_of_a_maze_with_no_outer_wall(rows, tmp_path):
    drawn, picture = tmp_path / "open.txt", tmp_path / "open.svg"
    drawn.write_text("\n".join(rows))
    support.maze("run", drawn, "-o", picture)
    with pytest.warns(Note, match="no square outer wall"):
        found = mazecore.load(picture)
    wanted = mazecore.load(drawn)
    assert (found.floor, found.start, found.goals) == (wanted.floor, wanted.start, wanted.goals)
