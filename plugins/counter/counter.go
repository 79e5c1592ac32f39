// Package counter is the plugin with which a dodge strikes back. A graze charges a shot, and a nod or a button returns
// a marked bolt to its shooter. It also shows the live score, the multiplier and the margin of each graze.
// docs/scoring.md is the guide.
package counter

import (
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Either action returns a bolt. A pad has no button to spare, so the first has no control until the player gives it
// one. A nod cannot hold the second, as that also leaves a vehicle.
const (
	returnAction = "return_bolt"
	useAction    = "use"
)

// system is the simulation side of the plugin.
type system struct {
	charges  sim.Component[charge]
	parries  sim.Component[parry]
	returned sim.Component[returnedBolt]

	returnButton, useButton sim.Buttons

	// These matter only during the plugin's own call to World.Hurt: its damage filters let that hit be, and it learns
	// whether the hit got through the others.
	hurting, landed bool
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	sys := &system{}
	d := &display{system: sys}
	var head plugins.HeadTracking
	nodding := true
	return plugins.Plugin{
		Name:  "counter",
		New:   Plugin,
		Title: "Returning bolts",
		About: "the live score, charged shots, and marked bolts that a nod returns",
		Uses:  []plugins.Need{plugins.Use(&d.audio), plugins.Use(&head)},
		Simulate: func(r *sim.Rules) error {
			sys.simulate(r)
			return head.AddGesture(plugins.Gesture{Name: "nod", Analyser: &nod{}, Action: returnAction, On: &nodding, Prompt: "Nod"})
		},
		Draw:     d.draw,
		Sounds:   sounds,
		Actions:  []plugins.Action{{Name: returnAction, Label: "Return a bolt (Use does too)"}},
		Settings: []plugins.Setting{plugins.Switch{Key: "nod", Label: "A nod returns a marked bolt", Value: &nodding}},
		Widgets: []plugins.Widget{
			{Corner: plugins.TopLeft, W: panelWidth, H: panelHeight, Visible: hasPlayer, Draw: d.drawPanel},
			{Corner: plugins.Middle, Visible: hasPlayer, Draw: d.drawPrompt},
			{Corner: plugins.Middle, Visible: hasPlayer, Draw: d.drawMessage},
		},
	}
}

func hasPlayer(f *plugins.Frame) bool { return sim.Players.Get(f.Now, f.Player) != nil }

func (sys *system) simulate(r *sim.Rules) {
	sys.charges = sim.Register[charge](r, "counter.charge")
	sys.parries = sim.Register[parry](r, "counter.parry")
	sys.returned = sim.Register[returnedBolt](r, "counter.returned")
	sys.returnButton = r.AddButton(returnAction)
	sys.useButton = r.AddButton(useAction)
	sim.Declare[chargedHit](r)
	sim.Declare[Return](r)
	sim.Declare[returnImpact](r)
	sim.On(r, func(w *sim.World, e sim.Join) {
		sys.charges.Set(w, e.Player, charge{})
		sys.parries.Set(w, e.Player, parry{})
	})
	sim.On(r, func(*sim.World, sim.Hit) { sys.landed = true })

	sim.On(r, sys.chargeOnGraze)
	sim.On(r, sys.noteShot)
	sim.On(r, sys.spendCharge)
	r.AddDamageFilter(sim.DamageFilter{Name: "counter.charge", Add: sys.addChargeBonus, Scale: sys.scaleByCharge})

	sim.On(r, sys.noteDodge)
	r.AddController(sys.notePress)
	r.AddRideController(sys.notePress)
	r.AddSystem(sys.judgeParries)
	r.AddSystem(sys.flyReturnedBolts)
	r.AddDamageFilter(sim.DamageFilter{Name: "counter.parry", Cancel: sys.deferMarkedHit})
	r.AddTactic(sys.newTactic)
}

// hurt does a hit's damage, unchanged by the plugin's own filters, and reports whether it landed.
func (sys *system) hurt(w *sim.World, hit sim.Hit) bool {
	sys.hurting = true
	sys.landed = false
	w.Hurt(hit)
	sys.hurting = false
	return sys.landed
}
