// The loudspeaker. The module keeps it fed and makes up for drift, so this only plays what it is sent.

const SAMPLE_RATE = 48000;

class SampleQueue {
  /** @type {Int16Array[]} */
  chunks = [];
  offset = 0;
  level = 0;
  played = 0;

  /** @param {Float32Array} output */
  fill(output) {
    for (let index = 0; index < output.length; index++) {
      const chunk = this.chunks[0];
      if (chunk) {
        this.level = chunk[this.offset++] / 32768;
        this.played++;
        if (this.offset === chunk.length) [this.chunks, this.offset] = [this.chunks.slice(1), 0];
      } else {
        // Dropping to zero at once would click.
        this.level = Math.abs(this.level) < 1e-5 ? 0 : this.level * 0.99;
      }
      output[index] = this.level;
    }
  }
}

/** Runs on the audio thread, which gets it as text. */
function defineProcessor() {
  class Processor extends AudioWorkletProcessor {
    queue = new SampleQueue();
    calls = 0;

    constructor() {
      super();
      this.port.onmessage = (message) => this.queue.chunks.push(message.data);
    }

    /** @param {unknown} _inputs @param {Float32Array[][]} outputs */
    process(_inputs, outputs) {
      this.queue.fill(outputs[0][0]);
      if (this.calls++ % 4 === 0) this.port.postMessage(this.queue.played);
      return true;
    }
  }
  registerProcessor("tbc", Processor);
}

class Speaker {
  /** @type {AudioContext | undefined} */
  context;
  /** @type {((samples: Int16Array) => void) | undefined} */
  send;
  sent = 0;
  played = 0;

  /** Browsers allow sound only in answer to the player, and phones take it away again after a call. */
  unlock() {
    if (!this.context && window.AudioContext) {
      const context = (this.context = new AudioContext({ sampleRate: SAMPLE_RATE }));
      // A page that comes over plain HTTP has no worklets.
      this.connectWorklet(context).catch(() => this.connectCallback(context));
    }
    if (this.context?.state !== "running") this.context?.resume().catch(() => {});
  }

  /** @param {AudioContext} context */
  async connectWorklet(context) {
    const source = encodeURIComponent(`${SampleQueue}\n(${defineProcessor})();`);
    await context.audioWorklet.addModule(`data:text/javascript,${source}`);
    const node = new AudioWorkletNode(context, "tbc", { numberOfInputs: 0, outputChannelCount: [1] });
    node.port.onmessage = (message) => (this.played = message.data);
    node.connect(context.destination);
    this.send = (samples) => node.port.postMessage(samples, [samples.buffer]);
  }

  /** @param {AudioContext} context */
  connectCallback(context) {
    const queue = new SampleQueue();
    const node = context.createScriptProcessor(2048, 0, 1);
    node.onaudioprocess = (event) => {
      queue.fill(event.outputBuffer.getChannelData(0));
      this.played = queue.played;
    };
    node.connect(context.destination);
    this.send = (samples) => queue.chunks.push(samples);
  }

  /** How many samples wait to be played, or null if none can be. */
  left() {
    return this.send && this.context?.state === "running" ? String(this.sent - this.played) : null;
  }

  /** @param {Uint8Array} bytes */
  play(bytes) {
    this.sent += bytes.length / 2;
    if (bytes.length) this.send?.(new Int16Array(bytes.slice().buffer));
  }
}

