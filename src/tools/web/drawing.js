// The pictures of the viewer: what the board is told of a game, and the chart.
import { pieceIcon } from "board";

export const data = JSON.parse(document.getElementById("data").textContent);
export const byId = (id) => document.getElementById(id);
export const moverAt = (game, ply) => (game.starter + ply) % 2;
// Which sign and colour a side has. On a pasted board, O or red may have begun.
export const signOf = (side) => (data.is_swapped ? 1 - side : side);
const SVG = "http://www.w3.org/2000/svg";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
export const element = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

export const badge = (side) => fill(pieceIcon(signOf(side), data.gravity), { class: "badge" }, []);

const cellAt = (number) => [number % data.columns, Math.floor(number / data.columns)];

// The position after `ply` moves, as the board takes it. Only the explorer has legal moves.
export function boardState(game, ply, { turn = null, legal = [] } = {}) {
  const cells = Array(data.columns * data.rows).fill(".");
  for (const [cell, side] of game.setup) cells[cell] = side + 1;
  game.cells.slice(0, ply).forEach((cell, move) => (cells[cell] = moverAt(game, move) + 1));
  return {
    game: data.gravity ? "connect4" : "tictactoe",
    columns: data.columns,
    rows: data.rows,
    board: cells.join("").match(new RegExp(`.{${data.columns}}`, "g")).join("/"),
    turn: turn === null ? null : turn + 1,
    legal: legal.map(({ move }) => move),
    moves: game.moves.slice(0, ply),
    swapped: data.is_swapped,
    winning_cells: ply === game.cells.length ? game.line.map(cellAt) : [],
  };
}

// A forced line takes the place of the reasons' own steps. Their text stands beside the board.
export function boardAnnotations(game, { mistake, forced, reasons }) {
  const steps = forced?.line.map((cell, step) => ({ cell: cellAt(cell), bot: moverAt(game, forced.ply + step) + 1 }));
  return {
    labels: game.labels,
    mistake: mistake && cellAt(game.cells[mistake.ply]),
    better: mistake?.best_cells?.map(cellAt),
    reasons: { marks: { threats: reasons?.marks.threats ?? [], steps: steps ?? reasons?.marks.steps ?? [] } },
  };
}

// A column for each position, with its bar at the height of the side that wins from there.
export function drawOutlook(game, ply, goTo) {
  const heights = { 1: "first", "=": "level", 2: "second", "?": "unknown" };
  const columns = [...game.outlook].map((outcome, position) => {
    const isMistake = game.mistakes.some((mistake) => mistake.ply + 1 === position);
    const classes = [heights[outcome], position === ply && "current", isMistake && "slipped"].filter(Boolean);
    const column = element("span", { class: classes.join(" "), title: position ? `After move ${position}` : "Before the first move" });
    column.onclick = () => goTo(position);
    return column;
  });
  byId("outlook").classList.toggle("swapped", signOf(0) === 1);
  byId("levels").replaceChildren(element("span", {}, badge(0), "wins"), element("span", {}, "draw"), element("span", {}, badge(1), "wins"));
  const lines = [0, 1].flatMap((side) => scoreLine(game, side));
  byId("outlook").replaceChildren(...columns, shape("svg", { viewBox: `0 -50 ${columns.length} 100`, preserveAspectRatio: "none", "aria-hidden": true }, ...lines));
  const key = (side) => element("span", {}, element("i", { class: `by${side}` }), data.bots[game.bots[side]].short);
  const keys = [0, 1].filter((side) => scoreLine(game, side).length).map(key);
  byId("score-keys").replaceChildren(...(keys.length ? ["Own score: ", ...keys] : []));
}

// Each bot has its own unit, so its median score is drawn halfway to the edge. Above the middle, bot 1 is ahead.
function scoreLine(game, side) {
  const scored = game.scores.flatMap((score, position) => (score === null || moverAt(game, position) !== side ? [] : [{ score, position }]));
  const sizes = scored.map(({ score }) => Math.abs(score)).filter(Boolean).sort((a, b) => a - b);
  const median = sizes[(sizes.length - 1) >> 1] ?? 1;
  const height = (score) => ((side ? 1 : -1) * 46 * Math.sign(score)) / (1 + median / Math.abs(score));
  const points = scored.map(({ score, position }) => `${position + 0.5} ${height(score).toFixed(1)}`);
  const [line, dots] = [`M${points.join("L")}`, points.map((point) => `M${point}h0`).join("")];
  return points.length ? [["halo", line], [`score by${side}`, line], ["dots", dots]].map(([kind, d]) => shape("path", { class: kind, d })) : [];
}
