//go:build linux && cgo

package e2e

import (
	"encoding/json"
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/sim"
)

var wholeRide = flag.Bool("ride", false, "play the whole of the first ride with a face, which takes over three minutes")

// incoming is an attack that the event log has announced.
type incoming struct {
	outline sim.Outline
	passed  int // the tick by which it has gone by
}

// rider dodges what the event log announces, by moving the face on the webcam. It stands in for a player's eyes.
type rider struct {
	handsFree
	stance  sim.Stance
	attacks []incoming
	tick    int
	counts  map[string]int // of each kind of event, and of the hits that the player took as "hurt"
}

// read notes the events since the last call, and reports whether the ride is over.
func (r *rider) read() (over bool) {
	r.readEvents()
	for _, e := range r.events[r.next:] {
		r.note(e)
		over = over || state("won").holds(e) || state("dead").holds(e)
	}
	r.next = len(r.events)
	r.attacks = slices.DeleteFunc(r.attacks, func(a incoming) bool { return a.passed <= r.tick })
	return over
}

func (r *rider) note(e event) {
	const boltTicks = 78 // two beats, and the time to go by
	var detail struct {
		Form     string
		A, B     sim.Offset
		Radius   float32
		Ticks    int
		Wide     bool
		OnPlayer bool `json:"on_player"`
	}
	_ = json.Unmarshal([]byte(e.line), &detail) // Other events use some of these keys for other types.
	r.tick = max(r.tick, e.Tick)
	r.counts[e.Event]++
	switch {
	case e.Event == "hit" && detail.OnPlayer:
		r.counts["hurt"]++
	case e.Event == "launch" && detail.Wide:
		row := sim.Outline{Form: sim.Beam, A: sim.Offset{Right: -2}, B: sim.Offset{Right: 2}, Radius: 0.25}
		r.attacks = append(r.attacks, incoming{row, e.Tick + boltTicks})
	case e.Event == "launch":
		aim := r.stance.Offset()
		bolt := sim.Outline{Form: sim.Beam, A: aim, B: sim.Offset{Right: aim.Right, Up: 1}, Radius: 0.2}
		r.attacks = append(r.attacks, incoming{bolt, e.Tick + boltTicks})
	case e.Event == "strike":
		forms := []sim.Form{sim.Wall, sim.Blade, sim.Beam, sim.Laser}
		form := forms[slices.IndexFunc(forms, func(f sim.Form) bool { return f.String() == detail.Form })]
		passed := e.Tick + detail.Ticks
		if form == sim.Beam {
			passed += int(sim.Ticks(sim.BeamSweep))
		}
		r.attacks = append(r.attacks, incoming{sim.Outline{Form: form, A: detail.A, B: detail.B, Radius: detail.Radius}, passed})
	}
}

// wanted returns the stance that clears the next attack, or the upright one if none is coming.
func (r *rider) wanted() (best sim.Stance) {
	const enough = 0.12 // metres
	if len(r.attacks) == 0 {
		return best
	}
	widest := float32(math.Inf(-1))
	for _, s := range []sim.Stance{r.stance, {}, {Lean: -1}, {Lean: 1}, {Duck: 1}, {Lean: -0.5}, {Lean: 0.5}, {Lean: -1, Duck: 1}, {Lean: 1, Duck: 1}} {
		if clearance := min(enough, r.attacks[0].outline.Clearance(s.Offset())); clearance > widest {
			best = s
			widest = clearance
		}
	}
	return best
}

func TestTheFirstRideIsFinishedWithAFaceAlone(t *testing.T) {
	if !*wholeRide {
		t.Skip("it needs -ride")
	}
	m := newMachine(t)
	m.write(settingsFile, "version = 1\n[plugins.headtrack]\nsource = 'webcam'\n")
	camera := m.plugWebcam()
	r := rider{handsFree: handsFree{m.play(), camera}, counts: map[string]int{}}
	r.await(state("start"), device("camera", true))
	r.takeOver()
	r.choose()
	r.await(state("calibrate"))
	r.calibrate()
	r.await(state("play"))

	for over := false; !over; {
		r.waitUntil("an attack, or the end of the ride", func() bool {
			over = r.read()
			return over || r.wanted() != r.stance
		})
		r.stance = r.wanted()
		r.take(stance{right: leanRight.right * float64(r.stance.Lean), down: ducked.down * float64(r.stance.Duck)})
	}
	t.Logf("%d dodges, %d hits taken, %d kills", r.counts["dodge"], r.counts["hurt"], r.counts["kill"])
	if !slices.ContainsFunc(r.events, state("won").holds) || r.counts["kill"] == 0 || r.counts["dodge"] < 3*r.counts["hurt"] {
		t.Fatal("the face did not finish the ride well")
	}

	// The results lead on to the next ride, still without hands.
	r.choose()
	r.await(state("play"))
}
