#!/usr/bin/env node
// A bot that plays at random. Try it: inarow check connect4 scripts/bots/starter.mjs
import { createInterface } from "node:readline";

// Math.random takes no seed, and a seeded bot's games can be played again.
let state = 1;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;

for await (const line of createInterface({ input: process.stdin })) {
  const [word, ...pairs] = line.split(" ");
  const keys = Object.fromEntries(pairs.map((pair) => pair.split("=")));
  if (word === "hello") {
    console.log("ready");
  } else if (word === "start") {
    state = (Number(keys.seed) % 2147483646) + 1;
  } else if (word === "turn") {
    const legal = keys.legal.split(",");
    console.log(`move ${legal[below(legal.length)]}`);
  }
}
