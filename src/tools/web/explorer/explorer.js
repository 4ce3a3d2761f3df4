// The board to explore: which position it shows, and what each button and key does. The engine alone knows the rules.
import { writeAddress } from "address";
import { createBoard } from "board";
import { copy, enable, markCurrent, moveButtons } from "controls";
import { badge, boardAnnotations, boardState, byId, data, drawOutlook, element, moverAt } from "drawing";
import { endLineAt, enter, enterAll, lineFrom, newRoot, next, sideLines, wholeLines } from "tree";
import { allScores, botWords, positionWords, worstDefence, worstDefenceWords } from "verdicts";
import { comment, findings, forcedAt, isFinding, missedAt, mistakeAt, nextMoveComment, reasonWords } from "wording";

import { onRulesChosen, showRules } from "./game-menu.js";
import { positionHash, readPosition } from "./position-address.js";

const { ask, stream } = await import(data.is_served ? "./server.js" : "./inarow/src/explorer-requests.js");
if (data.is_served) import("./heartbeat.js").then(({ watchServer }) => watchServer());

byId("version").textContent = data.version;
byId("games").hidden = !data.has_games;
if (data.bot) byId("opponent").prepend(new Option(`${data.bot} (your bot)`, "bot", true, true));
else byId("ask").remove();
if (!data.has_suite) byId("save").remove();

const REDRAW_DELAY = 15;

// `view` is what the engine has said about `node`. `review` is of the line whose moves it has.
const state = { root: null, node: null, view: null, review: null, isPlaying: false, task: "" };
const board = createBoard(byId("board"), { onMove: (move) => play(move), keyTarget: window });
let searches = new AbortController();
let redrawing = null;
let queue = Promise.resolve();

// A node's `board` is the one that its moves start from, and its `opening` says how many of them were given.
const positionOf = ({ board, moves, opening }) => ({ rules: state.view?.rules, notation: state.view?.game.notation, board, moves, opening });
const ply = () => state.node.moves.length;
const opponent = () => (byId("opponent").value === "elo" ? `elo:${byId("elo").value}` : byId("opponent").value);
const isOpponentsTurn = () => state.isPlaying && state.view.turn === 1 - byId("side").value;
const areScoresShown = () => !state.isPlaying || byId("reveal").checked;
const review = () => (String(state.review?.moves) === String(state.view.game.moves) && state.review.opening === state.view.game.opening ? state.review : null);
const isAtWorstDefence = () => Boolean(review()) && worstDefence(review()) === ply() && !isFinding(review(), ply() + 1);

function notify(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
  if (text) byId("notice").scrollIntoView({ block: "nearest" });
}

// Actions wait for each other, so that each of several quick keys finds the position that it was meant for.
const action = (work) => (...values) => (queue = queue.then(() => (notify(""), work(...values))).catch((error) => notify(error.message)));

// A search runs beside the actions, until the position changes.
function search(task, work) {
  searches.abort();
  const { signal } = (searches = new AbortController());
  state.task = task;
  const end = (error) => {
    if (signal.aborted) return;
    state.task = "";
    if (error) notify(error.message);
    showWords();
  };
  work(signal).then(() => end(), end);
  showWords();
}

function address() {
  const { moves, opening, notation } = state.view.game;
  const lines = wholeLines(state.root).filter((line) => String(line) !== String(moves));
  const [play, side] = [state.isPlaying ? opponent() : null, Number(byId("side").value)];
  return location.href.split("#")[0] + positionHash({ rules: state.view.rules, board: state.root.board, moves, opening, ply: ply(), lines, notation, play, side, isReviewed: Boolean(review()) });
}

