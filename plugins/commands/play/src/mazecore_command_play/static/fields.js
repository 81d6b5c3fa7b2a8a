// Labelled controls, and those that are made from a plugin's options (see catalog.py).

import { element } from "player/dom.js";

/** @import { Options } from "./state.js" */
/**
 * @typedef {{name: string, type: string, choices: string[], default: string, help: string}} Option
 * @typedef {{name: string, summary: string, options: Option[], takesFringe: boolean,
 *   extension: string}} Plugin
 */

/** @param {string} name @param {HTMLInputElement | HTMLSelectElement} control */
function field(name, control, title = "") {
  control.name = control.ariaLabel = name;
  return element("label", { className: "field", title }, name, control);
}

/**
 * `empty` is what to call the choice of none, if there is such a choice.
 * @param {string} name @param {string[]} choices @param {string} value
 * @param {(value: string) => void} change @param {{empty?: string, title?: string}} more
 */
export function selectField(name, choices, value, change, { empty, title } = {}) {
  const all = new Set([...choices, value].filter(Boolean));
  const select = document.createElement("select");
  select.append(...[...all].map((choice) => new Option(choice)));
  if (empty) select.prepend(new Option(empty, ""));
  Object.assign(select, { value, onchange: () => change(select.value) });
  return field(name, select, title);
}

/** @param {string} name @param {boolean} checked @param {(value: boolean) => void} change */
export function checkField(name, checked, change, title = "") {
  const box = element("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return field(name, box, title);
}

/**
 * @param {string} name @param {Partial<HTMLInputElement>} properties
 * @param {(value: string) => void} change
 */
export function textField(name, properties, change, title = "") {
  const input = element("input", { ...properties, onchange: () => change(input.value) });
  return field(name, input, title);
}

/** @param {Option[]} options @param {Options} values @param {(values: Options) => void} change */
export function optionFields(options, values, change) {
  return options.map(({ name, type, choices, default: usual, help }) => {
    const label = name.replaceAll("_", " ");
    const set = (value) => {
      const others = Object.entries(values).filter(([other]) => other !== name);
      change(Object.fromEntries(value === "" ? others : [...others, [name, value]]));
    };
    if (type === "bool")
      return checkField(label, Boolean(values[name] ?? usual === "True"), set, help);
    const value = String(values[name] ?? "");
    if (choices.length) {
      return selectField(label, choices, value || usual, set, {
        empty: usual ? "" : "automatic",
        title: help,
      });
    }
    const kind = type === "str" ? {} : { type: "number", step: type === "int" ? "1" : "any" };
    return textField(label, { ...kind, value, placeholder: usual }, set, help);
  });
}

/**
 * Make a form again if what it shows has changed, and keep the focus where it was.
 * @param {HTMLElement} form @param {unknown} shown @param {() => Node[]} make
 */
export function rebuild(form, shown, make) {
  const key = JSON.stringify(shown);
  if (form.dataset.key === key) return;
  form.dataset.key = key;
  // A change is heard just before the focus moves on, so this waits to see where it goes.
  afterThePress(() => {
    const controls = () => [...form.querySelectorAll("input, select, button")];
    const nameOf = (control) => `${control.closest("fieldset")?.ariaLabel} ${control.name}`;
    const focused = controls()
      .filter((control) => control === document.activeElement)
      .map(nameOf);
    form.replaceChildren(...make());
    const control = controls().find((each) => focused.includes(nameOf(each)));
    if (control instanceof HTMLElement) control.focus();
  });
}

/** A button that is replaced while it is held down is never clicked. @param {() => void} work */
function afterThePress(work) {
  setTimeout(() => (document.querySelector("aside button:active") ? afterThePress(work) : work()));
}
