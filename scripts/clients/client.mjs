#!/usr/bin/env node
// Starts the engine and plays Tic-Tac-Toe between two random bots, in JSON. Usage: client.mjs [ENGINE]
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const engine = spawn(process.argv[2] ?? "inarow", ["--format", "json"], { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();

/** @param {string} command */
async function ask(command) {
  engine.stdin.write(`${command}\n`);
  const { value, done } = await replies.next();
  if (done) throw new Error("the engine ended early");
  const reply = JSON.parse(value);
  if (!reply.ok) throw new Error(`${command}: ${reply.text}`);
  return reply;
}

let { state } = await ask("new tictactoe");
while (state.status === "IN_PROGRESS") {
  const choice = state.legal[Math.floor(Math.random() * state.legal.length)];
  ({ state } = await ask(`move ${choice}`));
}
console.log((await ask("show")).text + state.status);
engine.stdin.end();
