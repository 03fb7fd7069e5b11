package tests

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/plinth-ecs/plinth/tests/browser"
)

const outlinerRowHeight = 24

// awaitLevel waits until an expression about the level has a value, given as JSON.
func awaitLevel(page *browser.Page, expression, want string) {
	read := func() string {
		return browser.Eval[string](page, levelScript+`
			const nameOf = (e) => e && world.get(e, type("Label")).name;
			const childrenOf = (name) => world.childrenOf(named(name)[0]).map(nameOf).join(" ");
			const layers = () => world.childrenOf(world.childrenOf(null)[0]).map(nameOf).join(" ");
			const valueOf = (name, component) => world.get(named(name)[0], type(component));
			const selected = () => Array.from(world.query(type("Selected")).entities(), nameOf).sort().join(" ");
			const shown = (selector) => document.querySelector(selector);
			return JSON.stringify(`+expression+`) ?? "undefined"`)
	}
	browser.Await(page, want+" for "+expression, read, func(got string) bool { return got == want })
}

// outlinerRow selects the row of the first entity with a name.
func outlinerRow(page *browser.Page, name string) chromedp.CSS {
	return chromedp.CSS(browser.Eval[string](page, levelScript+"return `[data-entity='${named(args[0])[0]}']`", name))
}

// middleOf scrolls an element into view, and gives its middle in the viewport.
func middleOf(page *browser.Page, selector chromedp.CSS) (x, y float64) {
	page.Do(chromedp.WaitReady(selector))
	point := browser.Eval[[2]float64](page, `
		const element = document.querySelector(args[0]);
		element.scrollIntoView({ block: "nearest" });
		const { x, y, width, height } = element.getBoundingClientRect();
		return [x + width / 2, y + height / 2]`, selector)
	return point[0], point[1]
}

func clickRow(page *browser.Page, name string, modifiers ...chromedp.Modifier) {
	x, y := middleOf(page, outlinerRow(page, name))
	page.Do(chromedp.MouseClickXY(x, y, chromedp.ButtonModifiers(modifiers...)))
}

// dragRow drops a row on another, this many rows below that one's middle.
func dragRow(page *browser.Page, name, onto string, below float64) {
	middleOf(page, outlinerRow(page, onto))
	x, from := middleOf(page, outlinerRow(page, name))
	_, to := middleOf(page, outlinerRow(page, onto))
	page.Drag(x, from, x, to+below*outlinerRowHeight)
}

func labelled(scope chromedp.CSS, label string) chromedp.CSS {
	return chromedp.CSS(fmt.Sprintf("%s [aria-label=%q]", scope, label))
}

func inspectorField(component, label string) chromedp.CSS {
	return labelled(chromedp.CSS(fmt.Sprintf("[data-component=%q]", component)), label)
}

// typeOver replaces an input's text by keys.
func typeOver(page *browser.Page, input chromedp.CSS, keys string) {
	page.Click(input)
	pressWithControl(page, "a")
	page.Do(chromedp.KeyEvent(keys))
}

// chooseOption picks from a closed list by typing the start of an option.
func chooseOption(page *browser.Page, list chromedp.CSS, keys string) {
	page.Do(chromedp.Focus(list), chromedp.KeyEvent(keys))
}

// openPanels opens the sample level in a window with room for all its rows.
func openPanels(t *testing.T) *browser.Page {
	t.Helper()
	page := openEditor(t)
	page.Do(chromedp.EmulateViewport(1280, 1200), chromedp.WaitVisible(outlinerRow(page, "Exit")))
	return page
}

func TestOutlinerSelects(t *testing.T) {
	page := openPanels(t)
	clickRow(page, "Hero")
	clickRow(page, "Saw", chromedp.ModifierShift)
	awaitLevel(page, `selected()`, `"Crate Hero Saw Slime"`)
	clickRow(page, "Crate", chromedp.ModifierCtrl)
	clickRow(page, "Exit", chromedp.ModifierCtrl)
	awaitLevel(page, `[selected(), nameOf(editor.ui.get().layer)]`, `["Exit Hero Saw Slime","Actors"]`)

	page.Do(chromedp.KeyEvent(kb.ArrowUp))
	awaitLevel(page, `selected()`, `"Lever"`)
	page.Do(chromedp.KeyEvent(kb.ArrowLeft + kb.ArrowLeft))
	page.Do(chromedp.WaitNotPresent(outlinerRow(page, "Hero")))
	awaitLevel(page, `[selected(), world.history.labels]`, `["Actors",[]]`)

	selectNamed(page, "Hero")
	page.Do(chromedp.WaitVisible(outlinerRow(page, "Hero") + `[aria-selected="true"]`))
}

