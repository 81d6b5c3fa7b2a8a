// Drawing a graph. It has the methods of a GridBoard, and a unit is a typical link's length.

import { fillOf, font } from "./look.js";
import { circle, stroke, write } from "./marks.js";
import { NONE } from "./replay.js";

const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];

export class GraphBoard {
  largestFit = 260;

  constructor({ names, places, links, weighted, directed, start, goals }) {
    Object.assign(this, { names, links, weighted, directed, start, goals, states: names.length });
    const lengths = links.map(({ a, b }) => distance(places[a], places[b])).filter(Boolean);
    const [rows, cols] = [0, 1].map((axis) => extent(places.map((place) => place[axis])));
    const unit = lengths.sort((a, b) => a - b)[lengths.length >> 1] ?? (rows.size + cols.size || 1);
    this.centres = places.map(([y, x]) => [(x - cols.least) / unit, (y - rows.least) / unit]);
    [this.width, this.height] = [cols.size / unit, rows.size / unit];
    /** For each node, the angles at which its links leave it. A loop is drawn above. */
    this.bearings = names.map(() => []);
    for (const { a, b } of links) {
      this.bearings[a].push(a === b ? -Math.PI / 2 : bearing(this.centres[a], this.centres[b]));
      if (a !== b) this.bearings[b].push(bearing(this.centres[b], this.centres[a]));
    }
  }

  name(state) {
    return this.names[state];
  }

  facts() {
    return [];
  }

  isWall() {
    return false;
  }

  centre(state) {
    return this.centres[state];
  }

  stateAt(point, view) {
    let [nearest, gap] = [NONE, (this.radius(view) + 8) / view.scale];
    this.centres.forEach((centre, state) => {
      if (distance(centre, point) < gap) [nearest, gap] = [state, distance(centre, point)];
    });
    return nearest;
  }

  margin(view) {
    return Math.min(55, view.width / 8, view.height / 6);
  }

  radius(view) {
    return Math.min(Math.max(view.scale * 0.14, 3), 19);
  }

  routeWidth(view) {
    return Math.max(this.radius(view) * 0.35, 2);
  }

  drawUnder(pen, look, view) {
    const radius = this.radius(view);
    pen.beginPath();
    for (const { from, to } of this.#linksInView(view)) {
      if (distance(from, to) === 0) {
        const [x, y] = [from[0], from[1] - radius * 1.4];
        pen.moveTo(x + radius * 0.8, y);
        pen.arc(x, y, radius * 0.8, 0, 2 * Math.PI);
        continue;
      }
      pen.moveTo(...from);
      pen.lineTo(...to);
      if (this.directed) arrowhead(pen, from, to, radius);
    }
    pen.globalAlpha = 0.6;
    stroke(pen, look.wall, radius > 6 ? 1.5 : 1);
    pen.globalAlpha = 1;
  }

  drawOver(pen, look, view, replay) {
    const radius = this.radius(view);
    const nodes = this.centres
      .map((centre, state) => ({ state, at: view.toScreen(centre) }))
      .filter(({ at }) => mayShow(view, at, at));
    for (const { state, at } of nodes) {
      if (this.goals.includes(state)) continue; // its diamond takes the disc's place
      circle(pen, at, radius);
      pen.fillStyle = look.fill(fillOf(replay, state));
      pen.fill();
      stroke(pen, look.wall, radius > 6 ? 1.5 : 0.5);
      if (!replay.waiting[state]) continue;
      circle(pen, at, radius * 0.16);
      pen.fillStyle = look.inkOn(fillOf(replay, state));
      pen.fill();
    }
    if (view.scale >= 30) this.#drawLabels(pen, look, view, nodes);
  }

