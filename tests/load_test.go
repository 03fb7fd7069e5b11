package tests

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/plinth-ecs/plinth/tests/browser"
)

const binaryPath = "/plinth/plinth.wasm"

// outcome is what came of creating a world and using it.
type outcome struct {
	Works         bool
	IsPlinthError bool
	Code, Message string
}

// load creates a world with the options that a JavaScript expression gives, then stores and reads a value.
func load(page *browser.Page, options string) outcome {
	return browser.Eval[outcome](page, `
		const { component, createWorld, PlinthError, t } = await import("plinth-ecs");
		try {
			const world = await createWorld(`+options+`);
			const Name = component("Name", { text: t.string });
			return { Works: world.get(world.spawn(Name({ text: "door" })), Name).text === "door" };
		} catch (error) {
			return { IsPlinthError: error instanceof PlinthError, Code: error.code, Message: error.message };
		}`)
}

func wantWorks(t *testing.T, got outcome) {
	t.Helper()
	if !got.Works {
		t.Errorf("the world does not work: %+v", got)
	}
}

func wantLoadError(t *testing.T, got outcome, mentions ...string) {
	t.Helper()
	if !got.IsPlinthError || got.Code != "load" {
		t.Fatalf("got %+v, want a PlinthError with the code load", got)
	}
	for _, text := range mentions {
		if !strings.Contains(got.Message, text) {
			t.Errorf("%q does not mention %q", got.Message, text)
		}
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// goCommand runs the go on PATH for WebAssembly, and returns what it printed.
func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, &stderr)
	}
	return strings.TrimSpace(string(output))
}

// buildModule compiles the package in a folder and returns a handler that serves it.
func buildModule(t *testing.T, folder string, flags ...string) http.HandlerFunc {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "main.wasm")
	goCommand(t, slices.Concat([]string{"build", "-C", folder, "-o", binary}, flags)...)
	return respond("application/wasm", readFile(t, binary))
}

func TestLoadFromEverySource(t *testing.T) {
	const fetched = `await (await fetch("/elsewhere")).arrayBuffer()`
	elsewhere := routes{binaryPath: http.NotFound, "/elsewhere": respond("application/wasm", readFile(t, site+binaryPath))}
	for name, wasm := range map[string]string{
		"string":      `"/elsewhere"`,
		"URL":         `new URL("/elsewhere", location.href)`,
		"ArrayBuffer": fetched,
		"Uint8Array":  `new Uint8Array(` + fetched + `)`,
		"Module":      `await WebAssembly.compile(` + fetched + `)`,
	} {
		t.Run(name, func(t *testing.T) {
			wantWorks(t, load(open(t, "/blank", elsewhere), "{ wasm: "+wasm+" }"))
		})
	}
}

func TestLoadOctetStream(t *testing.T) {
	page := open(t, "/blank", routes{binaryPath: respond("application/octet-stream", readFile(t, site+binaryPath))})
	wantWorks(t, load(page, ""))
}

func TestFailedLoadNamesTheURLAndCanBeRetried(t *testing.T) {
	binary := readFile(t, site+binaryPath)
	for name, broken := range map[string]http.HandlerFunc{
		"404":         http.NotFound,
		"HTML page":   respond("text/html", blankPage),
		"empty":       respond("application/wasm", ""),
		"cut short":   respond("application/wasm", binary[:len(binary)/2]),
		"no response": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		t.Run(name, func(t *testing.T) {
			var mended atomic.Bool
			page := open(t, "/blank", routes{binaryPath: func(w http.ResponseWriter, r *http.Request) {
				if mended.Load() {
					respond("application/wasm", binary)(w, r)
				} else {
					broken(w, r)
				}
			}})
			wantLoadError(t, load(page, ""), browser.Eval[string](page, "return location.origin")+binaryPath)
			mended.Store(true)
			wantWorks(t, load(page, ""))
		})
	}
}

func TestLoadSaysWhenItGetsAPage(t *testing.T) {
	for name, handler := range map[string]http.HandlerFunc{
		"plain":                  respond("text/html", blankPage),
		"after a mark and space": respond("application/wasm", "\ufeff\n  "+blankPage),
	} {
		t.Run(name, func(t *testing.T) {
			wantLoadError(t, load(open(t, "/blank", routes{binaryPath: handler}), ""), binaryPath, "HTML page")
		})
	}
}

func TestLoadRefusesWhatIsNoBinary(t *testing.T) {
	page := open(t, "/blank", nil)
	for _, wasm := range []string{"42", "{}", "new Uint8Array(8)"} {
		wantLoadError(t, load(page, "{ wasm: "+wasm+" }"))
	}
	wantWorks(t, load(page, ""))
}

func TestLoadRefusesAnotherBinary(t *testing.T) {
	for name, handler := range map[string]http.HandlerFunc{
		"another build":   buildModule(t, "../wasm", "-ldflags=-X main.build=0123456789ab"),
		"another program": buildModule(t, "testdata/neighbour"),
	} {
		t.Run(name, func(t *testing.T) {
			page := open(t, "/blank", routes{"/other.wasm": handler})
			wantLoadError(t, load(page, `{ wasm: "/other.wasm" }`), "/other.wasm", name)
			wantWorks(t, load(page, ""))
		})
	}
}

func TestAnotherGoModuleSharesThePage(t *testing.T) {
	neighbour := routes{
		"/neighbour.wasm": buildModule(t, "testdata/neighbour"),
		"/glue.js":        respond("text/javascript", readFile(t, goCommand(t, "env", "GOROOT")+"/lib/wasm/wasm_exec.js")),
	}
	const startNeighbour = `
		await import("/glue.js");
		const go = new Go();
		go.run((await WebAssembly.instantiateStreaming(fetch("/neighbour.wasm"), go.importObject)).instance);`

	for name, plinthFirst := range map[string]bool{"Plinth first": true, "neighbour first": false} {
		t.Run(name, func(t *testing.T) {
			page := open(t, "/blank", neighbour)
			if plinthFirst {
				wantWorks(t, load(page, ""))
			}
			browser.Eval[chromedp.Void](page, startNeighbour)
			wantWorks(t, load(page, ""))
			if got := browser.Eval[int](page, "return double(21)"); got != 42 {
				t.Errorf("the neighbour doubled 21 to %d", got)
			}
		})
	}
}

func TestWrapperLeavesNoGlobal(t *testing.T) {
	page := open(t, "/blank", nil)
	const globals = "return Reflect.ownKeys(globalThis).map(String)"
	before := browser.Eval[[]string](page, globals)
	wantWorks(t, load(page, ""))
	for _, name := range browser.Eval[[]string](page, globals) {
		if !slices.Contains(before, name) {
			t.Errorf("the wrapper left the global %s", name)
		}
	}
}
