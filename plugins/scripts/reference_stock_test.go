package scripts_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/scripts"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

var update = flag.Bool("update", false, "write docs/script-reference.md anew")

func TestTheReferenceIsCurrent(t *testing.T) {
	const file = "../../docs/script-reference.md"
	var rules *sim.Rules
	plugintest.New(t, "", stock.Plugins(plugins.Plugin{Name: "reference", Simulate: func(r *sim.Rules) error {
		rules = r
		return nil
	}})...)
	want := scripts.Reference(t, rules)
	if *update {
		if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(file); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("docs/script-reference.md does not match the bindings (%v); run make api", err)
	}
}
