// Beside a single search: what just happened, the counts, and the fringe as a list.

import { NONE, countBelow } from "./replay.js";
import { brief, count } from "./words.js";

export const byId = (id) => document.getElementById(id);

export class Panel {
  #time = NONE;
  #nodes = [];
  #next = NONE;

  /** `point` hears of the node whose row is pointed at, or null. */
  constructor(replay, point) {
    this.replay = replay;
    const { adds, events } = replay;
    const lacks = (table) => adds.every((node) => Number.isNaN(table[node]));
    const { classList } = byId("panel");
    classList.toggle("no-fringe", adds.length === 0);
    classList.toggle("no-costs", lacks(events.cost));
    classList.toggle("no-estimates", lacks(events.estimate));

    byId("fringe-window").addEventListener("scroll", () => this.#showRows());
    new ResizeObserver(() => this.#showRows()).observe(byId("fringe-window"));
    byId("fringe").addEventListener("pointerleave", () => point(null));
    byId("fringe").addEventListener("pointermove", ({ target }) => {
      const node = target.closest("li")?.node;
      point(node === undefined ? null : { node, state: events.state[node] });
    });
  }

  draw() {
    const { replay } = this;
    if (replay.time === this.#time) return;
    this.#time = replay.time;
    byId("sentence").textContent = this.#sentence();
    byId("outcome").textContent = replay.finished ? replay.outcome : "";
    byId("expanded").textContent = count(replay.expanded);
    byId("waiting").textContent = count(replay.fringeSize);
    byId("reached").textContent = count(replay.reached);
    [this.#nodes, this.#next] = [replay.fringe(), replay.next()];
    this.#showRows(this.#next === NONE ? NONE : countBelow(this.#nodes, this.#next));
  }

  #sentence() {
    const { replay } = this;
    if (replay.length === 0) return "The solver sent no events to play.";
    return replay.time ? replay.sentence(replay.time - 1) : "Press Play, or step forwards.";
  }

  /** A fringe can hold a million nodes, so only the rows in view exist. */
  #showRows(wanted = NONE) {
    const [frame, list] = [byId("fringe-window"), byId("fringe")];
    const row = byId("fringe-head").getBoundingClientRect().height || 1;
    const fitting = Math.floor(frame.clientHeight / row);
    // A browser has a greatest height, so past it each row gets less of the scroll bar.
    const pitch = Math.min(row, 1e7 / this.#nodes.length);
    list.style.paddingTop = 0;
    list.style.height = `${this.#nodes.length * pitch + fitting * (row - pitch)}px`;
    let first = Math.floor(frame.scrollTop / pitch);
    if (wanted !== NONE && (wanted <= first || wanted >= first + fitting)) {
      frame.scrollTop = (wanted - (fitting >> 1)) * pitch;
      first = Math.floor(frame.scrollTop / pitch);
    }
    list.style.paddingTop = `${first * pitch}px`;
    list.replaceChildren(...this.#nodes.slice(first, first + fitting + 2).map((n) => this.#row(n)));
  }

  #row(node) {
    const { cost, estimate } = this.replay.events;
    const span = (className, textContent) =>
      Object.assign(document.createElement("span"), { className, textContent });
    const row = Object.assign(document.createElement("li"), { node, className: "node" });
    row.classList.toggle("next", node === this.#next);
    row.append(
      span("name", this.replay.nameOf(node)),
      span("cost", brief(cost[node])),
      span("estimate", brief(estimate[node] || 0)),
    );
    return row;
  }
}
