// The marks that lie over any maze, and the legend that explains them.
// Each has a shape of its own, so that none is known by its colour alone.

import { COST_LEVELS, FLOOR, FRINGE, SHADES, VISITED, WALL, font } from "./look.js";

export function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

export function write(pen, text, [x, y], colour) {
  pen.fillStyle = colour;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(text, x, y);
}

export function stroke(pen, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke();
}

export function startMark(pen, look, at, radius) {
  circle(pen, at, radius);
  letter(pen, look, "S", at, radius, look.start, look.lightest);
}

export function goalMark(pen, look, [x, y], radius) {
  const reach = radius * 1.25;
  pen.beginPath();
  pen.moveTo(x, y - reach);
  pen.lineTo(x + reach, y);
  pen.lineTo(x, y + reach);
  pen.lineTo(x - reach, y);
  pen.closePath();
  letter(pen, look, "G", [x, y], radius, look.goal, look.darkest);
}

function letter(pen, look, text, [x, y], radius, fill, ink) {
  stroke(pen, look.paper, 2.5);
  pen.fillStyle = fill;
  pen.fill();
  pen.font = font(radius * 1.25, 700);
  if (radius >= 5) write(pen, text, [x, y + radius * 0.07], ink);
}

export function ring(pen, look, at, radius) {
  const width = Math.max(2, radius / 6);
  circle(pen, at, radius);
  stroke(pen, look.paper, width + 2);
  stroke(pen, look.current, width);
}

/** Round the node that leaves the fringe next. */
export function dottedRing(pen, colour, at, radius) {
  const width = Math.max(1.5, radius / 7);
  circle(pen, at, radius);
  pen.setLineDash([0, (2 * Math.PI * radius) / 12]);
  stroke(pen, colour, width * 1.3);
  pen.setLineDash([]);
}

export function line(pen, look, points, colour, width) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  if (width > 3) stroke(pen, look.paper, width + 2);
  stroke(pen, colour, width);
}

/** Fill a list with a key to each mark that these searches of this board can show. */
export function showLegend(list, look, board, replays) {
  const middle = [12, 12];
  const strip = (colours) => (pen) => {
    pen.fillStyle = pen.createLinearGradient(3, 0, 21, 0);
    colours.forEach((colour, i) => pen.fillStyle.addColorStop(i, colour));
    pen.fillRect(3, 3, 18, 18);
  };
  const fringe = (pen) => {
    strip([look.fill(FRINGE)])(pen);
    circle(pen, middle, 2);
    pen.fillStyle = look.darkest;
    pen.fill();
  };
  const next = (pen) => {
    fringe(pen);
    dottedRing(pen, look.darkest, middle, 6);
  };
  const route = (pen) => line(pen, look, [[3, 12], [21, 12]], look.route, 4);
  const visited = strip([look.fill(VISITED), look.fill(VISITED + SHADES - 1)]);
  const costs = strip([look.fill(FLOOR), look.fill(FLOOR, COST_LEVELS - 1)]);
  const hasFringe = replays.some((replay) => replay.adds.length);
  const keys = [
    ["start", true, (pen) => startMark(pen, look, middle, 10)],
    ["goal", board.goals.length, (pen) => goalMark(pen, look, middle, 9.5)],
    ["current", true, (pen) => ring(pen, look, middle, 8)],
    ["fringe", hasFringe, fringe],
    ["next", hasFringe, next],
    ["visited, early to late", true, visited],
    ["route", replays.some((replay) => replay.path.length), route],
    [`cost, ${board.costRange}`, board.costRange, costs],
    ["wall", board.hasWallTiles, strip([look.fill(WALL)])],
  ];
  list.replaceChildren();
  for (const [name, , draw] of keys.filter(([, shown]) => shown)) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 72, height: 72 });
    const pen = canvas.getContext("2d");
    pen.scale(3, 3);
    draw(pen);
    list.appendChild(document.createElement("li")).append(canvas, name);
  }
}
