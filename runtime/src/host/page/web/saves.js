// What a game keeps in the browser: the files of D:, the printer's text, the player's keys and the game that was left.
//
// Each is one item of localStorage, `tbc/1/GAME/disk/FILE`, `tbc/1/GAME/player/FILE` or `tbc/1/GAME/printer`, where 1
// is the format's version. A file has one character for each byte.

/** The runtime's own files. @type {Record<string, string>} */
const OWN_FILES = { ".catalog": "Catalog of D:", ".sectors": "Sectors of D:" };

/** A game that was left must not take the room that the files of D: need. */
const LARGEST_PLAYER_FILE = 1 << 20;

/** @param {string} text Its characters are bytes. */
function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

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

  /** @param {string} within */
  files(within) {
    const folder = this.prefix + within;
    const keys = this.storage ? Object.keys(this.storage) : [...this.unsaved.keys()];
    return keys.flatMap((key) => (key.startsWith(folder) ? [key.slice(folder.length)] : [])).sort();
  }

  /** @param {string} item */
  read(item) {
    const text = this.get(item);
    return text === null ? null : bytesOf(text);
  }

  /** @param {string} item @param {Uint8Array} bytes */
  write(item, bytes) {
    if (item.startsWith("player/") && bytes.length > LARGEST_PLAYER_FILE) return null;
    return this.set(item, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }

  /** @returns {Services} */
  services() {
    return {
      list: (folder) => this.files(folder).reduce((lines, name) => `${lines}${this.get(folder + name)?.length} ${name}\n`, ""),
      read: (item) => this.read(item),
      write: (item, bytes) => this.write(item, bytes),
      remove: (item) => this.remove(item),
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
  const rows = saves.files("disk/").map((name) => {
    const content = new Blob([saves.read(`disk/${name}`) ?? ""], { type: "application/octet-stream" });
    // Browsers save no name that starts with a dot.
    const [label, fileName] = name in OWN_FILES ? [OWN_FILES[name], saves.game + name] : [name, name];
    return row(label, `disk/${name}`, fileName, content);
  });
  for (const name of saves.files("player/")) {
    rows.push(row(name, `player/${name}`, `${saves.game}.${name}`, new Blob([saves.read(`player/${name}`) ?? ""])));
  }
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
  const playerFile = /\.(keys|last-game)\.txt$/.exec(plain)?.[1];
  if (!isPrinted && !playerFile && !(name in OWN_FILES) && !/^([\w@-]|%3F|%20){1,8}(\.([\w@-]|%3F){1,3})?$/.test(name)) {
    return `${file.name} needs a name that the Atari can use, such as SCORES.DAT.`;
  }
  if (file.size > LARGEST) return `${file.name} is larger than 4 MB.`;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const item = playerFile ? `player/${playerFile}.txt` : `disk/${name}`;
  const stored = isPrinted ? saves.set("printer", decode(bytes)) : saves.write(item, bytes);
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

