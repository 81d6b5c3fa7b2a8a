// A recorded search (see recording.py), wound to any time. Nothing here searches.
//
// Events and states are numbers. At time t, the events 0 to t - 1 have happened.
// A node is known by the event that added or visited it.

import { number } from "./words.js";

export const NONE = -1;

export class Replay {
  time = 0;
  expanded = 0;
  fringeSize = 0;
  /** How many states have been visited, and how many have been added or visited. */
  visited = 0;
  reached = 0;

  constructor(search, board) {
    const { name, outcome, briefOutcome, solved, path, forms, aliases, events } = search;
    Object.assign(this, { name, outcome, briefOutcome, solved, path, forms, aliases, events });
    this.board = board;
    this.length = events.form.length;
    /** For each state: how many of its nodes wait, and its place among first visits, from 1. */
    this.waiting = new Int32Array(board.states);
    this.order = new Int32Array(board.states);
    this.#addUp();
    this.#index();
  }

  /** Turn the differences from each event's source back into values. */
  #addUp() {
    const { source, state, cost, estimate } = this.events;
    const base = (value) => (Number.isFinite(value) ? value : 0);
    for (let event = 0; event < this.length; event++) {
      const from = (source[event] = event - source[event]);
      if (from === NONE) continue;
      state[event] += state[from];
      cost[event] += base(cost[from]);
      estimate[event] += base(estimate[from]);
    }
  }

  #index() {
    const { source, state } = this.events;
    const [adds, visits, removals] = [[], [], []];
    const isReached = new Uint8Array(this.board.states);
    let visited = 0;
    this.firstReach = new Uint8Array(this.length);
    this.firstVisit = new Uint8Array(this.length);
    this.removedAt = new Int32Array(this.length).fill(this.length);
    for (let event = 0; event < this.length; event++) {
      const { kind, removes } = this.form(event);
      const here = state[event];
      if (removes) {
        removals.push(event);
        this.removedAt[source[event]] = event;
      }
      if (kind === "skip" || kind === "retreat") continue;
      if (!isReached[here]) this.firstReach[event] = isReached[here] = 1;
      if (kind === "add") adds.push(event);
      if (kind === "visit") visits.push(event);
      if (kind === "visit" && !this.order[here]) {
        this.order[here] = ++visited;
        this.firstVisit[event] = 1;
      }
    }
    Object.assign(this, { adds, visits, removals });
  }

  form(event) {
    return this.forms[this.events.form[event]];
  }

  get finished() {
    return this.time === this.length;
  }

  seek(time) {
    while (this.time < time) this.#apply(this.time++, +1);
    while (this.time > time) this.#apply(--this.time, -1);
  }

  /** Do an event, or with a sign of -1 undo it. */
  #apply(event, sign) {
    const { kind, removes } = this.form(event);
    const change = kind === "add" ? sign : removes ? -sign : 0;
    this.waiting[this.events.state[event]] += change;
    this.fringeSize += change;
    if (kind === "visit") this.expanded += sign;
    this.visited += sign * this.firstVisit[event];
    this.reached += sign * this.firstReach[event];
  }

  isVisited(state) {
    return this.order[state] > 0 && this.order[state] <= this.visited;
  }

  /** The nodes in the fringe, the oldest first. */
  fringe() {
    const nodes = [];
    for (let i = 0; nodes.length < this.fringeSize; i++) {
      if (this.removedAt[this.adds[i]] >= this.time) nodes.push(this.adds[i]);
    }
    return nodes;
  }

  /** The node that is removed next. There is none if it has yet to be added, as with a stack. */
  next() {
    const removal = this.removals[countBelow(this.removals, this.time)];
    const node = removal === undefined ? NONE : this.events.source[removal];
    return node < this.time ? node : NONE;
  }

  /** The state at which the search stands. */
  current() {
    const { state, back } = this.events;
    for (let event = this.time - 1; event >= 0; event--) {
      const { kind, hasParent } = this.form(event);
      if (kind === "visit" || kind === "goal") return state[event];
      if (kind === "retreat") return hasParent ? state[event] + back[event] : NONE;
    }
    return NONE;
  }

  /** The node that best stands for a state: the cheapest visited, or else the cheapest waiting. */
  nodeAt(here) {
    const { state, cost } = this.events;
    const better = (best, event) => (best === NONE || cost[event] < cost[best] ? event : best);
    let [visited, waiting] = [NONE, NONE];
    for (let event = this.time - 1; event >= 0; event--) {
      if (state[event] !== here) continue;
      const { kind } = this.form(event);
      if (kind === "visit" || kind === "goal") visited = better(visited, event);
      if (kind === "add" && this.removedAt[event] >= this.time) waiting = better(waiting, event);
    }
    return visited === NONE ? waiting : visited;
  }

  /** The states from where the search began to this node. */
  routeTo(node) {
    const { source, state, adopter } = this.events;
    const route = [];
    for (let event = node; event !== NONE; ) {
      const isCopy = this.form(event).removes && !adopter[event];
      if (!isCopy) route.push(state[event]); // a removal and its addition are one node
      event = adopter[event] ? event - adopter[event] : source[event];
    }
    return route.reverse();
  }

  nameOf(event) {
    const name = this.board.name(this.events.state[event]);
    return this.aliases[this.events.alias[event]]?.join(name) ?? name;
  }

  sentence(event) {
    const { state, back, cost, estimate } = this.events;
    const gaps = {
      state: () => this.nameOf(event),
      parent: () => this.board.name(state[event] + back[event]),
      cost: () => number(cost[event]),
      estimate: () => number(estimate[event]),
    };
    return this.form(event).text.replace(/\{(\w+)\}/g, (_, gap) => gaps[gap]());
  }
}

/** How many numbers of a sorted list are less than this one. */
export function countBelow(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
