// The installed package and the static explorer in Chromium and in Firefox, from a subfolder of a server that sends no special header.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { after, before, describe, test } = require("node:test");
const puppeteer = require("puppeteer-core");
const { BROWSERS, PIECES, TAGS, eventually, helpersFor } = require("./browsers.cjs");
const { StaticHost } = require("./static-host.cjs");

const best = execFileSync("inarow", { input: "new c4\nposition 3 3 4\nbest perfect", encoding: "utf8" }).trim().at(-1);

for (const [name, options] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let browser, page;
    const host = new StaticHost();
    const { texts, shows, count, press, clickMove, paste, playOut } = helpersFor(() => page);
    const books = () => host.sent.filter(({ file }) => file.endsWith(".bin")).length;
    async function visit(file) {
      await page.goto("about:blank");
      host.reset();
      await page.goto(host.address(file));
    }
    async function withEngine() {
      await visit("empty.html");
      await page.evaluate(`import(new URL("node_modules/inarow/src/browser.js", location.href))
        .then(async (inarow) => Object.assign(window, { engine: await inarow.Engine.create(), createBoard: inarow.createBoard }) && 0)`);
    }
    before(async () => {
      await host.listen();
      browser = await puppeteer.launch(options);
      page = await browser.newPage();
    });
    after(async () => {
      await browser.close();
      host.close();
    });

    test("the manual's page plays, with a bundler and without", async () => {
      for (const file of ["index.html", "bundled/index.html"]) {
        await visit(file);
        await page.waitForFunction(`document.body.innerText.includes("The computer plays column ${best}.")`);
      }
    });

    test("it starts under Vite's dev server, and from a named folder where a bundler has left its files behind", async () => {
      const vite = await (await import("vite")).createServer({ logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
      try {
        await page.goto((await vite.listen()).resolvedUrls.local[0]);
        await shows("body", new RegExp(`The computer plays column ${best}`));
      } finally {
        await visit("empty.html");
        await vite.close();
      }
      await page.addScriptTag({ url: "plain.js" });
      assert.match(await page.evaluate("inarow.Engine.create().catch(String)"), /cannot start.*folder: /);
      assert.match(await page.evaluate(`inarow.Engine.create({ folder: "node_modules/inarow" }).then((engine) => engine.version())`), /inarow/);
    });

    test("the book is fetched only for a proof in Connect Four, and a failure changes nothing", async () => {
      await withEngine();
      await page.evaluate(`Promise.all(["new ttt", "solve", "autoplay", "new c4", "go hard", "undo"].map((line) => engine.send(line)))`);
      assert.equal(books(), 0);
      const attempt = `engine.go("perfect").catch((error) => error.name + ": " + error.message)`;
      host.onBook = (response) => response.writeHead(404).end();
      assert.match(await page.evaluate(attempt), /^EngineError: cannot load the opening book from http.*status 404$/);
      host.onBook = (response) => response.end("<html>");
      assert.match(await page.evaluate(attempt), /not this version's book$/);
      host.onBook = undefined;
      assert.equal(await page.evaluate(attempt), 3);
      assert.deepEqual(await page.evaluate("engine.solve().then(() => engine.history())"), [3]);
      assert.equal(books(), 3);
    });

    test("the page runs during a search, and can stop it", async () => {
      await withEngine();
      const [timed, stopped] = await page.evaluate(`(async () => {
        await engine.new("connect4", { columns: 9, rows: 7 });
        const [timed, search] = [await engine.send("solve ms=200"), engine.send("solve ms=600000")];
        setTimeout(() => engine.stop(), 300);
        return [timed.text, (await search).text];
      })()`);
      assert.match(timed, /no proof after 200 ms/);
      assert.match(stopped, /the search was stopped/);
    });

    test("the manual's board plays, with a bundler and without", async () => {
      for (const file of ["board.html", "bundled/board.html"]) {
        await visit(file);
        await shows(TAGS, "L40 L42 D W41 D L42 L40");
        await clickMove(3);
        await eventually(() => count(PIECES), 1);
        await shows(">>> .reasons", /Yellow can force a win/);
      }
    });

    test("a board numbers a line, takes only legal moves, and ignores the page's styles", async () => {
      await withEngine();
      await page.evaluate(`(async () => {
        document.body.innerHTML = '<style>.piece, svg { display: none }</style><div id="board"></div>';
        Object.assign(window, { chosen: [], board: createBoard(document.getElementById("board"), { onMove: (move) => chosen.push(move) }) });
        await engine.new("connect4", { columns: 4, rows: 4, first: "red" });
        await engine.position([0, 0, 0, 0, 1]);
        board.show(engine.state, { line: [1, 1, 2] });
        board.focus();
      })()`);
      const steps = await page.$$eval(">>> .step", (nodes) => nodes.map((node) => `${node.parentNode.getAttribute("transform")} ${node.classList[1]}`));
      assert.deepEqual(steps, ["translate(150 250) by0", "translate(150 150) by1", "translate(250 350) by0"]);
      await clickMove(0);
      await clickMove(1);
      await press("0", "3", "Enter", "ArrowRight", " ");
      await page.click('>>> .target[data-move="2"] .area', { count: 2 });
      await page.evaluate(`board.show({ game: "tictactoe", columns: 2, rows: 1, board: [[2, 0]], turn: 1, legal: [1] })`);
      await press("1");
      await page.evaluate("board.show(engine.state, { disabled: true })");
      await press("1");
      assert.deepEqual(await page.evaluate("chosen"), [1, 3, 2, 3, 2, 1]);
      for (const [call, cause] of [
        ["engine.state, { scores: engine.analyze() }", /`scores` is a promise/],
        ["engine.state, { mistake: 4 }", /`mistake` must be a cell/],
        ['{ ...engine.state, board: "..../..../..../X..." }', /`board` must be 4 rows of 4 cells/],
        ['{ ...engine.state, game: "c4" }', /`game` must be/],
      ]) {
        assert.match(await page.evaluate(`(async () => board.show(${call}))().catch(String)`), cause);
      }
      assert.equal(await page.evaluate(`board.destroy(), document.getElementById("board").childElementCount`), 0);
    });

    test("the explorer's first board needs at most 600 KB, and responds while the book loads", async () => {
      await visit("empty.html");
      const held = [];
      host.onBook = (response) => held.push(response);
      await page.goto(host.address("explorer/index.html"));
      await shows("#loading-book:not([hidden])", /Loading the opening book/);
      await clickMove(3);
      await shows("#moves button", "3");
      const bytes = host.sent.reduce((sum, { compressed }) => sum + compressed, 0);
      console.log(`The first board took ${bytes} bytes, compressed.`);
      assert.ok(bytes > 100_000 && bytes <= 600_000);
      host.onBook = (response) => response.writeHead(404).end();
      held.forEach(host.onBook);
      await shows("#notice", /cannot load the opening book/);
      host.onBook = undefined;
      await page.click("#again");
      await shows(TAGS, "L34 L38 L38 L40 L38 L38 L34");
    });

    test("on a phone, the explorer solves a pasted position, plays a game and shows where that was lost", async () => {
      await page.setViewport({ width: 360, height: 640 });
      await visit("explorer/index.html#rules=tictactoe");
      await shows(TAGS, "D D D D D D D D D");
      await paste("new connect4 columns=10 rows=10\nposition 4");
      await shows("#comment", /Red to moveSearching/);
      assert.equal(books(), 0);
      await paste("new connect4\nposition 3 3 2");
      await shows("#comment", /Red wins in 37 moves with perfect play.Best: 1, 4/);
      await page.click("#new");
      await page.click("#play");
      await page.waitForSelector("#opponent", { visible: true });
      await page.select("#opponent", "perfect");
      await playOut([0, 6, 1, 5, 2, 4, 3]);
      await page.click("#review");
      await shows("#comment", /^Move 1 of \d+: in this position, Yellow played 0.*deciding mistake.*lets Red force a win/);
      const top = (part) => page.$eval(part, (node) => node.getBoundingClientRect().top);
      await eventually(async () => (await top("#board")) > -1 && (await top("#comment .reasons")) < 640 - 60, true);
      const [review] = await texts("#comment");
      await page.reload();
      await shows("#comment", review);
    });
  });
}
