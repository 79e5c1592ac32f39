package vehicles_test

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/vehicles"
	"github.com/flinch-game/flinch/sim"
)

var (
	leanLeft = sim.Command{Lean: sim.AxisOf(-1)}
	ducked   = sim.Command{Duck: sim.AxisOf(1)}
)

// boltAt fires a bolt at the player, who goes from one stance to another while it flies.
func boltAt(m *plugintest.Match, from geom.Vec3, before, after sim.Command) {
	m.Input = before
	m.Run(0.3)
	m.Launch(sim.Aim{Target: m.Player, From: from, Speed: 30, Damage: 20})
	m.Run(0.4)
	m.Input = after
	m.Run(1.5)
}

func TestALeanOrADuckDodgesABoltAtACarOrATankFromAnySide(t *testing.T) {
	for _, kind := range []string{"coupe", "truck", "tank"} {
		for _, from := range []geom.Vec3{{Y: 1.5, Z: -30}, {X: 30, Y: 6}, {X: -15, Y: 1.5, Z: 20}} {
			for _, c := range []struct {
				before, after sim.Command
				dodges        bool
			}{
				{after: leanLeft, dodges: true},
				{after: ducked, dodges: true},
				{before: ducked, dodges: true},
				{},
				{before: leanLeft, after: leanLeft},
				{after: sim.Command{Lean: sim.AxisOf(0.3)}},
			} {
				m, vehicle := riding(t, kind, "")
				boltAt(m, from, c.before, c.after)
				dodges := plugintest.Events[sim.Dodge](m)
				dodged := len(dodges) == 1 && dodges[0].Margin > 0.2
				if hit := lost(m, vehicle)+lost(m, m.Player) > 0; dodged != c.dodges || hit == c.dodges {
					t.Errorf("%s, from %v, %+v: hit is %t, and the dodges are %+v", kind, from, c, hit, dodges)
				}
			}
		}
	}
}

// shelled has a hostile tank fire one shell at the player's, and answers it as a person would.
func shelled(t *testing.T, m *plugintest.Match, answer sim.Command) {
	t.Helper()
	for len(plugintest.Events[sim.WindUp](m)) == 0 {
		m.Run(0)
		if m.Tick() > sim.Ticks(30) {
			t.Fatal("the tank never wound up")
		}
	}
	m.Run(plugintest.Events[sim.WindUp](m)[0].Ticks.Seconds() + 0.4)
	m.Input = answer
	m.Run(1.5)
}

var hostileTank = entity("tank", geom.V(0, 0, -45), "crew = 'hostile'\nyaw = 180")

func TestAShellAtAPlayersTankHitsUnlessTheyDodgeIt(t *testing.T) {
	for answer, dodges := range map[sim.Command]int{{}: 0, leanLeft: 1, ducked: 1} {
		m, tank := riding(t, "tank", hostileTank)
		shelled(t, m, answer)
		if got := len(plugintest.Events[sim.Dodge](m)); got != dodges || (lost(m, tank) > 100) == (dodges > 0) || dodges > 0 && lost(m, tank) > 0 {
			t.Errorf("%+v: %d dodges, and %g damage", answer, got, lost(m, tank))
		}
	}
}

func TestDodgingInAVehicleSurvivesSnapshots(t *testing.T) {
	plugintest.Check(t, beside("tank")+hostileTank, func() []plugins.Plugin { return []plugins.Plugin{vehicles.Plugin()} }, func(m *plugintest.Match) {
		board(t, m)
		shelled(t, m, leanLeft)
		boltAt(m, geom.V(20, 2, 0), sim.Command{}, ducked)
	})
}

func TestALeanDoesNotSteerACarButBanksAFighter(t *testing.T) {
	drive := func(kind string, lean float32) geom.Vec3 {
		m, vehicle := riding(t, kind, "")
		m.Input = sim.Command{Forward: sim.AxisOf(1), Pitch: 0.2}
		m.Run(5)
		m.Input.Lean = sim.AxisOf(lean)
		m.Run(1)
		return sim.Places.Get(m, vehicle).At
	}
	if upright, leaning := drive("coupe", 0), drive("coupe", 1); upright != leaning {
		t.Errorf("the car reached %v upright, and %v leaning", upright, leaning)
	}
	if slid := drive("fighter", 1).X - drive("fighter", 0).X; slid < 5 {
		t.Errorf("the fighter slid %g m to the right", slid)
	}
}

func TestARemoteRidersLeanTipsTheirCar(t *testing.T) {
	server := plugintest.New(t, plain+entity("coupe", geom.V(2, 0, 0), ""), vehicles.Plugin())
	sim.Places.Get(server, server.Player).At.X = -30
	client := server.Connect()
	client.Hold("use", 0.1)
	client.Run(0.5)
	if sim.VehicleOf(client, client.Player) == 0 {
		t.Fatal("the player could not get in")
	}
	screen := client.Show()
	tilt := func() (most float32) {
		for _, object := range screen.Scene.Objects {
			most = max(most, object.Pose.Turn.Rotate(geom.V(0, 0, 1)).Z*object.Pose.Turn.Rotate(geom.V(0, 1, 0)).X)
		}
		return most
	}
	client.Run(0.2)
	upright := tilt()
	client.Input.Lean = sim.AxisOf(1)
	client.Run(0.3)
	if upright > 0.05 || tilt() < 0.4 {
		t.Errorf("the car is tilted by %g upright, and by %g leaning", upright, tilt())
	}
}
