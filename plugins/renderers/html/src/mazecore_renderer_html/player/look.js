// The colours from colours.py, in the reader's theme and in the forms that a canvas takes.

const ROLES = "paper ink wall route start goal current".split(" ");

// A position's fill is one of these, or VISITED plus a shade; and has one of the cost levels.
export const [FLOOR, WALL, FRINGE, VISITED] = [0, 1, 2, 3];
export const SHADES = 64;
export const COST_LEVELS = 16;

export const DARK_THEME = matchMedia("(prefers-color-scheme: dark)");

export class Look {
  constructor(palettes) {
    const style = getComputedStyle(document.documentElement);
    for (const role of ROLES) this[role] = style.getPropertyValue(`--${role}`);
    const isDark = DARK_THEME.matches;
    [this.darkest, this.lightest] = isDark ? [this.paper, this.ink] : [this.ink, this.paper];
    this.palette = isDark ? palettes.dark : palettes.light;
    /** The fills as pixels of an ImageData. */
    this.pixels = new Uint32Array(this.palette.fills.buffer);
  }

  fill(fill, level = 0) {
    return css(this.palette.fills, fill, level);
  }

  /** A colour for text on that fill. */
  inkOn(fill, level = 0) {
    return css(this.palette.inks, fill, level);
  }
}

/** How a state that is no wall is filled, at the replay's time. */
export function fillOf(replay, state) {
  const order = replay.order[state];
  if (order > 0 && order <= replay.visited) {
    return VISITED + Math.floor(((SHADES - 1) * order) / replay.visited);
  }
  return replay.waiting[state] ? FRINGE : FLOOR;
}

export function font(size, weight = 400) {
  return `${weight} ${size}px system-ui, sans-serif`;
}

function css(colours, fill, level) {
  const first = 4 * (fill * COST_LEVELS + level);
  return `rgb(${colours.subarray(first, first + 3).join(", ")})`;
}
