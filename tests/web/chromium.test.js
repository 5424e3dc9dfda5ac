// Plays pages in Chromium as a person would. The programs report by printing to P:, which the page stores.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

import { CONTROLS, PHONE, buildPage, eventually, launch, listingOf, open, printed, scratch } from "./browser.js";

const TITLE = `</title><script>alert(1)</script> & {{module}} "é"`;

const DIARY = `
10 DIM A$(40):TRAP 30:OPEN #1,4,0,"D:LAST.TXT":INPUT #1;A$:LPRINT "FOUND ";A$
30 CLOSE #1:TRAP 60:LPRINT "ASKING":INPUT A$:IF A$="FAIL" THEN TRAP 40000:PRINT 1/0
40 OPEN #1,8,0,"D:LAST.TXT":PRINT #1;A$:CLOSE #1:LPRINT "SAVED ";A$
50 SOUND 0,60,10,8:DO:SETCOLOR 4,RAND(16),8:PAUSE 1:LOOP
60 PRINT "ERROR ";ERR:POKE 712,ERR:DO:LOOP
`;

const PADDLE = `
10 DO:P=PADDLE(0) DIV 76:B=PTRIG(0):IF P<>Q OR B<>C THEN LPRINT "PADDLE ";P;" ";B:Q=P:C=B
20 LOOP
`;

let browser, controls, diary, paddle, walker;

before(async () => {
  controls = await buildPage(listingOf("controls", CONTROLS), "controls", "--title", TITLE);
  diary = await buildPage(listingOf("diary", DIARY), "diary");
  paddle = await buildPage(listingOf("paddle", PADDLE), "paddle", "--ntsc");
  walker = await buildPage(fileURLToPath(new URL("walker.bas", import.meta.url)), "walker", "--key", "right0=Right,O");
  browser = await launch();
});
after(() => browser.close());

/** Runs a test on a fresh page with empty storage, which must make no request and log no error. */
function onPage(name, url, options, body) {
  test(name, async () => {
    const context = await browser.createBrowserContext({
      downloadBehavior: { policy: "allow", downloadPath: scratch },
    });
    try {
      const { page, complaints } = await open(context, url(), options);
      await body(page);
      assert.deepEqual(complaints, []);
    } finally {
      await context.close();
    }
  });
}

const hears = (page, line) => eventually(async () => (await printed(page)).endsWith(`${line}\n`), line);
const text = (page, selector) => page.$eval(selector, (element) => element.textContent);
const picture = (page) => page.$eval("canvas", (canvas) => canvas.toDataURL());
const box = async (page, selector) => (await page.$(selector)).boundingBox();
const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

async function answer(page, word) {
  await hears(page, "ASKING");
  await page.keyboard.type(`${word}\n`);
}

async function isMoving(page) {
  const seen = new Set();
  for (let look = 0; look < 8; look++) seen.add(await sleep(60).then(() => picture(page)));
  return seen.size > 1;
}

onPage("the first picture shows before the start, and a title stays text", () => controls, {}, async (page) => {
  const centre = (canvas) => [...canvas.getContext("2d").getImageData(168, 120, 1, 1).data];
  await eventually(async () => (await page.$eval("canvas", centre))[2] > 80, "the blue of a text screen");
  assert.deepEqual([await page.title(), await text(page, "h1"), await printed(page)], [TITLE, TITLE, ""]);
  assert.equal(await text(page, "#reads"), "This game uses the joystick and the console keys.");
});

onPage("keys steer and fire, and the browser keeps its own", () => controls, {}, async (page) => {
  await page.click("canvas");
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("Control");
  await hears(page, "11 0 7");
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.up("Control");
  await page.keyboard.down("F4");
  await hears(page, "15 1 6");
  const isTaken = (init) => !dispatchEvent(new KeyboardEvent("keydown", { cancelable: true, ...init }));
  const keys = [{ key: "ArrowDown" }, { key: " " }, { key: "F5" }, { key: "F12" }, { key: "w", ctrlKey: true }];
  assert.deepEqual(await Promise.all(keys.map((key) => page.evaluate(isTaken, key))), [true, true, false, false, false]);
});

onPage("a gamepad steers and fires", () => controls, {}, async (page) => {
  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { index: 1, axes: [0.9, -0.9], buttons: [{ pressed: true }] }];
    dispatchEvent(new Event("gamepadconnected"));
  });
  await hears(page, "6 0 7");
});

