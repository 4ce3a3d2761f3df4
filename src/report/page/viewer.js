// Which game and move the viewer shows, and the words about them. It follows drawing.js in one script.
/* global data, byId, element, badge, drawBoard, drawOutlook */

let game = data.games[0];
let ply = 0;

const nameOf = (played, side) => data.bots[played.bots[side]];
const isForfeit = (played) => !["line", "full", "unfinished"].includes(played.reason);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const mistakeAt = (move) => game.mistakes.find((mistake) => mistake.ply === move);

const missedAt = (move) => game.missed.find((missed) => missed.ply === move);
const lostAt = (position) => (game.lost && game.lost.ply === position && (game.deciding === null || game.lost.line.length) ? game.lost : undefined);

function resultOf(played) {
  if (played.winner === null) return played.reason === "unfinished" ? "Unfinished" : "Drawn";
  return `${nameOf(played, played.winner)} won${isForfeit(played) ? ` by forfeit (${played.reason})` : ""}`;
}

function outlookWords() {
  const outcome = game.outlook[ply];
  if (outcome === "?") return ply < game.opening ? "" : "The outcome from here is unknown.";
  return outcome === "=" ? "Perfect play draws from here." : `${nameOf(game, outcome - 1)} wins from here with perfect play.`;
}

function comment() {
  const move = ply - 1;
  const mistake = mistakeAt(move);
  const lines = [];
  const played = () => `${nameOf(game, move % 2)} plays ${game.names[move]}`;
  lines.push(element("strong", {}, ply === 0 ? "The empty board" : `Move ${ply} of ${game.moves.length}: ${played()}`));
  if (mistake) {
    const kind = game.deciding === move ? "The deciding mistake" : "A mistake";
    lines.push(element("p", { class: "bad" }, `${kind}: it turns a ${mistake.before} into a ${mistake.after}.`));
    if (mistake.best.length) lines.push(element("p", { class: "good" }, `Better: ${mistake.best_names.join(mistake.best_names[0].includes(",") ? " or " : ", ")}`));
  } else if (ply > 0 && !missedAt(move) && !(lostAt(ply) && game.unknown.includes(move))) {
    const judged = game.unknown.includes(move) ? "It was not judged: nothing could be proved about it in time." : "It does not change the outcome.";
    lines.push(element("p", {}, move < game.opening ? "It was given as part of the opening." : judged));
  }
  for (const forced of [missedAt(move), lostAt(ply)].filter(Boolean)) lines.push(element("p", { class: "bad" }, `${forced.words}.`));
  if (ply < game.moves.length) return [...lines, element("p", {}, outlookWords())];
  lines.push(element("p", {}, `${resultOf(game)}.`));
  return game.detail.length ? [...lines, element("pre", {}, game.detail.join("\n"))] : lines;
}

function goTo(position) {
  ply = Math.max(0, Math.min(game.moves.length, position));
  drawBoard(game, ply, mistakeAt(ply - 1), missedAt(ply - 1) ?? lostAt(ply));
  drawOutlook(game, ply, goTo);
  byId("comment").replaceChildren(...comment());
  [...byId("moves").children].forEach((button, move) => button.setAttribute("aria-current", move + 1 === ply));
  for (const id of ["first", "previous"]) byId(id).disabled = ply === 0;
  for (const id of ["next", "last"]) byId(id).disabled = ply === game.moves.length;
  byId("mistake").disabled = findings().length === 0;
}

// The positions after each mistake and missed win, and the one from which the game was lost.
function findings() {
  const positions = [...game.mistakes, ...game.missed].map((found) => found.ply + 1);
  return [...positions, ...(lostAt(game.lost?.ply) ? [game.lost.ply] : [])].sort((a, b) => a - b);
}

// Beyond the last mistake it starts again at the first.
function goToMistake(direction) {
  const positions = findings();
  if (direction < 0) positions.reverse();
  goTo(positions.find((position) => (position - ply) * direction > 0) ?? positions[0] ?? ply);
}

function moveButton(name, move) {
  const mark = game.deciding === move ? "??" : mistakeAt(move) || missedAt(move) ? "?" : "";
  const classes = [`by${move % 2}`, mark && "slipped", move < game.opening && "given", game.unknown.includes(move) && "unjudged"].filter(Boolean);
  const button = element("button", { class: classes.join(" "), title: `Move ${move + 1}${game.unknown.includes(move) ? ", not judged" : ""}` }, `${name}${mark}`);
  button.onclick = () => goTo(move + 1);
  return button;
}

// A game opens on what decided it.
function show(chosen) {
  game = chosen;
  const player = (side) => element("span", {}, badge(side), nameOf(game, side));
  byId("players").replaceChildren(player(0), element("span", { class: "muted" }, `game ${game.index}`), player(1));
  byId("levels").replaceChildren(element("span", {}, badge(0), "wins"), element("span", {}, "draw"), element("span", {}, badge(1), "wins"));
  byId("moves").replaceChildren(...game.names.map(moveButton));
  for (const row of byId("list").children) row.setAttribute("aria-current", row.dataset.index === String(game.index));
  goTo(game.deciding === null ? game.lost?.ply || game.moves.length : game.deciding + 1);
}

function listRow(played) {
  const row = element(
    "button",
    { "data-index": played.index },
    element("b", {}, `${played.index}. ${nameOf(played, 0)} – ${nameOf(played, 1)}`),
    element("small", {}, `${resultOf(played)} · ${played.counts}`),
  );
  row.onclick = () => show(played);
  return row;
}

// A result is the chosen bot's, or else bot 1's.
function applyFilters() {
  const bot = byId("bot-filter").value;
  const labels = bot === "" ? ["Bot 1 won", "Drawn", "Bot 2 won", "Forfeit"] : ["Won", "Drawn", "Lost", "Forfeit"];
  labels.forEach((label, place) => (byId("result-filter").options[place + 1].textContent = label));
  const passes = (played) => {
    const side = bot === "" ? 0 : played.bots.indexOf(Number(bot));
    const results = { "": true, won: played.winner === side, drawn: played.reason === "full", lost: played.winner === 1 - side, forfeit: isForfeit(played) };
    return side >= 0 && results[byId("result-filter").value];
  };
  const games = data.games.filter(passes);
  byId("count").textContent = games.length ? counted(games.length, "game") : "No game here matches.";
  byId("list").replaceChildren(...games.map(listRow));
  if (games.length) show(games.includes(game) ? game : games[0]);
}

function followLink() {
  const linked = data.games.find((played) => location.hash === `#game-${played.index}`);
  if (!linked) return;
  show(linked);
  byId("viewer").scrollIntoView();
}

byId("first").onclick = () => goTo(0);
byId("previous").onclick = () => goTo(ply - 1);
byId("next").onclick = () => goTo(ply + 1);
byId("last").onclick = () => goTo(game.moves.length);
byId("mistake").onclick = () => goToMistake(1);
byId("bot-filter").onchange = byId("result-filter").onchange = applyFilters;
addEventListener("hashchange", followLink);
addEventListener("keydown", (event) => {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.shiftKey) goToMistake(direction);
  else goTo(ply + direction);
});
applyFilters();
followLink();
