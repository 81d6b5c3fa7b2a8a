// Zooming and panning. The lanes of a race share one camera, so they all show the same place.

import { distance } from "./graph.js";

export class Camera {
  constructor(board, changed) {
    Object.assign(this, { board, changed, zoom: 1, centre: [board.width / 2, board.height / 2] });
  }

  /** How the board lies on a canvas of this size, in CSS pixels. */
  view(width, height) {
    const { board, centre } = this;
    const margin = 2 * board.margin({ width, height });
    const room = (pixels, units) => Math.max(pixels - margin, 1) / units;
    const fit = Math.min(room(width, board.width), room(height, board.height), board.largestFit);
    const scale = fit * this.zoom;
    const [left, top] = [width / 2 - centre[0] * scale, height / 2 - centre[1] * scale];
    return {
      width,
      height,
      scale,
      toScreen: ([x, y]) => [left + x * scale, top + y * scale],
      toBoard: ([x, y]) => [(x - left) / scale, (y - top) / scale],
    };
  }

  fit() {
    this.zoom = 1;
    this.#lookAt(this.centre);
  }

  /** Zoom, and keep what lies under the point where it is. */
  zoomBy(factor, view, point = [view.width / 2, view.height / 2]) {
    const most = (2 * this.board.largestFit) / view.scale;
    const allowed = Math.max(Math.min(factor, Math.max(most, 1)), 1 / this.zoom);
    const fixed = view.toBoard(point);
    this.zoom *= allowed;
    this.#lookAt(fixed.map((at, axis) => at + (this.centre[axis] - at) / allowed));
  }

  panBy(pixels, view) {
    this.#lookAt(this.centre.map((at, axis) => at + pixels[axis] / view.scale));
  }

  /** The closer the zoom, the nearer the middle of the view may come to the board's edge. */
  #lookAt(point) {
    this.centre = [this.board.width, this.board.height].map((size, axis) => {
      const edge = size / 2 / this.zoom ** 2;
      return Math.min(Math.max(point[axis], edge), size - edge);
    });
    this.changed();
  }
}

/** Let a lane be dragged, pinched and wheeled. `point` hears where the user points, or null. */
export function steerByHand(lane, camera, point) {
  const { canvas } = lane;
  const fingers = new Map();
  const place = (event) => [event.offsetX, event.offsetY];
  const lift = (event) => fingers.delete(event.pointerId);

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, place(event));
    point(place(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [fingers.get(event.pointerId), place(event)];
    if (!before) return point(now);
    fingers.set(event.pointerId, now);
    camera.panBy(before.map((at, axis) => (at - now[axis]) / fingers.size), lane.view());
    const other = [...fingers.values()].find((finger) => finger !== now);
    if (other && distance(before, other) > 0) {
      const middle = now.map((at, axis) => (at + other[axis]) / 2);
      camera.zoomBy(distance(now, other) / distance(before, other), lane.view(), middle);
    }
  });
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") point(null); // a tap goes on pointing once it is over
  });
  canvas.addEventListener("wheel", (event) => {
    if (camera.zoom < 1.001 && event.deltaY > 0) return; // let a notebook scroll past
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    camera.zoomBy(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), lane.view(), place(event));
  }, { passive: false });
}
