// The npm package beside the native program on one thread, taking turns. Run scripts/js/build.mjs first.
// The arguments are files of Connect Four positions, each a line of digits and its score.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

import { Engine } from "../js/src/node.js";

const INAROW = process.env.INAROW ?? fileURLToPath(new URL("../../target/release/inarow", import.meta.url));
const [ROUNDS, TARGET] = [9, 0.6];
/** The start-up ends with these lines, which load the book. */
const START = ["new connect4", "solve"];

/** @typedef {(lines: string[]) => Promise<string>} Answer It gives the output, and ends the engine. */

/** @returns {Promise<Answer>} */
async function startNative() {
  const { stdin, stdout } = spawn(INAROW, ["--threads", "1"]);
  stdin.write(`${START.join("\n")}\n`);
  for (let output = ""; !output.includes("win 41\n"); output += stdout.read() ?? "") await once(stdout, "readable");
  return (lines) => {
    stdin.end(lines.join("\n"));
    return text(stdout);
  };
}

/** @returns {Promise<Answer>} */
async function startPackage() {
  const engine = await Engine.create();
  for (const line of START) await engine.send(line);
  return async (lines) => {
    const replies = await Promise.all(lines.map((line) => engine.send(line)));
    engine.close();
    return replies.map((reply) => reply.text).join("");
  };
}

/**
 * @param {() => Promise<Answer>} start
 * @param {string[]} lines
 */
async function timed(start, lines) {
  const began = performance.now();
  const answer = await start();
  const started = performance.now();
  const output = await answer(lines);
  return { output, solving: performance.now() - started, whole: performance.now() - began };
}

/** @param {number[]} ratios */
const median = (ratios) => ratios.sort((one, other) => one - other)[ratios.length >> 1];

for (const file of process.argv.slice(2)) {
  const positions = readFileSync(file, "utf8").trim().split("\n");
  const lines = positions.flatMap((line) => [`position digits=${line.split(" ")[0]}`, "solve"]);
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const [native, ours] = [await timed(startNative, lines), await timed(startPackage, lines)];
    if (ours.output !== native.output) throw new Error(`the answers differ in ${file}`);
    rounds.push({ solving: native.solving / ours.solving, whole: native.whole / ours.whole });
  }
  const [solving, whole] = [median(rounds.map((round) => round.solving)), median(rounds.map((round) => round.whole))];
  const verdict = `[${TARGET}: ${solving >= TARGET ? "met" : "MISSED"}]`;
  console.log(`${basename(file)}: ${solving.toFixed(2)} of the native speed ${verdict}, and ${whole.toFixed(2)} with the start-up`);
}
