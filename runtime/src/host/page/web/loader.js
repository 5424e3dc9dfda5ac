// The only script that a page holds as plain text. The others are packed, like the module, to keep the page small.

/** The digits run from "(" and skip "<". A short last group is filled up with the highest. @param {string} text */
function fromBase85(text) {
  const groups = new DataView(new ArrayBuffer(Math.ceil(text.length / 5) * 4));
  for (let start = 0; start < text.length; start += 5) {
    let number = 0;
    for (let index = start; index < start + 5; index++) {
      const sign = index < text.length ? text.charCodeAt(index) : 125;
      number = number * 85 + sign - (sign > 60 ? 41 : 40);
    }
    groups.setUint32((start / 5) * 4, number);
  }
  return new Uint8Array(groups.buffer, 0, Math.floor((text.length * 4) / 5));
}

/** @param {string} id An element whose text is gzip in base 85. */
function unpack(id) {
  const packed = new Response(fromBase85(document.getElementById(id)?.textContent ?? ""));
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
}

const compiled = unpack("module")
  .arrayBuffer()
  .then((bytes) => WebAssembly.compile(bytes));
const loaded = unpack("script")
  .text()
  .then((text) => document.body.append(Object.assign(document.createElement("script"), { text })));

Object.assign(window, { tbc: { run: (options = {}) => loaded.then(() => runHeadless(options)) } });
