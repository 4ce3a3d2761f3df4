// The moves that have been tried. A node's first child is the one that redo leads to.

export const newRoot = () => ({ moves: [], children: [], scores: new Map() });

// The node after `move`, which becomes part of the current line.
export function enter(node, move) {
  const child = node.children.find((known) => known.moves.at(-1) === move) ?? { ...newRoot(), moves: [...node.moves, move], parent: node };
  node.children = [child, ...node.children.filter((other) => other !== child)];
  return child;
}

export const enterAll = (node, moves) => moves.reduce(enter, node);

// From `node` to the end of its line.
export function lineFrom(node) {
  const line = [node];
  while (line.at(-1).children.length) line.push(line.at(-1).children[0]);
  return line;
}

// The first node of each line that leaves the current one.
export const sideLines = (root) => lineFrom(root).flatMap((node) => node.children.slice(1));
