package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const sound = "../../ecs/scene/testdata/version1.scene"

func expect(t *testing.T, paths []string, status int, wantOut, wantErr []string) {
	t.Helper()
	var stdout, stderr strings.Builder
	if got := run(paths, &stdout, &stderr); got != status {
		t.Errorf("%v: exit status %d, want %d", paths, got, status)
	}
	for got, mentions := range map[*strings.Builder][]string{&stdout: wantOut, &stderr: wantErr} {
		if mentions == nil && got.Len() > 0 {
			t.Errorf("%v: unexpected output %q", paths, got)
		}
		for _, mention := range mentions {
			if !strings.Contains(got.String(), mention) {
				t.Errorf("%v: no %q in\n%s", paths, mention, got)
			}
		}
	}
}

func TestDescribesASoundScene(t *testing.T) {
	expect(t, []string{sound}, 0, []string{
		"entities 29, types 11\n",
		"  component Position: rows 18, disabled 1\n    x: f32, bytes 72\n",
		"  component Everything: rows 2, version 3, no undo\n",
		"  relation Owned: edges 1, tree, cascade\n",
	}, nil)
}

func TestReportsEveryBadFile(t *testing.T) {
	data, err := os.ReadFile(sound)
	if err != nil {
		t.Fatal(err)
	}
	short := filepath.Join(t.TempDir(), "short.scene")
	if err := os.WriteFile(short, data[:100], 0o600); err != nil {
		t.Fatal(err)
	}
	expect(t, []string{short, short + ".absent", sound}, 1, []string{"entities 29"}, []string{"short.scene: the scene is cut off", ".absent: "})
	expect(t, nil, 2, nil, []string{"usage"})
}

func TestNamesCannotDriveTheTerminal(t *testing.T) {
	if got := printable("a\x1b[2J\n"); got != `"a\x1b[2J\n"` {
		t.Errorf("got %s", got)
	}
}
