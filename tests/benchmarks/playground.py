"""The playground on 50x50: the time from a move of the mouse to the frame that shows its search.

Run by hand: python tests/benchmarks/playground.py [ADDRESS OF AN EXPORTED SITE]
"""

import shutil
import signal
import subprocess
import sys
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

MOVES = 30
TIMER = """() => {
  let began = 0;
  window.times = [];
  addEventListener("pointermove", (event) => (began = event.timeStamp), true);
  new MutationObserver(() => {
    if (document.body.ariaBusy !== "false") return;
    // The player asked for its frame first, so this runs when it has drawn.
    requestAnimationFrame(() => times.push(performance.now() - began));
  }).observe(document.body, { attributeFilter: ["aria-busy"] });
}"""


def settle(page):
    page.wait_for_selector("body[aria-busy=false]", timeout=120_000)
    page.wait_for_timeout(100)


def drag_a_wall(page):
    """Down the middle of the board, one position at a time."""
    box = page.locator(".stage canvas").bounding_box()
    tile = (min(box["width"], box["height"]) - 20) / 50
    x, y = box["x"] + box["width"] / 2 + tile / 2, box["y"] + box["height"] / 2 - 15.5 * tile
    page.mouse.move(x, y)
    page.mouse.down()
    settle(page)
    page.evaluate("times.length = 0")
    for move in range(1, MOVES + 1):
        page.mouse.move(x, y + move * tile)
        settle(page)
    page.mouse.up()
    return page.evaluate("times")


def measure(address):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(address)
        settle(page)
        page.evaluate(TIMER)
        for side in ("rows", "cols"):
            page.get_by_label(side, exact=True).fill("50")
            page.keyboard.press("Tab")
            settle(page)
        for solver in ("astar", "bfs"):
            page.get_by_label("solver", exact=True).select_option(solver)
            page.get_by_role("button", name="Empty").click()
            settle(page)
            times = drag_a_wall(page)
            print(
                f"{solver}, {page.inner_text('#time').partition(' of ')[2]}: median "
                f"{median(times):.0f} ms, 90th percentile {quantiles(times, n=10)[-1]:.0f} ms"
            )


def main():
    if sys.argv[1:]:
        measure(sys.argv[1])
        return
    command = [sys.executable, "-m", "mazecore", "play", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            measure(server.stdout.readline().split()[-1])
        finally:
            server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