onPage("two fingers work the stick and the button at once", () => controls, { viewport: PHONE }, async (page) => {
  await page.tap("canvas");
  const [stick, fire] = [middle(await box(page, "#stick")), middle(await box(page, "#fire"))];
  const thumb = await page.touchscreen.touchStart(stick.x + 50, stick.y);
  const finger = await page.touchscreen.touchStart(fire.x, fire.y);
  await hears(page, "7 0 7");
  await thumb.move(stick.x - 40, stick.y - 40);
  await hears(page, "10 0 7");
  await finger.end();
  await hears(page, "10 1 7");
  await thumb.end();
  await page.tap("::-p-aria(Select)");
  await eventually(async () => (await printed(page)).includes("15 1 5"), "Select");
});

onPage("nothing lies over the picture or off a phone's screen", () => controls, { viewport: PHONE }, async (page) => {
  for (const [width, height] of [[390, 760], [320, 568], [780, 360], [568, 320]]) {
    await page.setViewport({ ...PHONE, width, height });
    const canvas = await box(page, "canvas");
    assert.ok(Math.abs(canvas.width / canvas.height - 1.4) < 0.01 && canvas.width > 250);
    for (const control of await page.$$("body > :not(dialog) button, #stick, #fire")) {
      const it = await control.boundingBox();
      if (!it) continue;
      const isApart = (axis, size) => it[axis] + it[size] <= canvas[axis] + 1 || it[axis] + 1 >= canvas[axis] + canvas[size];
      const name = `${await control.evaluate((element) => element.outerHTML)} at ${width} by ${height}`;
      assert.ok(isApart("x", "width") || isApart("y", "height"), name);
      assert.ok(it.x >= 0 && it.y >= 0 && it.x + it.width <= width && it.y + it.height <= height, name);
    }
  }
});

onPage("the mouse turns a paddle", () => paddle, {}, async (page) => {
  await page.keyboard.press("Enter");
  const canvas = await box(page, "canvas");
  assert.ok(Math.abs(canvas.width / canvas.height - 1.2) < 0.01, "NTSC's pixels are narrow");
  await page.mouse.move(canvas.x + canvas.width - 5, canvas.y + 50);
  await page.mouse.down();
  await hears(page, "PADDLE 0 0");
});

onPage("a finger turns a paddle", () => paddle, { viewport: PHONE }, async (page) => {
  await page.tap("canvas");
  const [strip, fire] = [middle(await box(page, "#paddle")), middle(await box(page, "#fire"))];
  await page.touchscreen.touchStart(strip.x, strip.y);
  await page.touchscreen.touchStart(fire.x, fire.y);
  await hears(page, "PADDLE 1 0");
});

onPage("what is typed is saved, survives a reload, and can be taken away and put back", () => diary, {}, async (page) => {
  await page.keyboard.press("x");
  await answer(page, "a+1");
  await hears(page, "SAVED A+1");
  await page.reload();
  await page.waitForSelector("[data-state=ready]");
  await page.click("::-p-aria(Saves)");
  await page.click("::-p-aria(Download LAST.TXT)");
  const file = join(scratch, "LAST.TXT");
  await eventually(() => existsSync(file), "the download");
  assert.equal(readFileSync(file, "latin1"), "A+1\x9B");

  writeFileSync(file, "BACK\x9B", "latin1");
  await (await page.$("#put-back")).uploadFile(file);
  await eventually(async () => (await text(page, "#put-result")) === "LAST.TXT is back.", "the upload");
  await page.keyboard.press("Escape");
  await page.click("canvas");
  await hears(page, "FOUND BACK\nASKING");
});

const withVersion1 = { before: () => localStorage.setItem("tbc/1/diary/disk/LAST.TXT", "OLD\x9B") };
onPage("a save of version 1 opens, and tbc.run does not see it", () => diary, withVersion1, async (page) => {
  const { status } = await page.evaluate(() => window.tbc.run({ frames: 50, stdin: "NEW\n" }));
  assert.equal(status, 0);
  await page.click("canvas");
  await hears(page, "FOUND OLD\nASKING");
});

onPage("a phone's keyboard types", () => diary, { viewport: PHONE }, async (page) => {
  await page.tap("#keyboard");
  await hears(page, "ASKING");
  const session = await page.createCDPSession();
  await session.send("Input.imeSetComposition", { text: "cax", selectionStart: 3, selectionEnd: 3 });
  await session.send("Input.insertText", { text: "cat" });
  await page.keyboard.press("Enter");
  await hears(page, "SAVED CAT");
});

