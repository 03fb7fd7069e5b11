import { type Box, box, centerOf, heightOf, type Point, widthOf } from "./geometry.ts";
import { Signal } from "./signal.ts";

const ZOOMS = [1 / 256, 1 / 128, 1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const FIT_MARGIN = 8;

const allowed = (zoom: number) => Math.min(Math.max(zoom, ZOOMS[0]), ZOOMS[ZOOMS.length - 1]);

/** Which part of the plane is on screen. Screen points are in CSS pixels from the viewport's top left. */
export class Camera extends Signal {
  center: Point = { x: 0, y: 0 };
  zoom = 1;
  width = 1;
  height = 1;

  /** Where the plane's origin is on screen. It is on a whole pixel, so that art does not shimmer in a pan. */
  get origin(): Point {
    const { center, zoom } = this;
    return { x: Math.round(this.width / 2 - center.x * zoom), y: Math.round(this.height / 2 - center.y * zoom) };
  }

  get view(): Box {
    const { x, y } = this.toPlane({ x: 0, y: 0 });
    return box(x, y, x + this.width / this.zoom, y + this.height / this.zoom);
  }

  toPlane({ x, y }: Point): Point {
    const { origin, zoom } = this;
    return { x: (x - origin.x) / zoom, y: (y - origin.y) / zoom };
  }

  toScreen({ x, y }: Point): Point {
    const { origin, zoom } = this;
    return { x: x * zoom + origin.x, y: y * zoom + origin.y };
  }

  look(center: Point, zoom = this.zoom): void {
    if (!Number.isFinite(center.x + center.y + zoom)) return;
    this.center = center;
    this.zoom = allowed(zoom);
    this.emit();
  }

  resize(width: number, height: number): void {
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    this.emit();
  }

  /** Moves the picture by screen pixels. */
  pan({ x, y }: Point): void {
    this.look({ x: this.center.x - x / this.zoom, y: this.center.y - y / this.zoom });
  }

  /** Zooms, keeping still what is under a screen point. */
  zoomAbout({ x, y }: Point, zoom: number): void {
    const change = 1 / this.zoom - 1 / allowed(zoom);
    const { center, width, height } = this;
    this.look({ x: center.x + (x - width / 2) * change, y: center.y + (y - height / 2) * change }, zoom);
  }

  /** Goes to the next round zoom, inward or outward. */
  step(direction: 1 | -1): void {
    this.look(this.center, direction > 0 ? ZOOMS.find((z) => z > this.zoom) : ZOOMS.findLast((z) => z < this.zoom));
  }

  /** Shows all of an area, magnified no more than `most`. */
  fit(area: Box, most = 4): void {
    const room = (size: number) => Math.max(size - 2 * FIT_MARGIN, 1);
    const zoom = Math.min(room(this.width) / widthOf(area), room(this.height) / heightOf(area), most);
    this.look(centerOf(area), zoom > 1 && zoom < most ? Math.floor(zoom * 4) / 4 : zoom);
  }
}
