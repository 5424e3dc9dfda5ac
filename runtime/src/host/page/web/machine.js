// Runs the program's module. `script.rs` is the other side.
//
// The program blocks, and a page may not. So Binaryen's Asyncify has made the module able to put its stack aside
// ("unwind") and to take it up again ("rewind").

/**
 * What the module can ask for, by name. An answer of null is a refusal.
 * @typedef {Record<string, (key: string, data: Uint8Array) => Uint8Array | string | null | void>} Services
 */

const UNWINDING = 1;
const REWINDING = 2;
const WASM_PAGE = 65536;
const STACK_PAGES = 32;
/** How long a program may keep the page from drawing, in milliseconds. */
const TIME_SLICE = 40;

/** @param {Uint8Array} bytes */
const decode = (bytes) => new TextDecoder().decode(bytes);

/**
 * Runs a fresh instance to its end, and gives its exit status.
 * @param {Services} services
 * @param {(until: number) => Promise<unknown> | undefined} wait Gives a promise if the program has to stand still.
 * @returns {Promise<number>}
 */
async function runMachine(services, wait) {
  /** @type {Uint8Array} */
  let answer = new Uint8Array();
  /** What to do once the stack is unwound. @type {(() => Promise<unknown>) | undefined} */
  let errand;

  /** @type {(start: number, length?: number) => Uint8Array} */
  const bytes = (start, length) => new Uint8Array(wasm.memory.buffer, start >>> 0, length);
  /** Where the unwound stack ends, and where it must end at the latest. */
  const bounds = () => new Uint32Array(wasm.memory.buffer, stack, 2);

  /** The module calls such an import twice: to leave, and when it is back. @param {() => typeof errand} plan */
  function block(plan) {
    if (wasm.asyncify_get_state() === REWINDING) return wasm.asyncify_stop_rewind();
    errand = plan();
    if (!errand) return;
    bounds().set([stack + 8, stack + STACK_PAGES * WASM_PAGE]);
    wasm.asyncify_start_unwind(stack);
  }

  /** @template T @param {() => T} exported */
  async function call(exported) {
    for (;;) {
      const result = exported();
      if (wasm.asyncify_get_state() !== UNWINDING) return result;
      wasm.asyncify_stop_unwind();
      const unwound = bytes(stack, bounds()[0] - stack).slice();
      await errand?.();
      bytes(stack).set(unwound);
      wasm.asyncify_start_rewind(stack);
    }
  }

  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const imports = {
    ask(service, serviceLength, key, keyLength, data, dataLength) {
      const serve = services[decode(bytes(service, serviceLength))];
      const result = serve(decode(bytes(key, keyLength)), bytes(data, dataLength));
      if (result === null) return -1;
      answer = result instanceof Uint8Array ? result : new TextEncoder().encode(result ?? "");
      return answer.length;
    },
    take: (place) => answer.length && bytes(place).set(answer),
    now: () => performance.now(),
    wait: (until) =>
      block(() => {
        const waiting = wait(until);
        return waiting && (() => waiting);
      }),
    // A promise's reaction starts on an empty stack.
    call_on_empty_stack: (callee) => block(() => () => Promise.resolve().then(() => call(() => wasm.tbc_call(callee)))),
  };
  const instance = await WebAssembly.instantiate(await compiled, { tbc: imports });
  const wasm = /** @type {Exports} */ (instance.exports);
  const stack = wasm.memory.grow(STACK_PAGES) * WASM_PAGE;
  return call(() => wasm.main(0, 0));
}

/**
 * A `wait` for a run that goes flat out, and only lets the page breathe.
 * @param {() => Promise<unknown> | void} [meanwhile]
 */
function breathing(meanwhile) {
  let since = performance.now();
  return () => {
    if (performance.now() - since < TIME_SLICE) return undefined;
    // A timer would be slowed down in a hidden tab.
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(null);
    return Promise.all([meanwhile?.(), new Promise((resolve) => (port1.onmessage = resolve))]).then(() => {
      port1.close();
      since = performance.now();
    });
  };
}

