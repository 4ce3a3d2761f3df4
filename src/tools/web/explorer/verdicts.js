// What the board says about the scores of a position, and about a bot's move.
import { data, element, moverAt } from "drawing";
import { bestScores } from "scores";
import { lengthWords } from "wording";

const paragraph = (text, kind = "") => element("p", { class: kind }, text);

const MAX_NAMED = 8;

function named(moves) {
  const names = moves.slice(0, MAX_NAMED).map(({ name }) => name);
  return names.join(names[0].includes(",") ? " or " : ", ") + (moves.length > MAX_NAMED ? `, and ${moves.length - MAX_NAMED} more` : "");
}

// Of every legal move, as the board takes them.
export const allScores = (legal, { scores, isSearching }) => legal.map(({ move, name }) => ({ move, name, outcome: isSearching ? "searching" : "unknown", ...scores.get(move) }));

export function positionWords({ legal, turn }, { scores, isSearching }) {
  const best = bestScores(allScores(legal, { scores, isSearching }));
  const unknown = legal.length - scores.size;
  const rest = isSearching ? "Searching…" : unknown && `Nothing is proved about ${unknown} of the ${legal.length} moves.`;
  const open = legal.filter(({ move }) => scores.get(move)?.outcome !== "loss");
  if (!best.length && open.length < legal.length && open.length === unknown && unknown <= MAX_NAMED) {
    return [paragraph(`Every move loses, except perhaps ${named(open)}.`), paragraph(isSearching ? rest : `Nothing is proved about ${unknown === 1 ? "that" : "those"}.`, "muted")];
  }
  if (!best.length) return [paragraph(isSearching ? rest : `The outcome is unknown. ${rest}`, "muted")];
  const { outcome, plies } = best[0];
  // Another move may be quicker, or hold out longer.
  const isExact = plies === 1 || (!unknown && [...scores.values()].every((other) => other.outcome !== outcome || other.plies));
  const length = isExact ? lengthWords(plies) : outcome === "win" && plies && `within ${plies} moves`;
  const verdict = outcome === "draw" ? "Perfect play draws." : `${data.bots[outcome === "win" ? turn : 1 - turn].name} wins ${length || "from here"} with perfect play.`;
  const label = outcome !== "loss" ? "Best" : isExact && "Holds out longest";
  const names = best.length === legal.length && best.length > 1 ? "any move" : named(best);
  return [paragraph(verdict), label && paragraph(`${label}: ${names}`, outcome === "loss" ? "" : "good"), rest && paragraph(rest, "muted")].filter(Boolean);
}

// `asked` is the node that the bot was asked in.
export function botWords(asked, { move, name, info, reason, detail }, verb) {
  if (reason) return [paragraph(`${data.bot} failed (${reason}):`, "bad"), element("pre", {}, detail.join("\n"))];
  const truth = asked.truths.get(move) ?? data.unknown_truth;
  return [
    paragraph(`${data.bot} ${verb} ${name}.`, "bot-move"),
    ...(info ? [element("p", { class: "thought" }, "It thought: ", element("code", {}, info))] : []),
    paragraph(truth.text, `truth ${truth.tone}`),
  ];
}

// What share of the rest of a lost game a move has cut off. Zero if that is not known.
function shortening(game, move) {
  const [before, after] = [game.lengths[move], game.lengths[move + 1]];
  return before && after && game.outlook[move] === String(2 - moverAt(game, move)) ? 1 - (after + 1) / before : 0;
}

// In a game with no deciding mistake: the number of moves up to the one that has hastened the loss most.
export function worstDefence(game) {
  const moves = [...game.moves.keys()].filter((move) => move >= game.opening && shortening(game, move) > 0);
  return moves.length && game.deciding === null && game.winner !== null ? 1 + moves.reduce((worst, move) => (shortening(game, move) > shortening(game, worst) ? move : worst)) : undefined;
}

export function worstDefenceWords(game) {
  const move = worstDefence(game) - 1;
  return paragraph(`The game was lost already, but this move made it shorter. It loses in ${game.lengths[move + 1] + 1} moves, and the best defence lasts ${game.lengths[move]}.`, "bad");
}
