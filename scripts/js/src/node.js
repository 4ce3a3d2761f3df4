import { Worker } from "node:worker_threads";

import { Client } from "./client.js";
import { files, folderOf } from "./files.js";

export * from "./public.js";
export { serve } from "./bot.js";
/** @typedef {import("./bot.js").Turn} Turn */

/** A running engine. It searches in a worker of its own. */
export class Engine extends Client {
  /** @param {import("./files.js").Location} [location] */
  static async create(location = {}) {
    // The program's own flags, such as --input-type, may not suit a worker.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    let unanswered = 0;
    return new Engine({
      // An engine that is idle does not keep the program running.
      post(message) {
        if (unanswered++ === 0) worker.ref();
        worker.postMessage(message);
      },
      listen(receive) {
        worker.on("message", (answer) => {
          if (!("progress" in answer) && --unanswered === 0) worker.unref();
          receive(answer);
        });
        worker.on("error", ({ message }) => receive({ error: message, isFatal: true }));
      },
      signal() {
        const value = new Int32Array(new SharedArrayBuffer(4));
        return { value, raise: () => void Atomics.store(value, 0, 1) };
      },
      end: () => void worker.terminate(),
    }).start(files(folderOf(location)));
  }
}
