// Package browser drives headless Chromium for tests. Every method fails its test when something goes wrong.
package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/chromedp/chromedp"
)

// Browser is one run of Chromium, which the tests of a package share.
type Browser struct {
	ctx   context.Context
	close context.CancelFunc
}

// Launch starts the browser that the variable CHROME names. chromedp turns its sandbox off only for root.
func Launch() (*Browser, error) {
	path := os.Getenv("CHROME")
	if path == "" {
		return nil, errors.New("CHROME is not set: run `make test-pages`, which finds Chromium and builds the pages")
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
	})
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	b := &Browser{ctx: ctx, close: func() { cancel(); stop() }}
	if err := chromedp.Do(ctx); err != nil {
		b.Close()
		return nil, fmt.Errorf("starting %s: %w", path, err)
	}
	return b, nil
}

// Close ends the browser and removes its profile.
func (b *Browser) Close() { b.close() }
