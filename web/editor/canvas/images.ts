import type { Entity, World } from "plinth-ecs";
import { Asset } from "../level.ts";

/** The widest and tallest texture that is made. */
const LARGEST = 8192;

export function context2d(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const canvas = new OffscreenCanvas(Math.max(width, 1), Math.max(height, 1));
  return canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
}

/** Reads `#RRGGBB` or `#AARRGGBB`. */
export function colorOf(text: string): { rgb: number; alpha: number } | undefined {
  const [, alpha = "ff", rgb] = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(text) ?? [];
  return rgb ? { rgb: Number.parseInt(rgb, 16), alpha: Number.parseInt(alpha, 16) / 255 } : undefined;
}

/** An asset's picture with one colour made clear, or `undefined` if the browser cannot read it. */
export async function decode(world: World, asset: Entity, transparent: string): Promise<OffscreenCanvas | undefined> {
  const bytes = world.field(Asset, "bytes").get(asset) as Uint8Array<ArrayBuffer>;
  const bitmap = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" }).catch(() => undefined);
  if (!bitmap) return undefined;
  const context = context2d(bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  const clear = colorOf(transparent);
  if (clear) {
    const image = context.getImageData(0, 0, bitmap.width, bitmap.height);
    const { data } = image;
    for (let i = 0; i < data.length; i += 4) {
      if (((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === clear.rgb) data[i + 3] = 0;
    }
    context.putImageData(image, 0, 0);
  }
  bitmap.close();
  return context.canvas;
}

/** Many images in one, so that a layer is one draw call whatever its tiles. */
export interface Atlas {
  context: OffscreenCanvasRenderingContext2D;
  /** Less than 1 if the images had to shrink to fit. */
  scale: number;
  corners: Map<OffscreenCanvas, { x: number; y: number }>;
}

/** Packs images on shelves, tallest first. */
export function pack(images: OffscreenCanvas[], scale = 1): Atlas {
  const size = (length: number) => Math.ceil(length * scale);
  const area = images.reduce((sum, image) => sum + size(image.width) * size(image.height), 0);
  const width = images.reduce((most, image) => Math.max(most, size(image.width)), Math.ceil(Math.sqrt(area)));
  const corners: Atlas["corners"] = new Map();
  let [x, y, height] = [0, 0, 0];
  for (const image of images.toSorted((a, b) => b.height - a.height)) {
    if (x + size(image.width) > width) [x, y] = [0, height];
    corners.set(image, { x, y });
    x += size(image.width);
    height = Math.max(height, y + size(image.height));
  }
  if (Math.max(width, height) > LARGEST) return pack(images, scale / 2);
  const context = context2d(width, height);
  for (const [image, at] of corners) context.drawImage(image, at.x, at.y, size(image.width), size(image.height));
  return { context, scale, corners };
}
