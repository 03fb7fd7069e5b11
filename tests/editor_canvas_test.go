package tests

import (
	"bytes"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/plinth-ecs/plinth/tests/browser"
)

// spot is a point of the level, in its pixels.
type spot struct{ X, Y float64 }

// placement is an object's x, y, width, height and rotation.
type placement [5]float64

// Places in the sample level, which is 34 by 20 tiles of 16 pixels.
var (
	hero       = spot{56, 184}
	crate      = spot{104, 184}
	crateStart = placement{96, 192, 16, 16, 0}
	sky        = spot{200, 88}
)

// canvas drives the editor's viewport with the mouse.
type canvas struct {
	*browser.Page
	t *testing.T
	// origin is where the level's top left is in the window.
	origin spot
}

// openCanvas shows the sample level at its actual size, without the grid.
func openCanvas(t *testing.T) *canvas {
	t.Helper()
	c := &canvas{Page: openEditor(t), t: t}
	c.Click(`button[aria-label="Grid"]`)
	c.centre(34*16, 20*16)
	return c
}

// centre shows a level of this size in the middle of the view, at its actual size.
func (c *canvas) centre(width, height float64) {
	c.Click(`button[aria-label="Fit"]`)
	c.Click(`button[aria-label="Actual size"]`)
	c.origin = browser.Eval[spot](c.Page, `
		const { x, y, width, height } = document.querySelector(".viewport").getBoundingClientRect();
		return { X: x + Math.round((width - args[0]) / 2), Y: y + Math.round((height - args[1]) / 2) }`, width, height)
}

func (c *canvas) mouse(kind input.DispatchMouseEventType, at spot, options ...chromedp.MouseOption) {
	c.t.Helper()
	options = append([]chromedp.MouseOption{chromedp.ButtonLeft, chromedp.ClickCount(1)}, options...)
	c.Do(chromedp.MouseEvent(kind, c.origin.X+at.X, c.origin.Y+at.Y, options...))
}

// hold presses at the first spot and moves through the others.
func (c *canvas) hold(path ...spot) {
	c.mouse(chromedp.MousePressed, path[0])
	for _, at := range path[1:] {
		c.mouse(chromedp.MouseMoved, at)
	}
}

// drag is hold and a release. With one spot, it is a click.
func (c *canvas) drag(path ...spot) {
	c.hold(path...)
	c.mouse(chromedp.MouseReleased, path[len(path)-1])
}

func (c *canvas) clickWith(at spot, option chromedp.MouseOption) {
	c.mouse(chromedp.MousePressed, at, option)
	c.mouse(chromedp.MouseReleased, at, option)
}

func (c *canvas) key(keys string) { c.Do(chromedp.KeyEvent(keys)) }

func (c *canvas) undo() { pressWithControl(c.Page, "z") }

func (c *canvas) run(script string) { browser.Eval[any](c.Page, levelScript+script) }

// inPalette finds a tile in the sample's palette, which has eight columns.
func (c *canvas) inPalette(gid int) spot {
	c.Do(chromedp.WaitVisible(chromedp.CSS(".palette .tiles")))
	return browser.Eval[spot](c.Page, `
		const { x, y, width } = document.querySelector(".palette .tiles").getBoundingClientRect();
		return { X: x + (args[0] + 0.5) * width / 8, Y: y + (args[1] + 0.5) * width / 8 }`, (gid-1)%8, (gid-1)/8)
}

func (c *canvas) chooseTile(gid int) {
	at := c.inPalette(gid)
	c.Do(chromedp.MouseClickXY(at.X, at.Y))
}

func (c *canvas) wantSelected(want ...string) {
	c.t.Helper()
	got := browser.Eval[[]string](c.Page, levelScript+`
		return Array.from(world.query(type("Selected")).entities(), (e) => world.get(e, type("Label")).name).sort()`)
	if !slices.Equal(got, want) {
		c.t.Fatalf("selected %q, want %q", got, want)
	}
}