// Nothing changes unless the engine accepts the position.
async function show(node, { root = state.root, rules = state.view.rules, notation = state.view?.game.notation, isNewEntry = false } = {}) {
  const view = await ask("position", { ...positionOf(lineFrom(node).at(-1)), rules, notation, ply: node.moves.length });
  if (view.rules !== state.view?.rules || view.game.notation !== state.view.game.notation || root.board !== state.root?.board) state.review = null;
  Object.assign(state, { root, node, view });
  Object.assign(data, view.board);
  node.legal = view.legal;
  lineFrom(root).slice(1).forEach((later, move) => (later.name = view.game.names[move]));
  writeAddress(address(), isNewEntry);
  draw();
  if (isOpponentsTurn() && !next(node) && !node.answer?.reason) search("The opponent is thinking…", reply);
  else search("", analyse);
}

function draw() {
  const { view, root } = state;
  const game = review() ?? view.game;
  document.title = `${(byId("title").textContent = view.title)} · inarow`;
  showRules(view.board);
  byId("naming").value = view.game.notation;
  const player = (side) => element("span", { class: view.turn === side ? "player to-move" : "player" }, badge(side), data.bots[side].name + (state.isPlaying && side === Number(byId("side").value) ? " (you)" : ""), view.turn === null && game.winner === side ? element("b", { class: "won" }, " has won") : "");
  byId("players").replaceChildren(player(0), view.turn === null && game.winner === null ? "Drawn" : "", player(1));
  const movesHadFocus = byId("moves").contains(document.activeElement);
  byId("moves").replaceChildren(...moveButtons(game, goTo));
  markCurrent(byId("moves"), ply() - 1);
  if (movesHadFocus) (byId("moves").querySelector('[tabindex="0"]') ?? byId("next")).focus({ preventScroll: true });
  const sideLine = (first) => {
    const names = lineFrom(first).map((node) => node.name ?? "").slice(0, 8).join("  ");
    return Object.assign(element("button", {}, element("b", {}, `Move ${first.moves.length}: `), names), { onclick: () => follow(first) });
  };
  byId("side-lines").replaceChildren(...sideLines(root).map(sideLine));
  byId("branches").hidden = !sideLines(root).length;
  for (const id of ["reviewed", "mistake", "move-marks"]) byId(id).hidden = !review();
  byId("meant").hidden = !review() || !(byId("ask") || byId("save"));
  const users = ["ask", "save", "copy-commands"].filter(byId).map((id) => `“${byId(id).textContent}”`);
  byId("meant").textContent = `For ${new Intl.ListFormat("en-GB").format(users)}, the position is the one on the board: ${ply() ? `after move ${ply()}` : "before the first move"}.`;
  if (review()) drawOutlook(game, ply(), goTo);
  enable("mistake", findings(game, "before").some((place) => place !== ply()));
  for (const id of ["first", "previous"]) enable(id, stops()[0] < ply());
  for (const id of ["next", "last"]) enable(id, ply() < game.moves.length);
  enable("review", game.moves.length > 0 && !review());
  for (const id of ["line", "ask", "save"].filter(byId)) enable(id, view.turn !== null);
  byId("playing").hidden = !state.isPlaying;
  byId("elo-field").hidden = byId("opponent").value !== "elo";
  byId("play").setAttribute("aria-pressed", state.isPlaying);
  byId("analyse").setAttribute("aria-pressed", !state.isPlaying);
}

// A mistake is shown on the position in which it was made.
function drawBoard(isAnalysed) {
  const { view, node } = state;
  const game = review() ?? view.game;
  const found = isFinding(game, ply() + 1)
    ? { mistake: mistakeAt(game, ply()) ?? missedAt(game, ply()), forced: missedAt(game, ply()), reasons: game.reasons[ply()] }
    : { forced: forcedAt(game, ply()), reasons: game.reasons[ply() - 1], mistake: mistakeAt(game, ply() - 1) };
  const scores = areScoresShown() ? allScores(view.legal, node) : undefined;
  board.show(boardState(game, ply(), view), { ...boardAnnotations(game, isAnalysed ? { reasons: node.reasons } : found), scores, suggested: node.answer?.move });
}

