// The installed package in Chromium and in Firefox, from a subfolder of a server that sends no special header.
const assert = require("node:assert/strict");
const { execFileSync, execSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { after, before, describe, test } = require("node:test");
const puppeteer = require("puppeteer-core");

const find = (program) => execSync(`command -v ${program}`, { encoding: "utf8" }).trim();
const BROWSERS = {
  Chromium: { executablePath: find("chromium"), args: process.getuid?.() === 0 ? ["--no-sandbox"] : [] },
  Firefox: { browser: "firefox", executablePath: find("firefox-esr") },
};
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const best = execFileSync("inarow", { input: "new c4\nposition 3 3 4\nbest perfect", encoding: "utf8" }).trim().at(-1);

for (const [name, options] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let [browser, page, books, answerForBook] = [];
    const server = http.createServer((request, response) => {
      const file = request.url.replace("/some/folder/", "");
      books += file.endsWith(".bin") ? 1 : 0;
      if (file.endsWith(".bin") && answerForBook) return response.writeHead(answerForBook).end("<html>");
      if (file === "empty.html") return response.writeHead(200, { "content-type": TYPES[".html"] }).end();
      if (!fs.existsSync(`./${file}`)) return response.writeHead(404).end();
      response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "", "cache-control": "no-store" });
      response.end(fs.readFileSync(file));
    });
    const visit = (file) => page.goto(`http://127.0.0.1:${server.address().port}/some/folder/${file}`);
    async function withEngine() {
      [books, answerForBook] = [0, undefined];
      await visit("empty.html");
      await page.evaluate(`import(new URL("node_modules/inarow/src/browser.js", location.href))
        .then(async ({ Engine }) => void (window.engine = await Engine.create()))`);
    }
    before(async () => {
      await once(server.listen(0, "127.0.0.1"), "listening");
      browser = await puppeteer.launch(options);
      page = await browser.newPage();
    });
    after(async () => {
      await browser.close();
      server.close();
    });

    test("the manual's page plays, with a bundler and without", async () => {
      for (const file of ["index.html", "bundled/index.html"]) {
        await visit(file);
        await page.waitForFunction(`document.body.innerText.includes("The computer plays column ${best}.")`);
      }
    });

    test("the book is fetched only for a proof in Connect Four, and a failure changes nothing", async () => {
      await withEngine();
      await page.evaluate(`Promise.all(["new ttt", "solve", "autoplay", "new c4", "go hard", "undo"].map((line) => engine.send(line)))`);
      assert.equal(books, 0);
      const attempt = `engine.go("perfect").catch((error) => error.name + ": " + error.message)`;
      answerForBook = 404;
      assert.match(await page.evaluate(attempt), /^EngineError: cannot load the opening book from http.*status 404$/);
      answerForBook = 200;
      assert.match(await page.evaluate(attempt), /not this version's book$/);
      answerForBook = undefined;
      assert.equal(await page.evaluate(attempt), 3);
      assert.deepEqual(await page.evaluate("engine.solve().then(() => engine.history())"), [3]);
      assert.equal(books, 3);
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
  });
}
