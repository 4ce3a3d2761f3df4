/// <reference lib="dom" preserve="true" />
// What a program sees beside the engine: the board, the errors and the types.

export { createBoard } from "./board/board.js";

/**
 * @typedef {import("./board/types.js").Annotations} Annotations
 * @typedef {import("./board/types.js").Board} Board
 * @typedef {import("./board/types.js").BoardOptions} BoardOptions
 * @typedef {import("./board/types.js").BoardState} BoardState
 * @typedef {import("./board/types.js").Marks} Marks
 */

/**
 * @typedef {object} State
 * @property {"connect4" | "tictactoe"} game
 * @property {number} columns
 * @property {number} rows
 * @property {number} connect
 * @property {"IN_PROGRESS" | "BOT 1 WON" | "BOT 2 WON" | "DRAW"} status
 * @property {1 | 2 | null} turn
 * @property {string} board Rows from the top, of `.`, `1` and `2`, with `/` between them.
 * @property {number[]} legal
 * @property {number[]} moves
 * @property {string | null} setup
 * @property {[number, number][]} winning_cells
 * @property {boolean} [swapped] Whether bot 1 is O or red.
 */

/**
 * For the side to move. `plies` counts the moves to the end, and is null for a draw, or if it is unproved.
 * @typedef {{ outcome: "win" | "loss" | "draw" | "unknown", plies: number | null }} Outcome
 */

/**
 * `pv` is given where there is no short story.
 * @typedef {Outcome & { text: string, reasons: { kind: string, cells: [number, number][] }[], pv: number[], marks: Marks }} Explanation
 */

/**
 * The protocol's JSON. A search adds keys of its own.
 * @typedef {{ ok: boolean, text: string, error?: string, state: State | null } & Record<string, any>} Reply
 */

/** The engine has refused a command, and its game is as it was. */
export class Refused extends Error {
  /**
   * @param {string} code The refusal's code in the protocol, such as `column_full`.
   * @param {string} text
   */
  constructor(code, text) {
    super(text);
    this.name = "Refused";
    this.code = code;
  }
}

/** The engine is closed, or one of its files cannot be loaded. */
export class EngineError extends Error {
  name = "EngineError";
}
