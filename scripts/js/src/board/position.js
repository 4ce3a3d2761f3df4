// The grid, its labels and the pieces.
import { atCell, piece, shape } from "./svg.js";

/** @import { Layout } from "./layout.js" */

const CORNERS = "M-47-29V-47H-29M29-47H47V-29M47 29V47H29M-29 47H-47V29";

/**
 * Where labels would touch, some are left out.
 * @param {Layout} layout
 */
function edgeLabels({ labels, labelSize }) {
  const [step, across] = [Math.ceil((1.3 * labelSize) / 100), -8 - 0.8 * labelSize];
  /** @type {(names: string[], along: string, other: string) => SVGElement[]} */
  const edge = (names, along, other) =>
    names
      .map((name, place) => shape("text", { [along]: 100 * place + 50, [other]: across, "font-size": labelSize, class: "number" }, name))
      .filter((_, place) => place % step === 0);
  return [...edge(labels.columns, "x", "y"), ...edge(labels.rows, "y", "x")];
}

/** @param {Layout} layout */
export function drawPosition(layout) {
  const { state, hasGravity, labels } = layout;
  const size = { x: -8, y: -8, width: 100 * state.columns + 16, height: 100 * state.rows + 16, rx: 20 };
  const cells = layout.rows.flatMap((symbols, row) =>
    [...symbols].map((symbol, column) => {
      const hole = hasGravity
        ? shape("circle", { r: 40, class: "hole" })
        : shape("rect", { x: -46, y: -46, width: 92, height: 92, rx: 12, class: "hole" });
      const [cell, name] = [atCell([column, row], hole), labels.cells[row * state.columns + column]];
      if (name) cell.append(shape("text", { x: -40, y: -33, "font-size": layout.labelSize, class: "number in-cell" }, name));
      if (symbol !== ".") cell.append(piece(layout.sign(Number(symbol)), hasGravity));
      return cell;
    }),
  );
  const last = (state.moves ?? []).slice(-1).map((move) => atCell(layout.landing(move, -1), shape("path", { d: CORNERS, class: "latest" })));
  return [shape("rect", { ...size, class: hasGravity ? "rack" : "grid" }), ...cells, ...last, ...edgeLabels(layout)];
}
