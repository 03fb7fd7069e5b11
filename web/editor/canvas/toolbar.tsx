import { type ReactNode, useSyncExternalStore } from "react";
import type { Camera } from "./camera.ts";
import { CommandButton } from "./command-button.tsx";
import { actualSize, fit, switches, tools, zoomIn, zoomOut } from "./commands.ts";
import { useStage } from "./mounted.ts";
import "./toolbar.css";

function Zoom({ camera }: { camera: Camera }): ReactNode {
  const percent = useSyncExternalStore(camera.subscribe, () => camera.zoom * 100);
  return `${percent.toFixed(percent < 10 ? 1 : 0)}%`;
}

/** The tools, the grid and snapping, and the zoom. */
export function Toolbar(): ReactNode {
  const stage = useStage();
  return (
    <div className="canvas-toolbar" role="toolbar" aria-label="Tools">
      {[tools, switches].map((group) => (
        <div key={group[0].name}>
          {group.map((command) => (
            <CommandButton key={command.name} command={command}>
              <span className="name">{command.name}</span>
            </CommandButton>
          ))}
        </div>
      ))}
      <div className="zoom">
        <CommandButton command={zoomOut} />
        <CommandButton command={actualSize}>
          <span className="percent">{stage && <Zoom camera={stage.camera} />}</span>
        </CommandButton>
        <CommandButton command={zoomIn} />
        <CommandButton command={fit} />
      </div>
    </div>
  );
}
