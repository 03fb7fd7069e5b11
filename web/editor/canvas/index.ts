export { reveal, viewCenter } from "./mounted.ts";
export { Palette } from "./palette.tsx";
export { Toolbar } from "./toolbar.tsx";
export { Viewport } from "./viewport.tsx";