// The parts that change while a search runs.
function showWords() {
  const { view, node, task } = state;
  const isAnalysed = view.turn !== null && areScoresShown() && !review();
  drawBoard(isAnalysed || isAtWorstDefence());
  const end = view.game.winner === null ? "Drawn." : `${data.bots[view.game.winner].name} has won.`;
  const heading = element("strong", {}, view.turn === null ? end : `${data.bots[view.turn].name} to move`);
  byId("comment").replaceChildren(
    ...(review() ? (isFinding(review(), ply() + 1) ? nextMoveComment : comment)(review(), ply()) : [heading]),
    ...(isAtWorstDefence() ? [worstDefenceWords(review()), ...reasonWords(node.reasons)] : []),
    ...(node.botsMove ? botWords(node.parent, node.botsMove, "played") : []),
    ...(isAnalysed && !task ? [...positionWords(view, node), ...reasonWords(node.reasons)] : []),
    ...(node.answer && node.answer !== next(node)?.botsMove ? botWords(node, node.answer, "would play") : []),
    ...(node.answer?.reason && isOpponentsTurn() ? [element("p", {}, "The game is kept. Ask it again, or make its move yourself.")] : []),
    ...(view.turn === null && state.isPlaying && !review() ? [element("p", {}, "Review shows where the game was decided.")] : []),
    ...(review() && !findings(review()).length ? [element("p", {}, "The review has found no mistake.")] : []),
    ...(task ? [element("p", { class: "muted" }, task)] : []),
  );
  enable("again", areScoresShown() && view.turn !== null && !node.isSearching && !node.isProved);
}

async function prove(node, signal, isLong = false) {
  if (node.isProved || !node.legal.length) return;
  node.isSearching = true;
  await stream("analyze", { ...positionOf(node), is_long: isLong, wants_truths: Boolean(data.bot) }, signal, (answers) => {
    for (const answer of answers) {
      if ("is_complete" in answer) node.isProved = answer.is_complete;
      else if ("reasons" in answer) node.reasons = answer.reasons;
      else if (!node.scores.get(answer.move)?.plies) node.scores.set(answer.move, answer);
      for (const [move, truth] of answer.truths ?? []) node.truths.set(move, truth);
    }
    // A large board has hundreds of scores, which come one by one.
    redrawing ??= setTimeout(() => ((redrawing = null), showWords()), REDRAW_DELAY);
  }).finally(() => (node.isSearching &&= signal.aborted));
}

async function analyse(signal) {
  const { node } = state;
  if (areScoresShown() || node.answer || isAtWorstDefence()) await prove(node, signal);
  if (node.botsMove) await prove(node.parent, signal);
}

async function askBot(node, signal) {
  node.answer = await ask("bot", positionOf(node), signal);
  node.answer.name = node.legal.find(({ move }) => move === node.answer.move)?.name;
  return node.answer;
}

async function reply(signal) {
  const [{ node }, playedBy] = [state, opponent()];
  const answer = await (playedBy === "bot" ? askBot(node, signal) : ask("move", { ...positionOf(node), level: playedBy }, signal));
  const botsMove = playedBy === "bot" ? answer : undefined;
  if (answer.move !== undefined) action(() => signal.aborted || show(endLineAt(Object.assign(enter(node, answer.move), { playedBy, botsMove }))))();
}

