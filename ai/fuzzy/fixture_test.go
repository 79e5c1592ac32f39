package fuzzy_test

import (
	"os"
	"testing"

	"github.com/flinch-game/flinch/ai/fuzzy"
)

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parse(t testing.TB, text string) *fuzzy.System {
	t.Helper()
	s, err := fuzzy.Parse("test.fcl", text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}
