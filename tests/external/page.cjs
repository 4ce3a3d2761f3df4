// Drives the HTML report in headless Chromium. Needs `inarow` and `fixture-bot` on the PATH.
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
async function withPage(name, match, drive, report = []) {
  const [record, url] = [path.join(folder, name), `file://${path.join(folder, name)}.html`];
  inarow("match", ...match, "--move-ms", "100000", "--out", record);
  fs.writeFileSync(record, fs.readFileSync(record, "utf8").replaceAll("NAME", MARKUP));
  inarow("report", record, "--html", `${record}.html`, ...report);
  const lines = fs.readFileSync(record, "utf8").trim().split("\n").slice(1);
  const games = lines.map((line) => JSON.parse(line)).sort((a, b) => a.index - b.index);

  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  const [page, events] = [await context.newPage(), new Set()];
  for (const kind of ["console", "pageerror", "dialog"]) page.on(kind, (event) => events.add(`${kind}: ${event.text?.() ?? event}`));
  page.on("request", (request) => events.add(request.url().split("#")[0]));
  await page.goto(url);
  await drive(page, games, () => JSON.parse(inarow("review", record, "--json")).games);
  assert.deepEqual([...events], [url]);
  await context.close();
}

// A folder whose bot is the tests' own, with this habit.
function fixture(name, habit) {
  fs.mkdirSync(path.join(folder, name));
  fs.writeFileSync(path.join(folder, name, "habit.txt"), habit);
  fs.writeFileSync(path.join(folder, name, "run"), "#!/bin/bash\nexec -a bot fixture-bot", { mode: 0o755 });
  return name;
}

// As a reader does who is sent the address.
async function open(page, hash) {
  const address = page.url().split("#")[0] + hash;
  await page.goto("about:blank");
  await page.goto(address);
}

async function isInView(page, selector, frame) {
  const { y, height } = await page.locator(selector).boundingBox();
  const outer = frame ? await page.locator(frame).boundingBox() : { y: 0, ...page.viewportSize() };
  return y >= outer.y - 1 && y + height <= outer.y + outer.height + 1;
}

const PHONE = { width: 360, height: 700 };
const clipboard = (page) => page.evaluate("navigator.clipboard.readText()");
const shown = async (page) => [await page.innerText("#players .muted"), await count(page, "#board .piece"), await page.inputValue("#bot-filter"), await page.inputValue("#result-filter")];
const count = (page, selector) => page.locator(selector).count();
const listed = (page) => page.locator("#list button").evaluateAll((rows) => rows.map((row) => Number(row.dataset.index)));

test("a game of gomoku opens where it was lost, with the forced win", () =>
  withPage("gomoku", ["gomoku", "hard", "medium", "--games", "2", "--openings", "central:2"], async (page) => {
    assert.match(await page.innerText("#comment"), /medium was provably lost from move \d+, at \d+,\d+\. The forced win: \d/);
    assert.ok((await count(page, "#board .step")) >= 3 && (await count(page, "#moves .unjudged")) > 0);
    assert.match(await page.innerText("#sample"), /moves could not be judged/);
    await page.click("#moves .unjudged");
    assert.match(await page.innerText("#comment"), /not judged/);
  }));

for (const game of ["connect4", "tictactoe"]) {
  test(`stepping through a game of ${game}`, () =>
    withPage(game, [game, "medium", "random", "--games", "6"], async (page, games, reviews) => {
      const { index, mistakes, deciding } = reviews().findLast((review) => review.deciding !== null && games[review.index].reason === "line");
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
  const bots = [`NAME=${fixture("markup", "markup")}`, "easy", "random"];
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
      ["easy", "Forfeit", []],
      [MARKUP, "Forfeit", games.filter((game) => game.reason === "crash")],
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

    await page.setViewportSize(PHONE);
    assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), 360);
  });
});

