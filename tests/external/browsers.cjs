// Chromium and Firefox, and what their tests share. Needs puppeteer-core on NODE_PATH, which can drive a Firefox as Debian builds it.
const assert = require("node:assert/strict");
const { execSync } = require("node:child_process");

const PATIENCE = 60_000;
const find = (program) => execSync(`command -v ${program}`, { encoding: "utf8" }).trim();
const BROWSERS = {
  Chromium: { executablePath: find("chromium"), args: process.getuid?.() === 0 ? ["--no-sandbox"] : [] },
  Firefox: { browser: "firefox", executablePath: find("firefox-esr") },
};

async function eventually(read, expected) {
  for (const deadline = Date.now() + PATIENCE; ; await new Promise((resolve) => setTimeout(resolve, 20))) {
    try {
      const found = await read();
      return expected instanceof RegExp ? assert.match(found, expected) : assert.deepEqual(found, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

// `page` gives the page that is being tested.
function helpersFor(page) {
  const texts = (selector) => page().$$eval(selector, (nodes) => nodes.map((node) => node.textContent));
  const shows = (selector, expected) => eventually(async () => (await texts(selector)).join(" "), expected);
  const count = async (selector) => (await texts(selector)).length;
  async function press(...keys) {
    for (const key of keys) await page().keyboard.press(key);
  }
  const clickMove = (move) => page().click(`>>> .target[data-move="${move}"] .area`);
  async function paste(text) {
    await page().$eval("#paste", (node, value) => (node.value = value), text);
    await page().$eval("#paste-form", (form) => form.requestSubmit());
  }
  // Plays the first of `moves` that is still free, until the game ends.
  async function playOut(moves) {
    while (!/has won|Drawn/.test(await texts("#comment"))) {
      const free = await page().$$eval('>>> .target[aria-disabled="false"]', (nodes) => nodes.map((node) => Number(node.dataset.move)));
      const before = await count("#moves button");
      await clickMove(moves.find((move) => free.includes(move)));
      await eventually(async () => (await count("#moves button")) === before + 2 || /has won|Drawn/.test(await texts("#comment")), true);
    }
  }
  return { texts, shows, count, press, clickMove, paste, playOut };
}

module.exports = { BROWSERS, PIECES: "#board >>> .piece:not(.landing *, .suggested *)", TAGS: ">>> .tag", eventually, find, helpersFor };
