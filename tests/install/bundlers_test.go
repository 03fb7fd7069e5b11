package install

import (
	"bufio"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/plinth-ecs/plinth/tests/browser"
)

const (
	policy  = "script-src 'self' 'wasm-unsafe-eval'"
	subPath = "/tools/editor/"
	esbuild = "node_modules/.bin/esbuild"
)

// vites are the app's names for the versions of Vite. They pre-bundle with different tools.
var vites = []string{"vite", "vite-7"}

func vite(name string, args ...string) []string {
	return append([]string{"node", "node_modules/" + name + "/bin/vite.js"}, args...)
}

// openSite serves a folder under a sub-path, with a content security policy, and opens its page.
func openSite(t *testing.T, folder, policy string) *browser.Page {
	t.Helper()
	files := http.StripPrefix(subPath, http.FileServer(http.Dir(folder)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return chromium.Open(t, server.URL+subPath)
}

// wantShown waits for the app's page and its module worker to report, and checks both reports.
func wantShown(t *testing.T, page *browser.Page, pattern string) {
	t.Helper()
	for _, place := range []string{"page", "worker"} {
		text := func() string {
			return browser.Eval[string](page, `return document.getElementById(args[0]).textContent`, place)
		}
		got := browser.Await(page, "a report from the "+place, text, func(text string) bool { return text != "" })
		if !regexp.MustCompile("^" + pattern + "$").MatchString(got) {
			t.Errorf("the %s reports %q, want %q", place, got, pattern)
		}
	}
}

// newSite returns a folder that holds the app's page, for a build to put its scripts in.
func newSite(t *testing.T) string {
	t.Helper()
	site := t.TempDir()
	write(t, site, "index.html", read(t, app, "index.html"))
	return site
}

// startVite starts a dev server, and returns its address.
func startVite(t *testing.T, name string) string {
	t.Helper()
	server := inApp(vite(name, "--force", "--host", "127.0.0.1", "--port", "0")...)
	server.Stderr = os.Stderr
	printed, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`)
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if found := address.FindString(lines.Text()); found != "" {
			return found
		}
	}
	t.Fatal("Vite ended without printing its address")
	return ""
}

func TestViteDevServer(t *testing.T) {
	t.Parallel()
	// The versions share the app's cache and its edited file, so they take turns.
	for _, name := range vites {
		t.Run(name, func(t *testing.T) {
			write(t, app, "components.js", read(t, "testdata/app", "components.js"))
			address := startVite(t, name)
			page := chromium.Open(t, address)
			wantShown(t, page, answer)
			fetched := browser.Eval[string](page, `return performance.getEntriesByType("resource").map((r) => r.name).join()`)
			if !strings.Contains(fetched, "/.vite/deps/plinth-ecs.js") {
				t.Errorf("the package was not pre-bundled: the page fetched %s", fetched)
			}
			checkHotReload(t, chromium.Open(t, address+"hot.html"))
		})
	}
}

// checkHotReload edits a definition under a running page. Loading the page again would lose the click.
func checkHotReload(t *testing.T, page *browser.Page) {
	t.Helper()
	page.AwaitText("output", `{"x":1}`)
	page.Click("#move")
	page.AwaitText("output", `{"x":2}`)

	edited := strings.Replace(read(t, app, "components.js"), "x: t.f32", "x: t.f32, z: t.f32.default(9)", 1)
	// Vite drops an update that comes before the page's socket is open, so the file is saved until one arrives.
	saveAndRead := func() string {
		write(t, app, "components.js", edited)
		time.Sleep(300 * time.Millisecond)
		return page.Text("output")
	}
	browser.Await(page, "the new field", saveAndRead, func(text string) bool { return strings.Contains(text, "z") })
	page.AwaitText("output", `{"x":2,"z":9}`)
	page.Click("#move")
	page.AwaitText("output", `{"x":3,"z":9}`)
	page.Click("#undo")
	page.Click("#undo")
	page.AwaitText("output", `{"x":1,"z":9}`)
}

func TestViteBuild(t *testing.T) {
	t.Parallel()
	for _, name := range vites {
		t.Run(name, func(t *testing.T) {
			site := t.TempDir()
			run(t, inApp(vite(name, "build", "--base", subPath, "--outDir", site)...))
			wantShown(t, openSite(t, site, policy), answer)
		})
	}
}

func TestWebpack(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	run(t, inApp("node", "webpack.js", site))
	wantShown(t, openSite(t, site, policy), answer)
}

func TestEsbuildWithTheManualsLine(t *testing.T) {
	t.Parallel()
	line := regexp.MustCompile(`(?m)^cp (\S+) out/$`).FindStringSubmatch(read(t, checkout, "docs/installing.md"))
	if line == nil {
		t.Fatal("the manual has no line that copies the binary")
	}
	site := newSite(t)
	run(t, inApp(esbuild, "main.js", "worker.js", "--bundle", "--minify", "--format=esm", "--outdir="+site))
	run(t, command(app, "cp", line[1], site))
	wantShown(t, openSite(t, site, policy), answer)
}

func TestABundleThatIsNoModuleIsToldWhatToPass(t *testing.T) {
	t.Parallel()
	site := t.TempDir()
	run(t, inApp(esbuild, "query.js", "--bundle", "--format=cjs", "--outdir="+site))
	got := run(t, command(site, "node", "--eval", `require("./query.js").report().then(console.log)`))
	if !strings.HasPrefix(got, "load: ") || !strings.Contains(got, "not an ES module") {
		t.Errorf("got %q, want a load error that blames the bundle's format", got)
	}
}

func TestPlainScriptTag(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	must(t, os.CopyFS(filepath.Join(site, "plinth"), os.DirFS(filepath.Join(app, installed, "dist"))))
	for _, name := range []string{"main.js", "worker.js", "query.js"} {
		write(t, site, name, strings.ReplaceAll(read(t, app, name), `"plinth-ecs"`, `"./plinth/index.js"`))
	}
	wantShown(t, openSite(t, site, policy), answer)
	wantShown(t, openSite(t, site, "script-src 'self'"), "(?s)load: .*Content Security.*")
}
