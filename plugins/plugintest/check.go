package plugintest

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Every so many ticks, a match that is being rewound runs on for some, and is put back.
const rewindEvery, rewindBy = 23, 9

// Check fails the test unless plugins are deterministic and survive a snapshot, as replays and
// multiplayer need. It plays a script three times, each with a new list: twice alike, and once
// running ahead and restoring a snapshot again and again. Each tick must end the same in all.
// It also fails on a bad net tag, and on an event that has not been declared (see [sim.Declare]), unless that is a pointer.
func Check(t testing.TB, mapTOML string, list func() []plugins.Plugin, script func(*Match)) {
	t.Helper()
	var unsendable error
	play := func(rewinding bool) (hashes []uint64) {
		m := New(t, mapTOML, list()...)
		var saved sim.Snapshot
		m.afterTick = func(events []sim.Event) {
			if len(hashes) == 0 && unsendable == nil {
				_, unsendable = replication.SchemaOf(m.host.Rules)
			}
			unsendable = cmp.Or(unsendable, undeclared(m.host.Rules, events))
			hashes = append(hashes, m.Hash())
			if rewinding && len(hashes)%rewindEvery == 1 {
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
	} else if unsendable != nil {
		t.Errorf("would not reach a remote player: %v", unsendable)
	} else if tick := firstDivergence(first, play(false)); tick > 0 {
		t.Errorf("not deterministic: two runs differ from tick %d; a tick must use no clock, map order or randomness but World.Random", tick)
	} else if tick := firstDivergence(first, play(true)); tick > 0 {
		t.Errorf("does not survive a snapshot: it differs from tick %d; keep what changes in components, not in variables", tick)
	}
}

// undeclared returns an error for the first of some events that cannot be sent.
func undeclared(r *sim.Rules, events []sim.Event) error {
	for _, event := range events {
		kind := reflect.TypeOf(event)
		if kind.Kind() == reflect.Pointer || kind == reflect.TypeFor[sim.Reshape]() {
			continue // those are for listeners alone
		}
		_, declared := privileged.Of(r).Kinds()
		if dynamic, ok := event.(sim.AnyEvent); ok {
			if !slices.ContainsFunc(declared, func(k raw.Kind) bool { return k.Name == dynamic.Name }) {
				return fmt.Errorf("event %q needs Rules.DeclareAny", dynamic.Name)
			}
		} else if !slices.ContainsFunc(declared, func(k raw.Kind) bool { return k.Type == kind && !k.Dynamic }) {
			return fmt.Errorf("event %q needs sim.Declare[%s]", event.EventName(), kind.Name())
		}
	}
	return nil
}

// firstDivergence returns the first tick in which two runs differ, or 0.
func firstDivergence(a, b []uint64) int {
	for i := range max(len(a), len(b)) {
		if i >= min(len(a), len(b)) || a[i] != b[i] {
			return i + 1
		}
	}
	return 0
}
