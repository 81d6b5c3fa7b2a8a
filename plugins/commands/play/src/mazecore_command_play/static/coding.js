// What only an exported site has: writing code, running it, and sharing it in a link.

import { byId } from "player/dom.js";
import { Editor } from "./editor.js";
import { toFragment } from "./storage.js";

/** @import { WorkerBackend } from "./backends.js" */
/** @import { Starters } from "./editor.js" */
/** @import { Playground } from "./playground.js" */
/**
 * @typedef {object} Code By kind of plugin.
 * @property {Record<string, string>} drafts What the editor holds.
 * @property {Record<string, string>} approved What the user has run. Python is given nothing else.
 * @property {string[]} linked The kinds whose drafts came with a link, and have not been run.
 */

/**
 * @param {Playground} playground @param {WorkerBackend} backend @param {Starters} starters
 * @param {Code} code It is kept up to date.
 */
export function addEditor(playground, backend, starters, code) {
  const { store, runner, forms } = playground;
  const kinds = Object.keys(starters);
  const isUsed = (kind) => store.state.lanes.some((lane) => lane[kind] === starters[kind].name);
  const editor = new Editor(starters, code.drafts, kinds.find(isUsed) ?? "fringe");
  const handOver = () => {
    const allowed = kinds.filter((kind) => !code.linked.includes(kind));
    const text = (kind) => code.approved[kind] ?? starters[kind].text;
    backend.files = Object.fromEntries(allowed.map((kind) => [starters[kind].file, text(kind)]));
    byId("unrun").hidden = !code.linked.includes(editor.kind);
  };
  const run = () => {
    const { kind } = editor;
    code.approved[kind] = editor.drafts[kind];
    code.linked = code.linked.filter((other) => other !== kind);
    handOver();
    if (!isUsed(kind))
      store.changeLane(0, forms.choosing(store.state.lanes[0], kind, starters[kind].name));
    playground.showReport("");
    playground.save();
    runner.runAgain();
  };

  handOver();
  runner.whyWait = () =>
    code.linked.some(isUsed) ? "the code from the link has not been run" : "";
  runner.listeners.push(({ errors }) => editor.mark(errors ?? []));
  editor.onType = () => {
    code.drafts = editor.drafts;
    playground.save();
  };
  byId("files").addEventListener("change", handOver);
  byId("run").addEventListener("click", run);
  byId("check-code").addEventListener("click", () => {
    run();
    const { kind } = editor;
    playground.check(
      store.state.lanes.findIndex((lane) => lane[kind] === starters[kind].name),
      kind,
    );
  });
  byId("share").addEventListener("click", async () => {
    const changed = Object.entries(editor.drafts).filter(
      ([kind, text]) => text !== starters[kind].text,
    );
    const fragment = await toFragment({ state: store.state, drafts: Object.fromEntries(changed) });
    byId("link").value = new URL(`#${fragment}`, location.href).href;
    byId("link-row").hidden = false;
    byId("link").select();
    // Without leave to use the clipboard, the link is there to be copied by hand.
    await navigator.clipboard?.writeText(byId("link").value).catch(() => {});
  });
}
