package remote

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/sim"
)

// The first ride begins with three bolts, at a rider who is gathering speed.
func TestARideIsPredictedExactlyAndItsBoltsLeadEachRider(t *testing.T) {
	r := newRig(t, "first-ride", sim.Coop, 2)
	stander := r.clients[0]
	dodger := r.clients[1]
	dodger.play = func(int) (c sim.Command) {
		for _, bolt := range sim.Bolts.All(dodger.Now) {
			if bolt.Target == dodger.Player && bolt.At(dodger.Now.Tick()).Dist(bolt.Origin) > 2 {
				c.Lean = 127
			}
		}
		return c
	}
	r.run(11 * second)

	for _, s := range r.clients {
		if worst := slices.Max(s.corrections); worst > 0.05 {
			t.Errorf("a rider was corrected by %g m", worst)
		}
	}
	stood := sim.Players.Get(r.world(), stander.Player).Score
	dodged := sim.Players.Get(r.world(), dodger.Player).Score
	if stood.HitsTaken != 3 || dodged.HitsTaken != 0 || dodged.Dodges != 3 {
		t.Errorf("the one who stood has %+v, and the one who leant %+v", stood, dodged)
	}
	if z := sim.Places.Get(dodger.Now, dodger.Player).At.Z; z > 70 {
		t.Errorf("on their screen they have come only to %g", z)
	}
}
