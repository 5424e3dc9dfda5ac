// What the module says of its program, and the help that is made of it.

/** @type {Record<string, string>} */
const INPUT_NAMES = {
  Stick0: "the joystick",
  Stick1: "a second joystick",
  Paddles: "paddles",
  Console: "the console keys",
  Keyboard: "the keyboard",
};

class Description {
  /** @type {Record<string, string>} */
  about = {};
  /** @type {Set<string>} */
  reads = new Set();
  /** A row without an input is one of the page's own keys. @type {{input: string, keys: string, does: string}[]} */
  rows = [];

  /** @returns {Services} */
  services() {
    return {
      about: (key, text) => void (this.about[key] = decode(text)),
      reads: (input) => void (input in INPUT_NAMES && this.reads.add(input)),
      keys: (_, lines) => {
        const rows = decode(lines).split("\n").slice(0, -1);
        this.rows = rows.map((row) => row.split("\t")).map(([input, keys, does]) => ({ input, keys, does }));
        this.showKeys();
      },
    };
  }

  show() {
    const { about, reads } = this;
    document.title = find("title", HTMLElement).textContent = canvas.ariaLabel = about.title;
    document.body.classList.add(about.video);
    find("license-text", HTMLElement).textContent = about.licenses;

    const inputs = new Intl.ListFormat("en-GB").format([...reads].map((input) => INPUT_NAMES[input]));
    find("reads", HTMLElement).textContent = inputs ? `This game uses ${inputs}.` : "This program seems to use no controls.";
  }

  /** Whether the game uses a key, which is named as the help does. @param {string} name */
  uses(name) {
    return this.rows.some(({ keys }) => keys.split(/,? /).includes(name));
  }

  showKeys() {
    const { reads, rows } = this;
    for (const table of document.querySelectorAll("#help table")) table.replaceChildren();
    // The keyboard's rows are of rare keys, which would bury the rest.
    const matters = (/** @type {string} */ input) => reads.has(input) && input !== "Keyboard";
    for (const { input, keys, does } of rows) {
      const table = matters(input) ? "game-keys" : input ? "other-keys" : "page-keys";
      find(table, HTMLElement).append(make("tr", make("th", keys), make("td", does)));
    }
  }
}

