import { type Entity, Parent, type World } from "plinth-ecs";
import { useDerived, useWorld } from "plinth-ecs/react";
import { Layer } from "plinth-ecs/tiled";
import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  useCallback,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { reveal } from "../../canvas/index.ts";
import { layerOf, mapOf, Selected, select, selection } from "../../level.ts";
import { attempt, ui, useUi } from "../../ui.ts";
import { Icon, IconButton } from "../Icon.tsx";
import { KIND_NAMES } from "../names.ts";
import { ROW, useRowsInView } from "../scrolling.ts";
import { addLayer, draggedWith, move } from "./actions.ts";
import { followDrag } from "./drag.ts";
import { type Drop, dropAt } from "./drop.ts";
import { OutlinerRow, placeRow } from "./OutlinerRow.tsx";
import { ancestorsOf, outlineOf, rowAt, rowCount, rowOf, rowsOf } from "./outline.ts";
import "../panels.css";
import "./outliner.css";

const TREE = { types: [Parent, Layer] };

/** Milliseconds until the list scrolls to a new selection, so that it stays still while a box is dragged. */
const FOLLOW_DELAY = 80;

/** The entity of the row that an event is on, unless one of the row's controls takes the event. */
function entityAt({ target }: MouseEvent): Entity | undefined {
  const nearest = (target as Element).closest<HTMLElement>("button, input, [data-entity]");
  return Number(nearest?.dataset.entity) || undefined;
}

