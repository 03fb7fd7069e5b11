package tests

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/plinth-ecs/plinth/tests/browser"
)

const lastEvent = "#log li"

func openParticles(t *testing.T) *browser.Page {
	t.Helper()
	page := open(t, "/particles/", nil)
	page.AwaitText("#count", "100,000")
	return page
}

// picture summarises the canvas: a hash of it, and the pixels in the colour of the selection.
type picture struct {
	Hash        int
	Highlighted int
	// The bounds of the highlighted pixels in the viewport.
	Left, Top, Right, Bottom float64
}

func nextPicture(page *browser.Page) picture {
	return browser.Eval[picture](page, `
		await new Promise(requestAnimationFrame);
		const canvas = document.querySelector("canvas");
		const { width, height } = canvas;
		const bounds = canvas.getBoundingClientRect();
		const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
		const p = { Hash: 0, Highlighted: 0, Left: 1e9, Top: 1e9, Right: 0, Bottom: 0 };
		for (let i = 0; i < width * height; i++) {
			p.Hash = (Math.imul(p.Hash, 31) + data[4 * i]) | 0;
			if (data[4 * i] !== 94 || data[4 * i + 1] !== 242 || data[4 * i + 2] !== 184) continue;
			const x = bounds.x + ((i % width) / width) * bounds.width;
			const y = bounds.y + (Math.floor(i / width) / height) * bounds.height;
			p.Highlighted++;
			p.Left = Math.min(p.Left, x);
			p.Top = Math.min(p.Top, y);
			p.Right = Math.max(p.Right, x);
			p.Bottom = Math.max(p.Bottom, y);
		}
		return p;`)
}

func number(t *testing.T, page *browser.Page, selector chromedp.CSS) int {
	t.Helper()
	n, err := strconv.Atoi(strings.ReplaceAll(page.Text(selector), ",", ""))
	if err != nil {
		t.Fatalf("%s: %v", selector, err)
	}
	return n
}

func TestParticlesMoveUntilPaused(t *testing.T) {
	page := openParticles(t)
	step := func() string { return page.Text("#step") }
	browser.Await(page, "the time of a step", step, regexp.MustCompile(`^\d+\.\d\d ms$`).MatchString)
	if first, second := nextPicture(page), nextPicture(page); first == second {
		t.Error("the picture does not move")
	}

	page.Click("#pause")
	page.AwaitText("#pause", "Resume")
	if first, second := nextPicture(page), nextPicture(page); first != second {
		t.Error("the picture moves while paused")
	}
}

func TestParticlesSpawnAndDespawn(t *testing.T) {
	page := openParticles(t)
	page.AwaitText(lastEvent, "Spawned 100,000")

	page.Click("#spawn")
	page.AwaitText("#count", "110,000")
	page.AwaitText(lastEvent, "Spawned 10,000")

	page.Click("#despawn")
	page.Click("#despawn")
	page.AwaitText("#count", "90,000")
	page.AwaitText("#log", "Despawned 10,000"+"Despawned 10,000"+"Spawned 10,000"+"Spawned 100,000")
}

func TestParticlesBoxSelection(t *testing.T) {
	// The box covers the galaxy's core, so stars reach each of its edges. It is dragged backwards.
	const left, top, right, bottom = 420, 370, 530, 440
	page := openParticles(t)
	page.Click("#pause")
	page.Drag(right, bottom, left, top)
	page.Do(chromedp.WaitEnabled(chromedp.CSS("#despawn-selected")))
	selected := number(t, page, "#selected")
	page.AwaitText(lastEvent, "Selected "+page.Text("#selected"))

	got := nextPicture(page)
	for _, gap := range []float64{got.Left - left, got.Top - top, right - got.Right, bottom - got.Bottom} {
		if gap < -2 || gap > 2 {
			t.Fatalf("the highlight %+v does not fit the box", got)
		}
	}

	page.Click("#despawn-selected")
	page.AwaitText("#selected", "0")
	if got := number(t, page, "#count"); got != 100_000-selected {
		t.Errorf("%d entities are left after despawning %d", got, selected)
	}
	page.Drag(left, top, right, bottom)
	page.AwaitText(lastEvent, "Selected 0")

	// A box around the whole sky takes every star that is left.
	page.Drag(1, 1, 938, 798)
	page.AwaitText("#selected", page.Text("#count"))
}

func TestDoorPage(t *testing.T) {
	page := open(t, "/door/", nil)
	page.Click("#spawn")
	page.Click("#spawn")
	rows := regexp.MustCompile(`^\[\d+,{"x":1,"y":0}]\n\[\d+,{"x":2,"y":0}]$`)
	browser.Await(page, "two rows", func() string { return page.Text("#entities") }, rows.MatchString)

	page.Click("#hit")
	page.AwaitText("#events", `{"n":1}`)
	page.Click("#hit")
	page.AwaitText("#events", `{"n":2}`)

	if browser.Eval[bool](page, `return performance.getEntriesByType("resource").some((r) => r.name.endsWith("/index.js"))`) {
		t.Error("the page loaded the wrapper")
	}
}
