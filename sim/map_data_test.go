package sim

import (
	"testing"

	"github.com/flinch-game/flinch/maps"
)

func TestEachWorldKeepsTheDataOfItsOwnMap(t *testing.T) {
	r := NewRules()
	tide := NewMapData[float32](r, -1)
	r.AddClass(Class{Name: "tide", Spawn: func(w *World, e maps.Entity) error {
		tide.Set(w, e.At.Y)
		return nil
	}})
	flooded := arenaWith(t, r, "[[entity]]\nclass = 'tide'\nat = [0, 3, 0]\n")
	dry := arenaWith(t, r, "")
	if tide.Of(flooded.World) != 3 || tide.Of(dry.World) != -1 {
		t.Errorf("the tides are %v and %v, want 3 and the fallback", tide.Of(flooded.World), tide.Of(dry.World))
	}
}

func TestMapDataCannotBeSetDuringAMatch(t *testing.T) {
	r := NewRules()
	tide := NewMapData[float32](r, 0)
	a := arenaWith(t, r, "")
	defer func() {
		if recover() == nil {
			t.Error("Set did not panic")
		}
	}()
	tide.Set(a.World, 3)
}
