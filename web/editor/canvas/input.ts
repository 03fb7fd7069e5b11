import { select } from "../level.ts";
import { attempt, ui } from "../ui.ts";
import { commands } from "./commands.ts";
import { distance, minus, type Point } from "./geometry.ts";
import { drawHandles } from "./handles.ts";
import { placeTool } from "./place-tool.ts";
import type { Quads } from "./quads.ts";
import { pickTool, selectTool } from "./select-tool.ts";
import type { Stage } from "./stage.ts";
import { eraseTool, fillTool, paintTool, sampleTile } from "./tile-tools.ts";
import type { Gesture, Pointer, Tool } from "./tool.ts";

const TOOLS = { select: selectTool, place: placeTool, paint: paintTool, erase: eraseTool, fill: fillTool };
const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
/** How many screen pixels the pointer may slip in a click. */
const SLIP = 3;

function currentTool(): Tool {
  const { picking, playing, tool } = ui.get();
  if (playing) return selectTool;
  return picking ? pickTool : TOOLS[tool];
}

const isTyping = ({ target }: Event) =>
  target instanceof Element && target.closest("input, textarea, select, dialog, [contenteditable]") !== null;

/** Turns the pointer and the keyboard into gestures and commands on a stage. */
export class Input {
  readonly #stage: Stage;
  readonly #ending = new AbortController();
  /** Where the pointer is on screen, unless it has left. */
  #at: Point | undefined;
  #keys = { shiftKey: false, altKey: false, ctrlKey: false, metaKey: false };
  #gesture: Gesture | undefined;
  /** Where the press was, until the pointer has left it. */
  #pressedAt: Point | undefined;
  #spaceHeld = false;
  #panning = false;

  constructor(stage: Stage) {
    this.#stage = stage;
    const { canvas, world } = stage;
    const { signal } = this.#ending;
    const on = <Type extends keyof HTMLElementEventMap>(
      target: EventTarget,
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
    ) => {
      const listener = (event: Event) => this.#guard(() => handle(event as HTMLElementEventMap[Type]));
      target.addEventListener(type, listener, { signal, capture: true, passive: false });
    };
    on(canvas, "pointerdown", (event) => this.#press(event));
    on(canvas, "pointermove", (event) => this.#move(event));
    on(canvas, "pointerup", () => this.#end("finish"));
    on(canvas, "pointercancel", () => this.#end("cancel"));
    on(canvas, "pointerleave", () => this.#leave());
    on(canvas, "wheel", (event) => this.#wheel(event));
    on(canvas, "contextmenu", (event) => event.preventDefault());
    on(window, "keydown", (event) => this.#keyDown(event));
    on(window, "keyup", (event) => this.#keyUp(event));
    on(window, "blur", (event) => event.target === window && this.#blur());

    let { playing } = ui.get();
    const subscriptions = [
      ui.subscribe(() => {
        if (playing === ui.get().playing) return;
        playing = !playing;
        this.#end("cancel");
      }),
      world.subscribe(({ cause }) => {
        // The gesture's handles would name other entities now.
        if (cause === "load") this.#gesture = undefined;
      }),
    ];
    for (const unsubscribe of subscriptions) signal.addEventListener("abort", unsubscribe);
    canvas.tabIndex = 0;
    stage.decorate = (quads) => this.#decorate(quads);
  }

  destroy(): void {
    this.#end("cancel");
    this.#ending.abort();
  }

  /** Runs a handler. If it throws, the gesture is taken back and the user is told why. */
  #guard(handle: () => void): void {
    attempt(() => {
      try {
        handle();
      } catch (error) {
        this.#end("cancel");
        throw error;
      }
    });
  }

  #pointer(at: Point): Pointer {
    const { shiftKey, altKey, ctrlKey, metaKey } = this.#keys;
    const snap = ui.get().snap !== (ctrlKey || metaKey);
    return { ...this.#stage.camera.toPlane(at), shift: shiftKey, alt: altKey, snap };
  }

  #track(event: MouseEvent): Point {
    const { left, top } = this.#stage.canvas.getBoundingClientRect();
    this.#at = { x: event.clientX - left, y: event.clientY - top };
    this.#keys = event;
    this.#stage.request();
    return this.#at;
  }

  #press(event: PointerEvent): void {
    if (this.#gesture || this.#panning) return;
    const stage = this.#stage;
    const at = this.#track(event);
    event.preventDefault();
    // A field that loses the focus makes its own step, before this one.
    stage.canvas.focus({ preventScroll: true });
    stage.canvas.setPointerCapture(event.pointerId);
    this.#pressedAt = at;
    if (event.button === MIDDLE || this.#spaceHeld) this.#panning = true;
    else if (event.button === RIGHT) sampleTile(stage, this.#pointer(at));
    else if (event.button === LEFT) this.#gesture = currentTool().press(stage, this.#pointer(at));
  }

  #move(event: PointerEvent): void {
    const before = this.#at;
    const at = this.#track(event);
    if (this.#panning && before) this.#stage.camera.pan(minus(at, before));
    else this.#drag();
  }

  #drag(): void {
    const at = this.#at;
    if (!at || (this.#pressedAt && distance(at, this.#pressedAt) < SLIP)) return;
    this.#pressedAt = undefined;
    this.#gesture?.move(this.#pointer(at));
  }

  #end(how: "finish" | "cancel"): void {
    const gesture = this.#gesture;
    this.#gesture = undefined;
    this.#panning = false;
    this.#stage.request();
    gesture?.[how]?.();
  }

  #leave(): void {
    this.#at = undefined;
    this.#stage.request();
  }

  #blur(): void {
    this.#spaceHeld = false;
    this.#end("finish");
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const { camera } = this.#stage;
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    // A pinch comes as a wheel with Ctrl, in much smaller amounts.
    const doublings = Math.min(Math.max(-pixels / (event.ctrlKey ? 70 : 400), -0.5), 0.5);
    camera.zoomAbout(this.#track(event), camera.zoom * 2 ** doublings);
    this.#drag();
  }

  #keyDown(event: KeyboardEvent): void {
    this.#keys = event;
    if (this.#gesture) {
      // No shortcut may edit the level in the middle of a step.
      event.stopImmediatePropagation();
      event.preventDefault();
      if (event.key === "Escape") this.#end("cancel");
      else this.#drag();
      return;
    }
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const command = commands.find(({ keys }) => keys.includes(event.key.toLowerCase()));
    // Away from the canvas, the space bar is left to press buttons.
    if (event.key === " " && this.#at) this.#spaceHeld = true;
    else if (event.key === "Escape" && event.target === this.#stage.canvas && !ui.get().picking)
      select(this.#stage.world, []);
    else if (command) command.run(this.#stage);
    else return;
    event.preventDefault();
    this.#stage.request();
  }

  #keyUp(event: KeyboardEvent): void {
    this.#keys = event;
    if (event.key === " " && this.#spaceHeld) {
      event.preventDefault();
      this.#spaceHeld = false;
    }
    this.#drag();
    this.#stage.request();
  }

  #decorate(quads: Quads): void {
    const stage = this.#stage;
    const { style } = stage.canvas;
    const tool = currentTool();
    if (this.#panning || this.#spaceHeld) style.cursor = this.#panning ? "grabbing" : "grab";
    else if (this.#gesture) this.#gesture.draw?.(quads);
    else if (this.#at) style.cursor = tool.hover(stage, this.#pointer(this.#at), quads);
    const { frame } = stage.selection;
    if (frame && tool === selectTool && !ui.get().playing && !this.#gesture?.draw) {
      drawHandles(quads, frame, stage.camera.zoom);
    }
  }
}
