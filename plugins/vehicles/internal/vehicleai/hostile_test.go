package vehicleai_test

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/weapons"
	"github.com/flinch-game/flinch/sim"
)

// duel is a sturdy player and one hostile vehicle.
type duel struct {
	*plugintest.Match
	foe *vehiclesim.Vehicle
}

func newDuel(t *testing.T, toml string) (d duel) {
	t.Helper()
	vehicles, f := crewed()
	d.Match = plugintest.New(t, toml, vehicles)
	sim.Healths.Set(d.World, d.Player, sim.Health{Now: 1e4, Max: 1e4})
	for _, v := range f.Vehicles.All(d) {
		d.foe = v
	}
	return d
}

func (d duel) hitsTaken() int32 { return sim.Players.Get(d, d.Player).Score.HitsTaken }

// runUntil plays for at most some seconds, and reports whether something came true.
func (d duel) runUntil(seconds float32, done func() bool) bool {
	for end := d.Tick() + sim.Ticks(seconds); d.Tick() < end && !done(); {
		d.Run(0)
	}
	return done()
}

func (d duel) warnings() int { return len(plugintest.Events[sim.WindUp](d.Match)) }

func TestAHostileCarWarnsRamsAndComesAgain(t *testing.T) {
	for _, class := range []string{"coupe", "saloon", "truck"} {
		d := newDuel(t, vehicle(class, "hostile", geom.V(10, 0, -30), 0))
		if !d.runUntil(30, func() bool { return d.hitsTaken() > 0 }) || d.warnings() == 0 {
			t.Fatalf("a %s gave %d warnings and %d hits", class, d.warnings(), d.hitsTaken())
		}
		d.Run(1)
		if hits := d.hitsTaken(); !d.runUntil(25, func() bool { return d.hitsTaken() > hits }) {
			t.Errorf("a %s did not come again", class)
		}
	}
}

func TestAPersonCanStepAsideFromARam(t *testing.T) {
	d := newDuel(t, vehicle("truck", "hostile", geom.V(0, 0, -35), 180))
	for range sim.Ticks(40) {
		d.LookAt(d.foe.Pose.At)
		d.Input.Right = 0
		if to := sim.Places.Get(d, d.Player).At.Sub(d.foe.Pose.At); to.Len() < 3+0.6*d.foe.Velocity.Dot(to.Unit()) {
			d.Input.Right = sim.AxisOf(1)
		}
		d.Run(0)
	}
	if d.warnings() < 2 || d.hitsTaken() > 0 {
		t.Errorf("%d charges made %d hits", d.warnings(), d.hitsTaken())
	}
}

func TestAHostileCarComesRoundABuildingByRoad(t *testing.T) {
	d := newDuel(t, block+"[[box]]\nat = [27, 0, -10]\nsize = [40, 9, 86]\n"+vehicle("saloon", "hostile", geom.V(60, 0, -30), 0))
	if !d.runUntil(60, func() bool { return d.hitsTaken() > 0 }) {
		t.Errorf("it got only to %v", d.foe.Pose.At)
	}
}

func TestATankWarnsBeforeEachShellAndKeepsItsRange(t *testing.T) {
	d := newDuel(t, vehicle("tank", "hostile", geom.V(0, 0, -60), 90))
	if d.runUntil(7, func() bool { return d.warnings() > 0 }) {
		t.Error("it attacked in the first seconds")
	}
	if d.runUntil(45, func() bool { return d.foe.Pose.At.Dist(sim.Places.Get(d, d.Player).At) < 15 }) {
		t.Error("it came too close")
	}
	if shots := len(plugintest.Events[weapons.Shot](d.Match)); shots < 5 || d.warnings() < shots || d.hitsTaken() == 0 {
		t.Errorf("%d warnings, %d shots and %d hits", d.warnings(), shots, d.hitsTaken())
	}
}

func TestATankThatIsHitGoesRoundAWallToAnswer(t *testing.T) {
	d := newDuel(t, "[[box]]\nat = [0, 0, -140]\nsize = [50, 8, 2]\n"+vehicle("tank", "hostile", geom.V(0, 0, -160), 180))
	d.Run(1)
	for e := range sim.Enemies.All(d) {
		d.Hurt(sim.Hit{Target: e, By: d.Player, Damage: 1})
	}
	if !d.runUntil(30, func() bool { return d.warnings() > 0 }) || len(plugintest.Events[vehiclesim.Crash](d.Match)) > 0 {
		t.Errorf("it got to %v, with crashes %v", d.foe.Pose.At, plugintest.Events[vehiclesim.Crash](d.Match))
	}
}

func TestAFighterMakesPassesAndHitsNeitherTheGroundNorATower(t *testing.T) {
	d := newDuel(t, "[[box]]\nat = [110, 0, -100]\nsize = [50, 150, 50]\n"+vehicle("fighter", "hostile", geom.V(0, 80, -100), 0))
	d.Run(90)
	if crashes := plugintest.Events[vehiclesim.Crash](d.Match); d.warnings() < 3 || d.hitsTaken() == 0 || len(crashes) > 0 {
		t.Errorf("%d warnings, %d hits and crashes %v", d.warnings(), d.hitsTaken(), crashes)
	}
}

func TestCrewsAreDeterministicAndSurviveASnapshot(t *testing.T) {
	toml := block + vehicle("coupe", "civilian", geom.V(2, 0, -30), 0) + vehicle("saloon", "hostile", geom.V(25, 0, 38), 90) +
		vehicle("tank", "hostile", geom.V(-60, 0, 0), 0) + vehicle("fighter", "hostile", geom.V(0, 80, -150), 0)
	plugintest.Check(t, toml, func() []plugins.Plugin {
		vehicles, _ := crewed()
		return []plugins.Plugin{vehicles}
	}, func(m *plugintest.Match) { m.Run(16) })
}
