import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";

import { createRuntime } from "./runtime.js";

const answer = createRuntime(
  async (address) => new Uint8Array(await readFile(new URL(address))),
  (/** @type {Int32Array} */ signal) => Atomics.load(signal, 0) !== 0,
  (reply) => parentPort?.postMessage(reply),
);

parentPort?.on("message", answer);
