package main

import (
	"os"
	"testing"
)

func TestWrapperHasCurrentConstants(t *testing.T) {
	committed, err := os.ReadFile("../../js/constants.ts")
	if err != nil {
		t.Fatal(err)
	}
	if string(committed) != source() {
		t.Fatal("js/constants.ts is out of date: run `make generate`")
	}
}
