// The two ways to reach service.py. Each answers one request at a time.

/**
 * @typedef {object} Backend
 * @property {(action: string, request: object) => Promise<any>} ask Gives {stopped: why} if it is.
 * @property {() => Promise<void>} stop
 * @property {() => void} onChange Called when the user's code has changed.
 */

/** As in searcher.py: any action but a search may take this many times as long. */
const SLOW_ACTIONS = 12;

/** `maze play` on this computer. @implements {Backend} */
export class ServerBackend {
  onChange = () => {};

  constructor() {
    this.#watchFiles();
  }

  /** @param {string} action @param {object} request */
  async ask(action, request) {
    const failure = (text) => ({ errors: [{ text }] });
    try {
      const response = await fetch(action, { method: "POST", body: JSON.stringify(request) });
      return response.ok ? await response.json() : failure(await response.text());
    } catch {
      return failure(
        "maze play does not answer. Start it again, and open the address that it prints.",
      );
    }
  }

  async stop() {
    await fetch("stop", { method: "POST" }).catch(() => {});
  }

  async #watchFiles() {
    for (let known = ""; ; await new Promise((resolve) => setTimeout(resolve, 300))) {
      const response = await fetch("version", { method: "POST" }).catch(() => null);
      if (response?.ok === false) return; // another server has the port now
      if (!response) continue;
      const version = await response.text();
      if (known && version !== known) this.onChange();
      known = version;
    }
  }
}

/** Python in a worker, which is stopped by ending it. @implements {Backend} */
export class WorkerBackend {
  onChange = () => {};
  /** The code that may be run, by the name of its file. @type {Record<string, string>} */
  files = {};
  /** @type {Worker | null} */
  #worker = null;
  /** Ends the request that is running. */
  #finish = (_answer) => {};

  /** @param {{timeout: number}} settings Those of settings.py. */
  constructor(settings) {
    this.settings = settings;
  }

  /** @param {string} action @param {object} request */
  ask(action, request) {
    const seconds = this.settings.timeout * (action === "search" ? 1 : SLOW_ACTIONS);
    const worker = (this.#worker ??= new Worker("worker.js", { type: "module" }));
    return new Promise((resolve) => {
      let timer = 0;
      this.#finish = (answer) => {
        clearTimeout(timer);
        resolve(answer);
      };
      worker.onerror = () => this.stop("Python could not be loaded");
      worker.onmessage = ({ data }) => {
        if (data.answer) return this.#finish(JSON.parse(data.answer));
        if (data.crash) return this.stop(`Python failed (${data.crash})`);
        // The time that Python takes to load does not count.
        timer = setTimeout(
          () => this.stop(`it was still running after ${seconds} s`),
          seconds * 1000,
        );
      };
      const { settings, files } = this;
      worker.postMessage({ settings, files, action, body: JSON.stringify(request) });
    });
  }

  async stop(why = "it was stopped") {
    this.#worker?.terminate();
    this.#worker = null;
    this.#finish({ stopped: why });
  }
}
