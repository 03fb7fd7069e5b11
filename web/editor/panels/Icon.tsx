import type { ComponentProps } from "react";

/** Strokes on a grid of 16 by 16. */
const PATHS = {
  map: "M2 4l4-1.5 4 1.5 4-1.5V12l-4 1.5L6 12l-4 1.5zM6 2.5V12M10 4v9.5",
  tiles: "M2.5 2.5h11v11h-11zM2.5 8h11M8 2.5v11",
  objects: "M2.5 2.5h7v7h-7zM9.5 6.6a3.6 3.6 0 1 1-2.9 2.9",
  image: "M2.5 3.5h11v9h-11zM2.5 11l3.5-4 3 3.5 2-2 2.5 2.5",
  group: "M2 3.5h4.5L8 5.5h6v7H2z",
  rectangle: "M3.5 4.5h9v7h-9z",
  ellipse: "M3 8a5 4 0 1 0 10 0A5 4 0 1 0 3 8",
  point: "M8 13.5L4.8 8a3.6 3.6 0 1 1 6.4 0z",
  polygon: "M8 3l5 4-2 5.5H5L3 7z",
  polyline: "M2.5 12L6 5l4 5.5L13.5 4",
  text: "M4 5.5v-2h8v2M8 3.5v9M6 12.5h4",
  tile: "M3.5 3.5h9v9h-9zM3.5 9.5l6-6M6.5 12.5l6-6",
  entity: "M8 4l4 4-4 4-4-4z",
  closed: "M6.5 4.5L10 8l-3.5 3.5",
  open: "M4.5 6.5L8 10l3.5-3.5",
  fold: "M5 2.5l3 3 3-3M5 13.5l3-3 3 3M3 8h10",
  visible: "M1.5 8C5 2.5 11 2.5 14.5 8 11 13.5 5 13.5 1.5 8M6.3 8a1.7 1.7 0 1 0 3.4 0 1.7 1.7 0 1 0-3.4 0",
  hidden: "M1.5 8C5 2.5 11 2.5 14.5 8 11 13.5 5 13.5 1.5 8M3 13L13 3",
  locked: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  unlocked: "M3.5 7.5h9v6h-9zM5.5 7.5V4.5a2.5 2.5 0 0 1 5 0",
  add: "M8 3.5v9M3.5 8h9",
  remove: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  pick: "M4 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M8 1.5V6M8 10v4.5M1.5 8H6M10 8h4.5",
  edit: "M3 13l.7-3L11 2.7 13.3 5 6 12.3z",
  trash: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton({ icon, label, ...rest }: { icon: IconName; label: string } & ComponentProps<"button">) {
  return (
    <button type="button" className="icon-button" title={label} aria-label={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
