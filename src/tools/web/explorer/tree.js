// The moves that have been tried. A node's first child is the one that redo leads to, unless the line ends at the node.

export const newRoot = (board) => ({ board, moves: [], opening: 0, children: [], scores: new Map(), truths: new Map() });

export const next = (node) => (node.endsLine ? undefined : node.children[0]);

// What has followed `node` becomes a side line.
export const endLineAt = (node) => Object.assign(node, { endsLine: true });

// The node after `move`, which becomes part of the current line.
export function enter(node, move) {
  const child = node.children.find((known) => known.moves.at(-1) === move) ?? { ...newRoot(node.board), moves: [...node.moves, move], opening: node.opening, parent: node };
  node.children = [child, ...node.children.filter((other) => other !== child)];
  node.endsLine = false;
  return child;
}

// The first `given` of the moves are an opening. It returns their nodes.
export function enterAll(node, moves, given = 0) {
  return moves.map((move, place) => {
    node = enter(node, move);
    if (place < given) node.opening = node.moves.length;
    return node;
  });
}

// From `node` to the end of its line.
export function lineFrom(node) {
  const line = [node];
  while (next(line.at(-1))) line.push(next(line.at(-1)));
  return line;
}

// The first node of each line that leaves the current one.
export const sideLines = (root) => lineFrom(root).flatMap((node) => node.children.filter((child) => child !== next(node)));

// The moves of each line that has no further move, each before the lines that leave it.
export const wholeLines = (node) => (node.children.length ? node.children.flatMap(wholeLines) : [node.moves]);
