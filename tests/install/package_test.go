package install

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

const installed = "node_modules/plinth-ecs"

func TestPackageHoldsOnlyWhatUsersNeed(t *testing.T) {
	wanted := regexp.MustCompile(`^(LICENSE|README\.md|package\.json|dist/(LICENSE\.go\.txt|plinth\.wasm|.+\.(js|d\.ts)))$`)
	folder := filepath.Join(app, installed)
	var modules []string
	var allText strings.Builder
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir():
		case !wanted.MatchString(path):
			t.Errorf("the package holds %s", path)
		case strings.HasSuffix(path, ".js"), strings.HasSuffix(path, ".d.ts"):
			modules = append(modules, path)
			allText.WriteString(read(t, folder, path))
		}
		return err
	}))
	referrers := allText.String() + read(t, folder, "package.json")
	for _, path := range modules {
		name := "/" + strings.Replace(filepath.Base(path), ".d.ts", ".js", 1)
		if !strings.Contains(referrers, name+`"`) && !strings.Contains(referrers, path+`"`) {
			t.Errorf("nothing refers to %s", path)
		}
	}
	if !strings.Contains(read(t, folder, "dist/LICENSE.go.txt"), "The Go Authors") {
		t.Error("the package lacks Go's licence")
	}
}

// The core runs here without React, and in TestPlainScriptTag without any other package.
func TestOptionalDependenciesAreNotInstalled(t *testing.T) {
	if _, err := os.Stat(filepath.Join(app, "node_modules/react")); !os.IsNotExist(err) {
		t.Errorf("looking for React in the app gave %v, want it absent", err)
	}
}

func TestNodeRunsAQueryAndExits(t *testing.T) {
	wantPrints(t, inApp("node", "node.js"), answer)
}

func TestImportOnAServerDoesNothing(t *testing.T) {
	wantPrints(t, inApp("node", "server.js"), "after the import: nothing\nafter createWorld: WebAssembly")
}

func TestAnEngineWithoutSIMDIsToldSo(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("V8 can be made to lack SIMD only on x86")
	}
	if got := run(t, inApp("node", "--no-enable-sse4-1", "node.js")); !regexp.MustCompile(`^load: .*needs WebAssembly SIMD`).MatchString(got) {
		t.Errorf("got %q, want a load error that names SIMD", got)
	}
}

func TestInstallFromAGitURL(t *testing.T) {
	t.Parallel()
	// A repository of the files as they are now, committed or not.
	repository := t.TempDir()
	run(t, command(repository, "git", "init"))
	run(t, command(repository, "git", "--work-tree", checkout, "add", "--all"))
	run(t, command(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-m", "Test"))

	empty := t.TempDir()
	write(t, empty, "package.json", `{ "type": "module" }`)
	for _, name := range []string{"node.js", "query.js"} {
		write(t, empty, name, read(t, app, name))
	}
	run(t, command(empty, npmInstall("git+file://"+repository)...))
	wantPrints(t, command(empty, "node", "node.js"), answer)
	read(t, empty, installed+"/dist/index.d.ts")
}

func TestAnotherGoModuleImportsTheLibrary(t *testing.T) {
	t.Parallel()
	const library = "github.com/plinth-ecs/plinth"
	module := t.TempDir()
	write(t, module, "main.go", read(t, "testdata/program", "main.go"))
	run(t, command(module, "go", "mod", "init", "example.com/program"))
	run(t, command(module, "go", "mod", "edit", "-require", library+"@v0.0.0", "-replace", library+"="+checkout))
	wantPrints(t, command(module, "go", "run", "."), "ship 100\nsaved map[points:40]\nundone map[points:30]\nbad-value")
	// The library brings no other module with it.
	wantPrints(t, command(module, "go", "list", "-m", "-f", "{{.Path}}", "all"), "example.com/program\n"+library)
}
