// The game on the page: its first picture, then the game itself, with the buttons around it.

const display = new Display();
const speaker = new Speaker();
const events = new Events();
const description = new Description();

/** @type {Record<string, string>} */
const STATE_TEXTS = { paused: "Paused", rewinding: "Rewinding", ended: "The program has ended." };

/** @param {string} state @param {string} text */
function showState(state, text) {
  document.body.dataset.state = state;
  find("status", HTMLElement).textContent = text;
  find("pause", HTMLElement).ariaPressed = String(state === "paused");
}

/** The game stands still while it is open. @param {string} id */
function openDialog(id) {
  events.letGo();
  find(id, HTMLDialogElement).showModal();
}

/** A `wait` that keeps to the wall clock, whatever the display's rate. */
function pacing() {
  /** When the display last asked for a picture. All frames that were due by then are made before the next. */
  let tick = 0;
  let resumed = 0;
  /** Ends a sleep at once. */
  let wake = () => {};
  // A hidden page may be closed with no further word, so the module gets one turn in which to keep the game.
  const leave = () => (events.lines.push("hidden"), wake());
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  /** @param {number} until */
  async function sleep(until) {
    display.paint();
    await new Promise((resolve) => {
      let request = 0;
      wake = () => (cancelAnimationFrame(request), resolve(undefined));
      /** @param {number} now */
      function look(now) {
        tick = now;
        if (tick < until || document.hidden || document.querySelector("dialog[open]")) request = requestAnimationFrame(look);
        else wake();
      }
      request = requestAnimationFrame(look);
    });
    resumed = performance.now();
  }
  return (/** @type {number} */ until) =>
    until <= tick && performance.now() - resumed < TIME_SLICE ? undefined : sleep(until);
}

/** @param {Saves} saves @param {"play" | "resume"} task */
function play(saves, task) {
  /** @type {Services} */
  const services = {
    ...saves.services(),
    ...description.services(),
    task: () => task,
    seed: () => String(crypto.getRandomValues(new Uint32Array(1))[0]),
    events: () => events.take(),
    picture: (_, colours) => display.keep(colours),
    soundLeft: () => speaker.left(),
    sound: (_, bytes) => speaker.play(bytes),
    fullScreen: toggleFullScreen,
    screenshot: () => display.save(saves.game),
    clip: () => display.toggleClip(saves.game),
    clipboard: () => void navigator.clipboard?.readText().then((text) => events.paste(text), () => notify("Paste with Ctrl+V.")),
    notice: (_, text) => notify(decode(text)),
    canResume: (answer) => void (find("resume", HTMLElement).hidden = answer !== "yes"),
    muted: (answer) => void (find("mute", HTMLElement).ariaPressed = String(answer === "yes")),
    state(state, failure) {
      if (state !== "help") return showState(state, STATE_TEXTS[state] ?? decode(failure));
      openDialog("help");
      // The module hears of this when the dialog has closed.
      events.tap("button", "Help");
    },
  };
  return runMachine(services, pacing());
}

/** @param {(task?: "play" | "resume") => void} start */
function connectButtons(start) {
  for (const button of document.querySelectorAll("button")) {
    const { taps, opens } = button.dataset;
    if (opens) button.addEventListener("click", () => openDialog(opens));
    // Before the start there is nothing to pause or restart.
    if (taps) {
      button.onclick = () => {
        button.closest("dialog")?.close();
        if (hasStarted() || taps === "Mute" || taps === "Remap") events.tap("button", taps);
        start(taps === "Resume" ? "resume" : "play");
      };
    }
    // A clicked button would keep the focus, and take Space from the game.
    if (!button.closest("dialog")) button.onmousedown = (event) => event.preventDefault();
  }
  find("screenshot", HTMLElement).onclick = () => display.save(description.about.name);
  find("full-screen", HTMLElement).onclick = toggleFullScreen;
  find("full-screen", HTMLElement).hidden = !document.fullscreenEnabled;
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onclick = (event) => event.target === dialog && dialog.close();
    dialog.addEventListener("keydown", (event) => event.key === "F1" && (event.preventDefault(), dialog.close()));
  }
}

const hasStarted = () => document.body.dataset.state !== "ready";

/** Puts the page in order, once the program is described. */
function prepare() {
  const saves = new Saves(description.about.name);
  /** @param {"play" | "resume"} task */
  function start(task = "play") {
    if (hasStarted()) return;
    showState("playing", "");
    speaker.unlock();
    play(saves, task).catch(showFault);
  }
  description.show();
  connectSaves(saves);
  connectButtons(start);
  connectControls(events, description.reads);
  find("resume", HTMLElement).hidden = saves.get("player/last-game.txt") === null;
  /** The key that starts the game types nothing. @param {KeyboardEvent} event */
  function isWanted({ key }) {
    const reachesGame = hasStarted() || /^(Arrow|Shift|Control|Alt|Page|F\d)/.test(key);
    if (!/^(Shift|Alt)/.test(key)) start();
    return reachesGame;
  }
  listenToKeys(events, isWanted, description);
  addEventListener("pointerup", ({ target }) => {
    if (target instanceof Element && target.closest("nav, dialog, #resume")) return;
    // In a frame, this is what brings the keys here.
    window.focus();
    start();
  });
  for (const type of ["pointerup", "touchend", "keydown"]) addEventListener(type, () => hasStarted() && speaker.unlock());
  addEventListener("gamepadconnected", () => start());

  const isTouched = document.body.classList.contains("touch");
  showState("ready", isTouched ? "Tap to play" : "Click or press a key to play");
}

/** @param {unknown} fault */
function showFault(fault) {
  const isOld = document.body.dataset.state === "loading";
  showState("failed", `${isOld ? "This browser cannot run the game" : "The game has stopped"} (${fault}).`);
}

function showFirstPicture() {
  /** @type {Services} */
  const services = {
    ...description.services(),
    read: (item) => new Saves(description.about.name).read(item),
    task: () => "describe",
    palette: (_, triples) => display.setPalette(triples),
    described: prepare,
    picture: (_, colours) => void (hasStarted() || display.keep(colours)),
  };
  // Once the game has started, this run is left to be forgotten.
  const wait = breathing(() => (hasStarted() ? new Promise(() => {}) : display.paint()));
  return runMachine(services, wait).then(() => display.paint());
}

showState("loading", "");
showFirstPicture().catch(showFault);
