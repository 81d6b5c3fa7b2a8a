"""The animation in a real terminal."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from support import TEXTBOOK

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")

ANIMATE = "maze run --renderer animate"
ENDLESS = "--solver random-walk --limit 999999999999"


class Terminal:
    def __init__(self, folder):
        self.folder = folder
        self._command = ["tmux", "-u", "-f", os.devnull, "-S", str(folder / "socket")]
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        shell = ["env", "-u", "NO_COLOR", f"PATH={path}", "PS1=ready:$?:", "HISTFILE=", "bash"]
        size = ["-x", "80", "-y", "24"]
        self.tmux("new-session", "-d", *size, "-c", folder, *shell, "--norc", "--noprofile")
        self.wait_for("ready:")

    def tmux(self, *words):
        ran = subprocess.run([*self._command, *words], capture_output=True, check=True)
        return ran.stdout.decode()

    def run(self, command):
        self.tmux("send-keys", "-l", f"{command}\n")

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def wait_for(self, pattern):
        deadline = time.monotonic() + 120
        while not re.search(pattern, text := self.tmux("capture-pane", "-p")):
            assert time.monotonic() < deadline, f"{pattern} never appeared in:\n{text}"
            time.sleep(0.05)
        return text

    def modes(self):
        return self.tmux("display", "-p", "#{alternate_on}#{cursor_flag}#{wrap_flag}").strip()


TAKEN_OVER, AS_IT_WAS = "100", "011"


@pytest.fixture
def terminal():
    with tempfile.TemporaryDirectory() as folder:  # a short path, as a socket needs
        terminal = Terminal(Path(folder))
        yield terminal
        terminal.tmux("kill-server")


def test_the_keys_work_when_the_maze_came_through_a_pipe(terminal):
    terminal.run(f"cat '{TEXTBOOK}' | {ANIMATE} --solver bfs --paused --speed 0.25")
    assert "0 expanded" in terminal.wait_for("paused  space play")
    terminal.press("n")
    terminal.wait_for(r"1 in the fringe(?s:.*)add \(15, 5\), cost 0")
    terminal.press("Right")
    terminal.wait_for(r"1 expanded(?s:.*)visit \(15, 5\)")
    terminal.press("v", "v")
    terminal.wait_for(r"3 expanded(?s:.*)visit \(15, 6\)")
    terminal.press("Space", "+", "Up")
    terminal.wait_for(r"\n1/s  space pause")
    terminal.press("Down")
    terminal.wait_for(r"\n0\.5/s")
    terminal.press("Enter")
    text = terminal.wait_for("solved in 40 steps(?s:.*)ready:0:")
    assert "* * *" in text
    assert terminal.modes() == AS_IT_WAS


def test_ctrl_z_and_ctrl_c_give_the_terminal_back(terminal):
    # A shell mends the settings after a job that dies, so they are read inside the job.
    script = f"trap : INT; stty -a >before; {ANIMATE} --paused; s=$?; stty -a >after; exit $s"
    terminal.run(f"sh -c '{script}'")
    terminal.wait_for("paused  space")
    assert terminal.modes() == TAKEN_OVER
    terminal.press("C-c")
    assert "Traceback" not in terminal.wait_for("ready:130:")
    assert terminal.modes() == AS_IT_WAS
    assert (terminal.folder / "after").read_text() == (terminal.folder / "before").read_text()

    terminal.run(f"clear; {ANIMATE} --paused")
    terminal.wait_for("paused  space")
    terminal.press("C-z")
    terminal.wait_for("Stopped")
    assert terminal.modes() == AS_IT_WAS
    terminal.run("fg")
    terminal.wait_for("paused  space")
    terminal.press("q")
    terminal.wait_for("solved in 40 steps(?s:.*)ready:0:")


def test_quitting_an_endless_search_gives_it_up(terminal):
    (terminal.folder / "sealed.txt").write_text("S.#G\n..##\n")
    terminal.run(f"{ANIMATE} sealed.txt {ENDLESS}")
    terminal.wait_for("space pause")
    terminal.press("q")
    terminal.wait_for(r"gave-up \(stopped from the keyboard\)(?s:.*)ready:1:")


def test_a_large_maze_is_scaled_or_followed_and_a_larger_window_shows_it_whole(terminal):
    terminal.run(f"maze generate prim --rows 14 --cols 14 --seed 1 | {ANIMATE} --paused")
    assert "\N{UPPER HALF BLOCK}" in terminal.wait_for("z zoom")
    terminal.press("z")
    terminal.wait_for(r"\A(\+---){12}\+ ")
    terminal.tmux("resize-window", "-x", "100", "-y", "40")
    terminal.wait_for(r"\A(\+---){14}\+ (?s:.*)q quit\n")


def test_a_step_rewrites_only_the_lines_that_changed(terminal):
    terminal.run(f"{ANIMATE} --paused")
    terminal.wait_for("paused  space")
    log = terminal.folder / "log"
    terminal.tmux("pipe-pane", f"cat > '{log}'")
    terminal.press("n")
    deadline = time.monotonic() + 120
    while not (log.exists() and b"add (15, 5)" in log.read_bytes()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert b"\x1b[2J" not in log.read_bytes()
    assert 0 < len(re.findall(rb"\x1b\[\d+;1H", log.read_bytes())) < 8
