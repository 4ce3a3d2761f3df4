// Drives the HTML report in headless Chromium. Needs `inarow` on the PATH.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { launchBrowser } = require("./browser.cjs");

const MARKUP = "</script><img src=x onerror=alert(1)>";
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "inarow-"));
const inarow = (...words) => execFileSync("inarow", words, { cwd: folder, encoding: "utf8" });
let browser;

before(async () => (browser = await launchBrowser()));
after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

// Plays a match, and gives `drive` its page. The page may load nothing but itself, and log nothing.
async function withPage(name, match, drive) {
  const record = path.join(folder, name);
  inarow("match", ...match, "--move-ms", "100000", "--out", record);
  fs.writeFileSync(record, fs.readFileSync(record, "utf8").replaceAll("NAME", MARKUP));
  inarow("report", record, "--html", `${record}.html`);
  const lines = fs.readFileSync(record, "utf8").trim().split("\n").slice(1);
  const games = lines.map((line) => JSON.parse(line)).sort((a, b) => a.index - b.index);

  const [page, events] = [await browser.newPage(), []];
  for (const kind of ["console", "pageerror", "dialog"]) page.on(kind, (event) => events.push(`${kind}: ${event.text?.() ?? event}`));
  page.on("request", (request) => events.push(request.url()));
  await page.goto(`file://${record}.html`);
  await drive(page, games, JSON.parse(inarow("review", record, "--json")).games);
  assert.deepEqual(events, [`file://${record}.html`]);
}

const count = (page, selector) => page.locator(selector).count();
const listed = (page) => page.locator("#list button").evaluateAll((rows) => rows.map((row) => Number(row.dataset.index)));

test("a game of gomoku opens where it was lost, with the forced win", () =>
  withPage("gomoku", ["gomoku", "hard", "medium", "--games", "2", "--openings", "central:2"], async (page) => {
    assert.match(await page.innerText("#comment"), /medium was provably lost from move \d+, \d+,\d+\. The forced win: \d/);
    assert.ok((await count(page, "#board .step")) >= 3 && (await count(page, "#moves .unjudged")) > 0);
    assert.match(await page.innerText("#sample"), /moves could not be judged/);
    await page.click("#moves .unjudged");
    assert.match(await page.innerText("#comment"), /not judged/);
  }));

for (const game of ["connect4", "tictactoe"]) {
  test(`stepping through a game of ${game}`, () =>
    withPage(game, [game, "medium", "random", "--games", "6"], async (page, games, reviews) => {
      const { index, mistakes, deciding } = reviews.findLast((review) => review.deciding !== null && games[review.index].reason === "line");
      await page.click(`#list [data-index="${index}"]`);
      assert.equal(await count(page, "#board .piece"), deciding + 1);
      assert.match(await page.innerText("#comment"), /deciding mistake/);

      await page.click("#first");
      for (const [ply, move] of games[index].moves.entries()) {
        assert.equal(await count(page, "#board .winning"), 0);
        await (ply % 2 ? page.click("#next") : page.keyboard.press("ArrowRight"));
        const best = mistakes.find((mistake) => mistake.ply === ply)?.best ?? [];
        assert.deepEqual([await count(page, "#board .piece"), await count(page, "#board .better")], [ply + 1, best.length]);
        const comment = await page.innerText("#comment");
        assert.ok(comment.includes(`plays ${move}`) && comment.includes(`Better: ${best.join(", ")}`) === best.length > 0, comment);
      }
      assert.ok((await count(page, "#board .winning")) >= 3 && (await page.isDisabled("#next")));
      await page.keyboard.press("ArrowLeft");
      assert.equal(await count(page, "#board .piece"), games[index].moves.length - 1);
      await page.click("#first");
      await page.click("#mistake");
      assert.equal(await count(page, "#board .piece"), mistakes[0].ply + 1);
    }));
}

test("the filters, the phone layout, and users' text", () => {
  const bots = [`NAME=${path.join(__dirname, "../fixtures/bots/markup.sh")}`, "easy", "random"];
  return withPage("three", ["tictactoe", ...bots, "--games", "20"], async (page, games) => {
    const winner = (game) => ({ "BOT 1 WON": game.bot1, "BOT 2 WON": game.bot2 })[game.status];
    const withEasy = games.filter((game) => [game.bot1, game.bot2].includes("easy"));
    for (const [bot, result, expected] of [
      ["Any", "Forfeit", games.filter((game) => game.reason === "crash")],
      ["Any", "Bot 2 won", games.filter((game) => game.status === "BOT 2 WON")],
      ["easy", "Any", withEasy],
      ["easy", "Won", withEasy.filter((game) => winner(game) === "easy")],
      ["easy", "Lost", withEasy.filter((game) => winner(game) === "random")],
      ["easy", "Drawn", withEasy.filter((game) => !winner(game))],
      [MARKUP, "Won", []],
    ]) {
      await page.selectOption("#bot-filter", { label: bot });
      await page.selectOption("#result-filter", { label: result });
      assert.deepEqual(await listed(page), expected.map((game) => game.index));
    }

    await page.click("#forfeits a");
    await page.waitForSelector("#comment pre");
    for (const place of ["#standings", "#ratings", "#cross", "#players"]) assert.ok((await page.textContent(place)).includes(MARKUP), place);
    for (const place of ["#forfeits pre", "#comment pre"]) assert.match(await page.innerText(place), /<\/script><img src=x/);
    assert.equal(await count(page, "img"), 0);
    assert.equal(await count(page, "#ratings .range"), 3);

    await page.setViewportSize({ width: 360, height: 700 });
    assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), 360);
  });
});
