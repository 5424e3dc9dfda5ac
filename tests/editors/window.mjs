// Debugs a program that is live in its window: what a person has typed there must survive a step back.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

writeFileSync("keys.bas", "10 GRAPHICS 19:SETCOLOR 4,8,4\n20 GET KEY\n30 SETCOLOR 4,KEY,6:PAUSE 4\n40 GOTO 20\n");
const adapter = spawn("tbc", ["debug"], { stdio: ["pipe", "pipe", "inherit"] });
const messages = [];
let pending = "";
adapter.stdout.setEncoding("latin1").on("data", (text) => {
  pending += text;
  for (let head; (head = /^Content-Length: (\d+)\r\n\r\n/.exec(pending)); ) {
    const end = head[0].length + Number(head[1]);
    if (pending.length < end) break;
    messages.push(JSON.parse(pending.slice(head[0].length, end)));
    pending = pending.slice(end);
  }
});

async function eventually(what, look, seconds = 60) {
  for (const deadline = Date.now() + 1000 * seconds; Date.now() < deadline; await sleep(50)) {
    const found = look();
    if (found) return found;
  }
  throw new Error(`waited in vain for ${what}, after ${JSON.stringify(messages)}`);
}

function take(isIt) {
  const index = messages.findIndex(isIt);
  return index >= 0 && messages.splice(index, 1)[0];
}

let seq = 0;
async function ask(command, args = {}) {
  const body = JSON.stringify({ seq: ++seq, type: "request", command, arguments: args });
  adapter.stdin.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
  // The first launch builds the runtime.
  const response = await eventually(command, () => take((it) => it.request_seq === seq), 900);
  assert.ok(response.success, response.message);
  return response.body;
}

const event = (name) => eventually(name, () => take((it) => it.event === name));
const run = (...words) => execFileSync(words[0], words.slice(1), { encoding: "latin1" }).trim();
const key = async () => (await ask("evaluate", { expression: "KEY" })).result;

await ask("initialize");
await ask("launch", { program: "keys.bas", args: ["--scale", "2"] });
await ask("setBreakpoints", { source: { path: "keys.bas" }, breakpoints: [{ line: 4 }] });
await ask("configurationDone");
const window = run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^keys$");
const colour = () => run("import", "-window", window, "-depth", "8", "-crop", "1x1+200+200", "txt:-").match(/#\w{6}\b/)[0];
const newColour = (old) => eventually("another colour", () => (!old.includes(colour()) ? colour() : null));
run("xdotool", "windowfocus", "--sync", window);
await sleep(1000);
const blue = await newColour(["#000000"]);

run("xdotool", "key", "a");
await event("stopped");
const first = await newColour([blue]);
await ask("continue");
await sleep(500);
run("xdotool", "key", "l");
await event("stopped");
const second = await newColour([first]);
assert.equal(await key(), "76");

for (const [command, value, shown] of [["reverseContinue", "65", first], ["continue", "76", second]]) {
  await ask(command);
  await event("stopped");
  assert.equal(await key(), value);
  await eventually(`the picture after ${command}`, () => colour() === shown);
}

// The window answers while the program is held.
run("xdotool", "key", "alt+q");
await event("terminated");
await ask("disconnect");
adapter.stdin.end();
