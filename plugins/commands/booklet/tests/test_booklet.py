import re

import pytest

from mazecore import solve
from mazecore.kit.generators.difficulty import difficulty
from mazecore_command_booklet.puzzles import make_puzzles
from support import maze

PLAIN = {"generator": "wilson", "rows": None, "cols": None, "mask": None, "mask_text": None}


def booklet(*args):
    ran = maze("booklet", *args, "-o", "-")
    assert ran.status == 0, ran.err
    return ran.data


@pytest.mark.parametrize(
    ("args", "pages", "box"),
    [
        (["--count", 5], 1 + 5 + 2, b"595.2756 841.8898"),
        (["--count", 7, "--per-page", 6, "--page", "letter"], 1 + 2 + 2, b"612 792"),
    ],
)
def test_it_has_a_cover_the_puzzles_and_their_answers_all_as_lines(args, pages, box):
    data = booklet(*args, "--shape", "polar", "--rows", 3)
    assert re.findall(rb"MediaBox \[ 0 0 (.*?) \]", data) == [box] * pages
    assert b"/Subtype /Image" not in data


def test_the_same_seed_gives_the_same_bytes_and_another_does_not():
    a, b, c = (booklet("--count", 2, "--rows", 4, "--cols", 4, "--seed", n) for n in (1, 1, 2))
    assert a == b != c


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "polar"])
def test_the_puzzles_grow_and_rise_in_difficulty(shape):
    puzzles = make_puzzles(5, (300, 300), None, 1, PLAIN | {"shape": shape})
    scores = [difficulty(puzzle) for puzzle in puzzles]
    assert scores == sorted(scores)
    assert scores[-1] > 2 * scores[0]
    assert len(list(puzzles[-1].states())) > 2 * len(list(puzzles[0].states()))
    assert all(solve(puzzle).steps for puzzle in puzzles)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--count", 0], "--count must be from 1"),
        (["--per-page", 99], "--per-page must be from 1"),
        (["--page", "b7"], "a3, a4"),
        (["--page", "50x50", "--per-page", 12], "no room"),
        (["--rows", 40, "--cols", 40, "--per-page", 9, "--count", 1], "too large for its paper"),
        (["--difficulty", "x"], "easy, medium, hard"),
        (["--generator", "eller", "--shape", "hex"], "eller needs the rows"),
        (["--generator", "terrain"], "costs"),
        (["-o", "book.svg"], "ends in .pdf"),
    ],
)
def test_a_bad_request_is_explained_and_writes_nothing(args, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = maze("booklet", "-o", "book.pdf", *args)
    assert ran.status == 2
    assert message in ran.err
    assert list(tmp_path.iterdir()) == []
