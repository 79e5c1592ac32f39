package states

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/handsfree"
	"github.com/flinch-game/flinch/sim"
)

func TestHandsFreeGivesWayToTheMouseAndTheStickAndThenFightsOnFoot(t *testing.T) {
	const behind = "[[entity]]\nclass = 'rifleman'\nat = [4, 0, 12]\nhold = true\n"
	r := newRig(t, behind, handsfree.Plugin())
	r.tap("F6")
	yaw := func() float32 { return sim.Places.Get(r.Match.Now, r.Match.Player).Yaw }
	for _, nudge := range []func(level float32){
		func(level float32) { r.Devices.MouseX = 2 * level },
		func(level float32) { r.set("PadRightStickLeft", level) },
	} {
		r.expectText("ON")
		nudge(1)
		r.run(0)
		nudge(0)
		r.run(0.05)
		before := yaw()
		r.run(1.8)
		r.expectText("OFF")
		if geom.Abs(yaw()-before) > 0.1*geom.Degree {
			t.Fatalf("the aim went from %g to %g just after the hands had it", before, yaw())
		}
		r.run(0.2)
	}
	r.runUntil("a win", func() bool { return r.state() == "won" })
}
