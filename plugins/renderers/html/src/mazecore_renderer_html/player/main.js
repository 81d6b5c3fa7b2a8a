// Putting the player together. Whatever changes asks for a frame, and a frame draws everything.

import { Camera, steerByHand } from "./camera.js";
import { Clock } from "./clock.js";
import { Controls } from "./controls.js";
import { GraphBoard } from "./graph.js";
import { GridBoard } from "./grid.js";
import { Lane } from "./lane.js";
import { DARK_THEME, Look } from "./look.js";
import { showLegend } from "./marks.js";
import { Panel, byId } from "./panel.js";
import { NONE, Replay } from "./replay.js";
import { unpack } from "./unpack.js";

class Player {
  #pointed = null;
  #isStale = false;
  #hasFrame = false;

  constructor({ maze, searches, palettes }) {
    this.palettes = palettes;
    const changed = () => this.#changed();
    const board = (this.board = new (maze.kind === "grid" ? GridBoard : GraphBoard)(maze));
    const camera = new Camera(board, changed);
    this.replays = searches.map((search) => new Replay(search, board));
    this.clock = new Clock(this.replays, changed);
    this.lanes = this.replays.map((replay) => new Lane(byId("lanes"), replay, board, camera));
    this.controls = new Controls(this.clock, camera, () => this.lanes[0].view());
    if (!this.clock.isRace) this.panel = new Panel(this.replays[0], (at) => this.#point(at));
    byId("panel").hidden = this.clock.isRace;
    document.body.classList.toggle("race", this.clock.isRace);

    for (const lane of this.lanes) {
      steerByHand(lane, camera, (point) => {
        const view = lane.view();
        const state = point ? board.stateAt(view.toBoard(point), view) : NONE;
        this.#point(state === NONE ? null : { state });
      });
    }
    new ResizeObserver(() => this.#arrange()).observe(byId("lanes"));
    DARK_THEME.addEventListener("change", () => this.#dress());
    this.#dress();
  }

  #point(pointed) {
    if (pointed?.state === this.#pointed?.state && pointed?.node === this.#pointed?.node) return;
    this.#pointed = pointed;
    this.#changed();
  }

  #dress() {
    this.look = new Look(this.palettes);
    showLegend(byId("legend"), this.look, this.board, this.replays);
    this.#changed();
  }

  /** Put as many lanes in a row as makes the mazes largest. */
  #arrange() {
    const { clientWidth, clientHeight, style } = byId("lanes");
    const caption = this.lanes[0].element.querySelector(".caption").offsetHeight;
    const scales = this.lanes.map((_, i) => {
      const [across, down] = [i + 1, Math.ceil(this.lanes.length / (i + 1))];
      const [width, height] = [clientWidth / across, clientHeight / down - caption];
      return Math.min(width / (this.board.width || 1), height / (this.board.height || 1));
    });
    const scale = Math.max(...scales);
    style.setProperty("--across", scales.indexOf(scale) + 1);
    if (this.clock.isRace) {
      // Lanes no larger than their mazes keep each caption by its own.
      style.setProperty("--lane-width", `max(${this.board.width * scale}px, 26rem)`);
      style.setProperty("--lane-height", `max(${this.board.height * scale + caption}px, 12rem)`);
    }
    this.#changed();
  }

  #changed() {
    this.#isStale = true;
    this.#askForFrame();
  }

  #askForFrame() {
    if (!this.#hasFrame) requestAnimationFrame((now) => this.#frame(now));
    this.#hasFrame = true;
  }

  #frame(now) {
    this.clock.advance(now);
    this.#hasFrame = false;
    if (this.clock.playing) this.#askForFrame();
    if (!this.#isStale) return;
    this.#isStale = false;
    // A row of the fringe that was pointed at may have left it since.
    const { time, removedAt } = this.replays[0];
    const node = this.#pointed?.node;
    if (node >= time || removedAt[node] < time) this.#pointed = null;
    this.controls.draw();
    this.panel?.draw();
    for (const lane of this.lanes) lane.draw(this.look, this.#pointed);
  }
}

try {
  const data = JSON.parse(byId("data").textContent);
  const searches = await Promise.all(data.searches.map(unpack));
  new Player({ ...(await unpack(data)), searches });
  byId("notice").hidden = true;
  for (const part of document.querySelectorAll("main, footer")) part.hidden = false;
} catch (error) {
  byId("notice").textContent = `This browser cannot play the search (${error}). Try a newer one.`;
  throw error;
}
