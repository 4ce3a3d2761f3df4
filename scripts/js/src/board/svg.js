// Elements and pieces. Everything on the board is drawn around the centre of a cell that is 100 wide.

/** @import { Cell } from "./types.js" */
/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function fill(node, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const element = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const shape = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {Cell} cell */
export const centre = (cell) => cell.map((place) => 100 * place + 50).join(" ");

/** @type {(cell: Cell, ...children: Node[]) => SVGElement} */
export const atCell = (cell, ...children) => shape("g", { transform: `translate(${centre(cell)})` }, ...children);

/**
 * The sides differ in shape as well as in colour.
 * @param {number} sign 0 for X or yellow, and 1 for O or red.
 * @param {boolean} isDisc
 */
export function piece(sign, isDisc) {
  const group = shape("g", { class: `piece side${sign}` });
  if (isDisc) {
    const emblem = sign === 0 ? shape("circle", { r: 20 }) : shape("path", { d: "M0-21 21 0 0 21-21 0z" });
    group.append(shape("circle", { r: 40, class: "disc" }), fill(emblem, { class: "emblem" }));
  } else {
    const stroke = sign === 0 ? shape("path", { d: "M-24-24 24 24M24-24-24 24" }) : shape("circle", { r: 27 });
    group.append(fill(stroke, { class: "sign" }));
  }
  return group;
}
