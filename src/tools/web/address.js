// The viewer's state in the address, as in #game-45&move=12&bot=easy&result=lost.
import { data } from "drawing";

// Safari refuses more than 100 changes of the address in 30 seconds, which a held arrow key would make.
const [MAX_WRITES, WRITE_PERIOD, WRITE_DELAY] = [20, 10_000, 400];
let recentWrites = 0;
let delayedWrite;

// Keeps a delayed address for a reload that comes before it is written, and returns the one that was kept.
function stash(text) {
  try {
    const kept = sessionStorage.getItem("delayed");
    sessionStorage.setItem("delayed", text);
    return kept;
  } catch {
    return null;
  }
}

const [from, to] = JSON.parse(stash("[]")) ?? [];
if (from === location.href && performance.getEntriesByType("navigation")[0]?.type === "reload") history.replaceState({}, "", to);

export function addressOf({ game, ply, bot, result }) {
  const keys = new URLSearchParams({ move: ply });
  if (bot !== data.author) keys.set("bot", data.bots[bot]?.name ?? "");
  if (result !== "any") keys.set("result", result);
  return `${location.href.split("#")[0]}#game-${game.index}&${keys}`;
}

// What the address lacks is undefined, or else as on a page that has just been opened.
export function readAddress(hash) {
  clearTimeout(delayedWrite);
  const keys = new URLSearchParams(hash.slice(1));
  const bot = keys.has("bot") ? data.bots.findIndex(({ name }) => name === keys.get("bot")) : data.author;
  return {
    index: /^#game-(\d+)/.exec(hash)?.[1],
    ply: /^\d+$/.test(keys.get("move")) ? Number(keys.get("move")) : undefined,
    bot: bot < 0 ? null : bot,
    result: Object.hasOwn(data.totals, keys.get("result")) ? keys.get("result") : "any",
  };
}

// Back returns to the last game or choice of filters, and not through every move.
export function writeAddress(address, isNewEntry) {
  clearTimeout(delayedWrite);
  stash("[]");
  if (address === location.href) return;
  if (isNewEntry) {
    history.pushState({}, "", address);
  } else if (recentWrites < MAX_WRITES) {
    recentWrites++;
    setTimeout(() => recentWrites--, WRITE_PERIOD);
    history.replaceState({}, "", address);
  } else {
    stash(JSON.stringify([location.href, address]));
    delayedWrite = setTimeout(() => history.replaceState({}, "", address), WRITE_DELAY);
  }
}
