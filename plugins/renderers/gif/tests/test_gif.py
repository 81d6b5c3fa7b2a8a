import io
import tracemalloc

import numpy as np
from PIL import Image, ImageSequence

import mazecore
from mazecore import Event, Graph, Result
from mazecore.kit.renderers.theme import LIGHT
from support import grid, maze

MARGIN, TILE = 16, 48


def frames_of(data):
    with Image.open(io.BytesIO(data)) as film:
        assert film.info["loop"] == 0
        return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(film)]


def filmed(subject, **options):
    return frames_of(mazecore.render(subject, "gif", **options).data)


def has(frame, colour):
    return bool((frame == colour).all(-1).any())


def corridor(frame, length):
    """One letter for each tile of a maze of one row."""
    letters = {LIGHT.floor: " ", LIGHT.fringe: "o"}
    corners = frame[MARGIN + 2, MARGIN + 2 :: TILE][:length]
    return "".join(letters.get(tuple(colour), ".") for colour in corners)


def test_a_short_search_has_a_frame_for_each_visit_and_ends_on_the_route():
    frames = filmed(grid("S..G"), solver="dijkstra", caption=False)
    assert [corridor(frame, 4) for frame in frames] == ["o   ", ".o  ", "..o ", "... ", "... "]
    assert [has(frame, LIGHT.route) for frame in frames] == [False] * 4 + [True]
    rings = [np.argwhere((frame == LIGHT.current).all(-1))[:, 1] for frame in frames[1:4]]
    assert [(ring.mean() - MARGIN) // TILE for ring in rings] == [0, 1, 2]


def test_a_long_summary_and_the_exact_colours_survive():
    frames = filmed(grid("S.#G/..##"), solver="bfs")
    assert all(tuple(frame[-1, -1]) == LIGHT.paper and has(frame, LIGHT.wall) for frame in frames)
    rows_with_ink = [np.flatnonzero((frame != LIGHT.paper).any((1, 2))) for frame in frames]
    assert rows_with_ink[0].max() < rows_with_ink[-1].max() < len(frames[-1]) - 8


def pacer(steps):
    def pace(maze, *, watch=None, limit=None):
        for step in range(steps):
            watch(Event("visit", (0, step * 6 // steps)))
        return Result("gave-up", expanded=steps)

    return pace


def test_a_long_walk_is_thinned_evenly():
    frames = filmed(grid("S.....G"), solver=pacer(30_000), frames=5, caption=False)
    visited = [corridor(frame, 7).count(".") for frame in frames]
    assert visited == [0, 2, 4, 6]  # the ending looks like the last visit, and is merged with it


def test_memory_does_not_grow_with_the_length_of_a_walk():
    def peak(steps):
        tracemalloc.start()
        try:
            mazecore.render(grid("S.....G"), "gif", solver=pacer(steps), frames=2, caption=False)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(4000) + 500_000 > peak(40_000)


def test_a_search_with_no_events_is_one_frame():
    [frame] = filmed(grid("S..G"), route_only=True)
    assert has(frame, LIGHT.route)


def test_a_graph_is_animated():
    graph = Graph([("a", "b"), ("b", "c"), ("c", "d")], start="a", goals=["d"])
    frames = filmed(graph, caption=False)
    assert [has(frame, LIGHT.fringe) for frame in frames] == [False, True, True, False, False]


def test_in_a_race_the_solver_with_fewer_visits_finishes_first(tmp_path):
    arguments = "--solver", "bfs", "--solver", "astar", "--no-caption", "--frames", 12
    (room := tmp_path / "room.txt").write_text(".....\n.....\n..S.G\n.....\n.....\n")
    assert maze("compare", room, *arguments, "-o", tmp_path / "race.gif").status == 0
    halves = [np.array_split(f, 2, axis=1) for f in frames_of((tmp_path / "race.gif").read_bytes())]
    done = [tuple(has(half, LIGHT.route) for half in pair) for pair in halves]
    assert list(dict.fromkeys(done)) == [(False, False), (False, True), (True, True)]
