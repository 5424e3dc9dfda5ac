// Keys and gamepads, as lines for `events.rs`, which gives them their meaning.

class Events {
  /** @type {string[]} */
  lines = [];
  /** What each gamepad's buttons and axes said last. @type {Map<number, string[]>} */
  pads = new Map();

  /** @param {"key" | "button"} kind @param {string} name @param {boolean} isDown */
  set(kind, name, isDown) {
    this.lines.push(`${kind} ${name} ${isDown ? "down" : "up"}`);
  }

  /** @param {"key" | "button"} kind @param {string} name */
  tap(kind, name) {
    this.set(kind, name, true);
    this.set(kind, name, false);
  }

  /** @param {string} character */
  type(character) {
    this.lines.push(`character ${character.codePointAt(0)}`);
  }

  /** @param {number} across @param {number} down Both from 0 to 1. */
  point(across, down) {
    this.lines.push(`pointer ${across} ${down}`);
  }

  /** The module refuses a long text, so the start of one is enough. @param {string} text */
  paste(text) {
    this.lines.push(["paste", ...Array.from(text.slice(0, 1 << 14), (character) => character.codePointAt(0))].join(" "));
  }

  letGo() {
    this.lines.push("blur");
  }

  take() {
    const pads = gamepads();
    for (const index of this.pads.keys()) {
      if (!pads.some((pad) => pad.index === index) && this.pads.delete(index)) {
        this.lines.push(`pad ${index} disconnected`);
      }
    }
    for (const { index, axes, buttons } of pads) {
      const state = [
        "connected",
        ...axes.map((position, axis) => `axis ${axis} ${position}`),
        ...buttons.map(({ pressed }, button) => `button ${button} ${pressed ? "down" : "up"}`),
      ];
      const changes = state.filter((line, place) => line !== this.pads.get(index)?.[place]);
      this.lines.push(...changes.map((line) => `pad ${index} ${line}`));
      this.pads.set(index, state);
    }
    return this.lines.splice(0).join("\n");
  }
}

function gamepads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // They are denied to pages over plain HTTP, and to some frames.
    return [];
  }
}

/** @param {KeyboardEvent} event */
function isForTheBrowser({ key, ctrlKey, altKey, metaKey, shiftKey }) {
  const isShortcut = ctrlKey && !altKey && (/^[wtnrlqv\d+=-]$|^Page/i.test(key) || (shiftKey && key.length === 1));
  return metaKey || isShortcut || /^(F5|F11|F12|Tab)$/.test(key) || (altKey && key.startsWith("Arrow"));
}

/**
 * @param {Events} events
 * @param {(event: KeyboardEvent) => boolean} isWanted Hears of each key that the game could have.
 * @param {Description} description
 */
function listenToKeys(events, isWanted, description) {
  /** Some phones' keyboards name no key. @param {KeyboardEvent} event */
  const codeOf = (event) => (event.code || event.key).replace(" ", "Space");
  addEventListener("keydown", (event) => {
    const pressesButton = event.target instanceof HTMLButtonElement && /^( |Enter)$/.test(event.key);
    const isComposed = event.isComposing || /^(Unidentified|Process|Dead)$/.test(event.key);
    if (pressesButton || isComposed || isForTheBrowser(event) || document.querySelector("dialog[open]")) return;
    const name = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    if (!event.altKey || description.uses(`Alt+${name}`)) event.preventDefault();
    if (!isWanted(event)) return;
    // A Mac reports Caps Lock as held for as long as it is on.
    if (event.key === "CapsLock") return events.tap("key", "CapsLock");
    events.set("key", codeOf(event), true);
    if ([...event.key].length === 1) events.type(event.key);
  });
  // While Command is down, a Mac tells of no other key that comes up.
  addEventListener("keyup", (event) => (event.key === "Meta" ? events.letGo() : events.set("key", codeOf(event), false)));
  addEventListener("paste", (event) => {
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    events.paste(event.clipboardData?.getData("text/plain") ?? "");
  });
  addEventListener("blur", () => events.letGo());
}

