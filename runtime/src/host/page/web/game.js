// The game on the page: its first picture, then the game itself, with the buttons around it.

const display = new Display();
const speaker = new Speaker();
const events = new Events();
const description = new Description();

/** @type {Record<string, string>} */
const STATE_TEXTS = { paused: "Paused", ended: "The program has ended." };

const nextTick = () => /** @type {Promise<number>} */ (new Promise(requestAnimationFrame));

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
  /** @param {number} until */
  async function sleep(until) {
    display.paint();
    do tick = await nextTick();
    while (tick < until || document.hidden || document.querySelector("dialog[open]"));
    resumed = performance.now();
  }
  return (/** @type {number} */ until) =>
    until <= tick && performance.now() - resumed < TIME_SLICE ? undefined : sleep(until);
}

/** @param {Saves} saves */
function play(saves) {
  /** @type {Services} */
  const services = {
    ...saves.services(),
    task: () => "play",
    seed: () => String(crypto.getRandomValues(new Uint32Array(1))[0]),
    events: () => events.take(),
    picture: (_, colours) => display.keep(colours),
    soundLeft: () => speaker.left(),
    sound: (_, bytes) => speaker.play(bytes),
    fullScreen: toggleFullScreen,
    screenshot: () => display.save(saves.game),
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

/** @param {() => void} start */
function connectButtons(start) {
  for (const button of document.querySelectorAll("button")) {
    const { taps, opens } = button.dataset;
    if (opens) button.addEventListener("click", () => openDialog(opens));
    // Before the start there is nothing to pause or restart.
    if (taps) button.onclick = () => (hasStarted() || taps === "Mute") && events.tap("button", taps);
    if (taps) button.addEventListener("click", start);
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
  function start() {
    if (hasStarted()) return;
    showState("playing", "");
    speaker.unlock();
    play(saves).catch(showFault);
  }
  description.show();
  connectSaves(saves);
  connectButtons(start);
  connectControls(events, description.reads);
  const chords = new Set(description.rows.flatMap((row) => row.keys.split(", ")));
  /** The key that starts the game types nothing. @param {KeyboardEvent} event */
  function isWanted({ key }) {
    const reachesGame = hasStarted() || /^(Arrow|Shift|Control|Alt|F\d)/.test(key);
    if (!/^(Shift|Alt)/.test(key)) start();
    return reachesGame;
  }
  listenToKeys(events, isWanted, chords);
  addEventListener("pointerup", ({ target }) => {
    if (target instanceof Element && target.closest("nav, dialog")) return;
    // In a frame, this is what brings the keys here.
    window.focus();
    start();
  });
  for (const type of ["pointerup", "touchend", "keydown"]) addEventListener(type, () => hasStarted() && speaker.unlock());
  addEventListener("gamepadconnected", start);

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
