package described_test

import (
	"fmt"
	"testing/fstest"

	"github.com/flinch-game/flinch/plugins/described"
)

func ExampleRead() {
	type Trap struct {
		Name   string
		Damage float32
	}
	readTrap := func(f described.File) (Trap, error) {
		trap := Trap{Name: f.Name, Damage: f.Number("damage", 10, 0, 100)}
		f.RejectUnread()
		return trap, f.Err()
	}

	content := fstest.MapFS{ // a plugin has sim.Rules.Content
		"traps/pit.toml":    {Data: []byte("damage = 40")},
		"traps/spikes.toml": {},
	}
	fmt.Println(described.Read(content, "traps", 1, readTrap))
	// Output: [{pit 40} {spikes 10}] <nil>
}
