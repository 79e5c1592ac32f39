package vehicles_test

import (
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/teams"
	"github.com/flinch-game/flinch/plugins/vehicles"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/weapons"
	"github.com/flinch-game/flinch/sim"
)

func lost(m *plugintest.Match, e sim.Entity) float32 {
	h := sim.Healths.Get(m, e)
	return h.Max - h.Now
}

func TestAShellArcsToTheCrosshairAndItsSplashFadesAndStopsAtWalls(t *testing.T) {
	m, tank := riding(t, "tank", box(geom.V(0.8, 0, -150), geom.V(0.4, 4, 10)))
	mark := geom.V(2.8, 0, -150)
	near := m.Dummy(mark.Add(geom.V(2, 0, 0)), 1000)
	far := m.Dummy(mark.Add(geom.V(6, 0, 0)), 1000)
	hidden := m.Dummy(mark.Add(geom.V(-3.5, 0, 0)), 1000)
	m.Input.Yaw, m.Input.Pitch = mark.Sub(sim.Places.Get(m, m.Player).At.Raised(sim.EyeHeight - 0.8)).Angles()
	m.Run(1)
	m.Hold("fire", 0)
	var apex float32
	for range 3 * sim.TicksPerSecond {
		m.Run(0)
		for _, p := range sim.Places.All(m) {
			apex = max(apex, p.At.Y)
		}
	}
	blasts := plugintest.Events[plugins.Blast](m)
	if len(blasts) != 1 || blasts[0].At.Dist(mark) > 8 || apex < 4 {
		t.Fatalf("it rose to %g m and burst as %v, for a mark at %v", apex, blasts, mark)
	}
	plugins.Explode(m.World, plugins.Blast{By: m.Player, At: mark.Raised(0.2), Radius: blasts[0].Radius, Damage: blasts[0].Damage})
	if lost(m, near) <= lost(m, far) || lost(m, far) == 0 || lost(m, tank) != 0 {
		t.Errorf("near lost %g, far %g and the tank %g", lost(m, near), lost(m, far), lost(m, tank))
	}
	if blasts[0].At.Dist(mark) < 4 && lost(m, hidden) != 0 {
		t.Errorf("the one behind the wall lost %g", lost(m, hidden))
	}
}

func TestACarsLaserHitsWhatItPointsAtAndNotTheCar(t *testing.T) {
	m, car := riding(t, "coupe", "")
	target := m.Dummy(geom.V(25, 0, 5), 1000)
	m.LookAt(sim.Figures.Get(m, target).Heart())
	m.Run(1)
	m.Hold("fire", 1)
	if score := sim.Players.Get(m, m.Player).Score; lost(m, target) == 0 || lost(m, car) != 0 || score.Accuracy() != 1 {
		t.Errorf("the target lost %g and the car %g, with %+v", lost(m, target), lost(m, car), score)
	}
}

// duel is a match in which nobody drives but the test, with a fighter in the air for each side.
type duel struct {
	*plugintest.Match
	*weapons.Weapons
	own, foe sim.Entity
}

func newDuel(t *testing.T, foe sim.Place) duel {
	t.Helper()
	a, p := &weapons.Weapons{Fleet: &vehiclesim.Fleet{}}, plugins.Plugin{Name: "vehicles", Files: vehicles.Plugin().Files}
	p.Simulate = func(r *sim.Rules) error {
		if err := a.Fleet.Simulate(r); err != nil {
			return err
		}
		return a.Simulate(r)
	}
	d := duel{Match: plugintest.New(t, beside("fighter"), p, teams.Plugin()), Weapons: a}
	d.own = board(t, d.Match)
	v, _ := a.Get(d, d.own)
	v.Pose.At.Y = 150
	v.Velocity = geom.V(0, 0, -60)
	v.Grounded = false
	v.Flying = true
	d.foe = a.Spawn(d.World, a.Named("fighter"), foe, vehiclesim.Hostile)
	return d
}

func (d duel) play(seconds float32, foe sim.Command, each func()) {
	for range sim.Ticks(seconds) {
		each()
		if d.Exists(d.foe) {
			d.Drive(d.World, d.foe, sim.Input{Command: foe})
		}
		d.Run(0)
	}
}