// A level gives the same answer to a move that it has answered before. The bot is asked again, as it may have been edited.
const play = action((move) => {
  if (!state.view.legal.some((option) => option.move === move) || (isOpponentsTurn() && state.task)) return;
  const child = enter(state.node, move);
  if (!state.isPlaying) return show(child);
  delete child.answer;
  const known = !isOpponentsTurn() && opponent() !== "bot" && child.children.find(({ playedBy }) => playedBy === opponent());
  return show(endLineAt(known ? enter(child, known.moves.at(-1)) : child));
});
const at = (place) => lineFrom(state.root)[Math.max(0, Math.min(place, state.view.game.moves.length))];
const goTo = action((place) => show(at(place)));
// In a game, a side line goes on only as far as this opponent has played it.
const follow = action((first) => {
  const isOpponents = (node) => moverAt(state.view.game, node.parent.moves.length) !== Number(byId("side").value);
  const unplayed = state.isPlaying && lineFrom(first).slice(1).find((node) => isOpponents(node) && node.playedBy !== opponent());
  if (unplayed) endLineAt(unplayed.parent);
  return show(enter(first.parent, first.moves.at(-1)));
});
// The positions that a step can lead to. In a game, those are your own turns and the end of the line.
function stops() {
  const { game } = state.view;
  const isStop = (place) => !state.isPlaying || review() || place === game.moves.length || moverAt(game, place) === Number(byId("side").value);
  return [...Array(game.moves.length + 1).keys()].filter(isStop);
}
const step = action((direction) => show(at((direction < 0 ? stops().findLast((place) => place < ply()) : stops().find((place) => place > ply())) ?? ply())));

async function load({ rules, board, moves = [], opening = 0, notation, lines = [] }, place = moves.length, isNewEntry = true) {
  const root = newRoot(board);
  notation ??= state.view?.game.notation;
  for (const line of lines.toReversed()) {
    const { names } = (await ask("position", { rules, notation, board, moves: line })).game;
    enterAll(root, line).forEach((node, move) => (node.name = names[move]));
  }
  endLineAt(enterAll(root, moves, opening).at(-1) ?? root);
  return show(lineFrom(root)[place], { root, rules, notation, isNewEntry });
}

async function open(hash, isNewEntry) {
  const { rules, notation, ply: place, play, side, isReviewed, ...line } = readPosition(hash);
  const [level, elo] = play?.split(":") ?? [];
  state.isPlaying = [...byId("opponent").options].some((option) => option.value === level);
  if (state.isPlaying) [byId("opponent").value, byId("elo").value, byId("side").value] = [level, elo ?? byId("elo").value, side];
  await load({ ...line, rules: rules ?? data.home, notation: notation ?? "moves" }, place, isNewEntry);
  if (isReviewed && line.moves.length) startReview(() => show(state.node));
}

// Bare numbers are read as the page counts, since that is how it shows them.
async function readPasted(text) {
  const read = (notation) => ask("paste", { rules: state.view.rules, text, notation });
  if (byId("notation").value) return read(byId("notation").value);
  const isFromOne = state.view.game.notation === "moves1";
  if (isFromOne && /^\s*\d+(\s+\d+)+\s*$/.test(text)) return read("moves1");
  return read(isFromOne && /^\s*(\d+,\d+\s*)+$/.test(text) ? "xy1" : null);
}