// wantPlacement checks the last object of a name.
func (c *canvas) wantPlacement(name string, want placement) {
	c.t.Helper()
	script := `return Object.values(world.get(named(args[0]).at(-1), type("Placement")))`
	if got := browser.Eval[placement](c.Page, levelScript+script, name); got != want {
		c.t.Fatalf("%q is at %v, want %v", name, got, want)
	}
}

func (c *canvas) wantNoSteps() {
	c.t.Helper()
	if browser.Eval[bool](c.Page, `return editor.world.history.canUndo`) {
		c.t.Fatal("there is a step to undo")
	}
}

// cellsOf gives the column and the row of each cell of the layer Ground that holds a tile.
func (c *canvas) cellsOf(gid int) [][2]int {
	return browser.Eval[[][2]int](c.Page, levelScript+`
		return world.childrenOf(named("Ground")[0]).flatMap((e) => {
			const { x, y, gids } = world.get(e, type("Chunk"));
			return [...gids].flatMap((gid, i) => (gid === args[0] ? [[x + (i % 32), y + (i >> 5)]] : []));
		}).sort((a, b) => a[1] - b[1] || a[0] - b[0])`, gid)
}

func (c *canvas) wantCells(gid int, want ...[2]int) {
	c.t.Helper()
	if got := c.cellsOf(gid); !slices.Equal(got, want) {
		c.t.Fatalf("tile %d is in %v, want %v", gid, got, want)
	}
}

// awaitSky waits until the screen shows the map's background at a spot, or until it does not.
func (c *canvas) awaitSky(at spot, want bool) {
	c.t.Helper()
	read := func() color.Color {
		picture, err := png.Decode(bytes.NewReader(browser.Run(c.Page, chromedp.CaptureScreenshot())))
		if err != nil {
			c.t.Fatal(err)
		}
		return color.RGBAModel.Convert(picture.At(int(c.origin.X+at.X), int(c.origin.Y+at.Y)))
	}
	background := color.RGBA{R: 0x9f, G: 0xd4, B: 0xf2, A: 0xff}
	browser.Await(c.Page, "another colour", read, func(got color.Color) bool { return (got == background) == want })
}

func TestCanvasSelectsByClickAndBox(t *testing.T) {
	c := openCanvas(t)
	shift := chromedp.ButtonModifiers(chromedp.ModifierShift)
	c.drag(hero)
	c.wantSelected("Hero")
	c.clickWith(crate, shift)
	c.wantSelected("Crate", "Hero")
	c.clickWith(hero, shift)
	c.wantSelected("Crate")
	c.drag(sky)
	c.wantSelected()

	c.drag(spot{30, 90}, spot{165, 180})
	c.wantSelected("Coin", "Coin", "Crate", "Hero")
	c.wantNoSteps()

	c.drag(sky)
	c.run(`
		world.set(named("Coins")[0], type("Visibility"), { locked: true });
		world.set(named("Hero")[0], type("Visibility"), { visible: false })`)
	c.drag(spot{30, 90}, spot{165, 180})
	c.wantSelected("Crate")
}

func TestCanvasGivesAClickToAWaitingField(t *testing.T) {
	c := openCanvas(t)
	c.run(`editor.ui.set({ picking: (e) => (globalThis.picked = world.get(e, type("Label")).name) })`)
	c.drag(hero)
	c.wantSelected()
	if got := browser.Eval[string](c.Page, `return globalThis.picked`); got != "Hero" {
		t.Fatalf("picked %q", got)
	}
}

func TestCanvasDragsInOneStepAndDrawsItsUndo(t *testing.T) {
	c := openCanvas(t)
	c.awaitSky(crate, false)
	c.drag(crate, spot{150, 150}, spot{sky.X + 3, sky.Y - 3})
	c.wantPlacement("Crate", placement{192, 96, 16, 16, 0})
	c.awaitSky(sky, false)
	c.awaitSky(crate, true)

	c.undo()
	c.wantPlacement("Crate", crateStart)
	c.wantNoSteps()
	c.awaitSky(sky, true)

	c.key("s")
	c.drag(crate, spot{crate.X + 5, crate.Y - 7})
	c.wantPlacement("Crate", placement{101, 185, 16, 16, 0})
}

