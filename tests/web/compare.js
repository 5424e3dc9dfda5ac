// Runs cases natively and through `tbc.run` in Chromium, and demands the same status, text and picture.
//
//     node tests/web/compare.js [--font FILE] CASE-OR-FOLDER...

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";

import { decode } from "fast-png";

import { buildPage, execute, launch, open, scratch, tbc } from "./browser.js";

const { values, positionals } = parseArgs({ options: { font: { type: "string" } }, allowPositionals: true });
const cases = positionals
  .flatMap((path) => (statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : path))
  .filter((path) => /\.(bas|lst|tur|atr|xfd)$/i.test(path));

/** `tbc.run` takes its input as text, and its font as bytes. */
async function runInPage({ font, ...options }) {
  const { status, text, pixels } = await window.tbc.run({ ...options, font: font && new Uint8Array(font) });
  return { status, text, pixels: pixels.join() };
}

async function agrees(browser, listing) {
  const { dir, name } = parse(listing);
  const beside = (kind) => [join(dir, `${name}.${kind}`)].find(existsSync);
  const read = (kind) => beside(kind) && readFileSync(beside(kind), "utf8");
  const flag = (option, value) => (value ? [option, value] : []);

  // `tbc.run` has no disk but the embedded files, so that is where the case's disk goes.
  const baked = [flag("--program", read("program")?.trim()), flag("--embed", beside("embed")), flag("--embed", beside("disk"))].flat();
  const folder = mkdtempSync(join(scratch, "case-"));
  const [program, screenshot] = [join(folder, "program"), join(folder, "last.png")];
  await execute(tbc, [listing, "-o", program, ...baked]);
  const { page, complaints } = await open(browser, await buildPage(listing, parse(folder).name, ...baked));

  const args = read("args")?.trim().split(/\s+/) ?? [];
  const options = { input: read("input"), stdin: read("in"), font: values.font && [...readFileSync(values.font)] };
  for (const [index, word] of args.entries()) if (word.startsWith("--")) options[word.slice(2)] = word === "--ntsc" || args[index + 1];
  const pictures = readdirSync(dir).flatMap((file) => (file.startsWith(`${name}.`) && /\.(\d+)\.png$/.exec(file)?.[1]) || []);
  const stops = [...pictures, ...(beside("runs") ? [read("runs").trim()] : [])];

  let isSame = true;
  for (const frames of beside("out") ? [undefined, ...stops] : stops.length ? stops : ["500"]) {
    const flags = [...args, ...flag("--frames", frames), ...flag("--input", beside("input")), ...flag("--font", values.font)];
    const places = ["--disk", mkdtempSync(join(folder, "disk-")), "--printer", join(folder, "paper"), "--screenshot", screenshot];
    const { status, stdout } = spawnSync(program, ["--headless", ...flags, ...places], { input: options.stdin, maxBuffer: Infinity });
    const native = { status, text: String(stdout), pixels: decode(readFileSync(screenshot)).data.join() };
    const inPage = await page.evaluate(runInPage, { ...options, frames });
    const differing = Object.keys(native).filter((part) => !isDeepStrictEqual(native[part], inPage[part]));
    if (differing.length || complaints.length) console.log(`FAIL ${listing} at frame ${frames}: ${differing} ${complaints}`);
    isSame &&= differing.length + complaints.length === 0;
  }
  await page.close();
  rmSync(folder, { recursive: true });
  return isSame;
}

const browser = await launch();
const waiting = [...cases];
let agreeing = 0;
async function work() {
  for (let listing; (listing = waiting.shift()); ) {
    const isSame = await agrees(browser, listing).catch((fault) => console.log(`FAIL ${listing}: ${fault}`));
    if (isSame) agreeing++;
  }
}
await Promise.all([work(), work()]);
await browser.close();
console.log(`${agreeing} of ${cases.length} cases are the same in a page`);
process.exitCode = cases.length > 0 && agreeing === cases.length ? 0 : 1;
