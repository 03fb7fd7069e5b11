// Package install puts the package into apps outside the checkout, as a user would, and runs a query in each.
package install

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plinth-ecs/plinth/tests/browser"
)

// answer is what testdata/app/query.js finds.
const answer = "2 of 3 moved, to 3 and 14"

var (
	chromium *browser.Browser
	checkout string
	// app is a copy of testdata/app, with its bundlers and the package's tarball installed.
	app string
	// bareEnv has a PATH with Node, npm and a shell, and neither Go nor make.
	bareEnv []string
)

func TestMain(m *testing.M) {
	if err := setUpAndRun(m); err != nil {
		log.Fatal(err)
	}
}

func setUpAndRun(m *testing.M) error {
	scratch, err := os.MkdirTemp("", "plinth-install-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if checkout, err = filepath.Abs("../.."); err != nil {
		return err
	}
	if bareEnv, err = envWith(scratch, "node", "npm", "sh"); err != nil {
		return err
	}
	app = filepath.Join(scratch, "app")
	if err := installTarball(); err != nil {
		return err
	}
	if chromium, err = browser.Launch(); err != nil {
		return err
	}
	defer chromium.Close()
	m.Run()
	return nil
}

// envWith links some programs into a folder, and returns an environment in which that folder is the whole PATH.
func envWith(folder string, programs ...string) ([]string, error) {
	for _, name := range programs {
		path, err := exec.LookPath(name)
		if err != nil {
			return nil, err
		}
		if err := os.Symlink(path, filepath.Join(folder, name)); err != nil {
			return nil, err
		}
	}
	return append(os.Environ(), "PATH="+folder, "NO_COLOR=1"), nil
}

func installTarball() error {
	if err := os.CopyFS(app, os.DirFS("testdata/app")); err != nil {
		return err
	}
	tarball, err := output(command(checkout, "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", app))
	if err != nil {
		return err
	}
	_, err = output(inApp(npmInstall("./" + tarball)...))
	return err
}

func npmInstall(source string) []string {
	return []string{"npm", "install", "--prefer-offline", "--no-audit", "--no-fund", source}
}

func command(folder string, args ...string) *exec.Cmd {
	c := exec.Command(args[0], args[1:]...)
	c.Dir = folder
	return c
}

// inApp is a command in the shared app, which cannot reach Go.
func inApp(args ...string) *exec.Cmd {
	c := command(app, args...)
	c.Env = bareEnv
	return c
}

func output(c *exec.Cmd) (string, error) {
	var stderr strings.Builder
	c.Stderr = &stderr
	printed, err := c.Output()
	if err != nil {
		return "", fmt.Errorf("%v: %w\n%s%s", c, err, printed, &stderr)
	}
	return strings.TrimSpace(string(printed)), nil
}

// run returns what a command printed, and fails the test unless the command succeeds.
func run(t *testing.T, c *exec.Cmd) string {
	t.Helper()
	printed, err := output(c)
	must(t, err)
	return printed
}

func wantPrints(t *testing.T, c *exec.Cmd, want string) {
	t.Helper()
	if got := run(t, c); got != want {
		t.Errorf("%v printed %q, want %q", c, got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, folder, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(folder, name))
	must(t, err)
	return string(content)
}

func write(t *testing.T, folder, name, content string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644))
}
