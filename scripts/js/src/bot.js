// The bots' protocol, for a function.
import { createInterface } from "node:readline";

/**
 * A request for a move.
 * @typedef {object} Turn
 * @property {"connect4" | "tictactoe"} game
 * @property {number} columns
 * @property {number} rows
 * @property {number} connect
 * @property {1 | 2} you
 * @property {number[][]} board Rows from the top, of 0, 1 and 2.
 * @property {number[]} moves
 * @property {number[]} legal
 * @property {number} ms
 * @property {number} bank
 * @property {number} seed It differs by game and side.
 */

/** @typedef {number | { move: number, info?: Record<string, unknown> }} Answer */

/**
 * @param {Record<string, string>} keys
 * @param {number} seed
 * @returns {Turn}
 */
function turnOf(keys, seed) {
  const [columns, rows, connect, ms, bank] = ["columns", "rows", "connect", "ms", "bank"].map((key) => +keys[key]);
  const [moves, legal] = [keys.moves, keys.legal].map((list) => (list ? list.split(",").map(Number) : []));
  const board = keys.board.split("/").map((row) => [...row].map((cell) => (cell === "." ? 0 : +cell)));
  const game = keys.game === "connect4" ? "connect4" : "tictactoe";
  return { game, columns, rows, connect, you: keys.you === "1" ? 1 : 2, board, moves, legal, ms, bank, seed };
}

/**
 * Plays as a bot of the arena until the input ends. What `policy` prints with `console.log` is only logged.
 * @param {(turn: Turn) => Answer | Promise<Answer>} policy It returns a move's number, or that and its `info` keys.
 */
export async function serve(policy) {
  if (typeof policy !== "function") throw new TypeError("`serve` takes a function from a turn to a move");
  // A line such as "move 3 looks good" would be taken for the answer.
  console.log = console.info = console.debug = console.error;
  let seed = 0;
  for await (const line of createInterface({ input: process.stdin })) {
    const [word, ...pairs] = line.trim().split(/\s+/);
    const keys = Object.fromEntries(pairs.map((pair) => pair.split("=")));
    if (word === "hello") process.stdout.write("ready\n");
    if (word === "start") seed = Number(keys.seed);
    if (word !== "turn") continue;
    const answer = await policy(turnOf(keys, seed));
    const { move, info = {} } = typeof answer === "object" && answer !== null ? answer : { move: answer };
    if (!Number.isInteger(move)) throw new TypeError(`the bot must return a move's number, not ${JSON.stringify(answer)}`);
    const thoughts = Object.entries(info).map(([key, value]) => ` ${`${key}=${value}`.replace(/\s+/g, "_")}`);
    process.stdout.write(`${thoughts.length > 0 ? `info${thoughts.join("")}\n` : ""}move ${move}\n`);
  }
}
