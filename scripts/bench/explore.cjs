// Prints the milliseconds from each click on the board of `inarow explore` until all its scores are shown.
// Usage: explore.cjs ADDRESS COUNT. Needs playwright-core on NODE_PATH.
const { launchBrowser } = require("../../tests/external/browser.cjs");

// It runs in the page, and plays random games.
async function measure(count) {
  const { document, MutationObserver, requestAnimationFrame } = globalThis;
  const roots = [document.body, document.querySelector("#board > *").shadowRoot];
  const [times, all] = [[], (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)])];
  const until = (holds) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => holds() && (observer.disconnect(), requestAnimationFrame(resolve)));
      for (const root of roots) observer.observe(root, { subtree: true, childList: true });
    });
  const hasScores = (moves) => all("#moves button").length === moves && all(".tag").every((tag) => /^(D|[WL]\d+)$/.test(tag.textContent));
  for (let seed = 1, moves = 0; times.length < count; ) {
    const legal = all('.target[aria-disabled="false"]');
    seed = (seed * 48271) % 2147483647;
    const [target, started] = [legal[seed % legal.length] ?? document.getElementById("new"), performance.now()];
    if (!legal.length && !moves) throw new Error("the empty board has no move to click");
    moves = legal.length ? moves + 1 : 0;
    target.dispatchEvent(new Event("click"));
    await until(() => hasScores(moves));
    if (all(".tag").length) times.push(performance.now() - started);
  }
  return times;
}

(async () => {
  const browser = await launchBrowser();
  const page = await browser.newPage();
  await page.goto(process.argv[2]);
  await page.waitForSelector(".tag.best");
  console.log(JSON.stringify(await page.evaluate(measure, Number(process.argv[3]))));
  await browser.close();
})();
