// The picture.

const WIDTH = 336;
const HEIGHT = 240;
const canvas = find("picture", HTMLCanvasElement);

class Display {
  palette = new Uint32Array(256);
  colours = new Uint8Array(WIDTH * HEIGHT);
  image = new ImageData(WIDTH, HEIGHT);
  isPainted = true;
  /** @type {MediaRecorder | undefined} */
  clip;

  /** @param {Uint8Array} triples Red, green and blue for each of the Atari's colours. */
  setPalette(triples) {
    const channels = new Uint8Array(this.palette.buffer).fill(255);
    triples.forEach((level, index) => (channels[index + Math.floor(index / 3)] = level));
  }

  /** Several frames may pass before one is seen, so this only keeps it. @param {Uint8Array} colours */
  keep(colours) {
    this.colours.set(colours);
    this.isPainted = false;
  }

  paint() {
    if (this.isPainted) return;
    const { colours, palette, image } = this;
    const pixels = new Uint32Array(image.data.buffer);
    for (let index = 0; index < pixels.length; index++) pixels[index] = palette[colours[index]];
    canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
    this.isPainted = true;
  }

  /** @param {string} name */
  save(name) {
    this.paint();
    canvas.toBlob((png) => png && download(`${name}.png`, png));
  }

  /** Starts a film of the picture, or ends it and has it downloaded. @param {string} name */
  toggleClip(name) {
    const { clip } = this;
    this.clip = undefined;
    if (clip) return (notify(""), clip.stop());
    if (!window.MediaRecorder) return notify("This browser cannot record a clip.");
    this.clip = new MediaRecorder(canvas.captureStream(), { videoBitsPerSecond: 4e6 });
    this.clip.ondataavailable = ({ data }) => download(`${name}.${data.type.includes("mp4") ? "mp4" : "webm"}`, data);
    this.clip.start();
    notify("Recording a clip. The same key ends it.");
  }
}

function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
  change?.catch(() => notify("This page may not fill the screen here."));
}

