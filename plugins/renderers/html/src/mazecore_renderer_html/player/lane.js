// One search on the page: its picture, its caption in a race, and the tip on what is pointed at.

import { fillOf } from "./look.js";
import { dottedRing, goalMark, line, ring, startMark } from "./marks.js";
import { NONE } from "./replay.js";
import { count, number } from "./words.js";

export class Lane {
  constructor(parent, replay, board, camera) {
    Object.assign(this, { replay, board, camera });
    this.element = document.getElementById("lane").content.firstElementChild.cloneNode(true);
    this.canvas = this.element.querySelector("canvas");
    this.element.querySelector(".solver").textContent = replay.name;
    parent.append(this.element);
  }

  view() {
    const { clientWidth, clientHeight } = this.canvas.parentElement;
    return this.camera.view(clientWidth, clientHeight);
  }

  /** `pointed` is null, or a state of the maze and perhaps one node at it. */
  draw(look, pointed) {
    const { board, replay } = this;
    const view = this.view();
    if (!view.width || !view.height) return;
    const pen = this.#blankPen(view);
    const at = (state) => view.toScreen(board.centre(state));
    const [radius, width] = [board.radius(view), board.routeWidth(view)];
    const node = pointed ? (pointed.node ?? replay.nodeAt(pointed.state)) : NONE;
    const route = node === NONE ? [] : replay.routeTo(node);
    const [current, next] = [replay.current(), replay.next()];

    board.drawUnder(pen, look, view, replay);
    if (replay.finished) line(pen, look, thinned(replay.path, at), look.route, width);
    line(pen, look, thinned(route, at), look.current, Math.max(width * 0.4, 1.5));
    board.drawOver(pen, look, view, replay);
    // However far out, the ends can be found; but a crowd of large goals would hide the maze.
    const large = Math.max(radius, 8);
    const goalRadius = board.goals.length > 20 ? Math.max(radius, 2) : large;
    for (const goal of board.goals) goalMark(pen, look, at(goal), goalRadius);
    startMark(pen, look, at(board.start), large);
    if (next !== NONE && radius >= 5) {
      const state = replay.events.state[next];
      dottedRing(pen, look.inkOn(fillOf(replay, state)), at(state), radius * 0.8);
    }
    if (current !== NONE && !(replay.finished && replay.solved)) {
      ring(pen, look, at(current), Math.max(radius * 1.1, 6));
    }
    this.#showTip(pointed, node, view);
    this.#showStatus();
  }

  #blankPen({ width, height }) {
    const { canvas } = this;
    const [across, down] = [width, height].map((size) => Math.ceil(size * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
      // A canvas that is stretched by part of a pixel is blurred.
      Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    }
    const pen = canvas.getContext("2d");
    pen.setTransform(across / width, 0, 0, down / height, 0, 0);
    pen.clearRect(0, 0, width, height);
    return pen;
  }

  #showStatus() {
    const { finished, outcome, briefOutcome, expanded, fringeSize, adds } = this.replay;
    const fringe = adds.length ? `, ${count(fringeSize)} in the fringe` : "";
    const status = this.element.querySelector(".status");
    status.textContent = finished ? briefOutcome : `${count(expanded)} expanded${fringe}`;
    status.title = finished ? outcome : "";
    this.element.classList.toggle("finished", finished);
  }

  #showTip(pointed, node, view) {
    const tip = this.element.querySelector(".tip");
    tip.hidden = !pointed;
    if (!pointed) return;
    tip.textContent = this.#describe(pointed.state, node);
    const [x, y] = view.toScreen(this.board.centre(pointed.state));
    const gap = this.board.radius(view) + 8;
    const top = y + gap + tip.offsetHeight > view.height ? y - gap - tip.offsetHeight : y + gap;
    const within = (at, most) => `${Math.max(0, Math.min(at, most))}px`;
    tip.style.left = within(x + gap, view.width - tip.offsetWidth);
    tip.style.top = within(top, view.height - tip.offsetHeight);
  }

  #describe(state, node) {
    const { board, replay } = this;
    if (node === NONE) {
      const role = board.isWall(state) ? "wall" : "not reached";
      return [`${board.name(state)}: ${role}`, ...board.facts(state)].join("\n");
    }
    const [cost, estimate] = [replay.events.cost[node], replay.events.estimate[node]];
    const roles = { add: "in the fringe", visit: "visited", goal: "the goal" };
    const numbers = [
      Number.isNaN(cost) ? "" : `cost ${number(cost)}`,
      Number.isNaN(estimate) ? "" : `estimate ${number(estimate)}`,
    ];
    const heading = `${replay.nameOf(node)}: ${roles[replay.form(node).kind]}`;
    const lines = [heading, numbers.filter(Boolean).join(", "), ...board.facts(state)];
    return lines.filter(Boolean).join("\n");
  }
}

/** A route's points on the screen, but for those too close to the one before to matter. */
function thinned(route, at) {
  const points = [];
  route.forEach((state, i) => {
    const [point, last] = [at(state), points.at(-1)];
    const apart = last ? Math.abs(point[0] - last[0]) + Math.abs(point[1] - last[1]) : Infinity;
    if (apart >= 2 || i === route.length - 1) points.push(point);
  });
  return points;
}
