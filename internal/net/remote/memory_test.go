package remote

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/sim"
)

func heapBytes() int64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return int64(memory.HeapAlloc)
}

func TestAServerCannotMakeAClientAllocateWithoutBound(t *testing.T) {
	const maxGrowth = 150 << 20 // bytes, with what the fake server itself keeps
	for reason, c := range map[string]struct {
		component    string
		first, count int // slots
		snapshots    int
	}{
		"entities beside the map's": {"place", 100, 20_000, 1},
		"its entities take":         {"glass.cracks", 16_000, 1, 1},
		`"glass.cracks" components`: {"glass.cracks", 100, 2000, 1},
		"its recent states":         {"glass.cracks", 100, 1000, 20},
	} {
		t.Run(reason, func(t *testing.T) {
			i := newFakeServer(t)
			player := i.begin()
			kinds, _ := privileged.Of(i.rules).Kinds()
			kind := slices.IndexFunc(kinds, func(k raw.Kind) bool { return k.Name == c.component })
			tables := privileged.Of(&i.world.Snapshot)
			for slot := c.first; slot < c.first+c.count; slot++ {
				tables.Renew(slot, 1)
				tables.Need(kind, slot)
			}
			before := heapBytes()
			for n := 0; n < c.snapshots && i.game.Err() == nil; n++ {
				i.sendAll(player)
				i.game.Step(sim.Command{})
			}
			if err := i.game.Err(); !errors.Is(err, replication.ErrTooLarge) || !strings.Contains(err.Error(), reason) {
				t.Errorf("the game has %v", err)
			}
			if grown := heapBytes() - before; grown > maxGrowth {
				t.Errorf("the heap grew by %d MB", grown>>20)
			}
			runtime.KeepAlive(i)
		})
	}
}
