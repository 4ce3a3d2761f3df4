// Which game and move the viewer shows, and what each button and key does.
import { addressOf, readAddress, writeAddress } from "address";
import { createBoard } from "board";
import { onBotFound, selectBot } from "bot-search";
import { copy, enable, enableSteps, markCurrent, moveButtons } from "controls";
import { badge, boardAnnotations, boardState, byId, data, drawOutlook, element } from "drawing";
import { absenceWords, commands, comment, countWords, findings, forcedAt, isDrawn, isFinding, isForfeit, listRow, mistakeAt, nameLabel } from "wording";

const FILE_TOO = ". It leads to a file on this computer, so send the file too, and the part from # on";
const state = { game: data.games[0], ply: 0, bot: null, result: "any" };
const board = createBoard(byId("board"));
let listed = [];

function showMove(position) {
  const { game } = state;
  const ply = (state.ply = Math.max(0, Math.min(game.moves.length, position)));
  board.show(boardState(game, ply), boardAnnotations(game, { mistake: mistakeAt(game, ply - 1), forced: forcedAt(game, ply), reasons: game.reasons[ply - 1] }));
  drawOutlook(game, ply, goTo);
  byId("comment").replaceChildren(...comment(game, ply));
  const meant = element("p", { class: "note" }, `Exploring${byId("save") ? ", saving" : ""} and copying commands use the position before this move.`);
  byId("copied").replaceChildren(...(byId("explore") && isFinding(game, ply) ? [meant] : []));
  byId("notice").hidden = true;
  markCurrent(byId("moves"), ply - 1);
  enableSteps(ply, game.moves.length);
  const keys = { rules: data.new.replace("new ", ""), moves: game.moves, ...(game.opening && { opening: game.opening }), move: ply - isFinding(game, ply), notation: game.notation };
  byId("explore")?.setAttribute("href", `board#${new URLSearchParams(keys)}`);
  byId("explore")?.setAttribute("data-position", JSON.stringify({ rules: keys.rules, moves: game.moves.slice(0, keys.move) }));
  enable("mistake", findings(game).length > 0);
}

// Unless a move is named, a game opens on what decided it, and an unfinished one on its first mistake.
function showGame(game, ply) {
  state.game = game;
  const player = (side) => element("span", { class: "player" }, badge(side), nameLabel(game, side));
  byId("players").replaceChildren(player(0), element("span", { class: "muted", title: game.place ?? "" }, `game ${game.index}`), player(1));
  byId("moves").replaceChildren(...moveButtons(game, goTo));
  const undecided = game.reason === "unfinished" ? findings(game)[0] : game.lost?.ply;
  showMove(ply ?? (game.deciding === null ? undecided || game.moves.length : game.deciding + 1));
  markCurrent(byId("list"), listed.indexOf(game));
}

// A result is the chosen bot's, or else bot 1's.
function showList(bot, result) {
  Object.assign(state, { bot, result });
  const labels = bot === null ? ["Any", "Bot 1 won", "Drawn", "Bot 2 won", "Forfeit"] : ["Any", "Won", "Drawn", "Lost", "Forfeit"];
  labels.forEach((label, place) => (byId("result-filter").options[place].textContent = label));
  selectBot(bot);
  byId("result-filter").value = result;
  listed = data.games.filter((game) => {
    const side = bot === null ? 0 : game.bots.indexOf(bot);
    const lost = game.winner === 1 - side;
    const results = { any: true, won: game.winner === side, drawn: isDrawn(game), lost, forfeit: isForfeit(game) && (lost || bot === null) };
    return side >= 0 && results[result];
  });
  for (const id of ["stage", "analysis"]) byId(id).hidden = listed.length === 0;
  byId("count").replaceChildren(...countWords(listed.length, bot, result));
  byId("list").replaceChildren(...listed.map((game) => Object.assign(listRow(game), { onclick: () => choose(game) })));
}

function goTo(ply) {
  showMove(ply);
  writeAddress(addressOf(state), false);
}

