// Prints the seconds from asking a running browser for a report's page until its board is drawn.
const { pathToFileURL } = require("node:url");
const { launchBrowser } = require("../../tests/external/browser.cjs");

launchBrowser().then(async (browser) => {
  const page = await browser.newPage();
  const started = performance.now();
  await page.goto(pathToFileURL(process.argv[2]).href);
  await page.waitForSelector("#board .piece");
  console.log((performance.now() - started) / 1000);
  await browser.close();
});