onPage("the game pauses by its button and when hidden, and sound reaches the worklet", () => diary, {}, async (page) => {
  await page.evaluate(() => {
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (samples, ...rest) {
      window.isLoud ||= samples instanceof Int16Array && samples.some((sample) => sample > 1000);
      return post.call(this, samples, ...rest);
    };
  });
  await page.click("canvas");
  await answer(page, "x");
  await eventually(() => page.evaluate(() => window.isLoud), "sound");
  await eventually(() => isMoving(page), "the colours to change");
  await page.focus("#pause");
  await page.keyboard.press("Enter");
  await page.waitForSelector("[data-state=paused]");
  assert.equal(await isMoving(page), false);
  await page.keyboard.press("F8");
  await eventually(() => isMoving(page), "the game to go on");
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await eventually(async () => !(await isMoving(page)), "the game to stand still");
});

onPage("an error shows with its line, and the game restarts", () => diary, {}, async (page) => {
  await page.click("canvas");
  await answer(page, "fail");
  await page.waitForSelector("[data-state=failed]");
  assert.match(await text(page, "#status"), /^diary\.bas:3: error 11: .*\(BASIC line 30\)$/);
  await page.click("::-p-aria(Restart)");
  await hears(page, "ASKING\nASKING");
  await page.click("::-p-aria(Screenshot)");
  await eventually(() => existsSync(join(scratch, "diary.png")), "the screenshot");
});

