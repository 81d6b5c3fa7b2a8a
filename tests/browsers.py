"""A headless browser, and the player as a user sees it."""

import shutil

import pytest

from support import ROOT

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

# Notes where each text is written on a canvas, since the canvas was last cleared.
SPY = """(() => {
  const pen = CanvasRenderingContext2D.prototype;
  if (pen.isWatched) return;
  const { fillText, clearRect } = pen;
  pen.isWatched = true;
  pen.clearRect = function (...box) { this.canvas.texts = []; clearRect.apply(this, box); };
  pen.fillText = function (...text) { this.canvas.texts?.push(text); fillText.apply(this, text); };
})()"""

NODE_MODULES = ROOT / "node_modules"
needs_npm_packages = pytest.mark.skipif(not NODE_MODULES.is_dir(), reason="run npm ci first")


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
        return self.pixel(**self.place(row, col, lane), lane=lane)

    def texts(self, lane=0):
        """What is written on the maze, each as (text, x, y)."""
        return [tuple(each) for each in self.canvas(lane).evaluate("(canvas) => canvas.texts")]

    def where(self, text):
        (found,) = [(x, y) for each, x, y in self.texts() if each == text]
        return found

    def pixel(self, x, y, lane=0):
        script = "(c, [x, y]) => [...c.getContext('2d').getImageData(x, y, 1, 1).data]"
        return tuple(self.canvas(lane).evaluate(script, [x, y])[:3])

    def accessibility_faults(self):
        """What axe-core finds, in both themes."""
        self.page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text("utf-8"))
        found = []
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            self.wait()
            results = self.page.evaluate("axe.run({ resultTypes: ['violations'] })")
            assert results["passes"]
            for rule in results["violations"]:
                found += [(scheme, rule["id"], node["html"][:90]) for node in rule["nodes"]]
        return found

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
