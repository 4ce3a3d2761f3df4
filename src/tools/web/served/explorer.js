// The board to explore: which position it shows, and what each button and key does. The server alone knows the rules.
import { writeAddress } from "address";
import { copy, enable, enableSteps, markCurrent, moveButtons } from "controls";
import { badge, byId, data, drawBoard, drawOutlook, element, moverAt, reasonMarks } from "drawing";
import { ask, positionIn, stream } from "server";
import { HEADROOM, drawScores, drawTargets } from "targets";
import { endLineAt, enter, enterAll, lineFrom, newRoot, next, sideLines } from "tree";
import { botWords, positionWords } from "verdicts";
import { comment, findings, forcedAt, isFinding, missedAt, mistakeAt, nextMoveComment, reasonWords } from "wording";

// `view` is what the server has said about `node`. `review` is of the line whose moves it has.
const state = { root: null, node: null, view: null, review: null, isPlaying: false, task: "" };
let searches = new AbortController();
let queue = Promise.resolve();

// A node's `board` is the one that its moves start from, and its `opening` says how many of them were given.
const positionOf = ({ board, moves, opening }) => ({ rules: state.view?.rules, board, moves, opening });
const ply = () => state.node.moves.length;
const opponent = () => (byId("opponent").value === "elo" ? `elo:${byId("elo").value}` : byId("opponent").value);
const isOpponentsTurn = () => state.isPlaying && state.view.turn === 1 - byId("side").value;
const areScoresShown = () => !state.isPlaying || byId("reveal").checked;
const review = () => (String(state.review?.moves) === String(state.view.game.moves) && state.review.opening === state.view.game.opening ? state.review : null);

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
  const [{ board }, { moves, opening }] = [state.root, state.view.game];
  const keys = { rules: state.view.rules, ...(board && { board }), moves, ...(opening && { opening }), move: ply(), ...(state.isPlaying && { play: opponent(), side: byId("side").value }) };
  return `${location.href.split("#")[0]}#${String(new URLSearchParams(keys)).replaceAll("%2C", ",").replaceAll("%2F", "/")}`;
}

// Nothing changes unless the server accepts the position.
async function show(node, { root = state.root, rules = state.view.rules, isNewEntry = false } = {}) {
  const view = await ask("position", { ...positionOf(lineFrom(node).at(-1)), rules, ply: node.moves.length });
  if (view.rules !== state.view?.rules || root.board !== state.root?.board) state.review = null;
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
  const [game, hadFocus] = [review() ?? view.game, byId("board").contains(document.activeElement)];
  document.title = `${(byId("title").textContent = view.title)} · inarow`;
  if (byId("rules").dataset.shown !== view.rules) byId("rules").value = byId("rules").dataset.shown = view.rules;
  const player = (side) => element("span", { class: view.turn === side ? "player to-move" : "player" }, badge(side), data.bots[side].name + (state.isPlaying && side === Number(byId("side").value) ? " (you)" : ""));
  byId("players").replaceChildren(player(0), player(1));
  const isAtFinding = isFinding(game, ply() + 1);
  const [mistake, forced] = isAtFinding ? [mistakeAt(game, ply()), missedAt(game, ply())] : [mistakeAt(game, ply() - 1), forcedAt(game, ply())];
  const top = drawBoard(game, ply(), mistake, forced, game.reasons[ply() - !isAtFinding], data.gravity ? HEADROOM : 0);
  drawTargets(view, top, hadFocus, play);
  if (isAtFinding) byId("board").querySelector(`.target[data-move="${game.moves[ply()]}"]`).classList.add("mistaken");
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
  byId("reviewed").hidden = byId("mistake").hidden = byId("meant").hidden = !review();
  const users = ["ask", "save", "copy-commands"].filter(byId).map((id) => `“${byId(id).textContent}”`);
  byId("meant").textContent = `For ${new Intl.ListFormat("en-GB").format(users)}, the position is the one on the board: ${ply() ? `after move ${ply()}` : "before the first move"}.`;
  if (review()) drawOutlook(game, ply(), goTo);
  enable("mistake", findings(game).length > 0);
  enableSteps(ply(), game.moves.length);
  enable("review", game.moves.length > 0);
  for (const id of ["line", "ask", "save"].filter(byId)) enable(id, view.turn !== null);
  byId("playing").hidden = !state.isPlaying;
  byId("elo-field").hidden = byId("opponent").value !== "elo";
  byId("play").setAttribute("aria-pressed", state.isPlaying);
  byId("analyse").setAttribute("aria-pressed", !state.isPlaying);
}

