import { WorldProvider } from "plinth-ecs/react";
import { act, Fragment, createElement as h, StrictMode } from "react";

// React's DOM renderer looks for a window as it loads.
if (!globalThis.window) {
  const window = new (await import("happy-dom")).Window();
  Object.assign(globalThis, { window, document: window.document });
  globalThis.navigator ??= window.navigator;
}
globalThis.IS_REACT_ACT_ENVIRONMENT = true;
const { createRoot } = await import("react-dom/client");

// A warning from React fails the test that caused it.
console.error = (...parts) => {
  throw new Error(parts.join(" "));
};

/** Runs a change, and waits for its batch and for the renders that follow. Gives the change's result. */
export const change = (edit) => act(async () => edit());

/** Renders an element under a provider. */
export async function mount(world, element, { strict = false } = {}) {
  const container = window.document.createElement("div");
  const root = createRoot(container);
  const render = (next, given = world) =>
    change(() => root.render(h(strict ? StrictMode : Fragment, null, h(WorldProvider, { world: given }, next))));
  await render(element);
  return { container, render, unmount: () => change(() => root.unmount()) };
}

/** Mounts a hook. The probe has its latest `value` and a count of `renders`. */
export async function probe(world, useValue, options) {
  const seen = { value: undefined, renders: 0 };
  function Probe(props) {
    seen.value = useValue(props);
    seen.renders++;
    return null;
  }
  const { render, unmount } = await mount(world, h(Probe), options);
  return Object.assign(seen, { unmount, render: (props, given) => render(h(Probe, props), given) });
}