onPage("full storage is the Atari's error 162, and the player is told", () => diary, {}, async (page) => {
  await page.click("canvas");
  await hears(page, "ASKING");
  await page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; ) {
      try {
        localStorage.setItem(count++, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await page.keyboard.type("x\n");
  await eventually(async () => /storage is full/.test(await text(page, "#notice")), "the notice");
});

const border = (page) => page.$eval("canvas", (canvas) => canvas.getContext("2d").getImageData(2, 120, 1, 1).data.join());
const saved = (page, item) => page.evaluate((key) => localStorage.getItem(`tbc/1/walker/${key}`), item);

async function startWalker(page) {
  await page.click("canvas");
  await hears(page, "START");
}

/** Taps that follow each other closely would be one push, so a key comes between them. */
async function push(page, key, expected) {
  await page.keyboard.press(key);
  await eventually(async () => (await printed(page)).includes(`PUSH ${expected}\n`), `PUSH ${expected}`);
  await page.keyboard.press("m");
  await hears(page, "KEY 37");
  await sleep(300);
}

async function reload(page) {
  await page.reload();
  await page.waitForSelector("[data-state=ready]");
}

onPage("controls type only in INPUT, where arrows move and text is pasted", () => walker, {}, async (page) => {
  await startWalker(page);
  await push(page, "Numpad7", "1 10");
  await page.keyboard.press("Space");
  await hears(page, "FIRE");
  await page.keyboard.press("i");
  await hears(page, "START\nPUSH 1 10\nKEY 37\nFIRE\nASKING");
  await sleep(200);
  for (const key of ["a", "Space", "c", "ArrowLeft", "b"]) await page.keyboard.press(key);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", " 12\r\n");
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await hears(page, "GOT A B 12");
});

onPage("a held key rewinds, and the save stays", () => walker, {}, async (page) => {
  await startWalker(page);
  await sleep(2000);
  await push(page, "ArrowRight", "1 7");
  const one = await border(page);
  await sleep(3000);
  await push(page, "ArrowLeft", "2 11");
  await page.keyboard.down("PageUp");
  await eventually(async () => (await border(page)) === one, "the picture to run backwards");
  // The border changes a few frames after the push.
  await sleep(300);
  await page.keyboard.up("PageUp");
  await page.waitForSelector("[data-state=playing]");
  await sleep(500);
  assert.equal(await saved(page, "disk/AUX"), "2\x9B");
  // On a busy machine the key may come up late.
  await push(page, "ArrowDown", `${(await border(page)) === one ? 2 : 1} 13`);
  assert.equal((await printed(page)).match(/START/g).length, 1);
});

onPage("a game is resumed after a reload, but not over other files", () => walker, {}, async (page) => {
  await startWalker(page);
  await push(page, "ArrowRight", "1 7");
  await reload(page);
  await page.click("#resume");
  await page.waitForSelector("[data-state=paused]");
  await page.keyboard.press("F8");
  await page.waitForSelector("[data-state=playing]");
  await push(page, "ArrowUp", "2 14");

  await reload(page);
  const left = await saved(page, "player/last-game.txt");
  await page.evaluate(() => localStorage.setItem("tbc/1/walker/disk/AUX", "9\x9B"));
  await page.keyboard.press("PageDown");
  await eventually(async () => /no longer leads to the same place/.test(await text(page, "#notice")), "the notice");
  assert.match(left, /^tbc-recording 1\n/);
  assert.equal(await saved(page, "player/old-game-1.txt"), left);
});

onPage("the player's keys and buttons last, beside the author's", () => walker, {}, async (page) => {
  await startWalker(page);
  await page.click("::-p-aria(Help[role='button'])");
  await page.click("::-p-text(Choose your own keys)");
  await page.waitForSelector("[data-state=remapping]");
  await page.keyboard.press("t");
  await eventually(async () => /^Stick 0 down/.test(await text(page, "#notice")), "the second question");
  await page.evaluate(() => (navigator.getGamepads = () => [{ index: 0, axes: [], buttons: [{ pressed: true }] }]));
  await eventually(async () => /^Stick 0 left/.test(await text(page, "#notice")), "the third question");
  await page.keyboard.press("Escape");
  await page.waitForSelector("[data-state=playing]");
  assert.equal(await saved(page, "player/keys.txt"), "up0 = T\ndown0 = pad-south\n");

  await reload(page);
  assert.match(await text(page, "#game-keys"), /^T Left Down Right/);
  await startWalker(page);
  await push(page, "t", "1 14");
  await push(page, "o", "2 7");
  await page.evaluate(() => (navigator.getGamepads = () => [{ index: 0, axes: [], buttons: [{ pressed: true }] }]));
  await hears(page, "PUSH 3 13");
});

onPage("a hot key records a clip", () => walker, {}, async (page) => {
  const toggle = async () => {
    await page.keyboard.down("Alt");
    await page.keyboard.press("c");
    await page.keyboard.up("Alt");
  };
  await startWalker(page);
  await toggle();
  await push(page, "ArrowUp", "1 14");
  await sleep(1000);
  await toggle();
  await eventually(() => existsSync(join(scratch, "walker.webm")), "the download");
});

/** The display asks for a picture at this rate, on a clock that waits for nobody. Counts the frames in ten seconds. */
function withDisplayAt(rate) {
  return `{
    let now = 0;
    performance.now = () => now;
    window.requestAnimationFrame = (draw) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => now < 10000 ? draw((now += 1000 / ${rate})) : (window.isOver = true);
      port2.postMessage(0);
    };
    window.looks = 0;
    navigator.getGamepads = () => (window.looks++, []);
  }`;
}

for (const rate of [30, 60, 120, 144]) {
  onPage(`the pace is the Atari's at ${rate} Hz`, () => paddle, { before: withDisplayAt(rate) }, async (page) => {
    await page.keyboard.press("Enter");
    await eventually(() => page.evaluate(() => window.isOver), "ten seconds");
    const frames = await page.evaluate(() => window.looks);
    assert.ok(Math.abs(frames - 599.2) < 3, `${frames} frames`);
  });
}

test("a page plays from a static host, in a frame that may store nothing", async () => {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("Content-Type", "text/html");
    const frame = `<link rel=icon href=data:,><iframe src=/game sandbox=allow-scripts width=700 height=500></iframe>`;
    response.end(request.url === "/game" ? readFileSync(fileURLToPath(diary)) : frame);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const page = await browser.newPage();
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const frame = await (await page.$("iframe")).contentFrame();
    await frame.waitForSelector("[data-state=ready]");
    await page.mouse.click(300, 200);
    await eventually(async () => /keeps no saves/.test(await text(frame, "#notice")), "the notice");
    await page.keyboard.type("x\n");
    await eventually(() => isMoving(frame), "the game to play on");
    assert.deepEqual(asked, ["/", "/game"]);
  } finally {
    await page.close();
    server.close();
  }
});

test("a browser that cannot run the game says so", async () => {
  for (const missing of ["WebAssembly", "DecompressionStream"]) {
    const page = await browser.newPage();
    await page.evaluateOnNewDocument((name) => delete window[name], missing);
    await page.goto(controls);
    await page.waitForSelector("#status::-p-text(This browser cannot run the game)", { visible: true });
    await page.close();
  }
});

onPage("tbc.run refuses what the flags refuse", () => controls, {}, async (page) => {
  const run = (options) => page.evaluate((it) => window.tbc.run(it).then(({ status, error }) => [status, error]), options);
  assert.deepEqual(await run({ seed: 0 }), [2, "--seed 0: expected a whole number from 1 to 4294967295\n"]);
  assert.deepEqual(await run({ frame: 1 }), [2, "there is no option frame\n"]);
  assert.match((await run({ input: "\n5 stick0 sideways" })).join(), /^1,input:2: a stick is/);
});

test("a crate with a build script becomes the same page", { skip: !process.env.CRATE_PAGE }, async () => {
  const { page, complaints } = await open(browser, pathToFileURL(process.env.CRATE_PAGE).href);
  const { status, pixels } = await page.evaluate(async () => {
    const result = await window.tbc.run({ frames: 100 });
    return { ...result, pixels: new Set(result.pixels).size };
  });
  assert.ok(status === 0 && pixels > 1 && complaints.length === 0);
});
