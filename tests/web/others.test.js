// Plays a page in Firefox, and in WebKitGTK, which stands in for Safari and needs a display.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { before, test } from "node:test";

import { CONTROLS, buildPage, eventually, launch, listingOf, open, printed, printerText } from "./browser.js";

// With a line typed, it recurses until the Atari's memory is full.
const PROGRAM = `1 IF PEEK(53279)=7 THEN 10
2 TRAP 4
3 N=N+1:GOSUB 3
4 PRINT "ERROR ";ERR:END${CONTROLS}`;
const recurse = () => window.tbc.run({ input: "0 start on" }).then(({ text }) => text);

let url;
before(async () => (url = await buildPage(listingOf("others", PROGRAM), "others")));

test("Firefox", async () => {
  const browser = await launch("firefox");
  try {
    const { page, complaints } = await open(browser, url);
    await page.click("canvas");
    await page.keyboard.down("ArrowUp");
    await page.keyboard.down(" ");
    await eventually(async () => (await printed(page)).endsWith("14 0 7\n"), "the keys");
    assert.equal(await page.evaluate(recurse), "ERROR 2\n");
    assert.deepEqual(complaints, []);
  } finally {
    await browser.close();
  }
});

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

test("WebKitGTK", async () => {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  let address = `http://127.0.0.1:${port}`;
  async function send(path, body) {
    const response = await fetch(address + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  }
  const evaluate = (code) => send("/execute/sync", { script: `return (${code})()`, args: [] });
  try {
    await eventually(() => fetch(`${address}/status`).catch(() => false), "the driver");
    address += `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
    await send("/url", { url });
    await eventually(() => evaluate(() => document.body.dataset.state === "ready"), "the page");
    const [ENTER, UP] = ["\uE007", "\uE013"];
    const actions = [["keyDown", ENTER], ["keyUp", ENTER], ["keyDown", UP], ["keyDown", " "]];
    await send("/actions", { actions: [{ type: "key", id: "keys", actions: actions.map(([type, value]) => ({ type, value })) }] });
    await eventually(async () => (await evaluate(printerText)).endsWith("14 0 7\n"), "the keys");
    assert.equal(await evaluate(recurse), "ERROR 2\n");
  } finally {
    await fetch(address, { method: "DELETE" }).catch(() => {});
    driver.kill();
  }
});
