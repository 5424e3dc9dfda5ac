// `tbc.run`: the program without a screen, for tests. It leaves the game on the page and its saves alone.

const RUN_OPTIONS = ["frames", "seed", "ntsc", "speed", "input", "stdin", "font"];

/** @param {Record<string, unknown>} options */
async function runHeadless(options) {
  const result = { status: 2, text: "", error: "", pixels: new Uint8Array(WIDTH * HEIGHT) };
  const unknown = Object.keys(options).find((name) => !RUN_OPTIONS.includes(name));
  if (unknown !== undefined) return { ...result, error: `there is no option ${unknown}\n` };
  /** @type {Services} */
  const services = {
    task: () => "run",
    option(name) {
      const value = options[name] ?? null;
      return value === null || value instanceof Uint8Array ? value : String(name === "ntsc" ? Boolean(value) : value);
    },
    text: (_, text) => void (result.text += decode(text)),
    log: (_, line) => void (result.error += `${decode(line)}\n`),
    picture: (_, colours) => result.pixels.set(colours),
  };
  result.status = await runMachine(services, breathing());
  return result;
}

