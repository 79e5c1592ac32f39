package headtrack

import (
	"cmp"
	"math"
	"slices"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	// calmDelay is for how many seconds after an attack a flick is still a late flinch. A flick is reported as it ends.
	calmDelay = 0.8
	// passedBy is how many metres behind the eye a bolt has surely missed.
	passedBy = 0.6
	// safeMiss is how many metres beside the eye a bolt misses the chest, with a margin.
	safeMiss = 0.36
	// minCosine is of the angle between the view and a bolt, beyond which no lean helps.
	minCosine = 0.4
)

// threats tracks the attacks on a player who is on foot.
type threats struct {
	bolts  []incoming // the next to arrive first
	strike nextStrike
	alarm  float32 // seconds of game time until the player is no longer under attack
}

// incoming is a bolt, or the middle of a row, on its way to the player.
type incoming struct {
	entity    sim.Entity
	aim       float32 // the lean that it would hit squarely
	clearance float32 // how far from that a lean must be for it to miss
	seconds   float32 // until it arrives
	fresh     bool    // whether it was launched since the last frame
	evasion   evasion
}

// update tracks the bolts and strikes that are aimed at the player. It ignores those at a player in a vehicle, because a flick is
// how an aircraft rolls away from a missile.
func (t *threats) update(f *plugins.Frame) {
	onFoot := sim.Bodies.Get(f.Now, f.Player) != nil && sim.VehicleOf(f.Now, f.Player) == 0
	if f.Fresh || !onFoot {
		*t = threats{}
	}
	if !onFoot {
		return
	}
	t.alarm -= f.Seconds
	for i := range t.bolts {
		t.bolts[i].fresh = false
	}
	for _, event := range f.Events {
		t.note(f, event)
	}
	t.strike.follow(f)
	if len(t.bolts) > 0 || t.strike.entity != 0 {
		t.alarm = max(t.alarm, calmDelay)
	}
	kept := t.bolts[:0]
	for _, bolt := range t.bolts {
		if bolt.follow(f) {
			kept = append(kept, bolt)
		}
	}
	t.bolts = kept
	slices.SortStableFunc(t.bolts, func(a, b incoming) int { return cmp.Compare(a.seconds, b.seconds) })
}

func (t *threats) note(f *plugins.Frame, event sim.Event) {
	switch e := event.(type) {
	case sim.WindUp:
		// Among several players, a wind-up that names no target may be for any that the robot can see.
		mayBeOurs := e.Target == 0 && (f.Names == nil || f.Collision.Sees(e.At, sim.Figures.Get(f.Now, f.Player).Eye()))
		if mayBeOurs || e.Target == f.Player {
			t.alarm = max(t.alarm, e.Ticks.Seconds()+calmDelay)
		}
	case sim.Launch:
		if bolt := sim.Bolts.Get(f.Now, e.Bolt); bolt != nil && bolt.Target == f.Player {
			t.bolts = append(t.bolts, incoming{entity: e.Bolt, fresh: true})
		}
	}
}

// follow updates the aim, the clearance and the time of arrival, and reports whether the bolt can still hit. The aim is read from
// its path, since a client of a server does not know what its own stance was at the launch.
func (in *incoming) follow(f *plugins.Frame) bool {
	bolt := sim.Bolts.Get(f.Now, in.entity)
	if bolt == nil || bolt.Target != f.Player {
		return false
	}
	player := sim.Places.Get(f.Now, f.Player)
	offset := sim.Places.Get(f.Now, in.entity).At.Sub(player.At.Raised(sim.EyeHeight))
	velocity := bolt.Velocity.Sub(sim.Bodies.Get(f.Now, f.Player).Velocity.Flat())
	distance := -offset.Dot(velocity.Unit())
	in.seconds = distance / max(velocity.Len(), 1)

	// Only the part of a lean that is across the bolt's path counts.
	across := velocity.Cross(geom.V(0, 1, 0)).Unit()
	cosine := across.Dot(geom.Heading(player.Yaw-math.Pi/2, 0))
	if cosine < 0 {
		across, cosine = across.Scale(-1), -cosine
	}
	metresPerLean := sim.LeanReach * max(cosine, minCosine)
	in.aim = geom.Clamp(offset.Dot(across)/metresPerLean, -1, 1)
	in.clearance = safeMiss / metresPerLean
	return distance > -passedBy
}

// sidestepFlick is a flick that is made while the player is not under attack. Under attack, the same movement is a flinch.
type sidestepFlick struct {
	facetrack.Flick
	threats *threats
}

func (s *sidestepFlick) Analyse(r facetrack.Reading) bool {
	return s.Flick.Analyse(r) && s.threats.alarm <= 0
}