test("the address follows the game, the move and the filters", () =>
  withPage("address", ["connect4", "easy", "random", "--games", "60"], async (page) => {
    const atFirst = await shown(page);
    await page.selectOption("#bot-filter", { label: "random" });
    const filtered = await shown(page);
    await page.click('#list [data-index="45"]');
    await page.click("#first");
    for (let step = 0; step < 3; step++) await page.click("#next");
    const chosen = ["game 45", 3, "1", "any"];
    await page.click("#copy-link");
    assert.match(await page.innerText("#copied p"), /Copied/);
    assert.deepEqual([await clipboard(page), new URL(page.url()).hash], [page.url(), "#game-45&move=3&bot=random"]);
    await page.reload();
    assert.deepEqual(await shown(page), chosen);
    assert.ok(await isInView(page, '#list [aria-current="true"]', "#list"));
    for (const expected of [filtered, atFirst]) {
      await page.goBack();
      assert.deepEqual(await shown(page), expected);
    }

    await page.setViewportSize(PHONE);
    await open(page, "#game-45&move=3&bot=random");
    assert.deepEqual(await shown(page), chosen);
    assert.ok((await isInView(page, "#board")) && (await isInView(page, "#next")));
    await open(page, "#game-7");
    assert.equal((await shown(page))[0], "game 7");
    await open(page, "#game-7&move=999&bot=nobody&result=constructor");
    assert.deepEqual((await shown(page)).slice(2), ["", "any"]);
  }));

test("a sample says what it lacks, and a forfeit names the bot that failed", () =>
  withPage("sampled", ["tictactoe", fixture("ann", "two-errors"), "easy", "random", "--games", "40"], async (page, games) => {
    const held = await listed(page);
    await open(page, `#game-${games.find((game) => !held.includes(game.index)).index}`);
    assert.match(await page.innerText("#notice"), /is not among the \d games in this page.*inarow review FILE --game \d+/);
    assert.ok(await isInView(page, "#notice"));
    await page.selectOption("#bot-filter", { label: "easy" });
    await page.selectOption("#result-filter", { label: "Won" });
    const wins = games.filter((game) => game.status === (game.bot1 === "easy" ? "BOT 1 WON" : game.bot2 === "easy" && "BOT 2 WON"));
    assert.match(await page.innerText("#count"), new RegExp(`holds \\d of the ${wins.length} such games.*--bot easy`));

    assert.match(await page.innerText("#forfeits"), /IndexError[^]*KeyError/);
    await page.setViewportSize(PHONE);
    for (let time = 0; time < 2; time++) {
      await page.click("#forfeits a >> nth=1");
      assert.ok(await isInView(page, "#board"));
      assert.match(await page.innerText("#comment"), /ann forfeited \(crash\):\s+it exited[^]*KeyError[^]*won\./);
      await page.click("#first");
    }
  }, ["--sample", "2"]));

test("an author's page has all of the bot's games", () =>
  withPage("author", ["tictactoe", "medium", "easy", "random", "--games", "110"], async (page, games) => {
    assert.deepEqual(await listed(page), games.filter((game) => [game.bot1, game.bot2].includes("easy")).map((game) => game.index));
    assert.deepEqual([await page.innerText("#count"), await page.inputValue("#bot-filter")], ["220 games", "1"]);
  }, ["--bot", "easy"]));

test("the copied commands set up the position before a mistake", () =>
  withPage("commands", ["connect4", "medium", "random", "--games", "2"], async (page, games, reviews) => {
    const [{ deciding }] = reviews();
    await page.click("#copy-commands");
    await page.waitForSelector("#copied pre");
    const commands = await clipboard(page);
    assert.ok(commands.includes(`position ${games[0].moves.slice(0, deciding).join(" ")}\n`), commands);
    assert.match(execFileSync("inarow", ["--format", "framed"], { input: commands, encoding: "utf8" }), /^(?![^]*error)[^]*loss/i);
  }));

test("long names keep the part that differs, and a wide table says that it goes on", () => {
  const names = ["first_student", "second_student", "third_student"];
  const bots = names.map((name) => `cs101-fall2025-hw3-${name}=random`);
  return withPage("names", ["tictactoe", ...bots, "medium", "--games", "4"], async (page) => {
    assert.equal(await count(page, ".more:visible"), 0);
    await page.setViewportSize(PHONE);
    for (const place of ["#standings", "#ratings", "#cross", "#list"]) {
      const label = page.locator(`${place} [title="cs101-fall2025-hw3-third_student"]`).first();
      assert.equal(await label.innerText(), "…third_student", place);
    }
    assert.ok(await page.locator("#list .player > *, #standings tbody th").evaluateAll((cells) => cells.every((cell) => cell.scrollWidth <= cell.clientWidth)));
    await page.waitForSelector(".more:visible");
    const before = await shown(page);
    await page.locator(".scroll").first().focus();
    await page.keyboard.press("ArrowRight");
    await page.waitForFunction((frame) => frame.scrollLeft > 0, await page.$(".scroll"));
    assert.deepEqual(await shown(page), before);
  });
});

