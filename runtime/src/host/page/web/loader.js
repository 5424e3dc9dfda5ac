// The only script that a page holds as plain text. The others are packed, like the module, to keep the page small.

/** @param {string} text Its characters are bytes. */
function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @param {string} id An element whose text is gzip in base64. */
function unpack(id) {
  const packed = new Response(bytesOf(atob(document.getElementById(id)?.textContent ?? "")));
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
}

const compiled = unpack("module")
  .arrayBuffer()
  .then((bytes) => WebAssembly.compile(bytes));
const loaded = unpack("script")
  .text()
  .then((text) => document.body.append(Object.assign(document.createElement("script"), { text })));

Object.assign(window, { tbc: { run: (options = {}) => loaded.then(() => runHeadless(options)) } });
