package tests

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/plinth-ecs/plinth/tests/browser"
)

// twoTabs returns two tabs of one origin that have both opened a document with the note "base".
func twoTabs(t *testing.T) (first, second *browser.Page) {
	t.Helper()
	first = openNotes(t)
	notes(first, `await start(never); add("base"); await saver.flush();`)
	second = chromium.Open(t, browser.Run(first, chromedp.Location()))
	notes(second, `await start(never); same(texts(), ["base"]);`)
	return first, second
}

func TestAnEditSurvivesFocusingAndReloadingTheOtherTab(t *testing.T) {
	first, second := twoTabs(t)
	first.Focus()
	notes(first, `add("edit");`)
	second.Focus()
	for _, p := range []*browser.Page{first, second} {
		p.Do(chromedp.Reload())
	}
	for _, p := range []*browser.Page{first, second} {
		notes(p, `await start(); same([texts(), await keys()], [["base", "edit"], ["level"]]);`)
	}
}

func TestHidingThePageSaves(t *testing.T) {
	notes(openNotes(t), `
		await start(never);
		add("edit");
		Object.defineProperty(document, "hidden", { value: true });
		document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
		await until("saved");
		same([await keys(), await stored()], [["level"], ["edit"]]);`)
}

func TestClosingATabSavesItsLastEdit(t *testing.T) {
	first, second := twoTabs(t)
	notes(first, `add("last");`)
	first.Close()
	notes(second, `
		while ((await stored()).length < 2) await sleep(10);
		same([await keys(), await stored()], [["level"], ["base", "last"]]);`)
}

func TestATabClosedInADragKeepsTheEditsBeforeIt(t *testing.T) {
	for name, edit := range map[string]string{"a step": `add("last")`, "a bare write": `world.spawn(Note({ text: "last" }))`} {
		t.Run(name, func(t *testing.T) {
			first, second := twoTabs(t)
			notes(first, edit+`; world.begin("Drag"); add("halfway");`)
			first.Close()
			notes(second, `
				while ((await stored()).length < 2) await sleep(10);
				same([await keys(), await stored()], [["level"], ["base", "last"]]);`)
		})
	}
}

func TestPlayingInOneTabIsNoConflictWithEditsInAnother(t *testing.T) {
	first, second := twoTabs(t)
	notes(first, `
		saver.pause();
		const level = world.snapshot();
		add("bullet");
		world.restore(level);
		saver.resume();
		same(await saver.flush(), true);`)
	notes(second, `add("edit"); same([await saver.flush(), await keys()], [true, ["level"]]);`)
}

func TestATabThatLeavesInConflictLeavesACopy(t *testing.T) {
	first, second := twoTabs(t)
	notes(first, `add("first"); await saver.flush();`)
	notes(second, `add("second");`)
	second.Do(chromedp.Reload())
	notes(second, `same([await stored(), await stored("level (conflict 1)")], [["base", "first"], ["base", "second"]]);`)
}

func TestATabClosedInPlayModeReopensAsBeforePlay(t *testing.T) {
	first, second := twoTabs(t)
	notes(first, `add("before"); saver.pause(); world.snapshot(); add("bullet");`)
	first.Close()
	notes(second, `
		while ((await stored()).length < 2) await sleep(10);
		await start();
		same([texts(), await keys()], [["base", "before"], ["level"]]);`)
}

func TestATabKilledInASaveReopensOnTheLastWholeOne(t *testing.T) {
	p := openNotes(t)
	address := browser.Run(p, chromedp.Location())
	notes(p, `
		await start(never);
		add("whole");
		await saver.flush();
		add(noise(1 << 20));
		// Once the scene is written, endless reads keep the transaction from committing.
		await new Promise((written) => {
			const { put } = IDBObjectStore.prototype;
			IDBObjectStore.prototype.put = function (...args) {
				const request = put.apply(this, args);
				const stall = () => (this.count().onsuccess = () => (written(), stall()));
				if (this.name === "scenes") stall();
				return request;
			};
			saver.flush();
		});
		same(saver.state.status, "saving");`)
	p.Kill()
	notes(chromium.Open(t, address), `
		await start(never);
		same([texts(), (await listDocuments()).map(({ size }) => size)], [["whole"], [world.save().length]]);
		add("next");
		same([await saver.flush(), await stored()], [true, ["whole", "next"]]);`)
}

func TestTwoTabsNeverOverwriteEachOther(t *testing.T) {
	conflict := func(t *testing.T) (winner, loser *browser.Page) {
		t.Helper()
		winner, loser = twoTabs(t)
		notes(winner, `add("first"); same(await saver.flush(), true);`)
		notes(loser, `
			same(await saver.flush(), true);
			add("second");
			same([await saver.flush(), saver.state.status], [false, "conflict"]);
			add("more");
			await saver.flush();
			same((await listDocuments()).map(({ key, conflictOf }) => [key, conflictOf]),
				[["level", undefined], [saver.state.copy, "level"]]);
			same([await stored(), await stored(saver.state.copy)], [["base", "first"], ["base", "second", "more"]]);`)
		return winner, loser
	}
	t.Run("keeping mine", func(t *testing.T) {
		winner, loser := conflict(t)
		notes(loser, `
			await saver.resolve("mine");
			same([saver.state.status, await keys(), await stored()], ["saved", ["level"], ["base", "second", "more"]]);`)
		notes(winner, `
			add("late");
			await saver.flush();
			same([await stored(), await stored(saver.state.copy)], [["base", "second", "more"], ["base", "first", "late"]]);`)
	})
	t.Run("keeping theirs", func(t *testing.T) {
		_, loser := conflict(t)
		notes(loser, `
			saver.pause();
			same(await refusal(() => saver.resolve("theirs")), "busy");
			saver.resume();
			await saver.resolve("theirs");
			same([saver.state.status, await keys(), texts()], ["saved", ["level"], ["base", "first"]]);
			add("onward");
			same([await saver.flush(), await stored()], [true, ["base", "first", "onward"]]);`)
	})
}

func TestSavesThatRaceAllSurvive(t *testing.T) {
	notes(openNotes(t), `
		const worlds = await Promise.all(Array.from({ length: 5 }, () => createWorld()));
		const savers = worlds.map((world, i) => (world.spawn(Note({ text: "" + i })), autosave(world, "level", never)));
		same(await Promise.all(savers.map(({ flush }) => flush())), [true, false, false, false, false]);
		same(await Promise.all((await keys()).map((key) => stored(key))), [["0"], ["1"], ["2"], ["3"], ["4"]]);`)
}
