// The page's colours, which follow the light or dark theme, in the forms that a canvas takes.

const ROLES = "paper ink wall floor cost early late fringe route start goal current".split(" ");

// A position's fill is one of these, or VISITED plus a shade; and has one of the cost levels.
export const [FLOOR, WALL, FRINGE, VISITED] = [0, 1, 2, 3];
export const SHADES = 64;
export const COST_LEVELS = 16;

export class Look {
  constructor() {
    const style = getComputedStyle(document.documentElement);
    const rgb = {};
    for (const role of ROLES) {
      this[role] = style.getPropertyValue(`--${role}`).trim();
      rgb[role] = this[role].match(/\d+/g).map(Number);
    }
    const shade = (_, i) => blend(rgb.early, rgb.late, i / (SHADES - 1));
    const plain = [rgb.floor, rgb.wall, rgb.fringe, ...Array.from({ length: SHADES }, shade)];
    this.fills = plain.flatMap((colour, fill) =>
      Array.from({ length: COST_LEVELS }, (_, level) => {
        // The fringe is thin and must stand out, so a cost only tinges it.
        const most = fill === FRINGE ? 0.2 : 0.6;
        return blend(colour, rgb.cost, (most * level) / (COST_LEVELS - 1));
      }),
    );
    /** The fills as pixels of an ImageData. */
    this.pixels = new Uint32Array(Uint8Array.from(this.fills.flatMap((c) => [...c, 255])).buffer);
    [this.darkest, this.lightest] = [rgb.ink, rgb.paper]
      .sort((a, b) => lightness(a) - lightness(b))
      .map(css);
  }

  fill(fill, level = 0) {
    return css(this.fills[fill * COST_LEVELS + level]);
  }

  /** A colour for text on that fill. */
  inkOn(fill, level = 0) {
    return lightness(this.fills[fill * COST_LEVELS + level]) > 125 ? this.darkest : this.lightest;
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

function blend(a, b, share) {
  return a.map((part, i) => Math.round(part + (b[i] - part) * share));
}

function lightness([red, green, blue]) {
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

function css(colour) {
  return `rgb(${colour.join(", ")})`;
}
