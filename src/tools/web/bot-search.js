// @ts-check
// Narrows the report's menu of bots to those whose whole name has each word that is typed.

const search = /** @type {HTMLInputElement} */ (document.getElementById("bot-search"));
const menu = /** @type {HTMLSelectElement} */ (document.getElementById("bot-filter"));
const note = /** @type {HTMLElement} */ (document.getElementById("bot-matches"));
const [any, ...bots] = menu.options;

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Safari ignores `hidden` on an option, so the others are taken out of the menu. */
function narrow() {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  const matches = bots.filter(({ title }) => words.every((word) => folded(title).includes(word)));
  note.hidden = !words.length || matches.length === 1;
  note.textContent = matches.length ? `${matches.length} bots match. The menu has them all.` : "No bot's name has that in it.";
  if (!matches.length) return;
  const chosen = menu.selectedOptions[0];
  menu.replaceChildren(any, ...matches);
  menu.value = (words.length && !matches.includes(chosen) ? matches[0] : chosen).value;
}

/** @param {() => void} onChange Is called when a search has chosen another bot. */
export function onBotFound(onChange) {
  search.oninput = () => {
    const before = menu.value;
    narrow();
    if (!search.value.trim()) menu.value = "";
    if (menu.value !== before) onChange();
  };
}

/**
 * It ends a search that would leave that bot out.
 * @param {number | null} bot
 */
export function selectBot(bot) {
  if (bot !== null && !bots[bot].isConnected) {
    search.value = "";
    narrow();
  }
  menu.value = String(bot ?? "");
}
