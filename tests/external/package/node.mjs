// The installed package in Node, beside the native program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Engine, EngineError, Refused } from "inarow";

async function withEngine(context) {
  const engine = await Engine.create();
  context.after(() => engine.close());
  return engine;
}

// What the program would print, in the format that the script has chosen.
async function output(engine, script) {
  let [text, format] = ["", "text"];
  for (const line of script.split("\n").filter((line) => line.split("#")[0].trim())) {
    const reply = await engine.send(line);
    format = (reply.ok && /^format (\w+)/.exec(line)?.[1]) || format;
    const frame = format === "framed" ? `${reply.ok ? "ok" : `error ${reply.error}`}\n` : "";
    text += format === "json" ? `${JSON.stringify(reply)}\n` : reply.text + frame;
    if (/^quit\b/.test(line) && reply.ok) break;
  }
  return text;
}

test("it prints the golden files", async (context) => {
  for (const folder of process.env.GOLDEN.split("\n")) {
    const scripts = fs.readdirSync(folder).filter((name) => name.endsWith(".moves"));
    assert.ok(scripts.length >= 10, folder);
    for (const name of scripts) {
      const [script, golden] = [name, name.replace(/moves$/, "golden")].map((file) => fs.readFileSync(path.join(folder, file), "utf8"));
      assert.equal(await output(await withEngine(context), script), golden, name);
    }
  }
});

test("it searches and draws lots as the program does", async (context) => {
  const levels = ["random", "easy", "medium", "elo:700", "hard"];
  const games = ["ttt", "c4", "c4 columns=8 rows=5"].flatMap((game) => levels.map((level) => `new ${game}\nautoplay ${level} medium ms=600000`));
  const script = [
    "format json\nseed 18446744073709551615",
    ...games,
    "new c4\nbest hard\nsolve\nposition 3 3 2 4 4 2 3 3 5 1 1 6 2 2\nanalyze\npv\nexplain 0 ms=600000\nbest tricky ms=600000\nautoplay perfect easy ms=600000",
    "new gomoku\nposition 112 0 113 2 114 4\nsolve weak\nexplain\nmove 4294967297\nundo 4294967297\nnew ttt columns=4294967299\nmove é\nversion",
  ].join("\n");
  assert.equal(await output(await withEngine(context), script), execFileSync("inarow", { input: script, encoding: "utf8" }));
});

test("its methods give values, and throw at a refusal", async (context) => {
  const engine = await withEngine(context);
  await engine.new("connect4");
  await engine.position({ digits: "4455" });
  assert.deepEqual(await engine.solve(), { outcome: "win", plies: 3 });
  assert.equal((await engine.analyze()).length, 7);
  assert.equal((await engine.explain(2)).reasons[0].kind, "double_threat");
  await assert.rejects(engine.move(7), (error) => error instanceof Refused && error.code === "out_of_bounds");
  await assert.rejects(engine.move("3"), TypeError);
  await assert.rejects(engine.send("move 1\nmove 2"), TypeError);
  assert.deepEqual([await engine.history(), await engine.turn()], [[3, 3, 4, 4], 1]);
  await engine.send("quit");
  await assert.rejects(engine.status(), EngineError);
});

test("a search can be stopped, and the game goes on", async (context) => {
  const engine = await withEngine(context);
  await engine.new("connect4", { columns: 9, rows: 7 });
  const search = engine.send("solve ms=600000");
  await setTimeout(200);
  engine.stop();
  assert.match((await search).text, /the search was stopped/);
  const [again] = await Promise.all([engine.send("solve ms=600000"), engine.send("stop")]);
  assert.match(again.text, /the search was stopped/);
  await engine.position([3, 3, 4, 4]);
  assert.equal((await engine.solve()).plies, 3);
  const unanswered = engine.send("show");
  engine.close();
  await assert.rejects(unanswered, /the engine is closed/);
});

test("an idle engine lets the program end", () => {
  const program = 'import { reply } from "./opponent.js"; console.log(await reply([3, 3, 4, 4, 5, 5]))';
  assert.match(execFileSync("node", ["--input-type=module", "-e", program], { encoding: "utf8" }), /^[26]\n$/);
});
