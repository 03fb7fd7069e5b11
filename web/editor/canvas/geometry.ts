export interface Point {
  x: number;
  y: number;
}

/** An upright rectangle. In cells, `right` and `bottom` are the last ones inside. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const box = (left: number, top: number, right: number, bottom: number): Box => ({ left, top, right, bottom });

export const widthOf = (b: Box): number => b.right - b.left;
export const heightOf = (b: Box): number => b.bottom - b.top;
export const areaOf = (b: Box): number => widthOf(b) * heightOf(b);

/** The point that lies these fractions of the way across and down a box. */
export const within = (b: Box, across: number, down: number): Point => ({
  x: b.left + widthOf(b) * across,
  y: b.top + heightOf(b) * down,
});

export const centerOf = (b: Box): Point => within(b, 0.5, 0.5);

/** Clockwise from the top left. */
export const cornersOf = (b: Box): Point[] => [
  { x: b.left, y: b.top },
  { x: b.right, y: b.top },
  { x: b.right, y: b.bottom },
  { x: b.left, y: b.bottom },
];

/** The least box that holds the points. With none it is inside out, and overlaps nothing. */
export function around(points: Iterable<Point>): Box {
  const b = box(Infinity, Infinity, -Infinity, -Infinity);
  for (const { x, y } of points) {
    if (x < b.left) b.left = x;
    if (x > b.right) b.right = x;
    if (y < b.top) b.top = y;
    if (y > b.bottom) b.bottom = y;
  }
  return b;
}

export const grown = (b: Box, x: number, y = x): Box => box(b.left - x, b.top - y, b.right + x, b.bottom + y);
export const shifted = (b: Box, x: number, y: number): Box => box(b.left + x, b.top + y, b.right + x, b.bottom + y);

export const clipped = (a: Box, b: Box): Box =>
  box(Math.max(a.left, b.left), Math.max(a.top, b.top), Math.min(a.right, b.right), Math.min(a.bottom, b.bottom));

export const overlaps = (a: Box, b: Box): boolean =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

export const encloses = (outer: Box, inner: Box): boolean =>
  outer.left <= inner.left && inner.right <= outer.right && outer.top <= inner.top && inner.bottom <= outer.bottom;

export const holds = (b: Box, x: number, y: number): boolean =>
  x >= b.left && x <= b.right && y >= b.top && y <= b.bottom;

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Whether a polygon holds a point, by the even-odd rule. */
export function surrounds(polygon: readonly Point[], { x, y }: Point): boolean {
  let inside = false;
  polygon.forEach((a, i) => {
    const b = polygon[(i + 1) % polygon.length];
    if (a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)) inside = !inside;
  });
  return inside;
}

/** Whether any part of a line segment is in a box. */
export function crosses(from: Point, to: Point, b: Box): boolean {
  if (!overlaps(around([from, to]), b)) return false;
  const sides = cornersOf(b).map(({ x, y }) => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x));
  return Math.min(...sides) <= 0 && Math.max(...sides) >= 0;
}
