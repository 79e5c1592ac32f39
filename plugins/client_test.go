package plugins_test

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestAFrameLiesBetweenTwoTicksAndTurnsTheShortWay(t *testing.T) {
	m := plugintest.New(t, "")
	f := plugins.Frame{Before: &sim.Snapshot{}, Now: &m.Snapshot, Blend: 0.25}
	mover, gone := m.Spawn(), m.Dummy(geom.V(5, 0, 0), 1)
	sim.Places.Set(m.World, mover, sim.Place{Yaw: 170 * geom.Degree})
	m.Save(f.Before)
	m.Run(0)
	sim.Places.Set(m.World, mover, sim.Place{At: geom.V(4, 0, 0), Yaw: -170 * geom.Degree, Pitch: 1})
	m.Despawn(gone)
	newcomer := m.Dummy(geom.V(9, 0, 0), 1)

	if p := f.Place(mover); p.At != geom.V(1, 0, 0) || p.Pitch != 0.25 || geom.Abs(p.Yaw-175*geom.Degree) > 1e-4 {
		t.Errorf("the mover is at %+v", p)
	}
	if f.Place(newcomer).At != geom.V(9, 0, 0) || f.Place(gone) != (sim.Place{}) {
		t.Errorf("the newcomer is at %+v, and what is gone at %+v", f.Place(newcomer), f.Place(gone))
	}
	if geom.Abs(f.Time()-sim.TickSeconds/4) > 1e-6 {
		t.Errorf("the time is %g", f.Time())
	}
}
