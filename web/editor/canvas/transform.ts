// Moving, rotating and resizing the selection. Each works from the figures as they were at the press.
import { read } from "plinth-ecs";
import { Placement, Shape } from "plinth-ecs/tiled";
import { Selected } from "../level.ts";
import type { Figure, Frame } from "./figure.ts";
import { centerOf, heightOf, minus, type Point, plus, widthOf, within } from "./geometry.ts";
import type { Survey } from "./survey.ts";
import { type Gesture, snapped, stepGesture } from "./tool.ts";

const SNAP_DEGREES = 15;

const labelOf = (verb: string, { length }: Figure[]) => (length === 1 ? `${verb} object` : `${verb} ${length} objects`);

/** Drops the noise that sines and ratios leave in the last digits. */
const tidy = (value: number) => Math.round(value * 1e4) / 1e4 + 0;

const anchorOf = ({ matrix }: Figure): Point => ({ x: matrix.tx, y: matrix.ty });

function setAnchor({ fields, grid }: Survey, { entity, layer }: Figure, anchor: Point): void {
  const { x, y } = grid.toPlace(minus(anchor, layer.offset));
  fields.x.set(entity, tidy(x));
  fields.y.set(entity, tidy(y));
}

/** Drags selected figures. The one that was `grabbed` snaps, and the others keep their distance from it. */
export function move(survey: Survey, figures: Figure[], grabbed: Figure, start: Point): Gesture {
  const { world, grid } = survey;
  const places = new Map(figures.map(({ entity, place }) => [entity, place]));
  const lead = grabbed.place;
  const selected = world.query(read(Selected), Placement);
  return stepGesture(world, labelOf("Move", figures), (pointer) => {
    const free = minus(grid.toPlace(pointer), grid.toPlace(start));
    const by = pointer.snap ? minus(snapped(grid, plus(lead, free), true), lead) : snapped(grid, free, false);
    if (pointer.shift) by[Math.abs(free.x) > Math.abs(free.y) ? "y" : "x"] = 0;
    selected.batches((n, _, { x, y }, entities) => {
      for (let i = 0; i < n; i++) {
        const from = places.get(entities[i]);
        if (!from) continue;
        x[i] = by.x ? tidy(from.x + by.x) : from.x;
        y[i] = by.y ? tidy(from.y + by.y) : from.y;
      }
    });
  });
}

/** Turns figures about the middle of their frame. */
export function rotate(survey: Survey, figures: Figure[], frame: Frame, start: Point): Gesture {
  const pivot = frame.matrix.apply(centerOf(frame.box));
  const bearing = ({ x, y }: Point) => (Math.atan2(y - pivot.y, x - pivot.x) * 180) / Math.PI;
  const base = figures.length === 1 ? figures[0].rotation : 0;
  return stepGesture(survey.world, labelOf("Rotate", figures), (pointer) => {
    const unit = pointer.snap ? SNAP_DEGREES : 1;
    const degrees = Math.round((base + bearing(pointer) - bearing(start)) / unit) * unit - base;
    const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    for (const figure of figures) {
      const { x, y } = minus(anchorOf(figure), pivot);
      const turned = figure.rotation + degrees;
      setAnchor(survey, figure, plus(pivot, { x: x * cos - y * sin, y: x * sin + y * cos }));
      survey.fields.rotation.set(figure.entity, tidy(turned - 360 * Math.ceil(turned / 360 - 0.5)));
    }
  });
}

/** Drags one `side` or corner of a frame, while the opposite one stays. */
export function resize(survey: Survey, figures: Figure[], frame: Frame, side: Point, start: Point): Gesture {
  const { world, grid, fields } = survey;
  const { matrix, box } = frame;
  const [held, fixed] = [within(box, side.x, side.y), within(box, 1 - side.x, 1 - side.y)];
  const [{ layer, rotation }] = figures;
  const isAlone = figures.length === 1;
  // A shape cannot be stretched along axes other than its own.
  const isAskew = !isAlone && figures.some(({ matrix: { b, c } }) => Math.abs(b) + Math.abs(c) > 1e-9);
  const isOnGrid = !isAlone || rotation % 90 === 0;

  return stepGesture(world, labelOf("Resize", figures), (pointer) => {
    const wanted = plus(matrix.apply(held), minus(pointer, start));
    const place = snapped(grid, grid.toPlace(minus(wanted, layer.offset)), pointer.snap);
    const target = matrix.applyInverse(isOnGrid ? plus(grid.toPlane(place), layer.offset) : wanted);
    const ratio = (axis: "x" | "y", size: number) => {
      if (side[axis] === 0.5 || size === 0) return undefined;
      const least = Math.min(pointer.snap ? grid.step[axis] : 1, Math.abs(size));
      const length = (target[axis] - fixed[axis]) * Math.sign(held[axis] - fixed[axis]);
      const unit = pointer.snap ? grid.step[axis] : 1;
      return Math.max(isOnGrid ? length : Math.round(length / unit) * unit, least) / Math.abs(size);
    };
    const [across, down] = [ratio("x", widthOf(box)), ratio("y", heightOf(box))];
    const even = Math.max(across ?? 0, down ?? 0) || 1;
    const scale = pointer.shift || isAskew ? { x: even, y: even } : { x: across ?? 1, y: down ?? 1 };
    for (const figure of figures) {
      const { entity, points, kind } = figure;
      const from = minus(matrix.applyInverse(anchorOf(figure)), fixed);
      const scaled = plus(fixed, { x: from.x * scale.x, y: from.y * scale.y });
      // A shape of no size is drawn as a marker around its place, and takes the marker's corner.
      if (!points && kind !== "tile") {
        scaled.x += figure.box.left * scale.x;
        scaled.y += figure.box.top * scale.y;
      }
      setAnchor(survey, figure, matrix.apply(scaled));
      if (points) world.set(entity, Shape, { points: points.map((n, i) => tidy(n * (i % 2 ? scale.y : scale.x))) });
      else if (kind !== "point") {
        fields.width.set(entity, tidy(widthOf(figure.box) * scale.x));
        fields.height.set(entity, tidy(heightOf(figure.box) * scale.y));
      }
    }
  });
}
