// @ts-check
// The menu of games, and the fields for a board of another size.

/** @typedef {{ gravity: boolean, columns: number, rows: number, connect: number }} Rules */

const SIZES = /** @type {const} */ (["columns", "rows", "connect"]);
const menu = /** @type {HTMLSelectElement} */ (document.getElementById("game"));
const form = /** @type {HTMLFormElement} */ (document.getElementById("size-form"));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
let shown = "";

/**
 * As the command `new` takes them.
 * @param {Rules} rules
 */
const wordsOf = (rules) => [rules.gravity ? "connect4" : "tictactoe", ...SIZES.map((size) => `${size}=${rules[size]}`)].join(" ");

/**
 * While the rules stay the same, what the user has begun to enter stays too.
 * @param {Rules} rules
 */
export function showRules(rules) {
  if (wordsOf(rules) === shown) return;
  shown = wordsOf(rules);
  menu.value = [...menu.options].some(({ value }) => value === shown) ? shown : "";
  form.hidden = menu.value !== "";
  for (const size of SIZES) field(size).value = String(rules[size]);
  field("gravity").checked = rules.gravity;
}

/** @param {(words: string) => void} choose */
export function onRulesChosen(choose) {
  menu.onchange = () => {
    form.hidden = menu.value !== "";
    if (menu.value && menu.value !== shown) choose(menu.value);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const [columns, rows, connect] = SIZES.map((size) => field(size).valueAsNumber);
    choose(wordsOf({ gravity: field("gravity").checked, columns, rows, connect }));
  };
}
