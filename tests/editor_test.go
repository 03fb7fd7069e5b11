package tests

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/plinth-ecs/plinth/tests/browser"
)

// openEditor opens the sample level. Each test's server has its own port, and so its own storage.
func openEditor(t *testing.T) *browser.Page {
	t.Helper()
	page := open(t, "/", nil)
	page.AwaitText("#title", "Meadow")
	return page
}

// levelScript names the world's types, and finds entities by their labels.
const levelScript = `
	const { world } = editor;
	const type = (name) => world.types().find((other) => other.name === name);
	const named = (name) => [...world.query(type("Label"))].filter(([, label]) => label.name === name).map(([e]) => e);
`

func placesOf(page *browser.Page, name string) []float64 {
	return browser.Eval[[]float64](page, levelScript+`return named(args[0]).map((e) => world.get(e, type("Placement")).x)`, name)
}

func wantPlaces(page *browser.Page, name string, want ...float64) {
	read := func() []float64 { return placesOf(page, name) }
	browser.Await(page, "other places for "+name, read, func(got []float64) bool { return slices.Equal(got, want) })
}

func selectNamed(page *browser.Page, name string) {
	browser.Eval[any](page, levelScript+`for (const e of named(args[0])) world.attach(e, type("Selected"))`, name)
}

func pressWithControl(page *browser.Page, key string) {
	page.Do(chromedp.KeyEvent(key, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

func reloadEditor(page *browser.Page) {
	page.Do(chromedp.Reload())
	page.Do(chromedp.WaitVisible(chromedp.CSS("#title")))
}

// dropFiles drops files, by name and text, on the page.
func dropFiles(page *browser.Page, files map[string]string) {
	browser.Eval[any](page, `
		const dataTransfer = new DataTransfer();
		for (const [name, text] of Object.entries(args[0])) dataTransfer.items.add(new File([text], name));
		dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }))`, files)
}

// keepDownloads makes the page keep the latest file that it offers, and not write it to disk.
func keepDownloads(page *browser.Page) {
	browser.Eval[any](page, `HTMLAnchorElement.prototype.click = function () {
		globalThis.offered = fetch(this.href).then(async (response) => new File([await response.blob()], this.download));
	}`)
}

const smallMap = `<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
	<tileset firstgid="1" source="gone.tsx"/>
	<layer id="1" name="&lt;img src=x onerror=alert(1)&gt;" width="2" height="1"><data encoding="csv">1,2147483650</data></layer>
	<objectgroup id="2" name="Things"><object id="1" name="Chest" x="4" y="2" width="8" height="8"/></objectgroup>
</map>`

func TestEditorOpensEditsUndoesReloadsAndExports(t *testing.T) {
	page := openEditor(t)
	dropFiles(page, map[string]string{"cave.tmx": smallMap})
	page.AwaitText("#title", "cave")
	page.AwaitText(".notice span", "Not found: tileset gone.tsx.")
	if browser.Eval[bool](page, `return !!document.querySelector("img[src=x]")`) {
		t.Fatal("a layer's name became markup")
	}

	selectNamed(page, "Chest")
	page.Do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight))
	pressWithControl(page, "d")
	wantPlaces(page, "Chest", 6, 22)
	page.Do(chromedp.KeyEvent(kb.Delete))
	wantPlaces(page, "Chest", 6)
	pressWithControl(page, "z")
	wantPlaces(page, "Chest", 6, 22)
	page.AwaitText("#autosave", "Autosaved")

	reloadEditor(page)
	page.AwaitText("#title", "cave •")
	keepDownloads(page)
	page.Click("#export")
	read := func() string { return browser.Eval[string](page, `return (await globalThis.offered)?.text() ?? ""`) }
	var exported struct {
		Tilesets []struct{ Source string }
		Layers   []struct {
			Data    []uint32
			Objects []struct{ ID, X int }
		}
	}
	text := browser.Await(page, "an export", read, func(text string) bool { return text != "" })
	if err := json.Unmarshal([]byte(text), &exported); err != nil {
		t.Fatal(err)
	}
	objects := exported.Layers[1].Objects
	if exported.Tilesets[0].Source != "gone.tsx" || !slices.Equal(exported.Layers[0].Data, []uint32{1, 2147483650}) ||
		len(objects) != 2 || objects[0].ID == objects[1].ID || objects[1].X != 22 {
		t.Fatalf("exported %s", text)
	}
}

func TestEditorAsksBeforeReplacingUnsavedWork(t *testing.T) {
	page := openEditor(t)
	keepDownloads(page)
	selectNamed(page, "Hero")
	page.Do(chromedp.KeyEvent(kb.ArrowLeft))
	page.Click("#new")
	page.Click(`.ask button[value=""]`)
	page.AwaitText("#title", "Meadow •")

	dropFiles(page, map[string]string{"broken.tmx": smallMap[:120]})
	notice := func() string { return page.Text(".notice span") }
	browser.Await(page, "the file's name", notice, func(text string) bool { return strings.HasPrefix(text, "broken.tmx could not") })
	wantPlaces(page, "Hero", 47)

	page.Click("#new")
	page.Click(`.ask button[value="0"]`)
	page.AwaitText("#title", "Untitled")
	browser.Eval[any](page, `
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(await offered);
		dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }))`)
	page.AwaitText("#title", "Meadow")
	wantPlaces(page, "Hero", 47)
}

func TestEditorCutsAndPastesThroughTheClipboard(t *testing.T) {
	page := openEditor(t)
	selectNamed(page, "Crate")
	browser.Eval[any](page, `
		const clipboardData = new DataTransfer();
		for (const type of ["cut", "paste", "paste"]) document.dispatchEvent(new ClipboardEvent(type, { clipboardData }));
		clipboardData.setData("text/plain", "a shopping list");
		document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }))`)
	wantPlaces(page, "Crate", 96, 96)
	page.AwaitText(".notice span", "the text is not a Plinth clip")
}

func TestEditorPlayRestoresTheLevelAndIsNeverAutosaved(t *testing.T) {
	page := openEditor(t)
	selectNamed(page, "Slime")
	page.Do(chromedp.KeyEvent(kb.ArrowRight))
	level := func() string { return browser.Eval[string](page, `return JSON.stringify(editor.world)`) }
	play := func() {
		page.Click("#play")
		slime := func() []float64 { return placesOf(page, "Slime") }
		browser.Await(page, "a slime on the move", slime, func(x []float64) bool { return x[0] > 155 })
	}
	play()
	page.Click("#play")
	wantPlaces(page, "Slime", 145)
	before := level()

	play()
	reloadEditor(page)
	if after := level(); after != before {
		t.Fatalf("the level was\n%s\nand reopened as\n%s", before, after)
	}
}