// Beyond the last mistake it starts again at the first.
function goToMistake(direction) {
  const positions = findings(state.game);
  if (direction < 0) positions.reverse();
  goTo(positions.find((position) => (position - state.ply) * direction > 0) ?? positions[0] ?? state.ply);
}

function choose(game) {
  showGame(game);
  writeAddress(addressOf(state), true);
}

function applyFilters() {
  showList(byId("bot-filter").value === "" ? null : Number(byId("bot-filter").value), byId("result-filter").value);
  choose(listed.includes(state.game) ? state.game : (listed[0] ?? state.game));
}

// On a narrow screen the list is above the board, and would hide it.
function reveal() {
  const isBeside = byId("stage").offsetLeft > byId("list").offsetLeft;
  byId(isBeside ? "viewer" : "stage").scrollIntoView();
}

function follow(hash, reveals) {
  const { index, ply, bot, result } = readAddress(hash);
  const linked = data.games.find((game) => String(game.index) === index);
  showList(bot, result);
  showGame(linked ?? listed[0] ?? data.games[0], linked && ply);
  if (index === undefined) return;
  byId("notice").hidden = Boolean(linked);
  byId("notice").replaceChildren(...(linked ? [] : absenceWords(index)));
  if (reveals) reveal();
}

function onKey(event) {
  // These have their own use for the arrow keys.
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest?.(".scroll, select, input")) return;
  const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const down = byId("list").contains(event.target) && { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!sideways && !down) return;
  event.preventDefault();
  if (down) {
    showGame(listed[listed.indexOf(state.game) + down] ?? state.game);
    writeAddress(addressOf(state), false);
  } else if (event.shiftKey) goToMistake(sideways);
  else goTo(state.ply + sideways);
}

byId("first").onclick = () => goTo(0);
byId("previous").onclick = () => goTo(state.ply - 1);
byId("next").onclick = () => goTo(state.ply + 1);
byId("last").onclick = () => goTo(state.game.moves.length);
byId("mistake").onclick = () => goToMistake(1);
byId("copy-link").onclick = () => copy({ text: addressOf(state), what: `the address of this move${location.protocol === "file:" ? FILE_TOO : ""}` });
byId("copy-commands").onclick = () => copy(commands(state.game, state.ply));
byId("bot-filter").onchange = byId("result-filter").onchange = applyFilters;
onBotFound(applyFilters);
// The browser ignores a link to the address that it is already at.
addEventListener("click", (event) => {
  const link = event.target.closest("#forfeits a");
  if (!link) return;
  event.preventDefault();
  history.pushState({}, "", link.hash);
  follow(link.hash, true);
});
// A served page gets more games while their match runs. The games that the reader can see stay, though the sample may drop them.
addEventListener("games", ({ detail }) => {
  const [focused, scrolled] = [document.activeElement.dataset.index, byId("list").scrollTop];
  // A line of moves may have grown into a longer game.
  const grown = detail.games.find(({ index, moves }) => index === state.game.index && moves.length !== state.game.moves.length);
  if (grown) showGame(grown, state.ply);
  const isInView = (row) => row.offsetTop + row.offsetHeight > scrolled && row.offsetTop < scrolled + byId("list").clientHeight;
  const seen = listed.filter((_, place) => isInView(byId("list").children[place]));
  const games = new Map([...seen, ...detail.games, state.game].map((game) => [game.index, game]));
  Object.assign(data, detail, { games: [...games.values()].sort((a, b) => a.index - b.index) });
  showList(state.bot, state.result);
  markCurrent(byId("list"), listed.indexOf(state.game));
  byId("list").scrollTop = scrolled;
  byId("list").querySelector(`[data-index="${focused}"]`)?.focus({ preventScroll: true });
});
// An entry without a state was typed or pasted. For the others, the browser restores the scrolling.
addEventListener("popstate", (event) => follow(location.hash, event.state === null));
addEventListener("keydown", onKey);
follow(location.hash, true);
