package glass

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

func TestOfManyCrackedPanesOnlyTheNearestHaveMeshesAndAllStaySolid(t *testing.T) {
	s := newStudio(t, 1, 1, 1)
	var row []sim.Entity
	for i := range maxDetailed + 10 {
		e, err := s.SpawnPane(s.world, plugins.Pane{Pose: geom.At(float32(2*i+2), 0, 0), Width: 1, Height: 1, Material: "window"})
		if err != nil {
			t.Fatal(err)
		}
		s.world.Emit(sim.Impact{At: geom.V(float32(2*i+2), 0.9, 0), On: e, Way: geom.V(0, 0, -1), Damage: 1})
		row = append(row, e)
	}
	s.world.Step() // so that no shards are made
	hasMesh := func(e sim.Entity) bool { return s.shown[e].cracks.edges != nil }
	first, last := row[0], row[len(row)-1]
	s.show(0)
	if !hasMesh(first) || hasMesh(last) {
		t.Error("from the start of the row, the wrong end has meshes")
	}
	s.frame.Scene.Camera.Pose = geom.At(1000, 0, 0)
	s.show(0)
	if hasMesh(first) || !hasMesh(last) {
		t.Error("from the end of the row, the wrong end has meshes")
	}

	hits := func(e sim.Entity) (count int) {
		for i := range 25 {
			at := s.panes.Get(s.world, e).Pose.Apply(geom.V(0.02+0.24*float32(i%5), 0.02+0.24*float32(i/5), 0))
			if s.world.Collision().Sweep(geom.Sweep{From: at.Add(geom.V(0, 0, 1)), To: at.Add(geom.V(0, 0, -1))}, sim.Shots).Hit {
				count++
			}
		}
		return count
	}
	before := hits(first)
	for _, e := range row {
		hits(e)
	}
	if after := hits(first); before == 0 || after != before {
		t.Errorf("the first pane stopped %d shots, and %d once its pieces had been freed", before, after)
	}
	if kept := len(*s.solid.Of(s.world)); kept != maxDetailed {
		t.Errorf("%d panes keep their pieces", kept)
	}
}

func TestADespawnedPaneIsForgottenByTheDisplay(t *testing.T) {
	s := newStudio(t, 2, 1, 1)
	for e := range s.panes.All(s.world) {
		s.world.Despawn(e)
	}
	s.show(0)
	if len(s.shown) > 0 || len(s.frame.Scene.Objects) > 0 {
		t.Errorf("%d panes are remembered, and %d objects drawn", len(s.shown), len(s.frame.Scene.Objects))
	}
}
