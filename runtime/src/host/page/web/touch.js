// The controls on the screen, the mouse, and a phone's keyboard.

/** How far from its middle the stick must be touched, as a part of its width. */
const DEAD_ZONE = 0.12;
/** The sine of 22.5 degrees, which gives the eight directions equal angles. */
const LEAN = 0.383;

/**
 * Follows one pointer from when it goes down on the element until it lets go, wherever it moves.
 * @param {HTMLElement} element
 * @param {(event: PointerEvent | undefined) => void} follow
 */
function track(element, follow) {
  /** @type {number | undefined} */
  let pointer;
  element.addEventListener("pointerdown", (event) => {
    pointer = event.pointerId;
    if (event.isTrusted) element.setPointerCapture(pointer);
    follow(event);
  });
  element.addEventListener("pointermove", (event) => event.pointerId === pointer && follow(event));
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      if (event.pointerId !== pointer) return;
      pointer = undefined;
      follow(undefined);
    });
  }
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** How far across and down an element a pointer is, from 0 to 1. @param {HTMLElement} element @param {PointerEvent} event */
function placeIn(element, event) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [(event.clientX - left) / width, (event.clientY - top) / height];
}

/** @param {Events} events @param {number} port */
function connectStick(events, port) {
  const stick = find("stick", HTMLElement);
  /** @type {Record<string, boolean>} */
  let before = { Up: false, Down: false, Left: false, Right: false };
  track(stick, (event) => {
    const [x, y] = event ? placeIn(stick, event).map((place) => place - 0.5) : [0, 0];
    const least = Math.hypot(x, y) < DEAD_ZONE ? Infinity : LEAN * Math.hypot(x, y);
    const now = { Up: -y > least, Down: y > least, Left: -x > least, Right: x > least };
    for (const [direction, isDown] of Object.entries(now)) {
      if (isDown !== before[direction]) events.set("button", direction + port, isDown);
    }
    before = now;
    stick.style.setProperty("--x", String(Number(now.Right) - Number(now.Left)));
    stick.style.setProperty("--y", String(Number(now.Down) - Number(now.Up)));
  });
}

/** @param {Events} events @param {HTMLButtonElement} button */
function connectButton(events, button) {
  const [kind, name] = /** @type {["key" | "button", string]} */ (String(button.dataset.holds).split(" "));
  track(button, (event) => {
    if (button.classList.contains("held") !== button.classList.toggle("held", Boolean(event))) {
      events.set(kind, name, Boolean(event));
    }
  });
  // A click without a pointer comes from the keyboard or a screen reader.
  button.addEventListener("click", (event) => event.detail === 0 && events.tap(kind, name));
}

/** The paddles' buttons are the left and right switches of the first port. @param {Events} events */
function connectPaddles(events) {
  for (const surface of [canvas, find("paddle", HTMLElement)]) {
    /** @param {PointerEvent} event */
    const turn = (event) => {
      const [across, down] = placeIn(surface, event);
      events.point(across, down);
      surface.style.setProperty("--x", String(Math.min(1, Math.max(0, across))));
    };
    track(surface, (event) => event && turn(event));
    surface.addEventListener("pointermove", turn);
  }
  /** @param {MouseEvent} event */
  const click = (event) => events.set("button", event.button === 0 ? "Left0" : "Right0", event.type === "mousedown");
  canvas.addEventListener("mousedown", click);
  addEventListener("mouseup", click);
}

/** A phone's keyboard often reports no keys, but only what it does to a text field. @param {Events} events */
function connectTextField(events) {
  const field = find("typing", HTMLInputElement);
  // Backspace is heard of only if there is something to delete.
  const filler = " ".repeat(64);
  let before = (field.value = filler);
  field.addEventListener("input", (event) => {
    let same = 0;
    while (same < before.length && before[same] === field.value[same]) same++;
    for (let count = same; count < before.length; count++) events.tap("key", "Backspace");
    for (const character of field.value.slice(same)) events.type(character);
    if (!(event instanceof InputEvent && event.isComposing)) field.value = filler;
    before = field.value;
  });
  field.addEventListener("focus", () => field.setSelectionRange(field.value.length, field.value.length));
  find("keyboard", HTMLElement).onclick = () => (document.activeElement === field ? field.blur() : field.focus());
}

/** @param {Events} events @param {Set<string>} reads The controls that the program can read. */
function connectControls(events, reads) {
  const page = document.body.classList;
  const port = reads.has("Stick1") && !reads.has("Stick0") ? 1 : 0;
  const hasStick = reads.has("Stick0") || reads.has("Stick1");
  page.toggle("touch", matchMedia("(pointer: coarse)").matches);
  addEventListener("touchend", () => page.add("touch"));
  page.add(reads.has("Paddles") ? "paddles" : "no-paddles", hasStick ? "stick" : "no-stick");
  for (const input of reads) document.querySelectorAll(`[data-input=${input}]`).forEach((it) => it.classList.add("read"));

  find("fire", HTMLElement).dataset.holds = `button ${reads.has("Paddles") && !hasStick ? "Left0" : `Fire${port}`}`;
  for (const button of document.querySelectorAll("button")) if (button.dataset.holds) connectButton(events, button);
  const more = find("more", HTMLElement);
  more.onclick = () => more.setAttribute("aria-expanded", String(page.toggle("more")));
  connectStick(events, port);
  connectTextField(events);
  // Elsewhere a click would push the stick.
  if (reads.has("Paddles")) connectPaddles(events);
}

