// The npm package beside the native program on one thread, taking turns. Run scripts/js/build.mjs first.
// The arguments are files of Connect Four positions, each a line of digits and its score.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";

import { Engine } from "../js/src/node.js";

const INAROW = process.env.INAROW ?? fileURLToPath(new URL("../../target/release/inarow", import.meta.url));
const [ROUNDS, TARGET] = [5, 0.6];

/** @param {() => Promise<string> | string} job */
async function timed(job) {
  const started = performance.now();
  return { text: await job(), seconds: (performance.now() - started) / 1000 };
}

/** @param {string[]} lines */
async function inPackage(lines) {
  const engine = await Engine.create();
  const replies = await Promise.all(lines.map((line) => engine.send(line)));
  engine.close();
  return replies.map((reply) => reply.text).join("");
}

for (const file of process.argv.slice(2)) {
  const positions = readFileSync(file, "utf8").trim().split("\n");
  const lines = ["new connect4", ...positions.flatMap((line) => [`position digits=${line.split(" ")[0]}`, "solve"])];
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    const options = { input: lines.join("\n"), maxBuffer: 1 << 30 };
    const native = await timed(() => execFileSync(INAROW, ["--threads", "1"], options).toString());
    const ours = await timed(() => inPackage(lines));
    if (ours.text !== native.text) throw new Error(`the answers differ in ${file}`);
    ratios.push(native.seconds / ours.seconds);
  }
  const median = ratios.sort((one, other) => one - other)[ROUNDS >> 1];
  const verdict = median >= TARGET ? "met" : "MISSED";
  console.log(`${basename(file)}: ${median.toFixed(2)} of the native speed  [${TARGET}: ${verdict}]`);
}
