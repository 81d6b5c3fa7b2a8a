"""Pacing the events on a terminal, and obeying the keys."""

from __future__ import annotations

from time import monotonic

from mazecore import Event, Position
from mazecore_renderer_animate.frame import Frame
from mazecore_renderer_animate.screen import Screen

SECONDS = 10  # about how long a search takes to play, unless the user says otherwise
_SLOWEST_DEFAULT = 8  # events a second: a tiny search is over sooner
_FRAME_SECONDS = 1 / 25


class Quit(BaseException):
    """The user has seen enough. Like Ctrl-C, it passes a solver's `except Exception`."""


class Live:
    """Lets each event through when it is due, and draws the frames between."""

    def __init__(self, frame: Frame, screen: Screen, speed: float | None, paused: bool) -> None:
        self._frame, self._screen, self._speed = frame, screen, speed
        self._paused = paused and screen.keyboard.is_there  # or nothing could ever unpause it
        self._factor = 1.0
        self._hurrying = False
        self._seeking_visit = False
        self._allowed = 0.0  # how many events may pass before the next frame
        self._next_frame = self._last_frame = monotonic()
        screen.show(frame.lines(*screen.size()))  # the maze, while the search gets ahead

    def show(self, event: Event[Position], total: int) -> None:
        # However fast the events may come, there is a frame now and then to hear the keys.
        if not self._may_go_on() or (not self._paused and monotonic() > self._next_frame):
            self._wait(total)
        if event.kind == "visit":
            self._seeking_visit = False
        self._allowed = max(self._allowed - 1, 0)
        self._frame.take(event)

    def _may_go_on(self) -> bool:
        return self._hurrying or self._seeking_visit or self._allowed >= 1

    def _wait(self, total: int) -> None:
        """Draw frames and hear keys until another event is due."""
        while True:
            began = monotonic()
            speed = (self._speed or max(total / SECONDS, _SLOWEST_DEFAULT)) * self._factor
            self._draw(speed)
            drawing = monotonic() - began
            rest = 0 if self._may_go_on() else self._last_frame + _FRAME_SECONDS - monotonic()
            key = self._screen.keyboard.read(max(rest, 0))
            now = monotonic()
            if not self._paused:
                # What a slow machine, or Ctrl-Z, has missed is not made up for in one leap.
                self._allowed += speed * (now - self._last_frame)
                self._allowed = min(self._allowed, max(speed / 2, 1))
            # Drawing must leave the search most of the time, even in a huge window.
            self._last_frame, self._next_frame = now, now + max(_FRAME_SECONDS, 3 * drawing)
            self._obey(key)
            if self._may_go_on():
                return

    def _draw(self, speed: float) -> None:
        width, height = self._screen.size()
        lines = self._frame.lines(width, height - 1, steady=True)
        pace = f"{speed:,.0f}/s" if speed >= 10 else f"{speed:.2g}/s"
        status = "paused" if self._paused else "to the end" if self._hurrying else pace
        if self._screen.keyboard.is_there:
            space = "play" if self._paused else "pause"
            status += f"  space {space}  n step  v visit  +/- speed  enter end  q quit"
            status += "  z zoom" if self._frame.is_too_large else ""
        self._screen.show([*lines, status[:width]])

    def _obey(self, key: str | None) -> None:
        match key:
            case "q" | "escape":
                raise Quit
            case " ":
                self._paused, self._hurrying, self._allowed = not self._paused, False, 0
            case "n" | "right":
                self._paused, self._hurrying, self._allowed = True, False, 1
            case "v":
                self._paused, self._hurrying, self._allowed = True, False, 0
                self._seeking_visit = True
            case "+" | "=" | "up":
                self._factor = min(self._factor * 2, 2**20)
            case "-" | "down":
                self._factor = max(self._factor / 2, 2**-20)
            case "enter":
                self._paused, self._hurrying = False, True
            case "z":
                self._frame.follows = not self._frame.follows
