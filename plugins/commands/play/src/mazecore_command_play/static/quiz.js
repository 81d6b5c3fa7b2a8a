// The quiz: the search stops before each visit, and the student says where it goes.

import { byId } from "player/dom.js";
import { NONE } from "player/replay.js";

/** @import { Player } from "player/player.js" */

export class Quiz {
  isOn = false;
  score = { right: 0, asked: 0 };

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** Turn it on or off. It asks from this tick on. @param {boolean} isOn */
  restart(isOn, tick = 0, score = { right: 0, asked: 0 }) {
    const { player } = this;
    this.isOn = player.hidesNext = isOn && !player.clock.isRace;
    this.score = score;
    document.body.classList.toggle("quizzing", this.isOn);
    byId("quiz").ariaPressed = String(this.isOn);
    Object.assign(byId("quiz-box"), { hidden: !this.isOn, className: "" });
    byId("verdict").textContent = "";
    player.panel.reset();
    player.changed();
    if (this.isOn) this.#ask(tick);
  }

  /** It says whether it was waiting for an answer. @param {number} state */
  answer(state) {
    if (!this.isOn || state === NONE) return this.isOn;
    const {
      order,
      board,
      replays: [replay],
    } = this.player;
    const event = this.#ask(replay.time);
    if (event === NONE) return true;
    const node = replay.form(event).removes ? replay.events.source[event] : NONE;
    const isRight = state === replay.events.state[event];
    const why = node === NONE ? "" : order.why(node, replay.fringe());
    const whyNot = node === NONE ? "is not next." : order.whyNot(state, node);
    const opening = isRight ? "Right." : `No: ${board.name(state)} ${whyNot}`;
    const otherwise = `is the one that ${replay.name} chose.`;
    byId("verdict").textContent = `${opening} ${replay.nameOf(event)} ${why || otherwise}`;
    byId("quiz-box").className = isRight ? "right" : "wrong";
    this.score = { right: this.score.right + Number(isRight), asked: this.score.asked + 1 };
    this.#ask(event + 1);
    return true;
  }

  /** Go to just before the next visit, and return it. The first, to the start, is no question. */
  #ask(tick) {
    const {
      clock,
      replays: [replay],
    } = this.player;
    let event = Math.max(tick, (replay.visits[0] ?? replay.length) + 1);
    while (event < replay.length && !["visit", "goal"].includes(replay.form(event).kind)) event++;
    const isOver = event >= replay.length;
    const { right, asked } = this.score;
    clock.goTo(event);
    byId("question").textContent = isOver
      ? "The search is over."
      : "Click the one that is visited next.";
    byId("score").textContent = asked ? `${right} of ${asked} right.` : "";
    return isOver ? NONE : event;
  }
}