func TestOutlinerReordersAndReparents(t *testing.T) {
	page := openPanels(t)
	clickRow(page, "Saw")
	clickRow(page, "Hero", chromedp.ModifierCtrl)
	dragRow(page, "Hero", "Door", 0.3)
	awaitLevel(page, `childrenOf("Actors")`, `"Crate Slime Door Hero Saw Lever Exit"`)
	dragRow(page, "Exit", "Coins", 0)
	awaitLevel(page, `childrenOf("Coins").endsWith("Coin Exit")`, `true`)
	dragRow(page, "Actors", "Scenery", -0.3)
	awaitLevel(page, `layers()`, `"Actors Scenery Ground Coins"`)

	clickRow(page, "Scenery")
	page.Click(`[title="Add group"]`)
	dragRow(page, "Ground", "Group 1", 0)
	awaitLevel(page, `[layers(), childrenOf("Group 1")]`, `["Actors Scenery Group 1 Coins","Ground"]`)

	// None of these is allowed, or moves anything.
	dragRow(page, "Crate", "Scenery", 0)
	dragRow(page, "Crate", "Group 1", 0)
	dragRow(page, "Group 1", "Ground", 0.3)
	dragRow(page, "Crate", "Slime", -0.3)
	awaitLevel(page, `[world.history.labels, editor.ui.get().notices]`,
		`[["Reorder 2 items","Reparent Exit","Reorder Actors","Add group","Reparent Ground"],[]]`)

	page.Click(".history-list button:nth-child(1)")
	awaitLevel(page, `[layers(), childrenOf("Actors")]`,
		`["Scenery Ground Coins Actors","Hero Crate Slime Saw Door Lever Exit"]`)
	page.Click(".history-list button:nth-child(4)")
	page.AwaitText(`.history-list [aria-current="true"]`, "Reorder Actors")
	awaitLevel(page, `layers()`, `"Actors Scenery Ground Coins"`)
}

func TestOutlinerRenamesHidesAndLocks(t *testing.T) {
	const markup = "<b>Ada</b>"
	page := openPanels(t)
	hero, actors := outlinerRow(page, "Hero"), outlinerRow(page, "Actors")
	page.Do(chromedp.DoubleClick(hero+" .name"), chromedp.WaitVisible(hero+" input"), chromedp.KeyEvent(markup+kb.Enter))
	page.AwaitText(hero+" .name", markup)
	page.Do(chromedp.KeyEvent(kb.F2), chromedp.WaitVisible(hero+" input"), chromedp.KeyEvent("Never"+kb.Escape))
	page.AwaitText(hero+" .name", markup)
	page.Do(chromedp.KeyEvent(kb.F2), chromedp.WaitVisible(hero+" input"), chromedp.KeyEvent("Bo"))
	clickRow(page, "Crate")
	page.AwaitText(hero+" .name", "Bo")

	page.Click(labelled(actors, "Hide"))
	page.Do(chromedp.WaitVisible(hero + `[data-hidden="true"]`))
	page.Click(labelled(hero, "Lock"))
	awaitLevel(page, `[valueOf("Actors", "Visibility"), valueOf("Bo", "Visibility")]`,
		`[{"visible":false,"locked":false},{"visible":true,"locked":true}]`)
	awaitLevel(page, `world.history.labels`, `["Rename Hero","Rename <b>Ada</b>","Hide Actors","Lock Bo"]`)
}

