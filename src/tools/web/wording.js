// What the viewer says about a game, a move and a choice of filters.
import { data, element, moverAt } from "drawing";

export const nameOf = (game, side) => data.bots[game.bots[side]].name;
export const nameLabel = (game, side) => element("span", { class: "name", title: nameOf(game, side) }, data.bots[game.bots[side]].short);
// The ways to win that are no forfeit.
const WINS = { line: "won", resigned: "won by resignation", adjudicated: "won by adjudication" };
export const isForfeit = (game) => game.winner !== null && !(game.reason in WINS);
export const isDrawn = (game) => game.winner === null && game.reason !== "unfinished";
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const paragraph = (text, kind = "") => element("p", { class: kind }, text);

export const mistakeAt = (game, move) => game.mistakes.find((mistake) => mistake.ply === move);
export const missedAt = (game, move) => game.missed.find((missed) => missed.ply === move);
export const isFinding = (game, ply) => Boolean(mistakeAt(game, ply - 1) ?? missedAt(game, ply - 1));
export const lostAt = (game, ply) => (game.lost && game.lost.ply === ply && (game.deciding === null || game.lost.line.length) ? game.lost : undefined);

// The positions after each mistake and missed win, or else before it, and the one from which the game was lost.
export function findings(game, when = "after") {
  const positions = [...game.mistakes, ...game.missed].map((found) => found.ply + (when === "after"));
  return [...positions, ...(lostAt(game, game.lost?.ply) ? [game.lost.ply] : [])].sort((a, b) => a - b);
}

// The board has room for one forced line. Where a move both misses a win and loses, it is the opponent's.
export const forcedAt = (game, ply) => [lostAt(game, ply), missedAt(game, ply - 1)].find((forced) => forced?.line.length);
const forcedWords = (game, ply, forced) => paragraph(`${forced === forcedAt(game, ply) ? forced.words : forced.words_without_line}.`, "bad");

function outlookWords(game, ply) {
  const outcome = game.outlook[ply];
  if (outcome === "?") return ply < game.opening ? "" : "The outcome from here is unknown.";
  return outcome === "=" ? "Perfect play draws from here." : `${nameOf(game, outcome - 1)} wins ${lengthWords(game.lengths[ply]) ?? "from here"} with perfect play.`;
}

// Both sides' moves count, as in the protocol.
export const lengthWords = (length) => (length === 1 ? "at once" : length ? `in ${length} moves` : undefined);

export const reasonWords = (reasons) => (reasons?.text ? [paragraph(reasons.text, "reasons")] : []);

function moveWords(game, move) {
  const remarks = game.verdicts[move].map((place) => paragraph(game.remarks[place].text, game.remarks[place].tone));
  const missed = missedAt(game, move) ? [forcedWords(game, move + 1, missedAt(game, move))] : [];
  return [...remarks, ...missed, ...reasonWords(game.reasons[move])];
}

function endWords(game) {
  if (game.winner === null) return [paragraph(isDrawn(game) ? "Drawn." : `Unfinished. ${outlookWords(game, game.moves.length)}`)];
  const won = paragraph(`${nameOf(game, game.winner)} ${WINS[game.reason] ?? "won"}.`);
  if (!isForfeit(game)) return [won];
  const failed = paragraph(`${nameOf(game, 1 - game.winner)} forfeited (${game.reason})${game.detail.length ? ":" : "."}`, "bad");
  return [failed, ...(game.detail.length ? [element("pre", {}, game.detail.join("\n"))] : []), won];
}

export function comment(game, ply) {
  const [move, isEnd] = [ply - 1, ply === game.moves.length];
  const heading = ply === 0 ? (game.setup.length ? "The board as it was given" : "The empty board") : `Move ${ply} of ${game.moves.length}: ${nameOf(game, moverAt(game, move))} plays ${game.names[move]}`;
  // Without a deciding mistake, the end says why the game was lost.
  const lost = lostAt(game, ply) ?? (isEnd && game.deciding === null ? game.lost : undefined);
  return [
    element("strong", {}, heading),
    ...(ply > 0 ? moveWords(game, move) : []),
    ...(game.infos[move] ? [element("p", { class: "thought" }, "It thought: ", element("code", {}, game.infos[move]))] : []),
    ...(lost ? [forcedWords(game, ply, lost)] : []),
    ...(isEnd ? endWords(game) : [paragraph(outlookWords(game, ply))]),
  ];
}

// What is wrong with the move that follows.
export function nextMoveComment(game, ply) {
  const heading = `Move ${ply + 1} of ${game.moves.length}: in this position, ${nameOf(game, moverAt(game, ply))} played ${game.names[ply]}`;
  const lost = lostAt(game, ply + 1);
  return [element("strong", {}, heading), ...moveWords(game, ply), ...(lost ? [paragraph(`${lost.words_without_line}.`, "bad")] : [])];
}

export function listRow(game) {
  const result = (side) => {
    if (game.winner === null) return isDrawn(game) ? "drew" : game.outlook.at(-1) === String(side + 1) ? "is winning" : "";
    return game.winner === side ? "won" : isForfeit(game) ? `forfeit (${game.reason})` : "lost";
  };
  const line = (side) => element("span", { class: game.winner === side ? "player winner" : "player" }, nameLabel(game, side), element("span", {}, result(side)));
  const notes = [`Game ${game.index}`, game.reason === "unfinished" && "unfinished", game.counts].filter(Boolean);
  return element("button", { "data-index": game.index }, line(0), line(1), element("small", {}, notes.join(" · ")));
}

const command = (words) => element("code", {}, `inarow ${words.replace("FILE", data.pool ? "--pool FILE…" : "FILE")}`);
const shellWord = (text) => (/^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

export function countWords(count, bot, result) {
  const total = (data.bots[bot] ?? data).totals[result];
  if (count >= total) return [count ? counted(count, "game") : "There is no such game."];
  const held = `This page holds ${count} of the ${counted(total, "such game")}. For all of `;
  if (bot === null) return [held, "one bot's, run ", command("report FILE --html OUT --bot NAME")];
  return [held, "them, run ", command(`report FILE --html OUT --bot ${shellWord(data.bots[bot].name)}`)];
}

export function absenceWords(index) {
  const held = `Game ${index} is not among the ${counted(data.games.length, "game")} in this page, so another is shown.`;
  return data.games.length < data.totals.any ? [`${held} To see it, run `, command(`review FILE --game ${index}`)] : [held];
}

// At a mistake, they set up the position in which it was made.
export function commands(game, ply) {
  const isMistake = isFinding(game, ply);
  const length = ply - isMistake;
  const moves = game.is_in_digits ? `digits=${game.names.slice(0, length).join("")}` : game.moves.slice(0, length).join(" ");
  const counting = game.is_in_digits ? ["# The page and these digits count columns from 1. `move` and inarow's replies count from 0."] : [];
  const lines = [data.new, ...counting, `position ${length ? moves : "none"}`, "show", ...(isMistake && data.solvable ? ["analyze"] : [])];
  return { text: `${lines.join("\n")}\n`, what: `the position ${isMistake ? "before this move" : "shown"}, to paste into inarow` };
}