  /** A label takes the first of its places that is free. With none, it waits for a closer zoom. */
  #drawLabels(pen, look, view, nodes) {
    const radius = this.radius(view);
    const size = Math.min(Math.max(radius, 11), 16);
    const taken = new Occupancy();
    for (const { at } of nodes) taken.claim(at, 1.4 * radius, 1.4 * radius, true);
    const label = (text, placesFor) => {
      const { width } = pen.measureText(text);
      const at = placesFor(width).find((place) => taken.claim(place, width, size));
      if (!at) return;
      pen.fillStyle = look.paper;
      pen.fillRect(at[0] - width / 2 - 2, at[1] - size / 2 - 1, width + 4, size + 1);
      write(pen, text, at, look.ink);
    };
    pen.font = font(size, 600);
    const gap = radius * 1.1 + 6;
    for (const { state, at } of nodes) {
      const name = this.names[state];
      label(name.length > 24 ? `${name.slice(0, 23)}…` : name, (width) =>
        this.#clearestSides(state)
          .map(([x, y]) => {
            const reach = gap / Math.hypot(x, y);
            return [at[0] + x * (reach + width / 2), at[1] + y * (reach + size / 2)];
          })
          .sort((a, b) => offScreen(view, a, width) - offScreen(view, b, width)),
      );
    }
    if (!this.weighted) return;
    pen.font = font(size * 0.9);
    // A directed link's cost lies nearer its arrow, apart from that of the link back.
    const shares = this.directed ? [0.65, 0.55, 0.75] : [0.5, 0.38, 0.62];
    for (const { from, to, text } of this.#linksInView(view)) {
      const onLoop = [[from[0], from[1] - radius * 2.2 - size]];
      label(text, () => (distance(from, to) ? shares.map((s) => between(from, to, s)) : onLoop));
    }
  }

  /** The sides of a node, those farthest from its links first. */
  #clearestSides(state) {
    const crowding = (side) => {
      const angle = bearing([0, 0], side);
      return this.bearings[state].reduce((most, to) => Math.max(most, Math.cos(to - angle)), 0.5);
    };
    return [...SIDES].sort((a, b) => crowding(a) - crowding(b));
  }

  #linksInView(view) {
    const at = (state) => view.toScreen(this.centres[state]);
    return this.links
      .map(({ a, b, label }) => ({ from: at(a), to: at(b), text: label }))
      .filter(({ from, to }) => mayShow(view, from, to));
  }
}

/** Which small squares of the screen have something on them. */
class Occupancy {
  #squares = new Set();

  /** Take a box if it is free, or by force. Says whether it was taken. */
  claim([x, y], width, height, force = false) {
    const square = (at) => Math.round(at / 4);
    const wanted = [];
    for (let i = square(x - width / 2); i <= square(x + width / 2); i++) {
      for (let j = square(y - height / 2); j <= square(y + height / 2); j++) {
        wanted.push(i * 1e4 + j);
      }
    }
    if (!force && wanted.some((key) => this.#squares.has(key))) return false;
    for (const key of wanted) this.#squares.add(key);
    return true;
  }
}

function arrowhead(pen, from, to, radius) {
  const [x, y] = between(to, from, (radius * 1.25 + 1) / distance(from, to));
  const [angle, barb] = [bearing(to, from), radius * 0.8];
  for (const side of [-0.45, 0.45]) {
    pen.moveTo(x, y);
    pen.lineTo(x + barb * Math.cos(angle + side), y + barb * Math.sin(angle + side));
  }
}

function mayShow(view, a, b) {
  const overlaps = (axis, size) =>
    Math.max(a[axis], b[axis]) > -60 && Math.min(a[axis], b[axis]) < size + 60;
  return overlaps(0, view.width) && overlaps(1, view.height);
}

function offScreen(view, [x], width) {
  return x < width / 2 || x > view.width - width / 2;
}

function extent(values) {
  const least = values.reduce((a, b) => Math.min(a, b));
  return { least, size: values.reduce((a, b) => Math.max(a, b)) - least };
}

function bearing(from, to) {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

function between(a, b, share) {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
