// The line protocol, with one method for each command.
import { Connection } from "./connection.js";
import { Refused } from "./public.js";

/** @import { Channel } from "./connection.js" */
/** @import { Explanation, Outcome, Reply, State } from "./public.js" */
/** @import { Start } from "./runtime.js" */
/** @typedef {{ ms?: number }} Time The time that a search may take. */

/** @param {unknown} value */
const shown = (value) => (typeof value === "number" || value === undefined ? String(value) : JSON.stringify(value));

/** @param {Record<string, unknown>} values */
function pairs(values) {
  if (typeof values !== "object" || !values) throw new TypeError(`an object such as { ms: 100 } is needed, not ${shown(values)}`);
  return Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : [`${key}=${value}`]));
}

/** @param {number} number */
function whole(number) {
  if (!Number.isInteger(number)) throw new TypeError(`a whole number is needed, not ${shown(number)}`);
  return number;
}

export class Client {
  #connection;
  /**
   * The game after the last command.
   * @type {State | null}
   */
  state = null;

  /**
   * @protected
   * @param {Channel} channel
   */
  constructor(channel) {
    if (!channel) throw new TypeError("an engine is made with `await Engine.create()`");
    this.#connection = new Connection(channel);
  }

  /**
   * @protected
   * @param {Start} files
   */
  async start(files) {
    await this.#connection.ask(files);
    return this;
  }

  /**
   * Any line of the protocol. A refusal is a reply like any other. Lines are answered in the order in which they are sent.
   * @param {string} line
   * @returns {Promise<Reply>}
   */
  async send(line) {
    if (typeof line !== "string" || /\n[^]/.test(line)) throw new TypeError("`send` takes a string of one line");
    if (/^\s*stop\s*(#|$)/i.test(line)) this.#connection.stop(1);
    const json = await this.#connection.ask({ kind: "line", text: line });
    const reply = json ? JSON.parse(json) : { ok: true, text: "", state: this.state };
    this.state = reply.state;
    return reply;
  }

  /** Ends the searches that have been asked for so far. Each answers as if its time had run out. */
  stop() {
    this.#connection.stop();
  }

  /** Ends the engine. Commands that are still waiting fail. */
  close() {
    this.#connection.close();
  }

  /**
   * @param {"connect4" | "tictactoe" | "gomoku"} game
   * @param {{ columns?: number, rows?: number, connect?: number, first?: string }} rules
   */
  async new(game = "connect4", rules = {}) {
    return this.#text("new", game, ...pairs(rules));
  }

  /** @param {number} number */
  async move(number) {
    return this.#text("move", whole(number));
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  async place(column, row) {
    return this.#text("place", whole(column), whole(row));
  }

  async undo(count = 1) {
    return this.#text("undo", whole(count));
  }

  /** @param {Iterable<number> | Record<string, string>} moves Or another notation, as in `{ digits: "4453" }`. */
  async position(moves = []) {
    if (typeof moves !== "object" || !moves) throw new TypeError('give a list of moves, or a notation as in { digits: "4453" }');
    return this.#text("position", ...(Symbol.iterator in moves ? Array.from(moves, whole) : pairs(moves)));
  }

  async show() {
    return this.#text("show");
  }

  async status() {
    return (await this.#state("status")).status;
  }

  async turn() {
    return (await this.#state("turn")).turn;
  }

  async legal() {
    return (await this.#state("legal")).legal;
  }

  async history() {
    return (await this.#state("history")).moves;
  }

  async board() {
    return (await this.#state("board")).board;
  }

  /**
   * @param {string} [level]
   * @param {Time} [time]
   * @returns {Promise<number>}
   */
  async best(level, time = {}) {
    return (await this.#ask("best", level, ...pairs(time))).move;
  }

  /**
   * Plays the move that `best` names, and returns it.
   * @param {string} [level]
   * @param {Time} [time]
   * @returns {Promise<number>}
   */
  async go(level, time = {}) {
    return (await this.#ask("go", level, ...pairs(time))).move;
  }

  /**
   * @param {string[]} levels
   * @param {Time} [time]
   */
  async autoplay(levels = [], time = {}) {
    return this.#text("autoplay", ...[levels].flat(), ...pairs(time));
  }

  /**
   * @param {Time & { weak?: boolean }} options
   * @returns {Promise<Outcome>}
   */
  async solve({ weak, ms } = {}) {
    const { outcome, plies } = await this.#ask("solve", weak ? "weak" : undefined, ...pairs({ ms }));
    return { outcome, plies };
  }

  /**
   * For each legal move. With `partial`, what is not proved in time is `unknown`, and no refusal.
   * @param {Time & { weak?: boolean, partial?: boolean }} options
   * @returns {Promise<(Outcome & { move: number })[]>}
   */
  async analyze({ weak, partial, ms } = {}) {
    const words = [weak ? "weak" : undefined, partial ? "partial" : undefined];
    return (await this.#ask("analyze", ...words, ...pairs({ ms }))).analysis;
  }

  /**
   * @param {Time} [time]
   * @returns {Promise<number[]>}
   */
  async pv(time = {}) {
    return (await this.#ask("pv", ...pairs(time))).pv;
  }

  /**
   * The reasons for `move`, or without one what the position is about.
   * @param {number} [move]
   * @param {Time} [time]
   * @returns {Promise<Explanation>}
   */
  async explain(move, time = {}) {
    const { text, reasons, outcome, plies, pv, marks } = await this.#ask("explain", move === undefined ? move : whole(move), ...pairs(time));
    return { text, reasons, outcome, plies, pv, marks };
  }

  /** @param {number | bigint} seed */
  async seed(seed) {
    await this.#ask("seed", typeof seed === "bigint" ? seed : whole(seed));
  }

  async version() {
    return (await this.#text("version")).trim();
  }

  /** @param {unknown[]} words */
  async #ask(...words) {
    const wrong = words.find((word) => typeof word === "object");
    if (wrong !== undefined) throw new TypeError(`a name such as "hard" is needed, not ${shown(wrong)}`);
    const command = words.filter((word) => word !== undefined).join(" ");
    // A comment would hide the rest.
    if (/[#\n]/.test(command)) throw new Refused("bad_argument", `${JSON.stringify(command)} holds a line end or a #`);
    const reply = await this.send(command);
    if (!reply.ok) throw new Refused(String(reply.error), reply.text.trim());
    return reply;
  }

  /** @param {unknown[]} words */
  async #text(...words) {
    return (await this.#ask(...words)).text;
  }

  /** @param {string} command */
  async #state(command) {
    return /** @type {State} */ ((await this.#ask(command)).state);
  }
}
