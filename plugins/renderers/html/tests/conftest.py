"""A page from the html renderer, open in a browser."""

import io
from itertools import count

import pytest

import mazecore
from browsers import SPY, Player, browser  # noqa: F401
from mazecore import Job
from mazecore_renderer_html import Html


@pytest.fixture(scope="module")
def desktop(browser):  # noqa: F811
    """One tab for most tests, since a new one takes as long as a test."""
    return browser.new_page(viewport={"width": 900, "height": 640})


@pytest.fixture
def tab(desktop):
    desktop.emulate_media(color_scheme="light")
    desktop.mouse.move(0, 0)
    return desktop


@pytest.fixture
def play(tab, tmp_path):
    """Open a search, or a race of jobs. No page may throw an error or fetch anything."""
    faults, pages, numbers = [], set(), count()

    def on_error(error):
        faults.append(error)

    def on_request(request):
        if not request.is_navigation_request() and not request.url.startswith("data:"):
            faults.append(request.url)

    def play(maze, *jobs, page=tab, missing=None, **options):
        path = tmp_path / f"{next(numbers)}.html"
        if jobs:
            Html().race(
                [Job(maze, solver, name) for name, solver in jobs], text := io.StringIO(), missing
            )
            path.write_text(text.getvalue(), "utf-8")
        else:
            mazecore.render(maze, to=path, **options)
        if page not in pages:
            pages.add(page)
            page.set_default_timeout(60_000)
            page.add_init_script(SPY)
            page.on("pageerror", on_error)
            page.on("request", on_request)
        page.goto(path.as_uri())
        return Player(page, mazecore.base_of(maze))

    yield play
    for page in pages:
        page.remove_listener("pageerror", on_error)
        page.remove_listener("request", on_request)
    assert faults == []
