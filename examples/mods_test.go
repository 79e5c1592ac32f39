package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/stock"
)

// wantOutput runs the stock game, which must succeed, print some words and warn of nothing.
func wantOutput(t *testing.T, want string, args ...string) {
	t.Helper()
	var stdout, stderr strings.Builder
	status := app.Run(t.Context(), args, &stdout, &stderr, stock.Plugins()...)
	if status != 0 || stderr.Len() > 0 || !strings.Contains(stdout.String(), want) {
		t.Errorf("%v gave status %d, want %q in:\n%s%s", args, status, want, &stdout, &stderr)
	}
}

func TestEachExampleModPassesItsOwnTests(t *testing.T) {
	mods, err := os.ReadDir("mods")
	if len(mods) == 0 {
		t.Fatal("there are no mods:", err)
	}
	for _, mod := range mods {
		wantOutput(t, "passed, 0 failed", "test", filepath.Join("mods", mod.Name()))
	}
}

func TestBotsPlayTheScriptedModeAndFinishTheScriptedRide(t *testing.T) {
	wantOutput(t, `"outcome":"won"`, "sim", "starfall", "--mod", "mods/starburst", "--bot", "dodger", "--json")
	wantOutput(t, `"winner":"Bot `, "sim", "plaza", "--mod", "mods/crown", "--mode", "crown", "--goal", "2", "--bots", "2", "--bot", "idle", "--json")
}
