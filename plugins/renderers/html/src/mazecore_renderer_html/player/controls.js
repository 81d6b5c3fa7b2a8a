// The buttons, the slider and the keys.

import { byId } from "./panel.js";
import { count, plural } from "./words.js";

export class Controls {
  /** `view` gives a lane's present view, which the camera measures its moves by. */
  constructor(clock, camera, view) {
    this.clock = clock;
    this.unit = clock.isRace ? "expansion" : "event";
    const step = (way, event) =>
      event.shiftKey ? clock.goToVisit(way) : clock.goTo(clock.tick + way);
    const leap = (way) => clock.goTo(clock.tick + way * Math.ceil(clock.end / 10));
    const pan = (across, down) => camera.panBy([across * 80, down * 80], view());
    const commands = [
      { button: "play", keys: [" "], act: () => clock.toggle() },
      { button: "back", keys: ["arrowleft"], act: (event) => step(-1, event) },
      { button: "step", keys: ["arrowright"], act: (event) => step(+1, event) },
      { button: "first", keys: ["home"], act: () => clock.goTo(0) },
      { button: "last", keys: ["end"], act: () => clock.goTo(clock.end) },
      { button: "zoom-in", keys: ["+", "="], act: () => camera.zoomBy(1.5, view()) },
      { button: "zoom-out", keys: ["-"], act: () => camera.zoomBy(1 / 1.5, view()) },
      { button: "fit", keys: ["0"], act: () => camera.fit() },
      { button: "keys", keys: ["?"], act: () => byId("help").showModal() },
      { keys: ["pageup"], act: () => leap(-1) },
      { keys: ["pagedown"], act: () => leap(+1) },
      { keys: ["arrowup"], act: () => clock.changeSpeed(+1) },
      { keys: ["arrowdown"], act: () => clock.changeSpeed(-1) },
      { keys: ["w"], act: () => pan(0, -1) },
      { keys: ["a"], act: () => pan(-1, 0) },
      { keys: ["s"], act: () => pan(0, +1) },
      { keys: ["d"], act: () => pan(+1, 0) },
    ];
    for (const { button, act } of commands) byId(button)?.addEventListener("click", act);
    byId("help").addEventListener("click", () => byId("help").close());
    document.addEventListener("keydown", (event) => {
      const command = commands.find(({ keys }) => keys.includes(event.key.toLowerCase()));
      if (!command || belongsToBrowser(event)) return;
      event.preventDefault();
      command.act(event);
    });

    const [slider, speed] = [byId("slider"), byId("speed")];
    slider.max = clock.end;
    slider.addEventListener("input", () => clock.goTo(slider.valueAsNumber));
    speed.append(...clock.speeds.map((value) => new Option(`${count(value)} / s`, value)));
    speed.addEventListener("change", () => clock.setSpeed(Number(speed.value)));
    // The slider must not change length under the hand as the number beside it grows.
    byId("time").style.minWidth = `${this.#time(clock.end).length * 0.9}ch`;
  }

  draw() {
    const { tick, playing, speed } = this.clock;
    byId("slider").value = tick;
    byId("slider").ariaValueText = byId("time").textContent = this.#time(tick);
    byId("play").firstChild.data = playing ? "Pause" : "Play";
    if (byId("speed").value !== String(speed)) byId("speed").value = speed;
    byId("story").ariaLive = playing ? "off" : "polite";
  }

  #time(tick) {
    return `${count(tick)} of ${plural(this.clock.end, this.unit)}`;
  }
}

function belongsToBrowser({ key, target, ctrlKey, metaKey, altKey }) {
  const scrollsFringe = target.id === "fringe-window" && /^(ArrowUp|ArrowDown|Page)/.test(key);
  return ctrlKey || metaKey || altKey || scrollsFringe || byId("help").open;
}
