// What is drawn over the pieces: a winning line, threats, numbered moves, and a mistake with the better moves.
import { atCell, centre, piece, shape } from "./svg.js";

/** @import { Layout } from "./layout.js" */
/** @import { Annotations, Step } from "./types.js" */

const STAR = "M0-26 7-9 25-8 11 4 16 22 0 12-16 22-11 4-25-8-7-9z";

/**
 * The board has room for one numbered line, so a `line` takes the place of the reasons' own.
 * @param {Layout} layout
 * @param {Annotations} annotations
 * @returns {Step[]}
 */
export function stepsOf(layout, { line, reasons }) {
  if (!line?.length) return reasons?.marks.steps ?? [];
  return line.map((move, step) => ({
    cell: layout.landing(move, line.slice(0, step).filter((earlier) => earlier === move).length),
    bot: (step % 2 === 0) === (layout.state.turn === 1) ? 1 : 2,
  }));
}

/**
 * @param {Layout} layout
 * @param {Annotations} annotations
 */
export function drawMarks(layout, annotations) {
  const { mistake, reasons, suggested } = annotations;
  const [better, { legal, turn }] = [annotations.better ?? [], layout.state];
  const [steps, threats] = [stepsOf(layout, annotations), reasons?.marks.threats ?? []];
  const marked = new Set([...steps, ...threats].map(({ cell }) => String(cell)));
  const side = (/** @type {number} */ bot) => `by${layout.sign(bot)}`;
  const check = () => [shape("circle", { r: 33, class: "better" }), shape("path", { d: "M-14 1-4 11 15-11", class: "check" })];
  const faint = (/** @type {number} */ move) => shape("g", { class: "suggested" }, atCell(layout.landing(move), piece(layout.sign(turn ?? 1), layout.hasGravity)));
  return [
    ...legal.filter((move) => move === suggested).map(faint),
    ...threats.map(({ ends, bot }) => shape("path", { d: `M${ends.map(centre).join("L")}`, class: `threat-line ${side(bot)}` })),
    ...(layout.state.winning_cells ?? []).map((cell) => atCell(cell, shape("path", { d: STAR, class: "winning" }))),
    ...threats.map(({ cell, bot }) => atCell(cell, shape("path", { d: STAR, class: `threat ${side(bot)}` }))),
    ...steps.map(({ cell, bot }, step) =>
      atCell(cell, shape("circle", { r: 38, class: `step ${side(bot)}` }), shape("text", { class: "step-number" }, String(step + 1))),
    ),
    ...[...better, ...(mistake ? [mistake] : [])].map((cell) => {
      // On a cell that has a mark already, this one moves to the corner.
      const transform = marked.has(String(cell)) ? "translate(30 -30) scale(0.55)" : "";
      const query = () => [shape("circle", { r: 23, class: "slip" }), shape("text", { class: "slip-sign" }, "?")];
      return atCell(cell, shape("g", { transform }, ...(cell === mistake ? query() : check())));
    }),
  ];
}
