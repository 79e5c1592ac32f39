package sim

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func TestLimbsStandInForAFigureAndAreWorkedOutOnlyForShotsThatComeNear(t *testing.T) {
	a, asked := newArena(t, box(0, 0, -9, 9, 3, 1)), 0
	near, hidden := a.enemy(geom.V(0, 0, -5)), a.enemy(geom.V(0, 0, -15))
	head, arm := geom.V(0.5, 1.5, -5), geom.V(-0.5, 1, -5)
	a.rules.AddAnatomy(func(*Snapshot, Entity) (Limbs, bool) {
		asked++
		return Limbs{{A: head, B: head, Radius: 0.1}, {A: arm, B: arm, Radius: 0.1}}, true
	})
	Figures.Get(a, near).Reach, Figures.Get(a, hidden).Reach = 1, 1
	for name, c := range map[string]struct {
		at    geom.Vec3
		hits  Entity
		head  bool
		asked int
	}{
		"the head":          {head, near, true, 1},
		"an arm":            {arm, near, false, 1},
		"the figure's head": {geom.V(0, 1.6, -5), 0, false, 1},
		"far wide":          {geom.V(2, 1, -5), 0, false, 0},
	} {
		asked = 0
		from, to := c.at.Add(geom.V(0, 0, 4)), c.at.Add(geom.V(0, 0, -30))
		for _, got := range []Contact{a.collision.Shot(a, a.player, from, to, 0), ShotAt(a, near, from, to, 0)} {
			if got.Entity != c.hits || got.Head != c.head || asked != 2*c.asked {
				t.Errorf("%s: got %+v, after asking %d times", name, got, asked)
			}
		}
	}
}