test("a game that was lost in its opening says so, and a sweep leans the winner's way", () => {
  fs.writeFileSync(path.join(folder, "won"), "3 0\n");
  return withPage("opening", ["connect4", "perfect", "random", "--games", "1", "--openings", "won"], async (page) => {
    assert.match(await page.innerText("#list"), /lost in the given opening/);
    assert.match(await page.innerText("#comment"), /random was already lost after the given opening/);
    const [bar, dot] = [await page.locator("#ratings .range").boundingBox(), await page.locator("#ratings .dot").boundingBox()];
    assert.ok(bar.x + bar.width - dot.x > 1.5 * (dot.x - bar.x));
    assert.match(await page.innerText("#ratings"), /perfect\s+won all/);
  });
});

test("a large board has legible coordinates, and few stops for Tab", () =>
  withPage("large", ["gomoku", "random", "random", "--games", "16"], async (page) => {
    let stops = 0;
    while ((await page.evaluate("document.activeElement.id")) !== "first") {
      await page.keyboard.press("Tab");
      assert.ok(++stops <= 6);
    }
    await page.focus('#list [aria-current="true"]');
    for (let step = 0; step < 14; step++) await page.keyboard.press("ArrowDown");
    assert.equal((await shown(page))[0], "game 14");
    for (const button of ["#first", "#last"]) {
      await page.click(button);
      assert.ok(await isInView(page, '#moves [tabindex="0"]', "#moves"));
    }
    assert.ok(await isInView(page, '#list [aria-current="true"]', "#list"));
    await page.setViewportSize(PHONE);
    const heights = await page.locator("#board .number").evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().height));
    assert.ok(heights.length === 30 && Math.min(...heights) >= 11, String(heights));
  }, ["--solve-ms", "1"]));

test("the forced line on the board is the one that the text names", () =>
  withPage("lines", ["gomoku", "a=easy", "b=easy", "--openings", "central:4", "--games", "4"], async (page, games) => {
    let both = 0;
    for (const [ply] of [...games[3].moves, null].entries()) {
      await page.evaluate(`location.hash = "#game-3&move=${ply}"`);
      await page.waitForSelector(`#board svg[aria-label="The board after ${ply} moves"]`);
      const comment = await page.innerText("#comment");
      const named = [...comment.matchAll(/forced win: ([\d, ]+)/g)].map((match) => match[1]);
      const places = await page.locator("#board g:has(> .step)").evaluateAll((cells) => cells.map((cell) => cell.getAttribute("transform")));
      const drawn = places.map((place) => place.match(/\d+/g).map((along) => (along - 50) / 100).join(","));
      if (named.length || !(await page.locator("#comment .reasons").count())) assert.deepEqual(named, drawn.length ? [drawn.join(" ")] : [], comment);
      both += /misses a forced win[^]*provably lost/.test(comment);
    }
    assert.ok(both > 0);
  }, ["--solve-ms", "25"]));

test("a surname that two students share is not left out", () => {
  const names = ["maria_elena_garcia_lopez", "juan_carlos_garcia_lopez", "juan_carlos", "annika_svensson"];
  return withPage("surnames", ["tictactoe", ...names.map((name) => `${name}=random`), "--games", "2"], async (page) => {
    for (const name of names) assert.equal(await page.locator(`#standings [title="${name}"]`).first().innerText(), name);
  });
});

test("a filter with no match shows no game", () =>
  withPage("nothing", ["tictactoe", fixture("bob", "exits-mid-move"), "easy", "--games", "2"], async (page) => {
    await page.selectOption("#bot-filter", { label: "easy" });
    await page.selectOption("#result-filter", { label: "Forfeit" });
    for (let time = 0; time < 2; time++) {
      assert.ok((await page.isHidden("#board")) && (await page.isHidden("#comment")));
      await page.reload();
    }
    await page.selectOption("#result-filter", { label: "Any" });
    assert.ok((await page.isVisible("#board")) && (await page.isVisible("#comment")));
  }));

