// The board as a component. It draws what it is given and reports the moves that are chosen; the engine has the rules.
import { checkAnnotations, checkState } from "./input.js";
import { Layout } from "./layout.js";
import { drawMarks, stepsOf } from "./marks.js";
import { drawPosition } from "./position.js";
import { drawScores, legend } from "./scores.js";
import { styled } from "./style.js";
import { element, fill, piece, shape } from "./svg.js";
import { Targets } from "./targets.js";

/** @import { Annotations, Board, BoardOptions, BoardState, Score } from "./types.js" */

/**
 * Adds a board to `parent`. It is empty until `show` is called.
 * @param {Element} parent
 * @param {BoardOptions} [options]
 * @returns {Board}
 */
export function createBoard(parent, { onMove, keyTarget } = {}) {
  if (!parent?.append) throw new TypeError(`a board needs an element to go in, not ${JSON.stringify(parent)}`);
  const [position, overlay, caption] = [shape("g", {}), shape("g", { class: "overlay" }), element("div", {})];
  const targets = onMove && new Targets(onMove);
  const svg = shape("svg", { role: targets ? "group" : "img" }, position, ...(targets ? [targets.layer] : []), overlay);
  const [host, listening] = [styled(element("div", {}), svg, caption), new AbortController()];
  const onKey = (/** @type {Event} */ event) => targets?.onTyped(/** @type {KeyboardEvent} */ (event));
  for (const source of [host, keyTarget]) source?.addEventListener("keydown", onKey, { signal: listening.signal });
  svg.style.display = "none";
  parent.append(host);

  /**
   * @param {BoardState | null} state
   * @param {Annotations} annotations
   */
  function show(state, annotations = {}) {
    checkState(state);
    checkAnnotations(annotations);
    const layout = new Layout(state, annotations);
    const given = new Map(annotations.scores?.map((score) => [score.move, score]));
    /** @type {Score[]} */
    const scores = annotations.scores ? state.legal.map((move) => given.get(move) ?? { move, outcome: "unknown" }) : [];
    const marked = [...stepsOf(layout, annotations).map(({ cell }) => cell), ...(annotations.better ?? [])];
    if (annotations.mistake) marked.push(annotations.mistake);
    const label = `The board after ${layout.rows.join("").replace(/[^12]/g, "").length} moves`;
    fill(svg, { viewBox: layout.viewBox(), class: layout.hasGravity ? "gravity" : layout.isLarge ? "" : "small", "aria-label": label }).style.display = "";
    position.replaceChildren(...drawPosition(layout));
    overlay.replaceChildren(...drawMarks(layout, annotations), ...drawScores(layout, scores, marked));
    targets?.show(layout, scores, Boolean(annotations.disabled));
    caption.replaceChildren(...(annotations.scores ? legend(layout, scores, Boolean(annotations.reasons)) : []));
    if (annotations.reasons?.text) caption.append(element("p", { class: "reasons" }, annotations.reasons.text.trim()));
  }

  return {
    show,
    focus: () => targets?.focus(),
    destroy() {
      listening.abort();
      host.remove();
    },
  };
}

/**
 * One piece, to stand beside a player's name. It is as wide as the element is made.
 * @param {number} sign 0 for X or yellow, and 1 for O or red.
 * @param {boolean} isDisc
 */
export const pieceIcon = (sign, isDisc) =>
  styled(element("span", { "aria-hidden": true }), shape("svg", { viewBox: "-44 -44 88 88" }, piece(sign, isDisc)));
