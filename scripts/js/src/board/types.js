// What the board is given. A cell is `[column, row]`, both from 0 at the top left, as in the protocol.

/** @typedef {[number, number]} Cell */

/**
 * An engine's `state` will do.
 * @typedef {object} BoardState
 * @property {"connect4" | "tictactoe"} game Pieces fall in `connect4`.
 * @property {number} columns
 * @property {number} rows
 * @property {string | number[][]} board Rows from the top: lists of 0, 1 and 2, or `.`, `1` and `2` with `/` between the rows.
 * @property {1 | 2 | null} turn
 * @property {number[]} legal
 * @property {number[]} [moves] The last one is marked.
 * @property {Cell[]} [winning_cells]
 * @property {boolean} [swapped] Whether 1 is O or red.
 */

/**
 * For the side that plays the move.
 * @typedef {{ move: number, outcome: "win" | "loss" | "draw" | "unknown" | "searching", plies?: number | null }} Score
 */

/**
 * @typedef {{ cell: Cell, bot: 1 | 2 }} Step
 * @typedef {Step & { ends: [Cell, Cell] }} Threat `bot` would complete the line between the `ends` on `cell`.
 * @typedef {{ steps: Step[], threats: Threat[] }} Marks
 */

/**
 * What stands above the board, beside it, and in its cells.
 * @typedef {{ columns: string[], rows: string[], cells: string[] }} Labels
 */

/**
 * What is shown with a position.
 * @typedef {object} Annotations
 * @property {Score[]} [scores] As `analyze` gives them. A legal move without one is unknown.
 * @property {{ text?: string, marks: Marks }} [reasons] As `explain` gives them.
 * @property {number[]} [line] Moves from this position, as `pv` gives them. They are numbered on the board.
 * @property {Cell} [mistake]
 * @property {Cell[]} [better]
 * @property {number} [suggested] A move that is drawn faintly.
 * @property {Partial<Labels>} [labels] By default, the protocol's numbers.
 * @property {boolean} [disabled] No move can be chosen, as while the computer thinks.
 */

/**
 * @typedef {object} BoardOptions
 * @property {(move: number) => void} [onMove] Gets each legal move that is chosen. Without it, the board is a picture.
 * @property {EventTarget} [keyTarget] Where typing a move's name plays it, if not only while the board has the focus.
 */

/**
 * @typedef {object} Board
 * @property {(state: BoardState | null, annotations?: Annotations) => void} show Replaces all that is shown.
 * @property {() => void} focus
 * @property {() => void} destroy
 */

export {};
