// @ts-check
// What the explorer keeps in its address, as in #rules=connect4&moves=3,3,4&move=2&lines=2-2,1_0-5.

/**
 * @typedef {object} Kept
 * @property {string | null} rules
 * @property {string | null} board The one that the moves start from.
 * @property {number[]} moves
 * @property {number} opening So many of the moves were given.
 * @property {number} ply So many of them are on the board.
 * @property {number[][]} lines The side lines, each with all its moves from the start.
 * @property {string | null} notation
 * @property {string | null} play The opponent, in a game.
 * @property {number} side
 * @property {boolean} isReviewed
 */

/** @param {string | null | undefined} text */
function movesIn(text) {
  const words = text?.split(",").filter(Boolean) ?? [];
  const wrong = words.find((word) => !/^\d{1,9}$/.test(word));
  if (wrong) throw new Error(`“${wrong}” is no move`);
  return words.map(Number);
}

/**
 * @param {string} hash
 * @returns {Kept}
 */
export function readPosition(hash) {
  const keys = new URLSearchParams(hash.slice(1));
  const [moves, place] = [movesIn(keys.get("moves")), keys.get("move") ?? ""];
  let before = moves;
  const line = (/** @type {string} */ text) => {
    const [shared, rest] = text.split("-");
    return (before = [...before.slice(0, Number(shared)), ...movesIn(rest)]);
  };
  return {
    rules: keys.get("rules"),
    board: keys.get("board"),
    moves,
    opening: Number(keys.get("opening")),
    ply: /^\d+$/.test(place) ? Math.min(Number(place), moves.length) : moves.length,
    lines: keys.get("lines")?.split("_").map(line) ?? [],
    notation: keys.get("notation"),
    play: keys.get("play"),
    side: Number(keys.get("side") === "1"),
    isReviewed: keys.has("review"),
  };
}

/**
 * A side line is written as the number of moves that it shares with the line before it, and then its own moves.
 * @param {Kept} kept
 */
export function positionHash({ rules, board, moves, opening, ply, lines, notation, play, side, isReviewed }) {
  const written = lines.map((line, place) => {
    const shared = line.findIndex((move, at) => move !== (lines[place - 1] ?? moves)[at]);
    return shared < 0 ? `${line.length}-` : `${shared}-${line.slice(shared)}`;
  });
  const optional = { board, opening, lines: written.join("_"), notation: notation !== "moves" && notation, review: Number(isReviewed) };
  const keys = [...Object.entries({ rules, moves, move: ply, ...(play && { play, side }) }), ...Object.entries(optional).filter(([, value]) => value)];
  return `#${String(new URLSearchParams(keys.map(([key, value]) => [key, String(value)])))}`.replaceAll("%2C", ",").replaceAll("%2F", "/");
}
