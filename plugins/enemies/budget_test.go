package enemies

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// longWall hides the player from all that is north of it, and takes a search of thousands of nodes to get round.
const longWall = "[[box]]\nat = [0, 0, -5]\nsize = [60, 4, 1]\n"

func (f *fight) searching() bool {
	minds := f.facade.(*system).brains
	for _, m := range minds.All(f) {
		if m.Queued != 0 {
			return true
		}
	}
	return false
}

func TestAFightThatIsRestoredInMidSearchGoesOnTheSameWithAFullOrAnEmptyCache(t *testing.T) {
	level := longWall + rifleman(0, 0, -10) + rifleman(9, 0, -30)
	f := newFight(t, level)
	for _, robot := range f.robots() {
		f.wound(robot, 0.1)
	}
	f.Run(0.4)
	if !f.searching() {
		t.Fatal("no search is under way")
	}
	var saved sim.Snapshot
	f.Save(&saved)
	f.Run(5)
	want := f.Hash()

	f.Restore(&saved)
	f.Run(5)
	if f.Hash() != want {
		t.Error("a full cache changed the fight")
	}

	f.Restore(&saved)
	s := f.facade.(*system)
	emptied := s.nav.Of(f.World)
	emptied.Mesh = s.navMesh(f.World, f.Collision())
	f.Run(5)
	if f.Hash() != want {
		t.Error("an empty cache changed the fight")
	}
}

func TestALongSearchHoldsUpNoOtherRobot(t *testing.T) {
	const cell = "[[box]]\nat = [0, 0, -60]\nsize = [6, 4, 6]\n" // Nobody can get up there, so that search goes on to its limit.
	f := newFight(t, cell+wall+rifleman(0, 4, -60)+entity("rusher", 0, 0, -8))
	stranded, rusher := f.robots()[0], f.robots()[1]
	f.wound(stranded, 0.1)
	f.Run(0.5)
	f.wound(rusher, 0.1)
	start := f.at(rusher)
	f.Run(1.5)
	if !f.searching() {
		t.Fatal("the long search is over")
	}
	if gone := geom.Abs(f.at(rusher).X - start.X); gone < 3 {
		t.Errorf("the other has gone %.1f m along the wall", gone)
	}
}

func TestAChangeOfCollidersClosesItsTilesAndDropsEmptyBlocks(t *testing.T) {
	f := newFight(t, wall+rifleman(0, 0, -10))
	f.wound(f.robot, 0.1)
	f.Run(1)
	s := f.facade.(*system)
	tiles := &s.nav.Of(f.World).tiles
	near := tileAt(geom.V(0, 0, 0))
	far := tileAt(geom.V(0, 0, 8))
	if !tiles.has(near) || !tiles.has(far) {
		t.Fatal("the search has not opened the tiles around the player")
	}
	f.Emit(sim.Reshape{Within: geom.BoxAround(geom.V(0, 0, 0))})
	if tiles.has(near) || !tiles.has(far) {
		t.Errorf("open at the change: %v; and away from it: %v", tiles.has(near), tiles.has(far))
	}
	f.Emit(sim.Reshape{Within: geom.BoxAround(geom.V(-99, 0, -99), geom.V(99, 0, 99))})
	if left := s.tileBlocks.Count(f); left != 0 {
		t.Errorf("%d blocks are left", left)
	}
}
