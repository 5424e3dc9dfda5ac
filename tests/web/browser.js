// Builds pages with the tbc that TBC names, and opens them in real browsers.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

import puppeteer from "puppeteer-core";

export const execute = promisify(execFile);
export const tbc = resolve(process.env.TBC ?? "target/release/tbc");
export const scratch = mkdtempSync(join(tmpdir(), "tbc-pages-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

export const PHONE = { width: 390, height: 760, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** Gives the page's address. */
export async function buildPage(listing, name, ...options) {
  const page = join(scratch, `${name}.html`);
  await execute(tbc, [listing, "-o", page, ...options]);
  return pathToFileURL(page).href;
}

export function listingOf(name, text) {
  const listing = join(scratch, `${name}.bas`);
  writeFileSync(listing, text);
  return listing;
}

export async function launch(browser = "chrome") {
  const command = browser === "chrome" ? "chromium" : "firefox-esr";
  const executablePath = (await execute("which", [command])).stdout.trim();
  // Chromium's sandbox refuses to run as root, as CI does.
  return puppeteer.launch({ browser, executablePath, args: browser === "chrome" ? ["--no-sandbox"] : [] });
}

/** Opens a page and waits until it can be played. `complaints` collects errors and requests. */
export async function open(browser, url, { viewport = { width: 1000, height: 700 }, before } = {}) {
  const page = await browser.newPage();
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("request", (request) => request.url() === url || /^(data|blob):/.test(request.url()) || complaints.push(request.url()));
  await page.setViewport(viewport);
  if (before) await page.evaluateOnNewDocument(before);
  await page.goto(url);
  await page.waitForSelector("[data-state=ready]");
  return { page, complaints };
}

/** Prints the stick, its trigger and the console keys whenever they change. */
export const CONTROLS = `
10 PRINT "CONTROLS":DO:S=STICK(0):T=STRIG(0):C=PEEK(53279)
20 IF S<>A OR T<>B OR C<>D THEN LPRINT S;" ";T;" ";C:A=S:B=T:D=C
30 LOOP
`;

/** Runs in a page. */
export const printerText = () => Object.entries(localStorage).find(([key]) => key.endsWith("/printer"))?.[1] ?? "";
export const printed = (page) => page.evaluate(printerText);

export async function eventually(holds, what) {
  const deadline = Date.now() + 30_000;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`waited in vain for ${what}`);
    await sleep(30);
  }
}
