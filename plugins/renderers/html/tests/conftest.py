"""A headless browser, and the player as a user sees it."""

import io
import shutil
from itertools import count

import pytest

import mazecore
from mazecore import Job
from mazecore_renderer_html import Html

# The player draws in the frame after a change.
DRAWN = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"

READ = """() => {
  const text = (id) => document.getElementById(id).textContent;
  const names = (rows) => [...document.querySelectorAll(`${rows} .name`)].map((e) => e.textContent);
  return {
    sentence: text("sentence"), expanded: text("expanded"), waiting: text("waiting"),
    fringe: names("li"), next: names("li.next"),
  };
}"""

# The box round all that is drawn on a canvas, which is where the maze is.
PAINTED = """(canvas) => {
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (let i = 0; i < data.length / 4; i++) {
    if (!data[4 * i + 3]) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    left = Math.min(left, x), top = Math.min(top, y), right = Math.max(right, x), bottom = y;
  }
  return [left, top, right + 1, bottom + 1];
}"""


class Player:
    def __init__(self, page, maze):
        self.page, self.maze = page, maze
        page.wait_for_selector("#time:not(:empty)")
        self.wait()

    def wait(self):
        self.page.evaluate(DRAWN)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.wait()

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.wait()

    def scrub(self, tick):
        self.page.locator("#slider").fill(str(tick))
        self.wait()

    def text(self, selector):
        return self.page.inner_text(selector)

    @property
    def tick(self):
        return int(self.page.input_value("#slider"))

    def read_at(self, ticks):
        """The panel at each of these ticks, read in one go because each call is slow."""
        script = f"""async (ticks) => {{
          const [slider, seen] = [document.getElementById("slider"), []];
          for (const tick of ticks) {{
            slider.value = tick;
            slider.dispatchEvent(new Event("input"));
            await new Promise(requestAnimationFrame);
            seen.push(({READ})());
          }}
          return seen;
        }}"""
        return self.page.evaluate(script, ticks)

    def canvas(self, lane=0):
        return self.page.locator(".stage canvas").nth(lane)

    def painted(self, lane=0):
        return self.canvas(lane).evaluate(PAINTED)

    def place(self, row, col, lane=0):
        """Where a point of the grid is on the canvas. Whole numbers are the middles of tiles."""
        left, top, right, bottom = self.painted(lane)
        x = left + (col + 0.5) * (right - left) / self.maze.cols
        return {"x": x, "y": top + (row + 0.5) * (bottom - top) / self.maze.rows}

    def colour(self, row, col, lane=0):
        script = "(c, {x, y}) => [...c.getContext('2d').getImageData(x, y, 1, 1).data]"
        return tuple(self.canvas(lane).evaluate(script, self.place(row, col, lane))[:3])

    def point(self, row, col):
        self.canvas().hover(position=self.place(row, col))
        self.wait()
        return self.text(".tip")


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    installed = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    with api.sync_playwright() as playwright:
        for path in [*filter(None, installed), None]:  # None is Playwright's own
            try:
                launched = playwright.chromium.launch(executable_path=path)
            except api.Error as error:
                why = str(error).splitlines()[0]
                continue
            yield launched
            launched.close()
            return
        pytest.skip(f"there is no Chromium to test the player in: {why}")


@pytest.fixture(scope="module")
def desktop(browser):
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
        if not request.is_navigation_request():
            faults.append(request.url)

    def play(maze, *jobs, page=tab, **options):
        path = tmp_path / f"{next(numbers)}.html"
        if jobs:
            Html().race([Job(maze, solver, name) for name, solver in jobs], text := io.StringIO())
            path.write_text(text.getvalue(), "utf-8")
        else:
            mazecore.render(maze, to=path, **options)
        if page not in pages:
            pages.add(page)
            page.set_default_timeout(120_000)
            page.on("pageerror", on_error)
            page.on("request", on_request)
        page.goto(path.as_uri())
        return Player(page, getattr(maze, "base", maze))

    yield play
    for page in pages:
        page.remove_listener("pageerror", on_error)
        page.remove_listener("request", on_request)
    assert faults == []
