package browser

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
)

// Command is the action that sends one DevTools command to the tab.
func Command[P, R any](command cdp.Command[P, R], params P) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
		_, err := cdp.Call(ctx, t, command, params)
		return err
	})
}

// Focus brings the tab to the front.
func (p *Page) Focus() {
	p.t.Helper()
	p.Do(Command(page.BringToFront, cdp.Empty{}))
}

// Close closes the tab as its user would, so that the page hears of it.
func (p *Page) Close() {
	p.t.Helper()
	if err := chromedp.Cancel(p.ctx); err != nil {
		p.t.Fatal(err)
	}
}

// Kill ends the tab's process without warning.
func (p *Page) Kill() {
	p.t.Helper()
	crash := chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
		// The command is never answered.
		go func() { _, _ = cdp.Call(ctx, t, page.Crash, cdp.Empty{}) }()
		return nil
	})
	Run(p, chromedp.WaitEvent(inspector.TargetCrashed, func(inspector.EventTargetCrashed) bool { return true }, crash))
}

// SetQuota limits the bytes that the page's origin may store.
func (p *Page) SetQuota(bytes float64) {
	p.t.Helper()
	origin := Eval[string](p, "return location.origin")
	p.Do(Command(storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: origin, QuotaSize: &bytes}))
}
