// The tools by keyboard: a cursor on the maze, while the maze has the focus.

import { byId } from "player/dom.js";
import { distance } from "player/geometry.js";
import { ring } from "player/marks.js";
import { NONE } from "player/replay.js";
import { tool } from "./drawing.js";

/** @import { Board, Frame } from "player/board.js" */
/** @import { Player } from "player/player.js" */
/** @import { Stroke } from "./drawing.js" */

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Cursor {
  #state = NONE;

  /**
   * @param {Player} player
   * @param {() => Stroke | null} newStroke Null if the maze cannot be drawn on.
   * @param {(state: number) => boolean} answer Says whether a quiz took the state as its answer.
   */
  constructor(player, newStroke, answer) {
    this.player = player;
    this.newStroke = newStroke;
    this.answer = answer;
    const { canvas } = player.lanes[0];
    Object.assign(canvas, { tabIndex: 0, role: "application" });
    canvas.setAttribute("aria-describedby", "cursor-help");
    canvas.addEventListener("keydown", (event) => this.#press(event));
    canvas.addEventListener("focus", () => this.#moveTo(this.state));
    canvas.addEventListener("blur", player.changed);
    // After a click, the arrows still step through the search.
    byId("lanes").addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
  }

  get state() {
    const { states, start } = this.player.board;
    return this.#state !== NONE && this.#state < states ? this.#state : Math.max(start, 0);
  }

  /** @param {Frame} frame */
  draw({ pen, theme, view }) {
    if (document.activeElement !== pen.canvas) return;
    const { board } = this.player;
    const at = view.toScreen(board.centre(this.state));
    ring(pen, theme, at, Math.max(board.radius(view) * 1.5, 8), theme.pointed);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [way, here] = [ARROWS[event.key], this.state];
    if (event.ctrlKey || event.metaKey || event.altKey || !(way || event.key === "Enter")) return;
    event.preventDefault();
    if (!way && this.answer(here)) return;
    const there = way ? toward(this.player.board, here, way) : here;
    const stroke = !way || event.shiftKey ? this.newStroke() : null;
    const name = tool() === "wall" && !way && stroke?.isWall(here) ? "erase" : tool();
    const buildsSide = stroke?.board.thin && name === "wall";
    if (stroke?.board.thin && (buildsSide || name === "erase"))
      stroke.setSide(here, there, !buildsSide);
    stroke?.use(name, there);
    stroke?.commit();
    this.#moveTo(buildsSide ? here : there);
  }

  #moveTo(state) {
    const { player } = this;
    this.#state = state;
    byId("cursor").textContent = `It is at ${player.board.name(state)}.`;
    const view = player.lanes[0].view();
    const [x, y] = view.toScreen(player.board.centre(state));
    const beyond = (at, size) => Math.min(at - 20, 0) + Math.max(at + 20 - size, 0);
    player.camera.panBy([beyond(x, view.width), beyond(y, view.height)], view);
    player.point(tool() === "look" ? { state } : null);
  }
}

/**
 * The nearest state in a direction.
 * @param {Board} board @param {number} state @param {number[]} way
 */
function toward(board, state, way) {
  const from = board.centre(state);
  const effort = (other) => {
    const to = board.centre(other);
    const along = (to[0] - from[0]) * way[0] + (to[1] - from[1]) * way[1];
    return along > 0.3 * distance(from, to) ? distance(from, to) ** 3 / along ** 2 : Infinity;
  };
  const beside = board.sides(state).map(({ other }) => other);
  const isEnough = board.kind === "grid" || beside.some((other) => effort(other) < Infinity);
  const candidates = isEnough ? beside : [...board.floor.keys()];
  return candidates.reduce((best, other) => (effort(other) < effort(best) ? other : best), state);
}
