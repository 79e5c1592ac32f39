package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// Some distributions, such as Fedora, do not let Go fetch a toolchain, so any patch release has to do.
func TestModulesAskForNoPatchReleaseOfGo(t *testing.T) {
	examples, _ := filepath.Glob("../../examples/*/go.mod")
	for _, file := range append(examples, "../../go.mod") {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if !regexp.MustCompile(`(?m)^go 1\.\d+\.0\s*$`).Match(text) {
			t.Errorf("%s does not ask for a Go version that ends in .0", file)
		}
	}
}