func TestALockedMissileRunsDownACrossingFighterAndAnUnlockedOneDoesNot(t *testing.T) {
	for _, held := range []float32{0.2, 1} {
		d, crossing := newDuel(t, sim.Place{At: geom.V(50, 150, -400), Yaw: 90 * geom.Degree}), sim.Command{Yaw: 90 * geom.Degree}
		d.play(held, crossing, func() {})
		d.Input.Buttons = d.Triggers[1]
		d.play(0.1, crossing, func() {})
		d.Input.Buttons = 0
		d.play(5, crossing, func() {})
		if hit, locked := !d.Exists(d.foe) || lost(d.Match, d.foe) > 0, held > weapons.LockTime; hit != locked {
			t.Errorf("after holding the target for %g s, hit is %v", held, hit)
		}
	}
}

func TestALockIsNeitherKeptNorTakenOnAnAlly(t *testing.T) {
	for mode, locks := range map[sim.Mode]bool{sim.Deathmatch: true, sim.Deathmatch + 1: false} {
		d := newDuel(t, sim.Place{At: geom.V(900, 150, 900)})
		d.SetMode(sim.Deathmatch, 0)
		other := d.Join()
		hover := func() { sim.Places.Set(d.World, other, sim.Place{At: geom.V(0, 150, -300)}) }
		d.play(0.2, sim.Command{}, hover)
		d.SetMode(mode, 0)
		sim.Players.Get(d, other).Team = sim.TeamOf(d, d.Player)
		d.play(0.2, sim.Command{}, hover)
		if target := d.Sights.Get(d, d.own).Target; (target == other) != locks {
			t.Errorf("in mode %d, the target is %d", mode, target)
		}
	}
}

func TestARollAtTheLastMomentShakesOffAMissile(t *testing.T) {
	for _, rolls := range []bool{false, true} {
		d := newDuel(t, sim.Place{At: geom.V(0, 150, 350)})
		d.play(1, sim.Command{Buttons: d.Triggers[1]}, func() {})
		d.play(6, sim.Command{}, func() {
			if left, coming := d.Incoming(d, d.own); rolls && coming && left < 0.8 {
				d.Input.Buttons = sim.SidestepLeft
			}
		})
		if dodges, damage := len(plugintest.Events[sim.Dodge](d.Match)), lost(d.Match, d.own); (dodges == 1) != rolls || (damage == 0) != rolls {
			t.Errorf("rolling is %v: %d dodges, and %g damage", rolls, dodges, damage)
		}
	}
}

func TestAHostileLaserWindsUpAndFiresABolt(t *testing.T) {
	d := newDuel(t, sim.Place{At: geom.V(0, 150, 120)})
	d.play(2, sim.Command{Buttons: d.Triggers[0]}, func() {})
	if windUps, bolts := plugintest.Events[sim.WindUp](d.Match), plugintest.Events[sim.Launch](d.Match); len(windUps) != 1 || len(bolts) != 1 {
		t.Errorf("%d wind-ups and %d bolts", len(windUps), len(bolts))
	}
}

func TestAFightSurvivesSnapshots(t *testing.T) {
	toml := beside("tank") + entity("tank", geom.V(20, 0, -90), "crew = 'hostile'") + entity("fighter", geom.V(0, 80, -300), "crew = 'hostile'")
	plugintest.Check(t, toml, func() []plugins.Plugin { return []plugins.Plugin{vehicles.Plugin()} }, func(m *plugintest.Match) {
		m.Hold("use", 0)
		m.Input.Forward = sim.AxisOf(1)
		m.Hold("fire", 7)
	})
}

func TestASavedFileMayTakeAwayTheGunsOfAVehicleInUse(t *testing.T) {
	const name, unarmed = "vehicles/buggy.toml", "size = [2, 1, 4]\ntop_speed = 30\n"
	files, plugin := fstest.MapFS{name: {Data: []byte(unarmed + "[[gun]]\ndamage = 9")}}, vehicles.Plugin()
	m := plugintest.New(t, beside("buggy"), plugins.Plugin{Name: "mod", Files: files}, plugin)
	board(t, m)
	m.Show()
	m.Hold("fire", 0.1)
	files[name].Data = []byte(unarmed)
	if err := plugin.Reload([]string{name}); err != nil {
		t.Fatal(err)
	}
	m.Hold("fire", 1)
	if len(plugintest.Events[weapons.Shot](m)) != 1 {
		t.Errorf("it fired %v", plugintest.Events[weapons.Shot](m))
	}
}
