// The moves on the board: something to press for each, and its score. They are drawn once for a position, as a
// redrawing between the press and the release would lose the click.
import { atCell, byId, data, piece, shape } from "drawing";
import { bestMoves, scoreWords } from "verdicts";

export const HEADROOM = 72;
let cursor = null;
const targets = () => [...byId("board").querySelectorAll(".target")];

function moveCursor(move, takesFocus) {
  cursor = move;
  targets().forEach((target, place) => target.setAttribute("tabindex", place === move ? 0 : -1));
  if (takesFocus) targets()[move].focus({ preventScroll: true });
}

function onKey(event, press) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -data.columns, ArrowDown: data.columns }[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey || (!step && !["Enter", " "].includes(event.key))) return;
  event.preventDefault();
  event.stopPropagation();
  if (!step) press();
  else if (targets()[cursor + step]) moveCursor(cursor + step, true);
}

// `top` is where the labels above the board begin.
export function drawTargets({ legal, turn }, top, hadFocus, play) {
  const count = data.gravity ? data.columns : data.columns * data.rows;
  const byMove = new Map(legal.map((option) => [option.move, option]));
  for (let move = 0; move < count; move++) {
    const option = byMove.get(move);
    const area = data.gravity ? { y: top - HEADROOM - 50, height: 100 * data.rows - top + HEADROOM } : { y: -50, height: 100 };
    const target = atCell(move, shape("rect", { x: -50, width: 100, rx: 14, class: "area", ...area }));
    for (const [name, value] of Object.entries({ class: "target", role: "button", "data-move": move, "aria-disabled": !option, "aria-label": option?.name ?? "Taken" })) target.setAttribute(name, value);
    if (option) {
      const landing = shape("g", { class: "landing", transform: `translate(0 ${100 * Math.floor((option.cell - move) / data.columns)})` }, piece(turn));
      const place = data.gravity ? `translate(0 ${top - HEADROOM / 2 - 50})` : "";
      const height = data.gravity ? 60 : 80;
      target.append(landing, shape("g", { class: "tag", transform: place }, shape("rect", { x: -44, y: -height / 2, width: 88, height, rx: 14 }), shape("text", {})));
    }
    target.onclick = () => play(move);
    // After a click, the arrow keys still undo and redo.
    target.onmousedown = (event) => event.preventDefault();
    target.onkeydown = (event) => onKey(event, target.onclick);
    target.onfocus = () => moveCursor(move, false);
    byId("board").append(target);
  }
  moveCursor(cursor !== null && cursor < count ? cursor : count >> 1, hadFocus);
}

export function drawScores({ legal }, { scores, isSearching }, areShown, suggested) {
  const [best, all] = [bestMoves(legal, scores), targets()];
  for (const option of legal) {
    const [target, score] = [all[option.move], scores.get(option.move)];
    const kind = score?.outcome ?? (isSearching ? "searching" : "unknown");
    const tag = target.querySelector(".tag");
    tag.setAttribute("class", areShown ? `tag ${kind}${best.includes(option) && kind !== "loss" ? " best" : ""}` : "tag concealed");
    tag.lastChild.textContent = !areShown ? "" : score ? `${kind[0].toUpperCase()}${score.plies ?? ""}` : isSearching ? "…" : "?";
    target.setAttribute("aria-label", areShown ? `${option.name}: ${score ? scoreWords(score) : kind}` : option.name);
    target.classList.toggle("suggested", option.move === suggested);
  }
}
