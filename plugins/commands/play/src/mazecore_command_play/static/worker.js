// The real mazecore, under Pyodide. WorkerBackend in backends.js is the other side.

const ENTRY = `
import json
from mazecore_command_play.service import answer
from mazecore_command_play.settings import Settings

lambda settings, action, body: answer(Settings(**json.loads(settings)), action, body)
`;

async function start() {
  const address = new URL("packages/pyodide/pyodide.mjs", import.meta.url).href;
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(address);
  const [python, archive] = await Promise.all([loadPyodide(), fetch("mazecore.zip")]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir });
  return { python, answer: python.runPython(ENTRY) };
}

const started = start();

addEventListener("message", async ({ data: { settings, files, action, body } }) => {
  try {
    const { python, answer } = await started;
    for (const [name, text] of Object.entries(files)) python.FS.writeFile(name, text);
    postMessage({ begun: true });
    postMessage({ answer: answer(JSON.stringify(settings), action, body) });
  } catch (error) {
    postMessage({ crash: String(error).trim().split("\n").at(-1) });
  }
});
