import "./theme.css";
import { createWorld } from "plinth-ecs";
import { WorldProvider } from "plinth-ecs/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { start } from "./files/documents.ts";
import { App } from "./shell/App.tsx";
import { listen } from "./shell/commands.ts";
import { ui } from "./ui.ts";

const element = document.getElementById("editor") as HTMLElement;

try {
  const world = await createWorld();
  const saver = await start(world);
  listen(world, saver);
  createRoot(element).render(
    <StrictMode>
      <WorldProvider world={world}>
        <App saver={saver} />
      </WorldProvider>
    </StrictMode>,
  );
  // For trying things in the browser's console.
  Object.assign(globalThis, { editor: { world, ui } });
} catch (error) {
  element.textContent = `The editor could not start: ${(error as Error).message}`;
}