async function paste() {
  const [text, naming] = [byId("paste").value, state.view.game.notation];
  byId("paste-error").hidden = true;
  if (/^\s*http\S*#rules=\S*\s*$/.test(text)) return open(new URL(text.trim()).hash, true);
  const pasted = await readPasted(text).catch((error) => {
    const advice = `It was read as ${state.view.title}. You can choose another game at the top, or name the notation here.`;
    Object.assign(byId("paste-error"), { textContent: `${error.message}. ${advice}`, hidden: false }).scrollIntoView({ block: "nearest" });
  });
  if (!pasted) return;
  await load(pasted);
  byId("stage").scrollIntoView({ block: "nearest" });
  const renamed = state.view.game.notation !== naming && `Columns and cells are now named ${byId("naming").selectedOptions[0].text}, like those moves.`;
  notify([pasted.count > 1 && `That text holds ${pasted.count} positions. This is the first.`, renamed].filter(Boolean).join(" "));
}

function setPlaying(isPlaying) {
  if (isPlaying && state.isPlaying) return;
  state.isPlaying = isPlaying;
  if (isPlaying && state.view.turn !== null) byId("side").value = state.view.turn;
  return show(isPlaying ? endLineAt(state.node) : state.node);
}

// A mistake is shown on the position in which it was made, as that is the one to ask about, save or copy.
function goToMistake() {
  const places = review() ? findings(review(), "before") : [];
  return show(at(places.find((place) => place > ply()) ?? places[0] ?? ply()));
}

function startReview(then) {
  search("Reviewing…", async (signal) => {
    state.node.isSearching = false;
    state.review = await ask("review", positionOf(at(Infinity)), signal);
    action(() => signal.aborted || then())();
  });
}

// On a phone, the reason is under the board, and may be out of sight.
async function showDecidingMove() {
  const { deciding, lost, opening } = state.review;
  const lostAt = lost?.ply > opening ? lost.ply : (worstDefence(state.review) ?? lost?.ply);
  await show(at(deciding ?? lostAt ?? findings(state.review, "before")[0] ?? ply()));
  // If both do not fit, it is the end of the reason that is left out.
  for (const id of ["comment", "board"]) byId(id).scrollIntoView({ block: "nearest" });
}

const BUTTONS = {
  first: () => show(at(stops()[0])),
  last: () => show(at(Infinity)),
  analyse: () => setPlaying(false),
  play: () => setPlaying(true),
  new: () => load({ rules: state.view.rules }),
  mistake: goToMistake,
  again: () => search("", (signal) => prove(state.node, signal, true)),
  line: () =>
    search("Searching for the best line…", async (signal) => {
      const { node } = state;
      node.isSearching = false;
      const moves = await ask("line", positionOf(node), signal);
      action(() => signal.aborted || (enterAll(node, moves), setPlaying(false)))();
    }),
  review: () => startReview(showDecidingMove),
  ask: () => {
    if (isOpponentsTurn() && opponent() === "bot") return search("The opponent is thinking…", reply);
    search(`${data.bot} is thinking…`, async (signal) => {
      await askBot(state.node, signal);
      state.task = "";
      await analyse(signal);
    });
  },
  save: async () => notify(await ask("save", positionOf(state.node))),
};
for (const [id, work] of Object.entries(BUTTONS).filter(([id]) => byId(id))) {
  byId(id).onclick = () => byId(id).getAttribute("aria-disabled") === "true" || action(work)();
}
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
byId("copy-link").onclick = () => copy({ text: address(), what: data.is_served ? "the address, which works while this server runs. Another can load it as pasted text" : "the address" });
byId("copy-commands").onclick = () => copy({ text: state.view.commands, what: "the position, to paste into inarow" });
byId("playing").onchange = action(({ target }) => show(target.id === "reveal" ? state.node : endLineAt(state.node)));
byId("paste-form").onsubmit = (event) => (event.preventDefault(), action(paste)());
// What the engine has said names the moves in the old way, so it is asked again.
const rename = action((notation) => open(positionHash({ ...readPosition(new URL(address()).hash), notation }), false));
byId("naming").onchange = ({ target }) => rename(target.value);
onRulesChosen(action((rules) => load({ rules })));

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest?.("input, select, textarea")) return;
  const direction = { ArrowLeft: -1, Backspace: -1, ArrowRight: 1 }[event.key];
  if (!direction) return;
  event.preventDefault();
  step(direction);
});
addEventListener("paste", (event) => {
  if (event.target.closest?.("input, textarea")) return;
  byId("paste").value = event.clipboardData.getData("text");
  action(paste)();
});
addEventListener("book", ({ detail }) => (byId("loading-book").hidden = !detail.isLoading));
const openAddress = action(() =>
  open(location.hash, false).catch(async (error) => {
    if (!state.view) await load({ rules: data.home }, 0, false);
    throw new Error(`The address holds no position: ${error.message}`);
  }),
);
addEventListener("popstate", openAddress);
openAddress();
