package ecs_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func unindented(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	same(t, "error", err, nil)
	return strings.NewReplacer("\t", "", "\r", "").Replace(string(text))
}

func TestManualShowsTheExamples(t *testing.T) {
	examples := unindented(t, "example_test.go")
	snippets := regexp.MustCompile("(?s)```go(\n.*?)```").FindAllStringSubmatch(unindented(t, "../docs/go.md"), -1)
	if len(snippets) == 0 {
		t.Fatal("the manual has no snippets")
	}
	for _, snippet := range snippets {
		if !strings.Contains(examples, snippet[1]) {
			t.Errorf("this snippet is not in example_test.go:%s", snippet[1])
		}
	}
}
