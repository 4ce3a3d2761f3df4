// Where the moves of a position are on the board, and what they are called.
import { rowsOf } from "./input.js";

/** @import { Annotations, BoardState, Cell, Labels } from "./types.js" */

/** On a larger board without gravity, the cells are too small for their names. */
const MAX_SIDE_WITH_NAMES = 6;
/** Above a board with gravity, for the scores. */
const SCORES_HEIGHT = 72;

/** @param {number} length */
const numbers = (length) => Array.from({ length }, (_, number) => String(number));

export class Layout {
  /**
   * @param {BoardState} state
   * @param {Annotations} annotations
   */
  constructor(state, { labels, scores, reasons }) {
    this.state = state;
    this.hasGravity = state.game === "connect4";
    this.isLarge = Math.max(state.columns, state.rows) > MAX_SIDE_WITH_NAMES;
    this.moveCount = state.columns * (this.hasGravity ? 1 : state.rows);
    this.rows = rowsOf(state);
    this.labels = { ...this.#defaultLabels(Boolean(scores ?? reasons)), ...labels };
    // Labels grow with the board, so that they keep their size on the screen.
    this.labelSize = Math.max(this.labels.cells.length ? 12 : 22, 4 * Math.max(state.columns, state.rows));
    const margin = (/** @type {string[]} */ names) => 8 + (names.length ? 1.6 * this.labelSize : 0);
    this.left = -margin(this.labels.rows);
    this.top = -margin(this.labels.columns) - (scores && this.hasGravity ? SCORES_HEIGHT : 0);
  }

  /**
   * @param {boolean} isAnalysed The text of the reasons names rows.
   * @returns {Labels}
   */
  #defaultLabels(isAnalysed) {
    const { columns, rows } = this.state;
    if (this.hasGravity) return { columns: numbers(columns), rows: isAnalysed ? numbers(rows) : [], cells: [] };
    if (this.isLarge) return { columns: numbers(columns), rows: numbers(rows), cells: [] };
    return { columns: [], rows: [], cells: numbers(this.moveCount) };
  }

  /** @param {number} move */
  name(move) {
    const [{ columns, rows, cells }, [column, row]] = [this.labels, this.place(move)];
    if (this.hasGravity) return columns[move];
    return cells[move] ?? `${columns[column]}${/\d$/.test(columns[column]) ? "," : ""}${rows[row]}`;
  }

  /** @param {number} bot */
  sign(bot) {
    return this.state.swapped ? 2 - bot : bot - 1;
  }

  /**
   * The move's cell, or with gravity the top of its column.
   * @param {number} move
   * @returns {Cell}
   */
  place(move) {
    return [move % this.state.columns, Math.floor(move / this.state.columns)];
  }

  /**
   * Where the move's piece is drawn, once `below` more pieces are in its column. With -1, that is the last piece there.
   * @param {number} move
   * @returns {Cell}
   */
  landing(move, below = 0) {
    return this.hasGravity ? [move, this.rows.filter((row) => row[move] === ".").length - 1 - below] : this.place(move);
  }

  /** @param {number} move */
  scoreCentre(move) {
    const [column, row] = this.place(move);
    return `${100 * column + 50} ${this.hasGravity ? this.top + SCORES_HEIGHT / 2 : 100 * row + (this.isLarge ? 50 : 84)}`;
  }

  viewBox() {
    return [this.left, this.top, 100 * this.state.columns + 8 - this.left, 100 * this.state.rows + 8 - this.top].join(" ");
  }
}
