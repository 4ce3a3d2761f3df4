// Checks of what a page gives the board, so that a wrong value gets a sentence and never a wrong picture.

/** @import { Annotations, BoardState } from "./types.js" */

const isList = Array.isArray;
/** @param {unknown} value */
const areMoves = (value) => isList(value) && value.every(Number.isInteger);
/** @param {unknown} value */
const isCell = (value) => isList(value) && areMoves(value) && value.length === 2;

/** @type {Record<keyof Annotations, [string, (value: any) => boolean]>} */
const ANNOTATIONS = {
  scores: ["what `analyze` returns", (scores) => isList(scores) && scores.every((score) => Number.isInteger(score?.move) && score.outcome)],
  reasons: ["what `explain` returns", (reasons) => Boolean(reasons.marks)],
  line: ["a list of moves", areMoves],
  mistake: ["a cell, as [column, row]", isCell],
  better: ["a list of cells, each as [column, row]", (cells) => isList(cells) && cells.every(isCell)],
  suggested: ["a move", Number.isInteger],
  labels: ["an object with lists of names", (labels) => typeof labels === "object" && Object.values(labels).every(isList)],
  disabled: ["true or false", (value) => typeof value === "boolean"],
};

/** @type {(holds: unknown, cause: string) => asserts holds} */
const need = (holds, cause) => {
  if (!holds) throw new TypeError(cause);
};

/**
 * The rows from the top, each a string of `.`, `1` and `2`.
 * @param {BoardState} state
 */
export const rowsOf = ({ board }) =>
  typeof board === "string" ? board.split("/") : board.map((row) => row.map((cell) => (cell === 0 ? "." : (cell ?? "?"))).join(""));

/**
 * @param {BoardState | null} state
 * @returns {asserts state is BoardState}
 */
export function checkState(state) {
  need(state, "there is no state to show: an engine has one after `await engine.new()`");
  const { game, columns, rows, board, turn, legal } = state;
  need(game === "connect4" || game === "tictactoe", '`game` must be "connect4", or "tictactoe" for any board without gravity');
  const drawn = typeof board === "string" || (isList(board) && board.every(isList)) ? rowsOf(state) : [];
  need(
    drawn.length === rows && drawn.every((row) => row.length === columns && /^[.12]+$/.test(row)),
    `\`board\` must be ${rows} rows of ${columns} cells, from the top: lists of 0, 1 and 2, or a string such as "1../.2./..."`,
  );
  need([1, 2, null].includes(turn), "`turn` must be 1, 2, or null once the game is over");
  need(areMoves(legal), "`legal` must be a list of numbers");
}

/** @param {Annotations} annotations */
export function checkAnnotations(annotations) {
  need(typeof annotations === "object" && annotations, "the annotations must be an object, such as { scores }");
  for (const [name, value] of Object.entries(annotations).filter(([, value]) => value !== undefined && value !== null)) {
    need(Object.hasOwn(ANNOTATIONS, name), `\`${name}\` is no annotation. They are: ${Object.keys(ANNOTATIONS).join(", ")}`);
    need(!(value instanceof Promise), `\`${name}\` is a promise: await it first`);
    const [wanted, fits] = ANNOTATIONS[/** @type {keyof Annotations} */ (name)];
    need(fits(value), `\`${name}\` must be ${wanted}`);
  }
}
