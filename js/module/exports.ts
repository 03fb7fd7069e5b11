/** The functions of wasm/hot, which documents them. A negative result is an error. */
export interface Exports {
  mem: WebAssembly.Memory;
  requestAddress(): number;
  replyAddress(): number;
  movesAddress(): number;
  firstTicketAddress(): number;
  growRequest(size: number): number;
  dropBuffers(): void;
  liveBytes(): number;

  createWorld(): number;
  worldLayout(world: number): number;
  dispose(world: number): void;
  bind(world: number, size: number): number;
  columnLayout(binding: number): number;
  types(world: number): number;
  componentsOf(world: number, e: number): number;
  describe(binding: number): number;

  spawn(world: number, count: number, size: number): number;
  spawnMany(world: number, n: number, size: number): number;
  despawn(world: number, e: number): number;
  despawnMany(world: number, size: number): number;
  entities(world: number): number;
  attach(binding: number, e: number, size: number): number;
  detach(binding: number, e: number): number;
  update(binding: number, e: number, size: number): number;
  touch(binding: number, e: number): number;
  announce(binding: number, size: number): void;
  setEnabled(binding: number, e: number, on: number): number;
  changedSince(binding: number, version: number): number;
  removedSince(binding: number, version: number): number;

  relate(binding: number, from: number, to: number, size: number): number;
  unrelate(binding: number, from: number, to: number): number;
  related(binding: number, from: number, to: number): number;
  targets(binding: number, e: number): number;
  sources(binding: number, e: number): number;
  referrers(world: number, e: number): number;
  setParent(world: number, child: number, parent: number, index: number): number;
  indexOf(world: number, e: number): number;
  childCount(world: number, parent: number): number;
  childrenOf(world: number, parent: number, start: number, end: number): number;
  depthOrder(world: number, size: number): number;
  propagate(local: number, world: number): number;

  openFrame(world: number, kind: number, size: number): number;
  endFrame(world: number, depth: number, keep: number): number;
  undo(world: number): number;
  redo(world: number): number;
  historyState(world: number): number;
  labels(world: number): number;
  dirty(world: number): number;
  markSaved(world: number): void;
  clearHistory(world: number): void;
  setBudget(world: number, bytes: number): number;
  snapshot(world: number): number;
  disposeSnapshot(snapshot: number): void;
  restore(world: number, snapshot: number, size: number): number;
  fork(world: number): number;
  listen(world: number, on: number): number;
  nextChanges(world: number, flush: number): number;

  save(world: number): number;
  nextPiece(): number;
  load(size: number): number;
  reload(world: number): number;
  withEntities(size: number): number;
  edges(binding: number): number;
  replace(world: number, other: number): number;
  migrate(world: number, size: number): number;
  diff(world: number, snapshot: number): number;
  apply(world: number, size: number): number;
  copy(world: number, size: number): number;
  duplicate(world: number, size: number, placed: number, parent: number): number;
  paste(world: number, size: number, placed: number, parent: number): number;

  send(binding: number, size: number): number;
  advance(world: number): void;
  cursor(binding: number): number;
  read(binding: number, seen: number): number;

  prepare(size: number): number;
  execute(ticket: number, action: number, operand: number): number;
  nextBatch(): number;
  closeBatches(): void;
}
