"""The playground on 50x50: the time from a move of the mouse to the frame that shows its search.

Run by hand: python tests/benchmarks/playground.py [ADDRESS OF AN EXPORTED SITE]
"""

import shutil
import signal
import subprocess
import sys
from statistics import median, quantiles

import psutil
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


def processor_seconds(session, server):
    """Those of the page's main thread, and of the server with its searching process."""
    metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    processes = [server, *server.children()] if server else []
    return metrics["TaskDuration"], sum(sum(each.cpu_times()[:2]) for each in processes)


def measure(address, server=None):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(address)
        settle(page)
        page.evaluate(TIMER)
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        for side in ("rows", "cols"):
            page.get_by_label(side, exact=True).fill("50")
            page.keyboard.press("Tab")
            settle(page)
        for solver in ("astar", "bfs"):
            page.get_by_label("solver", exact=True).select_option(solver)
            page.get_by_role("button", name="Empty").click()
            settle(page)
            before = processor_seconds(session, server)
            times = drag_a_wall(page)
            pairs = zip(before, processor_seconds(session, server), strict=True)
            in_page, in_server = (1000 * (b - a) / (MOVES + 1) for a, b in pairs)
            print(
                f"{solver}, {page.inner_text('#time').partition(' of ')[2]}: median "
                f"{median(times):.0f} ms, 90th percentile {quantiles(times, n=10)[-1]:.0f} ms; "
                f"CPU for a move: page {in_page:.0f} ms, server {in_server:.0f} ms"
            )


def main():
    if sys.argv[1:]:
        measure(sys.argv[1])
        return
    command = [sys.executable, "-m", "mazecore", "play", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            measure(server.stdout.readline().split()[-1], psutil.Process(server.pid))
        finally:
            server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