// The parts that change while a search runs.
function showWords() {
  const { view, node, task } = state;
  drawScores(view, node, areScoresShown(), node.answer?.move);
  const isAnalysed = view.turn !== null && areScoresShown() && !review();
  // Without gravity, the scores stand where the numbers of the steps would.
  if (!review()) byId("reasons").replaceChildren(...reasonMarks(isAnalysed ? node.reasons : null, data.gravity));
  const end = view.game.winner === null ? "Drawn." : `${data.bots[view.game.winner].name} has won.`;
  const heading = element("strong", {}, view.turn === null ? end : `${data.bots[view.turn].name} to move`);
  byId("comment").replaceChildren(
    ...(review() ? [...comment(review(), ply()), ...nextMoveComment(review(), ply())] : [heading]),
    ...(node.botsMove ? botWords(node.parent, node.botsMove, "played") : []),
    ...(isAnalysed && !task ? [...positionWords(view, node), ...reasonWords(node.reasons)] : []),
    ...(node.answer && node.answer !== next(node)?.botsMove ? botWords(node, node.answer, "would play") : []),
    ...(node.answer?.reason && isOpponentsTurn() ? [element("p", {}, "The game is kept. Ask it again, or make its move yourself.")] : []),
    ...(view.turn === null && state.isPlaying && !review() ? [element("p", {}, "Review shows where the game was decided.")] : []),
    ...(task ? [element("p", { class: "muted" }, task)] : []),
  );
  byId("again").hidden = !areScoresShown() || view.turn === null || node.isSearching || node.isProved;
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
    showWords();
  }).finally(() => (node.isSearching &&= signal.aborted));
}

async function analyse(signal) {
  const { node } = state;
  if (areScoresShown() || node.answer) await prove(node, signal);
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
// In a game, a step goes to your own turn.
const step = action((direction) => show(at(ply() + direction * (state.isPlaying && !review() && !isOpponentsTurn() && state.view.turn !== null ? 2 : 1))));

function load({ rules, board, moves = [], opening = 0 }, place = moves.length, isNewEntry = true) {
  const root = newRoot(board);
  enterAll(root, moves, opening);
  return show(lineFrom(root)[place], { root, rules, isNewEntry });
}

function open(hash, isNewEntry) {
  const { rules, ply: place, keys, ...line } = positionIn(hash);
  const [level, elo] = keys.get("play")?.split(":") ?? [];
  state.isPlaying = [...byId("opponent").options].some((option) => option.value === level);
  if (state.isPlaying) [byId("opponent").value, byId("elo").value, byId("side").value] = [level, elo ?? byId("elo").value, Number(keys.get("side") === "1")];
  return load({ ...line, rules: rules ?? data.home }, place, isNewEntry);
}

async function paste() {
  const text = byId("paste").value;
  if (/^\s*http\S*#rules=\S*\s*$/.test(text)) return open(new URL(text.trim()).hash, true);
  const { count, ...position } = await ask("paste", { rules: state.view.rules, text, notation: byId("notation").value || null });
  await load(position);
  byId("stage").scrollIntoView({ block: "nearest" });
  if (count > 1) notify(`That text holds ${count} positions. This is the first.`);
}

function setPlaying(isPlaying) {
  state.isPlaying = isPlaying;
  if (isPlaying && state.view.turn !== null) byId("side").value = state.view.turn;
  return show(isPlaying ? endLineAt(state.node) : state.node);
}

// A mistake is shown on the position in which it was made, as that is the one to ask about, save or copy.
function goToMistake() {
  const places = review() ? findings(review(), "before") : [];
  return show(at(places.find((place) => place > ply()) ?? places[0] ?? ply()));
}

const BUTTONS = {
  first: () => show(state.root),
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
  review: () =>
    search("Reviewing…", async (signal) => {
      state.node.isSearching = false;
      state.review = await ask("review", positionOf(at(Infinity)), signal);
      action(() => signal.aborted || show(at(findings(state.review, "before")[0] ?? ply())))();
    }),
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
byId("copy-link").onclick = () => copy({ text: address(), what: "the address, which works while this server runs. Another can load it as pasted text" });
byId("copy-commands").onclick = () => copy({ text: state.view.commands, what: "the position, to paste into inarow" });
byId("playing").onchange = action(({ target }) => show(target.id === "reveal" ? state.node : endLineAt(state.node)));
const onSubmit = (work) => (event) => (event.preventDefault(), action(work)());
byId("paste-form").onsubmit = onSubmit(paste);
byId("rules-form").onsubmit = onSubmit(() => load({ rules: byId("rules").value }));

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest?.("input, select, textarea")) return;
  const direction = { ArrowLeft: -1, Backspace: -1, ArrowRight: 1 }[event.key];
  // On a larger board, a digit would name only some of the moves.
  const isMove = /^\d$/.test(event.key) && (data.gravity ? data.columns : data.columns * data.rows) <= 10;
  if (!direction && !isMove) return;
  event.preventDefault();
  if (direction) step(direction);
  else play(Number(event.key));
});
addEventListener("paste", (event) => {
  if (event.target.closest?.("input, textarea")) return;
  byId("paste").value = event.clipboardData.getData("text");
  action(paste)();
});
const openAddress = action(() =>
  open(location.hash, false).catch(async (error) => {
    if (!state.view) await load({ rules: data.home }, 0, false);
    throw new Error(`The address holds no position: ${error.message}`);
  }),
);
addEventListener("popstate", openAddress);
openAddress();