func TestOutlinerRendersFewOf100000Rows(t *testing.T) {
	const few = `document.querySelectorAll("[role=treeitem]").length < 60`
	page := openEditor(t)
	browser.Eval[any](page, levelScript+`
		const name = Array.from({ length: 100_000 }, (_, i) => "n" + i);
		const parts = [type("Label").columns({ name }), type("Placement")({ x: -9999 }), type("Shape"), type("Visibility")];
		const [layer] = named("Actors");
		for (const e of world.spawnMany(name.length, ...parts)) world.setParent(e, layer);`)
	page.AwaitText(outlinerRow(page, "Actors")+" .count", "100,007")
	awaitLevel(page, few, "true")

	selectNamed(page, "n70000")
	page.Do(chromedp.WaitVisible(outlinerRow(page, "n70000")))
	awaitLevel(page, few, "true")

	// Held at the top edge, a drag scrolls to rows that were not rendered.
	x, y := middleOf(page, outlinerRow(page, "n70000"))
	top := browser.Eval[float64](page, `return document.querySelector("[role=tree]").getBoundingClientRect().top`)
	page.Do(
		chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, x, top-outlinerRowHeight, chromedp.ButtonLeft),
	)
	awaitLevel(page, `+shown("[role=treeitem] .name").textContent.slice(1) < 69_900 && !!shown(".drop")`, "true")
	page.Do(chromedp.MouseEvent(chromedp.MouseReleased, x, top, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	awaitLevel(page, `world.indexOf(named("n70000")[0]) < 69_950`, "true")

	page.Do(chromedp.KeyEvent(kb.End), chromedp.WaitVisible(outlinerRow(page, "n99999")))
	awaitLevel(page, `[selected(), `+few+`]`, `["n99999",true]`)
}

func TestInspectorEditsManyAtOnce(t *testing.T) {
	const xs = `["Hero", "Crate", "Slime"].map((name) => valueOf(name, "Placement").x)`
	page := openPanels(t)
	x := inspectorField("Placement", "x")
	clickRow(page, "Hero")
	clickRow(page, "Slime", chromedp.ModifierShift)
	page.Do(chromedp.WaitVisible(x + `[placeholder="Mixed"]`))
	page.AwaitText(`[data-component="Sway"] .share`, "1 of 3")

	for _, bad := range []string{"12px", "0x10", kb.Backspace} {
		typeOver(page, x, bad+kb.Enter)
		page.AwaitText(".inspector .refusal", "Enter a number.")
	}
	typeOver(page, inspectorField("Shape", "gid"), "1.5"+kb.Enter)
	page.AwaitText(`[data-field="gid"] .refusal`, "Enter a whole number.")

	typeOver(page, x, "7.5"+kb.Enter)
	awaitLevel(page, `[`+xs+`, world.history.labels]`, `[[7.5,7.5,7.5],["Set Placement.x"]]`)
	pressWithControl(page, "z")
	awaitLevel(page, xs, `[48,96,144]`)
	page.Do(chromedp.WaitVisible(x + `[placeholder="Mixed"]`))

	// What was typed goes to the entities that it was typed for.
	typeOver(page, x, "3")
	clickRow(page, "Door")
	awaitLevel(page, `[`+xs+`, valueOf("Door", "Placement").x]`, `[[3,3,3],464]`)

	// A refused text is not offered to the next selection, even where the value is the same.
	width := inspectorField("Placement", "width")
	typeOver(page, width, "-1"+kb.Enter)
	page.AwaitText(".inspector .refusal", "Enter at least 0.")
	clickRow(page, "Saw")
	awaitLevel(page, fmt.Sprintf(`[shown(%q).value, shown(".refusal")]`, width), `["16",null]`)
}

func TestInspectorHeedsRanges(t *testing.T) {
	page := openPanels(t)
	clickRow(page, "Ground")
	typeOver(page, inspectorField("Layer", "opacity"), "2"+kb.Enter)
	page.AwaitText(".inspector .refusal", "Enter at most 1.")
	x, y := middleOf(page, inspectorField("Layer", "opacity slider"))
	page.Drag(x, y, x-200, y)
	awaitLevel(page, `[valueOf("Ground", "Layer").opacity, world.history.labels]`, `[0,["Set Layer.opacity"]]`)
	page.AwaitText(".inspector .refusal", "")
}

func TestInspectorEditsAPolygonByWholePoints(t *testing.T) {
	page := openPanels(t)
	browser.Eval[any](page, levelScript+`world.set(named("Exit")[0], type("Shape"), { kind: "polygon", points: [0, 0, 8, 9] })`)
	clickRow(page, "Exit")
	page.Click(inspectorField("Shape", "Add to points"))
	typeOver(page, inspectorField("Shape", "points 5"), "-4"+kb.Enter)
	page.Click(inspectorField("Shape", "Remove points 0"))
	awaitLevel(page, `[...valueOf("Exit", "Shape").points]`, `[8,9,0,-4]`)
}

func TestInspectorPicksAReference(t *testing.T) {
	page := openPanels(t)
	opens, pick := inspectorField("Switch", "opens"), inspectorField("Switch", "Pick opens")
	clickRow(page, "Lever")
	page.AwaitText(opens, "Door")
	page.Click(pick)
	page.Do(chromedp.KeyEvent(kb.Escape))
	awaitLevel(page, `[!!editor.ui.get().picking, selected()]`, `[false,"Lever"]`)

	page.Click(pick)
	clickRow(page, "Crate")
	page.AwaitText(opens, "Crate")
	awaitLevel(page, `[nameOf(valueOf("Lever", "Switch").opens), !!editor.ui.get().picking, selected()]`,
		`["Crate",false,"Lever"]`)
	page.Click(inspectorField("Switch", "Clear opens"))
	page.AwaitText(opens, "None")
}

func TestInspectorEditsProperties(t *testing.T) {
	page := openPanels(t)
	add := func(name, kind string) {
		chooseOption(page, inspectorField("Properties", "Type of the new property"), kind)
		typeOver(page, inspectorField("Properties", "New property"), name+kb.Enter)
	}
	clickRow(page, "Hero")
	add("lives", "i")
	typeOver(page, inspectorField("Properties", "lives"), "3"+kb.Enter)
	clickRow(page, "Crate", chromedp.ModifierCtrl)
	page.Do(chromedp.WaitVisible(inspectorField("Properties", "lives") + `[placeholder="Mixed"]`))
	add("goal", "o")
	page.Click(inspectorField("Properties", "Pick goal"))
	clickRow(page, "Exit")
	typeOver(page, inspectorField("Properties", "Name of lives"), "hearts"+kb.Enter)
	awaitLevel(page, `valueOf("Hero", "Properties").values`,
		`[{"name":"hearts","type":"int","value":3},{"name":"goal","type":"object","target":0}]`)
	awaitLevel(page, `nameOf(valueOf("Crate", "Properties").targets[0][0])`, `"Exit"`)

	page.Click(inspectorField("Properties", "Remove goal"))
	awaitLevel(page, `[valueOf("Crate", "Properties"), world.referrers(named("Exit")[0])]`, `[null,[]]`)
}

func TestInspectorDefinesAComponentAndChangesItsFields(t *testing.T) {
	const first, second, submit = ".drafts li:nth-child(1)", ".drafts li:nth-child(2)", `.definition [type="submit"]`
	const both = `["Hero", "Crate"].map((name) => valueOf(name, "Health"))`
	page := openPanels(t)
	clickRow(page, "Hero")
	page.Click("#define")
	typeOver(page, labelled(".definition", "Component name"), "Placement"+kb.Tab+"hp"+kb.Enter)
	page.AwaitText(".definition .refusal", `The editor uses the name "Placement" itself.`)
	typeOver(page, labelled(".definition", "Component name"), "Health")
	typeOver(page, first+` [name="initial"]`, "10")
	page.Click(`.definition [name="add"]`)
	page.Do(chromedp.KeyEvent("mood" + kb.Tab + "C"))
	typeOver(page, second+` [name="members"]`, "calm, angry"+kb.Enter)
	typeOver(page, inspectorField("Health", "hp"), "2.5"+kb.Enter)
	clickRow(page, "Crate")
	chooseOption(page, labelled(".inspector", "Add component"), "H")
	chooseOption(page, inspectorField("Health", "mood"), "a")
	awaitLevel(page, both, `[{"hp":2.5,"mood":"calm"},{"hp":10,"mood":"angry"}]`)

	change := inspectorField("Health", "Change the fields of Health")
	page.Click(change)
	typeOver(page, labelled(first, "Field name"), "points")
	page.AwaitText(".consequences", "Every value is kept. This cannot be undone, and it clears the undo history.")
	page.Click(submit)
	awaitLevel(page, both, `[{"points":2.5,"mood":"calm"},{"points":10,"mood":"angry"}]`)
	awaitLevel(page, `[world.history.labels, world.history.dirty, selected()]`, `[[],true,"Crate"]`)
	typeOver(page, inspectorField("Health", "points"), "7"+kb.Enter)

	page.Click(change)
	chooseOption(page, labelled(first, "Type"), "W")
	page.Click(labelled(second, "Remove field"))
	losses := []string{
		`"points": 1 of 2 values will be rounded, cut short or reset.`,
		`"mood" is removed, with its 2 values.`,
		"This cannot be undone, and it clears the undo history.",
	}
	page.AwaitText(".consequences", strings.Join(losses, ""))
	page.Click(submit)
	awaitLevel(page, both, `[{"points":3},{"points":7}]`)

	page.Click(inspectorField("Health", "Remove Health"))
	awaitLevel(page, both, `[{"points":3},null]`)
}

func TestInspectorMigrationTakesNothingFromALevelOpenedLater(t *testing.T) {
	page := openPanels(t)
	browser.Eval[any](page, `globalThis.saved = editor.world.save()`)
	clickRow(page, "Lever")
	page.Click(inspectorField("Switch", "Change the fields of Switch"))
	page.Click(labelled(".drafts li:nth-child(1)", "Remove field"))
	page.Click(`.definition [type="submit"]`)
	awaitLevel(page, `valueOf("Lever", "Switch")`, `{"on":false}`)
	awaitLevel(page, `await world.load(saved).then(() => nameOf(valueOf("Lever", "Switch").opens))`, `"Door"`)
}

func TestPanelsDoNotEditInPlay(t *testing.T) {
	page := openPanels(t)
	page.Click(labelled(outlinerRow(page, "Crate"), "Lock"))
	page.Click("#play")
	clickRow(page, "Hero")
	dragRow(page, "Hero", "Door", 0.3)
	page.Do(chromedp.KeyEvent(kb.F2))
	const enabled = `:is(.inspector, .history-list, .switches) :is(input, textarea, select, button):enabled`
	awaitLevel(page, `[selected(), world.history.labels, shown(".outliner input"), shown("`+enabled+`")]`,
		`["Hero",["Lock Crate"],null,null]`)
}
