package tests

import (
	"net/http"
	"testing"

	"github.com/plinth-ecs/plinth/tests/browser"
)

// openNotes opens a page with empty storage, since each test's server is an origin of its own.
func openNotes(t *testing.T) *browser.Page {
	t.Helper()
	p := open(t, "/blank", routes{
		"/notes.js": func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "testdata/notes.js") },
	})
	// An earlier test may have had the same port.
	notes(p, `await new Promise((resolve) => (indexedDB.deleteDatabase("plinth-ecs").onsuccess = resolve));`)
	return p
}

// notes runs a script with the names of testdata/notes.js in scope.
func notes(p *browser.Page, script string) {
	browser.Eval[bool](p, `await import("/notes.js");`+script+"\nreturn true;")
}

func TestAutosaveStoresEditsAndContinuesFromThem(t *testing.T) {
	notes(openNotes(t), `
		await start({ delay: 10 });
		const seen = [];
		const { subscribe, stop } = saver;
		subscribe((state) => seen.push(state === saver.state && state.status));
		same(saver.state === saver.state, true);
		add("a");
		add("😀");
		await until("saved");
		same(seen.filter((status, i) => status !== seen[i - 1]), ["pending", "saving", "saved"]);
		same([await stored(), world.history.dirty], [["a", "😀"], true]);
		const [info] = await listDocuments();
		same([info.key, info.size, info.savedAt], ["level", world.save().length, saver.state.savedAt]);

		world.undo();
		same(await stop(), true);
		add("after the end");
		await sleep(50);
		same([await saver.flush(), await stored()], [true, ["a"]]);

		await start({ delay: 10 });
		same([texts(), saver.state.status], [["a"], "saved"]);
		world.spawn(Note({ text: "outside a step" }));
		await until("pending");
		await until("saved");
		same([await keys(), await stored()], [["level"], ["a", "outside a step"]]);
		await deleteDocument("level");
		same([await keys(), await loadDocument(await createWorld(), "level")], [[], false]);`)
}

func TestAutosaveDoesNotWaitForEverForAQuietMoment(t *testing.T) {
	notes(openNotes(t), `
		await start({ delay: 1e9, maxWait: 30 });
		while (!(await stored())) add("again");`)
}

func TestAutosaveWaitsForAnOpenStep(t *testing.T) {
	notes(openNotes(t), `
		await start({ delay: 0 });
		add("before");
		let step = world.begin("Drag");
		add("halfway");
		await sleep(50);
		dispatchEvent(new Event("pagehide"));
		same([await saver.flush(), await stored(), await refusal(saver.pause)], [false, ["before"], "busy"]);
		step.cancel();
		await until("saved");
		same(await stored(), ["before"]);

		add("next");
		step = world.begin("A click that moves nothing");
		await sleep(50);
		step.commit();
		await until("saved");
		same(await stored(), ["before", "next"]);`)
}

func TestAutosavePassesOverWhatIsNotInTheDocument(t *testing.T) {
	notes(openNotes(t), `
		await start(never);
		const e = add("a");
		const after = async (edit) => {
			await saver.flush();
			edit();
			await sleep(0);
			return saver.state.status;
		};
		let gizmo, handle;
		same([
			await after(() => world.attach(e, Selected)),
			await after(() => world.history.markSaved()),
			await after(() => (gizmo = world.spawn(Transient, Note))),
			await after(() => world.setParent((handle = world.spawn(Note)), gizmo)),
			await after(() => world.set(handle, Note, { text: "moved" })),
			await after(() => world.despawn(handle)),
			await after(() => world.despawn(gizmo)),
		], ["saved", "saved", "saved", "saved", "saved", "pending", "saved"]);
		gizmo = world.spawn(Transient, Note);
		for (const edit of [
			() => world.detach(gizmo, Transient),
			() => world.attach(gizmo, Transient),
			() => world.set(e, Note, { text: "b" }),
			() => world.setEnabled(e, Note, false),
			() => world.setParent(e, gizmo),
			() => world.setParent(e, null),
			() => world.despawn(e),
			() => world.spawn(),
		]) same([String(edit), await after(edit)], [String(edit), "pending"]);`)
}