test("the commands of a game in digits count columns as the page does", async () => {
  fs.writeFileSync(path.join(folder, "digits"), "1212121\n");
  inarow("report", "digits", "--notation", "digits", "--html", "digits.html");
  const page = await browser.newPage();
  await page.goto(`file://${folder}/digits.html#game-0&move=6`);
  assert.match(await page.innerText("#comment"), /plays 2[^]*Better: 1/);
  await page.click("#copy-commands");
  const commands = await page.innerText("#copied pre");
  assert.match(commands, /count columns from 1.*\nposition digits=12121\n/);
  assert.doesNotMatch(execFileSync("inarow", [], { input: commands, encoding: "utf8" }), /Error/);
  await page.close();
});

test("a bot's thought is shown as text, and its score is drawn over the outcome", () =>
  withPage("info", ["connect4", fixture("optimist", "optimist"), "easy", "--games", "2"], async (page, games) => {
    for (const [game, side] of [[games[0], 0], [games[1], 1]]) {
      await open(page, `#game-${game.index}&move=${side + 1}`);
      assert.equal(await page.innerText("#comment .thought"), `It thought: ${game.info[side]}`);
      const points = (await page.getAttribute(`#outlook .score.by${side}`, "d")).slice(1).split("L");
      assert.equal(points.length, game.info.filter(Boolean).length);
      // It always thinks that it is ahead, and bot 1 is ahead above the middle.
      assert.ok(points.every((point) => Math.sign(point.split(" ")[1]) === 2 * side - 1));
      assert.match(await page.innerText("#score-keys"), /optimist/);
    }
    assert.match(await page.innerText("#signs"), /optimist/);
  }));

test("an unfinished game opens on its first mistake, and says who wins and how soon", async () => {
  fs.writeFileSync(path.join(folder, "unfinished"), "4 3 4 3 4 3 0\n");
  inarow("report", "unfinished", "--notation", "moves", "--html", "unfinished.html");
  const page = await browser.newPage();
  await page.goto(`file://${folder}/unfinished.html`);
  assert.equal(await page.locator(".caution:visible").count(), 0);
  assert.match(await page.innerText("#comment"), /^Move 1 of 7[^]*turns a win in 41 moves into a draw/);
  await page.focus("#next");
  for (let step = 0; step < 9; step++) await page.keyboard.press("Enter");
  assert.equal(await page.evaluate("document.activeElement.id"), "next");
  assert.match(await page.innerText("#comment"), /turns a win at once into a loss[^]*Unfinished. bot2 wins at once/);
  await page.click("#copy-link");
  await page.waitForSelector("#copied :text('send the file too')");
  await page.click("#comment");
  for (let step = 0; step < 41; step++) await page.keyboard.press(step % 2 ? "ArrowRight" : "ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.reload();
  assert.match(await page.innerText("#comment"), /^Move 5 of 7/);
  await page.close();
});

test("a bot is found by any part of its name, and a tap shows that whole", () => {
  const names = ["ada", "bob", "cy"].map((name) => `cs101-fall2025-hw3-${name}`);
  return withPage("long-names", ["tictactoe", ...names.map((name) => `${name}=easy`), "--games", "2"], async (page) => {
    await page.fill("#bot-search", "HW3");
    assert.match(await page.innerText("#bot-matches"), /^3 bots match/);
    await page.fill("#bot-search", "2025 ob");
    assert.deepEqual([await page.inputValue("#bot-filter"), await count(page, "#bot-filter option"), (await listed(page)).length], ["1", 2, 4]);
    await page.fill("#bot-search", "nobody");
    assert.match(await page.innerText("#bot-matches"), /^No bot/);
    await page.goBack();
    assert.deepEqual([await page.inputValue("#bot-filter"), await page.inputValue("#bot-search"), await count(page, "#bot-filter option")], ["0", "", 4]);
    await page.setViewportSize(PHONE);
    const cell = page.locator("#standings tbody th").first();
    await cell.click();
    assert.ok(names.includes(await cell.innerText()) && (await cell.evaluate((node) => node.scrollWidth <= node.clientWidth)));
  });
});
