// Something to press for each move. The elements outlive a redrawing, which would otherwise lose a click or the focus.
import { scoreWords } from "./scores.js";
import { atCell, fill, piece, shape } from "./svg.js";

/** @import { Layout } from "./layout.js" */
/** @import { Score } from "./types.js" */

export class Targets {
  layer = shape("g", {});
  #onMove;
  /** @type {SVGElement[]} */
  #targets = [];
  /** @type {Layout | undefined} */
  #layout;
  /** The move that Tab leads to. */
  #cursor = 0;
  /** @type {Set<number>} */
  #legal = new Set();
  /** @type {number | null | undefined} */
  #lastClicker;

  /** @param {(move: number) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
  }

  /**
   * @param {Layout} layout
   * @param {Score[]} scores
   * @param {boolean} isDisabled
   */
  show(layout, scores, isDisabled) {
    const { state, hasGravity, top } = (this.#layout = layout);
    if (this.#targets.length !== layout.moveCount) this.#create(layout.moveCount);
    const legal = (this.#legal = new Set(isDisabled ? [] : state.legal));
    const scoreOf = new Map(scores.map((score) => [score.move, score]));
    this.#targets.forEach((target, move) => {
      const [[column, row], score] = [layout.place(move), scoreOf.get(move)];
      const label = `${hasGravity ? "Column" : "Cell"} ${layout.name(move)}${score ? ` ${scoreWords(score)}` : ""}`;
      const [title, area, landing] = target.children;
      fill(target, { "aria-label": label, "aria-disabled": !legal.has(move) });
      title.textContent = label;
      fill(area, { x: 100 * column, ...(hasGravity ? { y: top, height: 100 * state.rows - top } : { y: 100 * row, height: 100 }) });
      landing.replaceChildren();
      if (legal.has(move) && state.turn) landing.append(atCell(layout.landing(move), piece(layout.sign(state.turn), hasGravity)));
    });
  }

  focus() {
    this.#targets[this.#cursor]?.focus({ preventScroll: true });
  }

  /**
   * Plays the move whose name is typed. Where names are longer, a key would name only some of the moves.
   * @param {KeyboardEvent} event
   */
  onTyped(event) {
    const names = this.#targets.map((_, move) => this.#layout?.name(move).toLowerCase());
    const [origin] = event.composedPath();
    const isInField = origin instanceof HTMLElement && (origin.isContentEditable || origin.matches("input, select, textarea"));
    const move = names.every((name) => name?.length === 1) ? names.indexOf(event.key.toLowerCase()) : -1;
    // A board that has the focus has seen the key first.
    if (move < 0 || hasModifier(event) || isInField || event.defaultPrevented) return;
    event.preventDefault();
    if (!event.repeat) this.#play(move);
  }

  /** @param {number} count */
  #create(count) {
    const hadFocus = this.layer.matches(":focus-within");
    this.#targets = Array.from({ length: count }, (_, move) => {
      const parts = [shape("title", {}), shape("rect", { width: 100, rx: 14, class: "area" }), shape("g", { class: "landing" })];
      const target = shape("g", { class: "target", role: "button", "data-move": move }, ...parts);
      target.onclick = (event) => this.#onClick(event, move);
      // A click leaves the focus where it is, so that the page keeps its own use of the arrow keys.
      target.onmousedown = (event) => event.preventDefault();
      target.onkeydown = (event) => this.#onKey(event);
      target.onfocus = () => this.#moveCursor(move);
      return target;
    });
    this.layer.replaceChildren(...this.#targets);
    this.#moveCursor(count >> 1);
    if (hadFocus) this.focus();
  }

  /**
   * A computer may reply between the two clicks of a double click, which must not make two moves for one side.
   * @param {MouseEvent} event
   * @param {number} move
   */
  #onClick(event, move) {
    const turn = this.#layout?.state.turn;
    if (event.detail > 1 && turn === this.#lastClicker) return;
    this.#lastClicker = turn;
    this.#play(move);
  }

  /** @param {number} move */
  #play(move) {
    if (this.#legal.has(move)) this.#onMove(move);
  }

  /** @param {number} move */
  #moveCursor(move) {
    this.#cursor = move;
    this.#targets.forEach((target, place) => fill(target, { tabindex: place === move ? 0 : -1 }));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const columns = this.#layout?.state.columns ?? 0;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, Enter: 0, " ": 0 }[event.key];
    if (hasModifier(event) || step === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    if (step === 0) return void (event.repeat || this.#play(this.#cursor));
    if (this.#targets[this.#cursor + step]) this.#moveCursor(this.#cursor + step);
    this.focus();
  }
}

/** @param {KeyboardEvent} event */
const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey;