func TestCanvasRedrawsAFewObjectsOfACrowd(t *testing.T) {
	c := openCanvas(t)
	c.run(`for (let i = 0; i < 3000; i++) {
		const e = world.spawn(type("Placement")({ x: i % 500, y: 310 }), type("Shape")({ kind: "point" }));
		world.setParent(e, named("Actors")[0]);
	}`)
	c.awaitSky(crate, false)
	c.drag(crate, sky)
	c.awaitSky(sky, false)
	c.awaitSky(crate, true)
	c.key(kb.Delete)
	c.awaitSky(sky, true)
	c.undo()
	c.awaitSky(sky, false)
}

func TestCanvasEscapeCancelsADrag(t *testing.T) {
	c := openCanvas(t)
	c.hold(crate, sky)
	c.key(kb.Delete)
	c.wantPlacement("Crate", placement{192, 96, 16, 16, 0})
	c.key(kb.Escape)
	c.mouse(chromedp.MouseMoved, hero)
	c.mouse(chromedp.MouseReleased, hero)
	c.wantPlacement("Crate", crateStart)
	c.wantNoSteps()
}

func TestCanvasResizesAndRotatesByHandles(t *testing.T) {
	c := openCanvas(t)
	c.drag(crate)
	c.drag(spot{96, 176}, spot{66, 161})
	c.wantPlacement("Crate", placement{64, 192, 48, 32, 0})

	// The handle stands 22 pixels over the top. A quarter turn about (88, 176) takes the bottom left to the top left.
	c.drag(spot{88, 138}, spot{120, 150}, spot{140, 178})
	c.wantPlacement("Crate", placement{72, 152, 48, 32, 90})

	// Its own right side now faces down.
	c.key("s")
	c.drag(spot{88, 200}, spot{88, 210})
	c.wantPlacement("Crate", placement{72, 152, 58, 32, 90})

	for range 3 {
		c.undo()
	}
	c.wantPlacement("Crate", crateStart)
	c.wantNoSteps()
}

func TestCanvasPlacesRectanglesAndTiles(t *testing.T) {
	c := openCanvas(t)
	c.key("o")
	c.drag(spot{200, 40}, spot{235, 60})
	c.wantPlacement("", placement{192, 32, 48, 32, 0})
	c.chooseTile(5)
	c.drag(sky)
	c.wantPlacement("", placement{192, 96, 16, 16, 0})
	c.awaitSky(sky, false)
}

func TestCanvasPaintsErasesAndFills(t *testing.T) {
	c := openCanvas(t)
	c.chooseTile(5)
	c.drag(spot{488, 8}, spot{520, 8}, spot{520, 24})
	stroke := [][2]int{{30, 0}, {31, 0}, {32, 0}, {32, 1}}
	c.wantCells(5, stroke...)
	c.awaitSky(spot{500, 4}, false)

	c.key("e")
	c.drag(spot{504, 8})
	c.wantCells(5, stroke[0], stroke[2], stroke[3])
	c.undo()
	c.undo()
	c.wantCells(5)
	c.wantNoSteps()

	// The three planks in the air are one patch.
	c.key("f")
	c.drag(spot{168, 136})
	c.wantCells(5, [2]int{9, 8}, [2]int{10, 8}, [2]int{11, 8})
	c.undo()
	c.wantNoSteps()
}

func TestCanvasPaintsABlockOfThePaletteAndMirrorsIt(t *testing.T) {
	c := openCanvas(t)
	from, to := c.inPalette(18), c.inPalette(9)
	c.Drag(from.X, from.Y, to.X, to.Y)
	c.drag(spot{8, 8}, spot{40, 8})
	c.wantCells(9, [2]int{0, 0}, [2]int{2, 0})
	c.wantCells(18, [2]int{1, 1}, [2]int{3, 1})

	c.key("x")
	c.drag(spot{8, 72})
	c.wantCells(1<<31+9, [2]int{1, 4})
}

