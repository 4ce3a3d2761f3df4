// Headless Chromium, from the PATH or from CHROMIUM. Needs playwright-core on NODE_PATH.
const { execSync } = require("node:child_process");
const { chromium } = require("playwright-core");

exports.launchBrowser = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
