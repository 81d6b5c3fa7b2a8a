"""The HTML player on searches of 500x500: the size of the page, and the time of a frame.

Run by hand: python tests/benchmarks/player.py
"""

import shutil
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

import mazecore

SIDE = 500

# Every frame's work happens in a callback of requestAnimationFrame, so that is what is timed.
TIMER = """
window.frameTimes = [];
const ask = window.requestAnimationFrame;
window.nextFrame = () => new Promise(ask);
window.requestAnimationFrame = (draw) => ask((now) => {
  const began = performance.now();
  draw(now);
  frameTimes.push(performance.now() - began);
});
"""
SCRUB = """async () => {
  const slider = document.getElementById("slider");
  frameTimes.length = 0;
  for (let i = 1; i <= 100; i++) {
    slider.value = Math.round((slider.max * i) / 100);
    slider.dispatchEvent(new Event("input"));
    await nextFrame();
  }
  return frameTimes;
}"""
PAN = """async () => {
  frameTimes.length = 0;
  for (const key of "+" + "dddaaa".repeat(5)) {
    document.dispatchEvent(new KeyboardEvent("keydown", { key }));
    await nextFrame();
  }
  return frameTimes;
}"""


def searches():
    size = {"rows": SIDE, "cols": SIDE, "seed": 1}
    yield "thin walls, bfs", mazecore.generate("kruskal", **size), "bfs"
    terrain = mazecore.generate("terrain", **size).replace(diagonal="clear")
    yield "terrain with diagonals, dijkstra", terrain, "dijkstra"


def spread(times):
    return f"median {median(times):.1f} ms, 95th percentile {quantiles(times, n=20)[-1]:.1f} ms"


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, maze, solver in searches():
            path, began = Path(folder, "search.html"), time.process_time()
            mazecore.render(maze, solver=solver, to=path)
            made = time.process_time() - began
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.add_init_script(TIMER)
            began = time.perf_counter()
            page.goto(path.as_uri())
            page.wait_for_selector("#time:not(:empty)")
            opened = time.perf_counter() - began
            print(f"{name}: {page.inner_text('#time').removeprefix('0 of ')}")
            print(f"  {path.stat().st_size / 1e6:.2f} MB, made in {made:.1f} s of CPU")
            print(f"  opens in {opened:.1f} s")
            print(f"  a frame while scrubbing: {spread(page.evaluate(SCRUB))}")
            print(f"  a frame while panning: {spread(page.evaluate(PAN))}")
            page.close()


if __name__ == "__main__":
    main()
