// The pictures of the viewer. Sides differ in shape as well as in colour, and so does every mark.

export const data = JSON.parse(document.getElementById("data").textContent);
export const byId = (id) => document.getElementById(id);
export const moverAt = (game, ply) => (game.starter + ply) % 2;
// Which sign and colour a side has. On a pasted board, O or red may have begun.
export const signOf = (side) => (data.is_swapped ? 1 - side : side);
const STAR = "M0-26 7-9 25-8 11 4 16 22 0 12-16 22-11 4-25-8-7-9z";
const SVG = byId("board").namespaceURI;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
export const element = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
export const shape = (tag, attributes, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

// Everything on the board is drawn around the origin of a cell that is 100 wide.
export function piece(owner) {
  const side = signOf(owner);
  const group = shape("g", { class: `piece side${side}` });
  if (data.gravity) {
    group.append(shape("circle", { r: 40, class: "disc" }));
    group.append(side === 0 ? shape("circle", { r: 20, class: "emblem" }) : shape("path", { d: "M0-21 21 0 0 21-21 0z", class: "emblem" }));
  } else {
    group.append(side === 0 ? shape("path", { d: "M-24-24 24 24M24-24-24 24", class: "sign" }) : shape("circle", { r: 27, class: "sign" }));
  }
  return group;
}

export const badge = (side) => shape("svg", { viewBox: "-44 -44 88 88", class: "badge", "aria-hidden": true }, piece(side));

export function atCell(cell, ...children) {
  const [x, y] = [cell % data.columns, Math.floor(cell / data.columns)].map((place) => 100 * place + 50);
  return shape("g", { transform: `translate(${x} ${y})` }, ...children);
}

// Labels grow with the board, so that they keep their size on the screen. Where they would touch, some are left out.
const labelSize = () => Math.max(22, 4 * Math.max(data.columns, data.rows));

function edgeLabels(labels, position) {
  const step = Math.ceil((1.3 * labelSize()) / 100);
  return labels.flatMap((label, place) => {
    const [x, y] = position(100 * place + 50, -8 - 0.8 * labelSize());
    return place % step ? [] : [shape("text", { x, y, "font-size": labelSize(), class: "number" }, label)];
  });
}

const stepMark = (cell, side, step) => atCell(cell, shape("circle", { r: 38, class: `step by${signOf(side)}` }), shape("text", { y: 17, class: "step-number" }, step + 1));

// A threat is a stroke along its line, with a star on the cell that would complete it.
export function reasonMarks(reasons, showsSteps = true) {
  const centre = (cell) => [cell % data.columns, Math.floor(cell / data.columns)].map((place) => 100 * place + 50).join(" ");
  const threats = (reasons?.threats ?? []).map(({ cell, side, ends }) => ({ cell, ends, kind: `by${signOf(side)}` }));
  return [
    ...threats.map(({ ends, kind }) => shape("path", { d: `M${ends.map(centre).join("L")}`, class: `threat-line ${kind}` })),
    ...threats.map(({ cell, kind }) => atCell(cell, shape("path", { d: STAR, class: `threat ${kind}` }))),
    ...(showsSteps ? (reasons?.steps ?? []) : []).map(([cell, side], step) => stepMark(cell, side, step)),
  ];
}

// `headroom` is left free above the labels. It returns where those begin.
export function drawBoard(game, ply, mistake, forced, reasons, headroom = 0) {
  const [width, height] = [100 * data.columns, 100 * data.rows];
  const parts = [shape("rect", { x: -8, y: -8, width: width + 16, height: height + 16, rx: 20, class: data.gravity ? "rack" : "grid" })];
  const taken = new Set([...game.setup.map(([cell]) => cell), ...game.cells.slice(0, ply)]);
  for (let cell = 0; cell < data.columns * data.rows; cell++) {
    if (data.gravity) {
      parts.push(atCell(cell, shape("circle", { r: 40, class: "hole" })));
    } else {
      const isFree = !taken.has(cell) && !mistake?.best_cells.includes(cell);
      const name = isFree && game.labels.cells.length ? [shape("text", { "font-size": labelSize(), class: "number" }, game.labels.cells[cell])] : [];
      parts.push(atCell(cell, shape("rect", { x: -46, y: -46, width: 92, height: 92, rx: 12, class: "hole" }), ...name));
    }
  }
  parts.push(...game.setup.map(([cell, side]) => atCell(cell, piece(side))));
  game.cells.slice(0, ply).forEach((cell, move) => parts.push(atCell(cell, piece(moverAt(game, move)))));
  if (ply > 0) {
    const corners = "M-47-29V-47H-29M29-47H47V-29M47 29V47H29M-29 47H-47V29";
    parts.push(atCell(game.cells[ply - 1], shape("path", { d: corners, class: "latest" })));
  }
  if (ply === game.cells.length) {
    parts.push(...game.line.map((cell) => atCell(cell, shape("path", { d: STAR, class: "winning" }))));
  }
  if (mistake) {
    parts.push(atCell(game.cells[mistake.ply], shape("circle", { r: 23, class: "slip" }), shape("text", { y: 12, class: "slip-sign" }, "?")));
  }
  parts.push(shape("g", { id: "reasons" }, ...reasonMarks(reasons, !forced)));
  forced?.line.forEach((cell, step) => parts.push(stepMark(cell, moverAt(game, forced.ply + step), step)));
  const marked = [...(forced?.line ?? reasons?.steps.map(([cell]) => cell) ?? []), ...(reasons?.threats.map(({ cell }) => cell) ?? [])];
  for (const cell of mistake?.best_cells ?? []) {
    // On a cell that has a mark already, the check moves to the corner.
    const transform = marked.includes(cell) ? "translate(30 -30) scale(0.55)" : "";
    parts.push(atCell(cell, shape("g", { transform }, shape("circle", { r: 33, class: "better" }), shape("path", { d: "M-14 1-4 11 15-11", class: "check" }))));
  }
  const [top, left] = [game.labels.columns, game.labels.rows].map((labels) => 8 + (labels.length ? 1.6 * labelSize() : 0));
  parts.push(...edgeLabels(game.labels.columns, (along, across) => [along, across]), ...edgeLabels(game.labels.rows, (along, across) => [across, along]));
  const board = byId("board");
  board.setAttribute("viewBox", `${-left} ${-top - headroom} ${width + left + 8} ${height + top + headroom + 8}`);
  board.setAttribute("aria-label", `The board after ${ply} moves`);
  board.classList.toggle("gravity", data.gravity);
  board.replaceChildren(...parts);
  return -top;
}

// A column for each position, with its bar at the height of the side that wins from there.
export function drawOutlook(game, ply, goTo) {
  const heights = { 1: "first", "=": "level", 2: "second", "?": "unknown" };
  const columns = [...game.outlook].map((outcome, position) => {
    const isMistake = game.mistakes.some((mistake) => mistake.ply + 1 === position);
    const classes = [heights[outcome], position === ply && "current", isMistake && "slipped"].filter(Boolean);
    const column = element("span", { class: classes.join(" "), title: `After ${position} moves` });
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
