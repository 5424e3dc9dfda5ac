// Measures a game as a page: node tests/web/bench.js LISTING [INPUT-SCRIPT]

import { readFileSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { buildPage, eventually, launch, open } from "./browser.js";

const [listing, script] = process.argv.slice(2);
const ROUNDS = 5;
const PAL_RATE = 49.8607;

async function median(measure) {
  const results = [];
  for (let round = 0; round < ROUNDS; round++) results.push(await measure());
  return results.sort((a, b) => a - b)[ROUNDS >> 1];
}

/** Runs in the page. The game looks at the gamepads once in each frame. */
function watch() {
  const paint = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (...all) {
    window.firstPicture ??= performance.now();
    return paint.apply(this, all);
  };
  window.frameCount = 0;
  navigator.getGamepads = () => (window.frameCount++, []);
}

const url = await buildPage(listing, "bench");
console.log(`size: ${Math.round(statSync(fileURLToPath(url)).size / 1000)} KB`);
const build = await median(async () => {
  const start = performance.now();
  await buildPage(listing, "bench");
  return performance.now() - start;
});
console.log(`build with a warm cache: ${(build / 1000).toFixed(1)} s`);

const browser = await launch();
const firstPicture = await median(async () => {
  const context = await browser.createBrowserContext();
  const { page } = await open(context, url, { before: watch });
  await eventually(() => page.evaluate(() => window.firstPicture), "the first picture");
  return page.evaluate(() => window.firstPicture).finally(() => context.close());
});
console.log(`first picture: ${Math.round(firstPicture)} ms after navigation starts`);

const { page } = await open(browser, url, { before: watch });
const FRAMES = 2400;
const flatOut = await page.evaluate(
  async (frames, input) => {
    const start = performance.now();
    await window.tbc.run({ frames, input, stdin: "1\n" });
    return frames / ((performance.now() - start) / 1000);
  },
  FRAMES,
  script && readFileSync(script, "utf8"),
);
console.log(`tbc.run: ${Math.round(flatOut / PAL_RATE)} times the Atari's pace`);

// RETURN answers a first question, and then the stick is pushed about.
await page.emulateCPUThrottling(6);
await page.click("canvas");
await sleep(8000);
await page.keyboard.press("Enter");
const clock = () => page.evaluate(() => [window.frameCount, performance.now()]);
const [framesBefore, timeBefore] = await clock();
for (let move = 0; move < 30; move++) await page.keyboard.press(move % 3 ? "ArrowUp" : "ArrowRight", { delay: 1000 });
const [frames, time] = await clock();
const pace = (frames - framesBefore) / ((time - timeBefore) / 1000) / PAL_RATE;
console.log(`with the CPU throttled 6 times: ${(pace * 100).toFixed(1)}% of the Atari's pace`);
await browser.close();