func TestCanvasGrowsAnInfiniteMapAndBoundsItsFill(t *testing.T) {
	c := openCanvas(t)
	c.chooseTile(5)
	c.drag(spot{-8, -8})
	c.wantCells(5)
	c.run(`world.set(world.query(type("TiledMap")).entities()[0], type("TiledMap"), { infinite: true })`)
	c.drag(spot{-8, -8})
	c.wantCells(5, [2]int{-1, -1})

	c.key("f")
	c.drag(sky)
	if n := len(c.cellsOf(5)); n < 34*20 || n > 1280/16*800/16 {
		t.Fatalf("filled %d cells, want about those in view", n)
	}
}

func TestCanvasFindsTheCellsOfEveryOrientation(t *testing.T) {
	// Each map is 4 by 4 cells of 64 by 32 pixels. The spots are in cell (1, 2), and just past its upper left side.
	for layout, want := range map[string]struct {
		size, inside, outside spot
		neighbour             [2]int
	}{
		`orientation: "isometric"`:                                      {spot{256, 128}, spot{84, 58}, spot{76, 54}, [2]int{0, 2}},
		`orientation: "staggered"`:                                      {spot{288, 80}, spot{84, 42}, spot{76, 38}, [2]int{0, 1}},
		`orientation: "hexagonal", staggerAxis: "x", hexSideLength: 32`: {spot{208, 144}, spot{59, 90}, spot{53, 86}, [2]int{0, 2}},
	} {
		t.Run(layout, func(t *testing.T) {
			c := openCanvas(t)
			c.run(`world.set(world.query(type("TiledMap")).entities()[0], type("TiledMap"),
				{ width: 4, height: 4, tileWidth: 64, tileHeight: 32, ` + layout + ` })`)
			c.centre(want.size.X, want.size.Y)
			c.chooseTile(5)
			c.drag(want.inside)
			c.wantCells(5, [2]int{1, 2})
			c.undo()
			c.drag(want.outside)
			c.wantCells(5, want.neighbour)
		})
	}
}

func TestCanvasSaysWhyItCannotPaint(t *testing.T) {
	c := openCanvas(t)
	c.chooseTile(5)
	c.run(`
		editor.ui.set({ layer: named("Ground")[0] });
		world.set(named("Ground")[0], type("Visibility"), { locked: true })`)
	c.drag(sky)
	c.AwaitText(".notice span", "The layer “Ground” is locked.")
	c.wantCells(5)
}

func TestCanvasFollowsPlayAndEditsNothingInIt(t *testing.T) {
	c := openCanvas(t)
	c.chooseTile(5)
	c.Click("#play")
	c.AwaitText("#play", "Stop")
	c.drag(crate, sky)
	c.wantPlacement("Crate", crateStart)
	c.wantCells(5)

	c.run(`world.set(named("Crate")[0], type("Placement"), { x: 192, y: 96 })`)
	c.awaitSky(sky, false)
	c.Click("#play")
	c.awaitSky(sky, true)
}

func TestCanvasPansAndZoomsAboutThePointer(t *testing.T) {
	c := openCanvas(t)
	c.mouse(chromedp.MousePressed, sky, chromedp.ButtonMiddle)
	c.mouse(chromedp.MouseMoved, spot{sky.X + 100, sky.Y + 50}, chromedp.ButtonMiddle)
	c.mouse(chromedp.MouseReleased, spot{sky.X + 100, sky.Y + 50}, chromedp.ButtonMiddle)
	c.origin = spot{c.origin.X + 100, c.origin.Y + 50}

	wheel := func(event *input.DispatchMouseEventParams) { event.DeltaX, event.DeltaY = 1, -200 }
	c.mouse(input.DispatchMouseEventTypeMouseWheel, hero, wheel)
	c.mouse(input.DispatchMouseEventTypeMouseWheel, hero, wheel)
	c.AwaitText(".percent", "200%")
	c.drag(spot{hero.X + 2*(crate.X-hero.X), hero.Y})
	c.wantSelected("Crate")
}
