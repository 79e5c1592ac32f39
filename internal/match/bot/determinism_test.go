package bot_test

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

var update = flag.Bool("update", false, "write the pinned hashes anew")

// A change that is not meant to alter play must leave these hashes alone. After one that is, run with -update.
func TestEachBuiltInMapPlaysToItsPinnedHash(t *testing.T) {
	const pinned = "testdata/hashes.txt"
	if runtime.GOARCH != "amd64" {
		t.Skip("the hashes are those of x86-64, and other processors round differently")
	}
	var got strings.Builder
	for _, name := range maps.Names() {
		m, player := venueOf(t, name).start(t, "dodger", "normal", 1)
		var events []sim.Event
		for m.Now.Tick() < sim.Ticks(40) {
			events = m.Step(player.Command(m.Now, events))
		}
		fmt.Fprintf(&got, "%s %016x\n", name, m.Now.Hash())
	}
	if *update {
		if err := os.WriteFile(pinned, []byte(got.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(pinned)
	if err != nil {
		t.Fatal(err)
	}
	if got.String() != string(want) {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}
