// What a game keeps in the browser: the files of D: and the printer's text.
//
// Each is one item of localStorage, `tbc/1/GAME/disk/FILE` or `tbc/1/GAME/printer`, where 1 is the format's version.
// A file has one character for each byte.

/** The runtime's own files. @type {Record<string, string>} */
const OWN_FILES = { ".catalog": "Catalog of D:", ".sectors": "Sectors of D:" };

class Saves {
  /** Where the browser refuses storage, this stands in until the page closes. @type {Map<string, string>} */
  unsaved = new Map();
  /** @type {Storage | undefined} */
  storage;

  /** @param {string} game */
  constructor(game) {
    this.game = game;
    this.prefix = `tbc/1/${encodeURIComponent(game)}/`;
    try {
      this.storage = localStorage ?? undefined;
    } catch {
      this.storage = undefined;
    }
  }

  /** @param {string} item */
  get(item) {
    return this.storage ? this.storage.getItem(this.prefix + item) : (this.unsaved.get(this.prefix + item) ?? null);
  }

  /** Gives null if there is no room. The earlier text then stays. @param {string} item @param {string} text */
  set(item, text) {
    if (!this.storage) {
      this.unsaved.set(this.prefix + item, text);
      return notify("This browser keeps no saves here. Download them under Saves before you leave.");
    }
    try {
      return this.storage.setItem(this.prefix + item, text);
    } catch {
      notify("The browser's storage is full, so this was not saved.");
      return null;
    }
  }

  /** @param {string} item */
  remove(item) {
    this.storage?.removeItem(this.prefix + item);
    this.unsaved.delete(this.prefix + item);
  }

  files() {
    const folder = `${this.prefix}disk/`;
    const keys = this.storage ? Object.keys(this.storage) : [...this.unsaved.keys()];
    return keys.flatMap((key) => (key.startsWith(folder) ? [key.slice(folder.length)] : [])).sort();
  }

  /** @param {string} name */
  read(name) {
    const text = this.get(`disk/${name}`);
    return text === null ? null : bytesOf(text);
  }

  /** @param {string} name @param {Uint8Array} bytes */
  write(name, bytes) {
    return this.set(`disk/${name}`, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }

  /** @returns {Services} */
  services() {
    return {
      list: () => this.files().reduce((lines, name) => `${lines}${this.get(`disk/${name}`)?.length} ${name}\n`, ""),
      read: (name) => this.read(name),
      write: (name, bytes) => this.write(name, bytes),
      remove: (name) => this.remove(`disk/${name}`),
      print: (_, text) => this.set("printer", (this.get("printer") ?? "") + decode(text)),
    };
  }
}

/** @param {Saves} saves */
function listSaves(saves) {
  /** @param {string} label @param {string} item @param {string} fileName @param {Blob} content */
  function row(label, item, fileName, content) {
    const [get, remove] = [make("button", "Download"), make("button", "Delete")];
    get.ariaLabel = `Download ${label}`;
    get.onclick = () => download(fileName, content);
    remove.onclick = () => {
      remove.textContent = "Delete for good";
      remove.onclick = () => (saves.remove(item), listSaves(saves));
    };
    return make("tr", make("th", label), make("td", `${content.size} bytes`), make("td", get, remove));
  }
  const rows = saves.files().map((name) => {
    const content = new Blob([saves.read(name) ?? ""], { type: "application/octet-stream" });
    // Browsers save no name that starts with a dot.
    const [label, fileName] = name in OWN_FILES ? [OWN_FILES[name], saves.game + name] : [name, name];
    return row(label, `disk/${name}`, fileName, content);
  });
  const printed = saves.get("printer");
  if (printed) rows.push(row("Printer's text", "printer", `${saves.game}.printer.txt`, new Blob([printed])));
  find("save-list", HTMLElement).replaceChildren(...rows);
}

/** Says what became of the file. @param {Saves} saves @param {File} file */
async function putBack(saves, file) {
  const LARGEST = 4 << 20;
  // A second download of SCORE.DAT is called "SCORE (1).DAT".
  const plain = file.name.replace(/ ?\(\d+\)/, "");
  const name = Object.keys(OWN_FILES).find((own) => plain.endsWith(own)) ?? plain.toUpperCase();
  const isPrinted = plain.endsWith(".printer.txt");
  if (!isPrinted && !(name in OWN_FILES) && !/^([\w@-]|%3F|%20){1,8}(\.([\w@-]|%3F){1,3})?$/.test(name)) {
    return `${file.name} needs a name that the Atari can use, such as SCORES.DAT.`;
  }
  if (file.size > LARGEST) return `${file.name} is larger than 4 MB.`;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const stored = isPrinted ? saves.set("printer", decode(bytes)) : saves.write(name, bytes);
  return stored === null ? `There is no room for ${file.name}.` : `${file.name} is back.`;
}

/** @param {Saves} saves */
function connectSaves(saves) {
  const [chooser, result] = [find("put-back", HTMLInputElement), find("put-result", HTMLElement)];
  find("open-saves", HTMLElement).addEventListener("click", () => {
    result.textContent = "";
    listSaves(saves);
  });
  chooser.onchange = async () => {
    const results = await Promise.all([...(chooser.files ?? [])].map((file) => putBack(saves, file)));
    result.textContent = results.join(" ");
    chooser.value = "";
    listSaves(saves);
  };
}

