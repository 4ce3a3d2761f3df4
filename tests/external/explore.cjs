// The pages of `inarow explore`, in Chromium and in Firefox. Needs `inarow` and `fixture-bot` on the PATH.
const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const os = require("node:os");
const path = require("node:path");
const readline = require("node:readline");
const { pipeline } = require("node:stream");
const { after, before, describe, test } = require("node:test");
const puppeteer = require("puppeteer-core");
const { BROWSERS, PIECES, TAGS, eventually, find, helpersFor } = require("./browsers.cjs");

for (const [name, options] of Object.entries(BROWSERS)) {
  describe(name, () => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "inarow-"));
    const inarow = (...words) => execFileSync("inarow", words, { cwd: folder, encoding: "utf8" });
    let browser, page;
    before(async () => {
      for (const habit of ["optimist", "always-column-0"]) fs.symlinkSync(find("fixture-bot"), path.join(folder, habit));
      browser = await puppeteer.launch(options);
    });
    after(async () => {
      await browser.close();
      fs.rmSync(folder, { recursive: true });
    });

    const { texts, shows, count, press, clickMove, paste, playOut } = helpersFor(() => page);

    // The page may ask nothing of any other address, and throw nothing.
    async function withServer(flags, hash, drive, reach = (address) => address) {
      const server = spawn("inarow", ["explore", "--no-open", ...flags], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
      try {
        const address = reach(...(await once(readline.createInterface(server.stdout), "line")));
        const faults = [];
        page = await browser.newPage();
        await page.setViewport({ width: 1200, height: 900 });
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("request", (request) => request.url().startsWith(address) || request.url().startsWith("data:") || faults.push(request.url()));
        await page.goto(address + hash);
        await page.waitForSelector("#board >>> .hole");
        await drive(address, server);
        assert.deepEqual(faults, []);
      } finally {
        await page.close();
        server.kill();
      }
    }

    test("moves by mouse and keys, with scores, side lines and the address", () =>
      withServer([], "", async () => {
        await shows(TAGS, "L40 L42 D W41 D L42 L40");
        await clickMove(3);
        await press("3", "2");
        await shows(TAGS, "L4 W37 L4 L4 W37 L4 L4");
        await shows("#comment", /Red wins in 37 moves with perfect play.Best: 1, 4/);
        await press("ArrowLeft", "4", "0");
        await shows("#side-lines", "Move 3: 2");
        await page.click("#side-lines button");
        await shows("#moves button", "3 3 2");
        await shows("#side-lines", "Move 3: 4  0");
        await page.click("#line");
        await eventually(async () => (await texts("#moves button")).length, 40);
        await press("ArrowRight");
        await shows('#moves [aria-current="true"]', "4");
        await page.reload();
        await eventually(async () => [(await texts("#moves button")).length, (await texts(PIECES)).length], [40, 4]);
        await shows("#side-lines", "Move 3: 4  0");
        await page.click("#copy-commands");
        await shows("#copied pre", "new connect4\nposition 3 3 2 4\n");
      }));

    test("the keyboard alone plays gomoku on a phone's width, and only the moves that differ have a score", () =>
      withServer(["--rules", "gomoku", "--threads", "1"], "", async () => {
        await page.setViewport({ width: 360, height: 700 });
        await page.focus("#play");
        await press("Tab", "Enter", "ArrowRight", "ArrowDown", "Enter");
        await shows("#moves button", "7,7 8,8");
        await eventually(() => page.$eval(">>> .target:focus", (node) => node.dataset.move), "128");
        await shows(">>> .legend.common", /^Each unmarked cell is (being searched|not proved).$/);
        await paste("7,7 7,6 8,7 8,6 9,7");
        await shows(">>> .legend.common", "Each unmarked cell loses.");
        await shows("#comment", /Every move loses, except perhaps/);
        await shows(TAGS, /^[…?]( […?]){0,7}$/);
        assert.equal(await page.$eval("html", (node) => node.scrollWidth <= node.clientWidth), true);
      }));

    test("pasting, other rules, and a bad address", () =>
      withServer([], "#rules=connect4&moves=3,9", async () => {
        await shows("#notice", /holds no position: move 2 cannot be played/);
        await page.type("#paste", "<b>4");
        await page.click("#paste-form button");
        await shows("#paste-error", /<b>.*It was read as Connect Four/);
        await page.$eval("#paste", (node) => (node.value = "new ttt\nposition 4 1"));
        await page.click("#paste-form button");
        await shows("#comment", /X wins in 5 moves/);
        await page.select("#game", "connect4 columns=7 rows=6 connect=4");
        await shows("#title", "Connect Four");
        await page.select("#game", "");
        await page.$$eval("#size-form [type=number]", (fields) => fields.forEach((field) => (field.value = 4)));
        await page.click("#size-form button");
        await shows(TAGS, "D D D D");
      }));

    test("moves are named as they were pasted, everywhere on the page", () =>
      withServer([], "", async () => {
        await paste("4433");
        await shows("#moves button", "4 4 3 3");
        await shows("#comment", /Best: 2, 5.*Yellow plays column 2/);
        await shows("#board >>> .number", "1 2 3 4 5 6 7");
        await paste("4 4 3");
        await shows("#comment", /Red wins in 37 moves with perfect play.Best: 2, 5/);
        await press("3", "7");
        await shows("#moves button", "4 4 3 3 7");
        await page.reload();
        await shows("#moves button", "4 4 3 3 7");
        await page.select("#naming", "moves");
        await shows("#moves button", "3 3 2 2 6");
      }));

    test("undo and redo keep to the turns of a person who plays second", () =>
      withServer([], "#rules=ttt&play=perfect&side=1", async () => {
        await eventually(() => count(PIECES), 1);
        await eventually(() => page.$eval("#previous", (button) => button.ariaDisabled), "true");
        await playOut([1, 3, 5, 7, 0, 2, 6, 8, 4]);
        const length = await count(PIECES);
        await press("ArrowLeft");
        await eventually(() => count(PIECES), length - 2);
        await press("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight");
        await eventually(() => count(PIECES), 3);
        await page.click("#first");
        await eventually(() => count(PIECES), 1);
      }));

    test("a tab's search goes on while another tab searches, and the page says when the server has ended", () =>
      withServer(["--threads", "1"], "#rules=connect4 columns=10 rows=10", async (address, server) => {
        const first = page;
        await page.click("#line");
        await shows("#comment", /Searching for the best line/);
        page = await browser.newPage();
        await page.goto(address);
        await shows(TAGS, "L40 L42 D W41 D L42 L40");
        assert.doesNotMatch(await first.$eval("#notice", (node) => node.textContent), /stopped/);
        server.kill();
        await shows("#ended:not([hidden])", /The server has ended/);
        await first.close();
      }));

    test("a pasted board has no history, and may be finished", () =>
      withServer(["--rules", "tictactoe"], "", async () => {
        await paste("xo./x../...");
        await shows("#comment", /^O to move/);
        await shows("#moves button", "");
        await press("8", "6");
        await shows("#comment", /X has won/);
        await page.reload();
        await shows("#moves .by1", "8");
        await page.click("#review");
        await shows("#comment", /^Move 1 of 2: O plays 8.*lost already/);
        await page.click("#first");
        await shows("#comment", /^The board as it was givenO was lost from the start/);
        await shows("#moves button", "8 6");
        await paste("ooo/xx./x..");
        await shows("#comment", "O has won.");
        assert.deepEqual([(await texts(PIECES)).length, (await texts("#board >>> .winning")).length], [6, 3]);
        await paste("O | O | O\nX | X |\n  |   |");
        await shows("#comment", "O has won.");
        assert.equal((await texts("#board >>> .piece.side1")).length, 3);
        await paste("xxx/x../...");
        await shows("#paste-error", /4.* 0/);
      }));

    test("a game against a level hides its scores, and is reviewed", () =>
      withServer([], "", async () => {
        await page.click("#play");
        await page.waitForSelector("#opponent", { visible: true });
        await page.select("#opponent", "perfect");
        await playOut([0, 6, 1, 5, 2, 4, 3]);
        await shows(TAGS, "");
        await shows("#comment", /Red has won/);
        await page.click("#review");
        await shows("#comment", /in this position, Yellow played 0.*it turns a win in 41 moves into a loss in 40 moves/);
        await page.click("#reveal");
        await shows(TAGS, /W41/);
      }));

    test("a game that was lost from the start opens at the move that made it shortest", () =>
      withServer([], "#moves=3,0,3,0,3,6,3&play=perfect&side=1", async () => {
        await shows("#players", /Yellow has won/);
        await page.click("#review");
        await shows("#comment", /^Move 6 of 7: Red plays 6.*loses in 2 moves, and the best defence lasts 16.*Column 3 wins for Yellow/);
        await page.click("#play");
        await press("ArrowLeft");
        await shows("#comment", /^Move 5 of 7/);
        await shows("#players", /Red \(you\)/);
      }));

    test("at a reviewed mistake, asking, saving and copying use the position on the board", () =>
      withServer(["--bot", "./always-column-0", "--move-ms", "100000", "--suite", "mistakes.txt"], "#moves=3,3,2,0", async () => {
        const assertMeant = async (moves, truth) => {
          await shows("#meant", new RegExp(`after move ${moves.length}`));
          assert.equal((await texts(PIECES)).length, moves.length);
          await page.click("#ask");
          await shows("#comment", truth);
          await page.click("#copy-commands");
          await shows("#copied pre", `new connect4\nposition ${moves.join(" ")}\n`);
          await page.click("#save");
          await eventually(() => fs.readFileSync(path.join(folder, "mistakes.txt"), "utf8"), new RegExp(`^${moves.join(" ")} {2}#`, "m"));
        };
        await page.click("#review");
        await shows("#comment", /in this position, Yellow played 2/);
        await page.click("#mistake");
        await shows("#comment", /in this position, Red played 0/);
        await assertMeant([3, 3, 2], /would play 0.The truth: loss in 4 moves/);
        await press("ArrowRight");
        await assertMeant([3, 3, 2, 0], /Move 4 of 4.*would play 0/);
      }));

    test("in a game, no move of an older line is taken for the opponent's", () =>
      withServer(["--bot", "./always-column-0", "--move-ms", "100000"], "#moves=3,6,3,6,3&move=0", async () => {
        await page.click("#play");
        await shows("#side-lines", "Move 1: 3  6  3  6  3");
        await shows("#moves button", "");
        await press("3");
        await shows("#moves button", "3 0");
        await page.click("#side-lines button");
        await shows("#moves button", "3 6 3");
        await press("ArrowRight");
        await shows("#moves button", "3 6 3 0");
        await page.click("#first");
        await page.select("#side", "1");
        await shows("#moves button", "0");
      }));

    test("a bot's thought stands beside the truth, and its failure keeps the game", async () => {
      await withServer(["--bot", "./optimist", "--move-ms", "100000"], "#rules=connect4&moves=3,3,2", async () => {
        await page.click("#ask");
        await shows("#comment", /optimist would play 0.It thought: score=3 note=<b>.*The truth: loss in 4 moves, but 1 is a win in 37 moves/);
      });
      await withServer(["--bot", "./always-column-0", "--move-ms", "100000"], "#moves=0,0,0,0&play=bot&side=0", async () => {
        await press("0");
        await shows("#comment", /played 0.*The truth: (win|draw|loss)/);
        await press("3");
        await shows("#comment", /failed \(illegal\).*The game is kept/s);
        await press("3");
        await shows("#moves button", "0 0 0 0 0 0 3 3");
      });
    });

    test("it works on localhost, through a forwarded port", async () => {
      let port;
      const forwarder = net.createServer((near) => pipeline(near, net.connect(port, "127.0.0.1"), near, () => {}));
      await once(forwarder.listen(0, "127.0.0.1"), "listening");
      const reach = (address) => {
        port = new URL(address).port;
        return `http://localhost:${forwarder.address().port}${new URL(address).pathname}`;
      };
      await withServer([], "", () => shows(TAGS, "L40 L42 D W41 D L42 L40"), reach).finally(() => forwarder.close());
    });

    test("a report shows no game that its file has lost", () => {
      const file = path.join(folder, "games.txt");
      fs.writeFileSync(file, "1212121\n");
      return withServer(["games.txt"], "", async () => {
        const moves = async () => (await texts("#moves button")).join("").replaceAll("?", "");
        await eventually(moves, "1212121");
        fs.writeFileSync(file, "4545");
        await eventually(moves, "4545");
        fs.appendFileSync(file, "454\n");
        await eventually(moves, "4545454");
        fs.rmSync(file);
        await shows("main", /cannot read games.txt/);
        assert.equal(await moves(), "");
        fs.writeFileSync(file, "7676767\n");
        await eventually(moves, "7676767");
      });
    });

    test("a report follows its record, and leads to the board and the suite", () => {
      const match = (games) => inarow("match", "connect4", "medium", "easy", "--games", games, "--out", "record", "--resume");
      match("2");
      return withServer(["record", "--suite", "suite.txt"], "", async () => {
        const [before] = await texts("#comment");
        match("4");
        await eventually(async () => (await texts("#list button")).length, 4);
        await shows("#headline", /4 games/);
        assert.deepEqual(await texts("#comment"), [before]);
        await page.click("#save");
        await shows("#copied", /1 position added/);
        assert.match(fs.readFileSync(path.join(folder, "suite.txt"), "utf8"), /^\d \d \d {2}#/m);
        await page.click("#explore");
        await shows("#comment", /Red to move.*Perfect play draws.Best: 1, 4/);
      });
    });

    test("games that arrive leave the reader's place as it is", () => {
      const match = (games) => inarow("match", "ttt", "medium", "easy", "random", "--games", games, "--out", "long", "--resume");
      match("66");
      return withServer(["long"], "", async (_, server) => {
        await page.setViewport({ width: 360, height: 500 });
        await page.$eval('#list [data-index="150"]', (row) => row.scrollIntoView());
        const place = () => page.$eval('#list [data-index="150"]', (row) => Math.round(row.getBoundingClientRect().top));
        const before = await place();
        match("400");
        await shows("#headline", /1,?200 games/);
        assert.ok(Math.abs((await place()) - before) <= 1);
        server.kill();
        await shows("#ended:not([hidden])", /The server has ended/);
      });
    });
  });
}
