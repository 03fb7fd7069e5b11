package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience bounds each step, so that a page that hangs fails its own test.
const patience = time.Minute

// Page is a tab that belongs to one test.
type Page struct {
	t   *testing.T
	ctx context.Context
}

// Open loads a URL in a new tab of 1280 by 800 pixels. An uncaught exception in the page fails the test at once.
func (b *Browser) Open(t *testing.T, url string) *Page {
	t.Helper()
	var uncaught atomic.Pointer[chromedp.ExceptionError]
	parent, abort := context.WithCancel(b.ctx)
	ctx, cancel := chromedp.NewContext(parent, chromedp.WithListener(func(event any) {
		if thrown, ok := event.(*runtime.EventExceptionThrown); ok {
			uncaught.CompareAndSwap(nil, &chromedp.ExceptionError{ExceptionDetails: thrown.ExceptionDetails})
			abort()
		}
	}))
	t.Cleanup(func() {
		cancel()
		abort()
		if err := uncaught.Load(); err != nil {
			t.Errorf("uncaught in the page: %v", err)
		}
	})
	// The tab lives as long as the context of its first action, so that one has no deadline.
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("opening a tab: %v", err)
	}
	p := &Page{t: t, ctx: ctx}
	p.Do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(url))
	return p
}

// Run performs an action and returns its result.
func Run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

// Eval runs JavaScript as the body of an async function, which finds the arguments in `args`, and decodes its result.
func Eval[T any](p *Page, body string, args ...any) T {
	p.t.Helper()
	encoded, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		p.t.Fatal(err)
	}
	call := fmt.Sprintf("(async (args) => {%s\n})(%s)", body, encoded)
	return Run(p, chromedp.Evaluate[T](call, chromedp.EvalAwaitPromise))
}

// Do performs actions in order.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	Run(p, chromedp.Steps(actions...))
}

// Click waits until an element is enabled, and clicks it with the mouse.
func (p *Page) Click(selector chromedp.CSS) {
	p.t.Helper()
	p.Do(chromedp.WaitEnabled(selector), chromedp.Click(selector))
}

// Drag moves the mouse, with its left button held, between two points of the viewport.
func (p *Page) Drag(fromX, fromY, toX, toY float64) {
	p.t.Helper()
	p.Do(
		chromedp.MouseEvent(chromedp.MousePressed, fromX, fromY, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, (fromX+toX)/2, (fromY+toY)/2, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseMoved, toX, toY, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseReleased, toX, toY, chromedp.ButtonLeft, chromedp.ClickCount(1)),
	)
}

// Text returns the text of the first element that matches, or "" if none does.
func (p *Page) Text(selector chromedp.CSS) string {
	p.t.Helper()
	return Eval[string](p, `return document.querySelector(args[0])?.textContent ?? ""`, selector)
}

// Await reads a value until `accept` takes it, and returns it. `want` describes it for the failure's message.
func Await[T any](p *Page, want string, read func() T, accept func(T) bool) T {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		got := read()
		if accept(got) {
			return got
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("got %#v, want %s", got, want)
		}
	}
}

// AwaitText waits until an element's text is exactly `want`.
func (p *Page) AwaitText(selector chromedp.CSS, want string) {
	p.t.Helper()
	read := func() string { return p.Text(selector) }
	Await(p, fmt.Sprintf("%q in %s", want, selector), read, func(got string) bool { return got == want })
}
