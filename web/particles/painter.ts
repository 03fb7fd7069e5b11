import { type Galaxy, HEIGHT, WIDTH } from "./galaxy.ts";

/** Packs a colour as one pixel of an ImageData. */
function colour(r: number, g: number, b: number): number {
  return new Uint32Array(Uint8Array.of(r, g, b, 255).buffer)[0];
}

const SKY = colour(5, 6, 12);
const HIGHLIGHT = colour(94, 242, 184);

/** The index of the pixel under a position, or -1 outside the canvas. */
function pixelAt(x: number, y: number): number {
  const column = Math.floor(x + WIDTH / 2);
  const row = Math.floor(y + HEIGHT / 2);
  return column >= 0 && column < WIDTH && row >= 0 && row < HEIGHT ? row * WIDTH + column : -1;
}

/** Returns a function that draws the galaxy, straight from the module's columns. */
export function createPainter(canvas: HTMLCanvasElement, galaxy: Galaxy): () => void {
  canvas.width = WIDTH;
  canvas.height = HEIGHT;
  const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  const image = context.createImageData(WIDTH, HEIGHT);
  const channels = image.data;
  const pixels = new Uint32Array(channels.buffer);

  return () => {
    pixels.fill(SKY);
    galaxy.shining.batches((n, { x, y }, { r, g, b }) => {
      for (let i = 0; i < n; i++) {
        const at = 4 * pixelAt(x[i], y[i]);
        if (at < 0) continue;
        // The channels clamp, so crowded stars add up to white.
        channels[at] += r[i];
        channels[at + 1] += g[i];
        channels[at + 2] += b[i];
      }
    });
    galaxy.highlighted.batches((n, _, { x, y }) => {
      for (let i = 0; i < n; i++) {
        const at = pixelAt(x[i], y[i]);
        if (at >= 0) pixels[at] = HIGHLIGHT;
      }
    });
    context.putImageData(image, 0, 0);
  };
}