/** The map, its layers and their objects, as a tree. */
export function Outliner() {
  const world = useWorld();
  const playing = useUi("playing");
  const picking = useUi("picking");
  const scroller = useRef<HTMLDivElement>(null);
  const { start, end, scrollToRow } = useRowsInView(scroller);
  const [closed, setClosed] = useState<ReadonlySet<Entity>>(new Set());
  const [renaming, setRenaming] = useState<Entity>();
  const [drag, setDrag] = useState<{ drop?: Drop }>();
  const [sought, setSought] = useState<{ entity: Entity }>();
  /** The ends of a range: where it starts, and where the keys move from. */
  const range = useRef<{ anchor?: Entity; cursor?: Entity }>({});
  /** True while the selection is being changed from here, which needs no following. */
  const choosing = useRef(false);

  const read = useCallback(
    (world: World) => {
      const outline = outlineOf(world, closed);
      return { outline, rows: rowsOf(world, outline, start, end) };
    },
    [closed, start, end],
  );
  const { outline, rows } = useDerived(read, TREE);

  const setOpen = useCallback((e: Entity, open: boolean) => {
    setClosed((before) => new Set(open ? [...before].filter((other) => other !== e) : [...before, e]));
  }, []);

  const show = useCallback(
    (entity: Entity) => {
      const above = ancestorsOf(world, entity);
      setClosed((before) =>
        above.some((e) => before.has(e)) ? new Set([...before].filter((e) => !above.includes(e))) : before,
      );
      setSought({ entity });
    },
    [world],
  );

  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new request scrolls, and not a change of the rows.
  useLayoutEffect(() => {
    const row = rowOf(world, outline, sought?.entity);
    if (row !== undefined) scrollToRow(row);
  }, [sought]);

  useEffect(() => {
    let following: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = world.subscribe((changes) => {
      const [first] = changes.attached(Selected);
      if (changes.cause === "load") {
        // Handles start afresh.
        setClosed(new Set());
        setRenaming(undefined);
        range.current = {};
      } else if (first) {
        clearTimeout(following);
        if (choosing.current) return;
        range.current = { anchor: first, cursor: first };
        following = setTimeout(() => world.has(first, Selected) && show(first), FOLLOW_DELAY);
      }
    });
    return () => {
      clearTimeout(following);
      unsubscribe();
    };
  }, [world, show]);

  useEffect(() => {
    function renameOnF2(event: globalThis.KeyboardEvent): void {
      if (event.key !== "F2" || ui.get().playing || (event.target as Element).closest("dialog")) return;
      const { cursor } = range.current;
      const e = cursor && world.has(cursor, Selected) ? cursor : (selection(world)[0] ?? mapOf(world));
      show(e);
      setRenaming(e);
    }
    addEventListener("keydown", renameOnF2);
    return () => removeEventListener("keydown", renameOnF2);
  }, [world, show]);

  const stopRenaming = useCallback(() => {
    setRenaming(undefined);
    if (document.activeElement === document.body) scroller.current?.focus();
  }, []);

  function choose(e: Entity, { shiftKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent): void {
    const adding = ctrlKey || metaKey;
    const from = shiftKey ? rowOf(world, outline, range.current.anchor) : undefined;
    const to = rowOf(world, outline, e) as number;
    // The map has no place in a selection: the inspector shows it when there is none.
    const chosen = rowsOf(world, outline, Math.max(1, Math.min(from ?? to, to)), Math.max(from ?? to, to) + 1);
    const entities = chosen.map(({ entity }) => entity);
    choosing.current = true;
    // Unlike a bare write, this tells the subscribers before it returns.
    attempt(() =>
      world.untracked(() => {
        if (adding && from === undefined && world.has(e, Selected)) world.detach(e, Selected);
        else select(world, adding ? [...selection(world), ...entities] : entities);
      }),
    );
    choosing.current = false;
    range.current = { anchor: from === undefined ? e : range.current.anchor, cursor: e };
    const layer = layerOf(world, e);
    if (layer) ui.set({ layer });
    if (layer && layer !== e && !adding && !shiftKey) reveal(e);
  }

  function onClick(event: MouseEvent): void {
    const e = entityAt(event);
    if (!e) return;
    if (picking) picking(e);
    else choose(e, event);
  }

  function onPointerDown(event: PointerEvent): void {
    const e = entityAt(event);
    if (!e || e === mapOf(world) || event.button !== 0 || playing || picking) return;
    let dragged: Entity[] = [];
    const dropFor = (y?: number) => (y === undefined ? undefined : dropAt(world, outline, dragged, y));
    followDrag(scroller.current as HTMLElement, event.nativeEvent, {
      start: () => {
        dragged = draggedWith(world, e);
      },
      over: (y) => setDrag({ drop: dropFor(y) }),
      end: (y) => {
        const drop = dropFor(y);
        setDrag(undefined);
        if (drop) attempt(() => move(world, dragged, drop.parent, drop.index));
      },
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
    const at = rowAt(world, outline, rowOf(world, outline, range.current.cursor) ?? 0);
    if (!at) return;
    const last = rowCount(outline) - 1;
    const page = Math.floor(event.currentTarget.clientHeight / ROW);
    const open = at.children > 0 && !closed.has(at.entity);
    const goTo = (row: number) => {
      const { entity } = rowAt(world, outline, Math.max(0, Math.min(row, last))) ?? at;
      choose(entity, event);
      show(entity);
    };
    const action = {
      ArrowUp: () => goTo(at.row - 1),
      ArrowDown: () => goTo(at.row + 1),
      PageUp: () => goTo(at.row - page),
      PageDown: () => goTo(at.row + page),
      Home: () => goTo(0),
      End: () => goTo(last),
      ArrowRight: () => (open ? goTo(at.row + 1) : setOpen(at.entity, true)),
      ArrowLeft: () =>
        open ? setOpen(at.entity, false) : goTo(rowOf(world, outline, world.parentOf(at.entity) ?? undefined) ?? 0),
    }[event.key];
    if (!action) return;
    // Elsewhere the arrows nudge the selection.
    event.stopPropagation();
    event.preventDefault();
    action();
  }

  return (
    <div className="outliner">
      <div className="outliner-tools">
        {(["tiles", "objects", "group"] as const).map((kind) => (
          <button
            type="button"
            key={kind}
            title={`Add ${KIND_NAMES[kind].toLowerCase()}`}
            disabled={playing}
            onClick={() => attempt(() => addLayer(world, kind))}
          >
            <Icon name="add" />
            {kind}
          </button>
        ))}
        <IconButton
          icon="fold"
          label="Collapse all"
          onClick={() => setClosed(new Set(world.query(Layer).entities()))}
        />
      </div>
      <div
        ref={scroller}
        role="tree"
        aria-label="Layers and objects"
        aria-multiselectable
        tabIndex={0}
        data-mode={picking ? "picking" : drag && (drag.drop ? "dragging" : "refusing")}
        onClick={onClick}
        onDoubleClick={(event) => !playing && entityAt(event) && setRenaming(entityAt(event))}
        onPointerDown={onPointerDown}
        // A row that took the focus would lose it when it is scrolled away.
        onFocus={(event) => event.target instanceof HTMLInputElement || event.currentTarget.focus()}
        onKeyDown={onKeyDown}
      >
        <div className="rows" style={{ height: (rowCount(outline) + 1) * ROW }}>
          {rows.map(({ children, ...row }) => (
            <OutlinerRow
              key={row.entity}
              {...row}
              count={children}
              open={!closed.has(row.entity)}
              renaming={renaming === row.entity}
              setOpen={setOpen}
              stopRenaming={stopRenaming}
            />
          ))}
          {drag?.drop && (
            <div
              className={drag.drop.inside ? "drop inside" : "drop"}
              style={placeRow(drag.drop.row, drag.drop.depth)}
            />
          )}
        </div>
      </div>
    </div>
  );
}
