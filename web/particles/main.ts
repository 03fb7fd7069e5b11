import { Action, createGalaxy, type Galaxy } from "./galaxy.ts";
import { onBoxDragged } from "./marquee.ts";
import { createPainter } from "./painter.ts";

const FIRST_STARS = 100_000;
const STARS_PER_CLICK = 10_000;
const LOG_LINES = 50;
/** A tab that was hidden resumes where it stopped, without one huge step. */
const LONGEST_STEP_SECONDS = 1 / 20;

function element<T extends HTMLElement>(selector: string): T {
  return document.querySelector(selector) as T;
}

function show(selector: string, text: string): void {
  const target = element(selector);
  if (target.textContent !== text) target.textContent = text;
}

function log(text: string): void {
  const list = element("#log");
  list.prepend(Object.assign(document.createElement("li"), { textContent: text }));
  list.children[LOG_LINES]?.remove();
}

/** Returns a function that runs some work, and shows its mean time a few times a second. */
function stopwatch(selector: string): (work: () => void) => void {
  let total = 0;
  let runs = 0;
  return (work) => {
    const start = performance.now();
    work();
    total += performance.now() - start;
    if (++runs < 15) return;
    show(selector, `${(total / runs).toFixed(2)} ms`);
    total = runs = 0;
  };
}

function button(selector: string, action: () => void): HTMLButtonElement {
  const target = element<HTMLButtonElement>(selector);
  target.addEventListener("click", action);
  target.disabled = false;
  return target;
}

function run(galaxy: Galaxy): void {
  const { world } = galaxy;
  const canvas = element<HTMLCanvasElement>("#sky");
  const paint = createPainter(canvas, galaxy);
  const actions = world.cursor(Action);
  const timeStep = stopwatch("#step");
  const timeDraw = stopwatch("#draw");
  let paused = false;
  let previous = 0;

  onBoxDragged(element("main"), canvas, element("#box"), galaxy.select);
  button("#spawn", () => galaxy.spawn(STARS_PER_CLICK));
  const despawn = button("#despawn", () => galaxy.despawnSome(STARS_PER_CLICK));
  const despawnSelected = button("#despawn-selected", galaxy.despawnSelected);
  button("#pause", () => {
    paused = !paused;
    show("#pause", paused ? "Resume" : "Pause");
  });

  galaxy.spawn(FIRST_STARS);
  requestAnimationFrame(function frame(now) {
    const dt = Math.min((now - previous) / 1000, LONGEST_STEP_SECONDS);
    previous = now;
    if (!paused) timeStep(() => galaxy.step(dt));
    timeDraw(paint);

    world.advance();
    for (const { verb, count } of actions.read()) log(`${verb} ${count.toLocaleString("en")}`);
    const selected = galaxy.selection.count();
    show("#count", world.size.toLocaleString("en"));
    show("#selected", selected.toLocaleString("en"));
    despawn.disabled = world.size === 0;
    despawnSelected.disabled = selected === 0;
    requestAnimationFrame(frame);
  });
}

addEventListener("error", ({ message }) => {
  show("#failure", message);
  element("#failure").hidden = false;
});

run(await createGalaxy());
