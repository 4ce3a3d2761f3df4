// The score of each move, and their legend.
import { element, shape } from "./svg.js";

/** @import { Layout } from "./layout.js" */
/** @import { Cell, Score } from "./types.js" */

/** More tags with one outcome would cover a large board, and hide the moves that differ. */
const MAX_TAGS_ALIKE = 16;
const VERBS = { win: "wins", loss: "loses", draw: "draws", unknown: "is not proved", searching: "is being searched" };

/** @param {Score} score */
const isProved = ({ outcome }) => outcome !== "unknown" && outcome !== "searching";

/**
 * Higher is better for the side that plays the move.
 * @param {Score} score
 */
const rank = ({ outcome, plies }) => (outcome === "win" ? 3000 - (plies ?? 1500) : outcome === "loss" ? (plies ?? 0) - 3000 : 0);

/**
 * The best of all the moves' scores, if none that is unknown could have a better outcome.
 * @param {Score[]} scores
 */
export function bestScores(scores) {
  const proved = scores.filter(isProved);
  const highest = Math.max(...proved.map(rank));
  return highest > 0 || proved.length === scores.length ? proved.filter((score) => rank(score) === highest) : [];
}

/** @param {Pick<Score, "outcome" | "plies">} score */
export const scoreWords = ({ outcome, plies }) => `${VERBS[outcome]}${plies === 1 ? " at once" : plies ? ` in ${plies} moves` : ""}`;

/** @param {Pick<Score, "outcome" | "plies">} score */
const tagText = ({ outcome, plies }) =>
  outcome === "unknown" ? "?" : outcome === "searching" ? "…" : `${outcome[0].toUpperCase()}${plies ?? ""}`;

/**
 * The sets of moves with one outcome that are too many for tags, the largest first. A few best moves are in none.
 * @param {Layout} layout
 * @param {Score[]} scores
 */
function commonOutcomes(layout, scores) {
  if (layout.hasGravity || !layout.isLarge) return [];
  const best = bestScores(scores);
  const others = best.length > MAX_TAGS_ALIKE ? scores : scores.filter((score) => !best.includes(score));
  const groups = Object.keys(VERBS).map((outcome) => others.filter((score) => score.outcome === outcome));
  return groups.filter((group) => group.length > MAX_TAGS_ALIKE).sort((a, b) => b.length - a.length);
}

/**
 * @param {Layout} layout
 * @param {Score[]} scores Of every legal move.
 * @param {Cell[]} marked A tag would hide the marks on these cells.
 */
export function drawScores(layout, scores, marked) {
  const [best, [unmarked = [], ...dotted]] = [bestScores(scores), commonOutcomes(layout, scores)];
  const [width, height] = layout.hasGravity ? [88, 60] : layout.isLarge ? [96, 64] : [36, 18];
  const fontSize = layout.hasGravity ? 31 : layout.isLarge ? 50 : 13;
  const hidden = new Set(layout.isLarge && !layout.hasGravity ? marked.map(String) : []);
  return scores.flatMap((score) => {
    if (unmarked.includes(score) || hidden.has(String(layout.place(score.move)))) return [];
    const kind = `tag ${score.outcome}${best.includes(score) && score.outcome !== "loss" ? " best" : ""}`;
    const tag = shape("g", { class: kind, transform: `translate(${layout.scoreCentre(score.move)})` });
    if (dotted.some((group) => group.includes(score))) {
      tag.append(shape("circle", { r: 12 }));
    } else {
      const text = tagText(score);
      const size = Math.min(fontSize, (1.25 * width) / text.length);
      tag.append(shape("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 4 }), shape("text", { "font-size": size }, text));
    }
    return [tag];
  });
}

/**
 * @param {Layout} layout
 * @param {Score[]} scores
 * @param {boolean} hasReasons
 */
export function legend(layout, scores, hasReasons) {
  /** @type {(kind: string, sign: string, words: string) => HTMLElement} */
  const entry = (kind, sign, words) => element("span", {}, element("b", { class: kind }, sign), words);
  const keys = element(
    "p",
    { class: "legend" },
    entry("win", "W5", "wins in 5 moves of both sides"),
    entry("loss", "L4", "loses in 4"),
    entry("draw", "D", "draws"),
    entry("unknown", "?", "not proved"),
    ...(hasReasons ? [entry("star", "★", "threat")] : []),
  );
  if (layout.hasGravity || !layout.isLarge) return [keys];
  const common = commonOutcomes(layout, scores).map((group, place) => {
    const [{ outcome, plies }] = group;
    const words = scoreWords({ outcome, plies: group.every((score) => score.plies === plies) ? plies : null });
    return place === 0 ? element("span", {}, `Each unmarked cell ${words}.`) : entry(`dot ${outcome}`, "●", words);
  });
  return [keys, element("p", { class: "legend common" }, ...common)];
}
