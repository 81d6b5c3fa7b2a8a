// Drawing a grid. Only what is in view is drawn, so the work is bounded by the screen's size.
//
// A board has a width and a height in units of its own: here, one for each position.

import { COST_LEVELS, WALL, fillOf, font } from "./look.js";
import { circle, write } from "./marks.js";
import { NONE } from "./replay.js";
import { brief } from "./words.js";

export class GridBoard {
  /** The most pixels for a unit at which the whole maze is shown. */
  largestFit = 90;
  #picture = document.createElement("canvas");
  #walls = { key: "", canvas: document.createElement("canvas") };

  constructor({ rows, cols, floor, exits, bits, costs, start, goals }) {
    Object.assign(this, { rows, cols, floor, exits, bits, costs, start, goals });
    [this.width, this.height, this.states] = [cols, rows, rows * cols];
    this.hasWallTiles = floor.includes(0);
    this.levels = new Uint8Array(this.states);
    if (costs) this.#levelCosts();
  }

  #levelCosts() {
    let [least, most] = [Infinity, 0];
    this.costs.forEach((cost, state) => {
      if (this.floor[state]) [least, most] = [Math.min(least, cost), Math.max(most, cost)];
    });
    if (least === most) return;
    this.costRange = `${brief(least)} to ${brief(most)}`;
    this.costs.forEach((cost, state) => {
      const share = this.floor[state] ? (cost - least) / (most - least) : 0;
      this.levels[state] = Math.round(share * (COST_LEVELS - 1));
    });
  }

  name(state) {
    return `(${Math.floor(state / this.cols)}, ${state % this.cols})`;
  }

  /** What the maze itself says of a state. */
  facts(state) {
    return this.costs && this.floor[state] ? [`costs ${brief(this.costs[state])} to enter`] : [];
  }

  isWall(state) {
    return !this.floor[state];
  }

  centre(state) {
    return [(state % this.cols) + 0.5, Math.floor(state / this.cols) + 0.5];
  }

  stateAt([x, y]) {
    const inside = x >= 0 && x < this.cols && y >= 0 && y < this.rows;
    return inside ? Math.floor(y) * this.cols + Math.floor(x) : NONE;
  }

  /** The room round the maze, and the radius of a mark, in pixels. */
  margin() {
    return 10;
  }

  radius(view) {
    return view.scale * 0.38;
  }

  routeWidth(view) {
    return Math.max(view.scale * 0.2, view.scale < 3 ? 2 : 3);
  }

  drawUnder(pen, look, view, replay) {
    const [x, y] = view.toBoard([0, 0]);
    const [farX, farY] = view.toBoard([view.width, view.height]);
    const part = {
      left: Math.max(0, Math.floor(x)),
      top: Math.max(0, Math.floor(y)),
      right: Math.min(this.cols, Math.ceil(farX)),
      bottom: Math.min(this.rows, Math.ceil(farY)),
    };
    if (part.left >= part.right || part.top >= part.bottom) return;
    this.#drawFills(pen, look, view, replay, part);
    if (view.scale >= 14) this.#drawDetails(pen, look, view, replay, part);
    if (this.exits) this.#drawThinWalls(pen, look, view, part);
    pen.strokeStyle = look.wall;
    pen.lineWidth = this.exits ? Math.max(1, view.scale * 0.11) : 1;
    pen.lineJoin = "miter";
    pen.strokeRect(...view.toScreen([0, 0]), this.cols * view.scale, this.rows * view.scale);
  }

  drawOver() {}

  /** One pixel for each position, stretched to fit. */
  #drawFills(pen, look, view, replay, { left, top, right, bottom }) {
    // Far out, only some positions are drawn. An even stride could meet nothing but walls.
    const stride = Math.floor(0.8 / view.scale) | 1;
    const [across, down] = [Math.ceil((right - left) / stride), Math.ceil((bottom - top) / stride)];
    const image = new ImageData(across, down);
    const pixels = new Uint32Array(image.data.buffer);
    const { cols, floor, levels } = this;
    for (let row = top, pixel = 0; row < bottom; row += stride) {
      for (let state = row * cols + left; state < row * cols + right; state += stride) {
        const fill = floor[state] ? fillOf(replay, state) : WALL;
        pixels[pixel++] = look.pixels[fill * COST_LEVELS + levels[state]];
      }
    }
    Object.assign(this.#picture, { width: across, height: down });
    this.#picture.getContext("2d").putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = view.scale * devicePixelRatio < 2;
    const size = [(right - left) * view.scale, (bottom - top) * view.scale];
    pen.drawImage(this.#picture, ...view.toScreen([left, top]), ...size);
  }

  /** Close up: faint lines between positions, entry costs, and a dot for each that waits. */
  #drawDetails(pen, look, view, replay, { left, top, right, bottom }) {
    const [[x, y], [farX, farY]] = [view.toScreen([left, top]), view.toScreen([right, bottom])];
    pen.fillStyle = look.wall;
    pen.globalAlpha = 0.1;
    for (let at = x; at < farX - 1; at += view.scale) pen.fillRect(at - 0.5, y, 1, farY - y);
    for (let at = y; at < farY - 1; at += view.scale) pen.fillRect(x, at - 0.5, farX - x, 1);
    pen.globalAlpha = 1;
    pen.font = font(Math.max(11, view.scale * 0.4));
    for (let row = top; row < bottom; row++) {
      for (let state = row * this.cols + left; state < row * this.cols + right; state++) {
        const cost = this.costs?.[state] ?? 1;
        if (!this.floor[state] || (cost === 1 && !replay.waiting[state])) continue;
        const [at, fill] = [view.toScreen(this.centre(state)), fillOf(replay, state)];
        const [text, ink] = [cost === 1 ? "" : brief(cost), look.inkOn(fill, this.levels[state])];
        if (text && text.length * 8 + 8 <= view.scale) {
          write(pen, text, at, ink);
        } else if (replay.waiting[state]) {
          circle(pen, at, view.scale * 0.07);
          pen.fillStyle = ink;
          pen.fill();
        }
      }
    }
  }

  /** Walls do not change as the search goes on, so they are drawn again only as the view does. */
  #drawThinWalls(pen, look, view, part) {
    const { width, height } = pen.canvas;
    const key = [width, height, view.scale, view.toScreen([0, 0]), look.wall].join();
    if (key !== this.#walls.key) {
      this.#walls.key = key;
      Object.assign(this.#walls.canvas, { width, height });
      const image = this.#wallImage(look, view, part, width, height);
      this.#walls.canvas.getContext("2d").putImageData(image, 0, 0);
    }
    // Far out, solid walls would hide the search between them.
    pen.globalAlpha = Math.min(1, (view.scale * devicePixelRatio) / 5);
    pen.drawImage(this.#walls.canvas, 0, 0, view.width, view.height);
    pen.globalAlpha = 1;
  }

  /** Set pixel by pixel, because a canvas is slow to draw a hundred thousand little lines. */
  #wallImage(look, view, { left, top, right, bottom }, width, height) {
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    const ratio = width / view.width;
    const [scale, colour] = [view.scale * ratio, look.pixels[WALL * COST_LEVELS]];
    const thickness = Math.max(1, Math.round(scale * 0.11));
    const [x0, y0] = view.toScreen([0, 0]).map((at) => at * ratio - thickness / 2);
    const wall = (col, row, toCol, toRow) => {
      const [x, y] = [Math.round(x0 + col * scale), Math.round(y0 + row * scale)];
      const farX = Math.min(width, Math.round(x0 + toCol * scale) + thickness);
      const farY = Math.min(height, Math.round(y0 + toRow * scale) + thickness);
      for (let j = Math.max(0, y); j < farY; j++) {
        for (let i = Math.max(0, x); i < farX; i++) pixels[j * width + i] = colour;
      }
    };
    const { exits, bits, cols } = this;
    const stride = Math.ceil(0.5 / scale);
    for (let row = top; row < bottom; row += stride) {
      for (let col = left; col < right; col += stride) {
        const state = row * cols + col;
        const openLeft = col === 0 || exits[state] & bits.left || exits[state - 1] & bits.right;
        const openAbove = row === 0 || exits[state] & bits.up || exits[state - cols] & bits.down;
        if (!openLeft) wall(col, row, col, row + 1);
        if (!openAbove) wall(col, row, col + 1, row);
      }
    }
    return image;
  }
}
