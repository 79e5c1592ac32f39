package plugintest

import (
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Every so many ticks, a match that is being rewound runs on for some, and is put back.
const rewindEvery, rewindBy = 23, 9

// Check fails the test unless plugins are deterministic and survive a snapshot, as replays and
// multiplayer need. It plays a script three times, each with a new list: twice alike, and once
// running ahead and restoring a snapshot again and again. Each tick must end the same in all.
func Check(t testing.TB, mapTOML string, list func() []plugins.Plugin, script func(*Match)) {
	t.Helper()
	play := func(rewinding bool) (hashes []uint64) {
		m := New(t, mapTOML, list()...)
		var saved sim.Snapshot
		m.afterTick = func() {
			if hashes = append(hashes, m.Hash()); rewinding && len(hashes)%rewindEvery == 1 {
				m.Save(&saved)
				for range rewindBy {
					m.Step()
				}
				m.Restore(&saved)
			}
		}
		script(m)
		return hashes
	}
	first := play(false)
	if len(first) == 0 {
		t.Error("the script played no tick")
	} else if tick := parting(first, play(false)); tick > 0 {
		t.Errorf("not deterministic: two runs differ from tick %d; a tick must use no clock, map order or randomness but World.Random", tick)
	} else if tick := parting(first, play(true)); tick > 0 {
		t.Errorf("does not survive a snapshot: it differs from tick %d; keep what changes in components, not in variables", tick)
	}
}

// parting returns the first tick in which two runs differ, or 0.
func parting(a, b []uint64) int {
	for i := range max(len(a), len(b)) {
		if i >= min(len(a), len(b)) || a[i] != b[i] {
			return i + 1
		}
	}
	return 0
}
