import type { World } from "plinth-ecs";
import { useDerived, useHistory, useWorld } from "plinth-ecs/react";
import type { Autosave } from "plinth-ecs/storage";
import { Label, TiledMap } from "plinth-ecs/tiled";
import type { ReactNode } from "react";
import { Palette, Toolbar, Viewport } from "../canvas/index.ts";
import { isUnsaved, titleOf } from "../files/documents.ts";
import { Selected } from "../level.ts";
import { HistoryList, Inspector, Outliner } from "../panels/index.ts";
import { useUi } from "../ui.ts";
import { type Command, commands, perform } from "./commands.ts";
import { AutosaveStatus, Notices } from "./Status.tsx";
import "./shell.css";

const MOD = /Mac/.test(navigator.platform) ? "⌘" : "Ctrl";

const hasSelection = (world: World) => world.query(Selected).count() > 0;

function Header({ saver }: { saver: Autosave }): ReactNode {
  const [world, playing] = [useWorld(), useUi("playing")];
  const { canUndo, canRedo } = useHistory();
  const title = useDerived(titleOf, { types: [TiledMap, Label] });
  const unsaved = useDerived(isUnsaved);
  const anySelected = useDerived(hasSelection, { types: [Selected] });
  const button = (name: keyof typeof commands, enabled = true) => {
    const command: Command = commands[name];
    return (
      <button
        type="button"
        id={name}
        title={command.keys?.[0].replace("Mod", MOD)}
        disabled={name !== "play" && (playing || !enabled)}
        aria-pressed={name === "play" ? playing : undefined}
        onClick={() => perform(command, world, saver)}
      >
        {name === "play" && playing ? "Stop" : command.label}
      </button>
    );
  };
  return (
    <header className="menu">
      <h1>Plinth</h1>
      <nav aria-label="File">
        {button("new")}
        {button("open")}
        {button("folder")}
        {button("save")}
        {button("export")}
        {button("images")}
      </nav>
      <nav aria-label="Edit">
        {button("undo", canUndo)}
        {button("redo", canRedo)}
        {button("duplicate", anySelected)}
        {button("delete", anySelected)}
      </nav>
      {button("play")}
      <span id="title">{unsaved && !playing ? `${title} •` : title}</span>
      <AutosaveStatus saver={saver} />
      <a href="particles/" target="_blank" rel="noopener">
        Examples
      </a>
    </header>
  );
}

function Panel({ title, share, children }: { title: string; share: number; children: ReactNode }): ReactNode {
  return (
    <section className="dock" style={{ flexGrow: share }} aria-label={title}>
      <h2>{title}</h2>
      <div>{children}</div>
    </section>
  );
}

export function App({ saver }: { saver: Autosave }): ReactNode {
  return (
    <>
      <Header saver={saver} />
      <aside className="side">
        <Panel title="Outliner" share={3}>
          <Outliner />
        </Panel>
        <Panel title="Tiles" share={2}>
          <Palette />
        </Panel>
      </aside>
      <main className="stage">
        <div className="tools">
          <Toolbar />
        </div>
        <div>
          <Viewport />
          <Notices saver={saver} />
        </div>
      </main>
      <aside className="side">
        <Panel title="Inspector" share={3}>
          <Inspector />
        </Panel>
        <Panel title="History" share={1}>
          <HistoryList />
        </Panel>
      </aside>
    </>
  );
}