func TestAutosaveMakesARevisionOnlyOfAnotherDocument(t *testing.T) {
	notes(openNotes(t), `
		await start(never);
		const notes = world.spawnMany(40, Note);
		const [e, f] = notes;
		for (const slot of [39, 20, 3]) world.despawn(notes[slot]);
		for (const root of [e, f]) world.setParent(root, null);
		const [Tag, Unused] = [component("Tag"), component("Unused", { x: t.list(t.enum("a", "b")) })];
		const revises = async (edit) => {
			await saver.flush();
			const before = await revision();
			edit();
			same(await saver.flush(), true);
			return before !== (await revision());
		};
		const undone = (edit) => (world.transact("Edit", edit), world.undo());
		for (const edit of [
			() => undone(() => world.set(e, Note, { text: "b" })),
			() => undone(() => world.spawnMany(50, Note)),
			() => world.despawn(world.spawn(Transient, Note)),
			() => world.spawn(Transient, Note),
			() => world.has(e, Unused),
			() => {
				saver.pause();
				const level = world.snapshot();
				world.despawn(f);
				world.spawnMany(100, component("Bullet"));
				world.restore(level);
				saver.resume();
			},
		]) same([String(edit), await revises(edit)], [String(edit), false]);
		let bare;
		for (const edit of [
			() => world.attach(e, Tag),
			() => (bare = world.spawn()),
			() => (world.despawn(bare), (bare = world.spawn())),
			() => world.despawn(bare),
			() => world.setParent(f, null, 0),
			() => world.setEnabled(e, Note, false),
			() => world.set(e, Note, { text: "b" }),
			() => world.set(e, Note, { text: "c" }),
			() => world.migrate(component("Unused", { y: t.u8 }, { version: 2, migrate: () => ({}) })),
		]) same([String(edit), await revises(edit)], [String(edit), true]);`)
}

func TestAutosaveAfterPlayMode(t *testing.T) {
	notes(openNotes(t), `
		await start({ delay: 0 });
		add("before");
		saver.pause();
		const level = world.snapshot();
		add("bullet");
		await sleep(50);
		same([await saver.flush(), saver.state.paused, await stored()], [true, true, ["before"]]);
		world.restore(level);
		saver.resume();
		add("after");
		await until("saved");
		same([saver.state.paused, await stored()], [false, ["before", "after"]]);`)
}

func TestAWorldNeverOverwritesADocumentThatItDidNotOpen(t *testing.T) {
	notes(openNotes(t), `
		await start();
		add("precious");
		await saver.stop();

		world = await createWorld();
		saver = autosave(world, "level", { delay: 0 });
		dispatchEvent(new Event("pagehide"));
		await sleep(50);
		same(await keys(), ["level"]);
		add("newcomer");
		await until("conflict");
		same([await stored(), await stored(saver.state.copy)], [["precious"], ["newcomer"]]);
		await saver.stop();

		// Opening another document ends the right to the first.
		await start();
		await saver.stop();
		await loadDocument(world, "level (conflict 1)");
		same([await autosave(world, "level").stop(), await stored()], [false, ["precious"]]);`)
}

func TestAutosaveCanRestartWhileItWrites(t *testing.T) {
	notes(openNotes(t), `
		await start(never);
		add("a");
		saver.stop();
		add("b");
		saver = autosave(world, "level", { delay: 0 });
		await until("saved");
		same([await keys(), await stored()], [["level"], ["a", "b"]]);`)
}

func TestAutosaveReportsAFullQuotaAndRetries(t *testing.T) {
	p := openNotes(t)
	p.SetQuota(1 << 20)
	notes(p, `
		await start(never);
		add("small");
		same(await saver.flush(), true);
		add(noise(4 << 20));
		saver.pause();
		add("bullet");
		same([await saver.flush(), saver.state.status, saver.state.error.name], [false, "failed", "QuotaExceededError"]);
		same(await stored(), ["small"]);`)
	p.SetQuota(1 << 30)
	notes(p, `
		await until("saved");
		same([saver.state.error, (await stored()).map((text) => text.length)], [undefined, [5, 4 << 20]]);`)
}

func TestAutosaveOutlivesItsDatabase(t *testing.T) {
	notes(openNotes(t), `
		await start(never);
		add("a");
		await saver.flush();
		await new Promise((resolve) => (indexedDB.deleteDatabase("plinth-ecs").onsuccess = resolve));
		add("b");
		same([await saver.flush(), await stored()], [true, ["a", "b"]]);`)
}

func TestStorageRefusesMisuse(t *testing.T) {
	notes(openNotes(t), `
		await start(never);
		const other = await createWorld();
		for (const [code, call] of [
			["bad-value", () => autosave(null, "level")],
			["bad-value", () => autosave(other, "")],
			["bad-value", () => autosave(other, "level", { delay: Number.NaN })],
			["bad-value", () => autosave(other, "level", { maxWait: "1" })],
			["bad-value", () => readDocument()],
			["bad-value", () => deleteDocument(1)],
			["bad-value", () => saver.subscribe(null)],
			["bad-value", () => saver.resolve("both")],
			["busy", () => autosave(world, "second")],
			["busy", () => loadDocument(world, "second")],
		]) same([String(call), await refusal(call)], [String(call), code]);

		const reported = [];
		globalThis.reportError = (error) => reported.push(error.message);
		const unsubscribe = saver.subscribe(() => { throw new Error("a listener's own"); });
		add("a");
		same([await saver.flush(), reported[0]], [true, "a listener's own"]);
		unsubscribe();

		add("b");
		world.dispose();
		same([await saver.stop(), saver.state.error.code, await stored()], [false, "disposed", ["a"]]);`)
}
