package vehiclesim_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/glass"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/props"
	"github.com/flinch-game/flinch/plugins/terrain"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

var rounds = flag.Int("rounds", 12, "how many cases each property test tries")

// sheet adds a wide wall, a centimetre thick.
func (m *trial) sheet(at, normal geom.Vec3) sim.Entity {
	u, v := normal.Tangents()
	var planes []geom.Plane
	for _, half := range []geom.Vec3{normal.Scale(0.005), u.Scale(900), v.Scale(900)} {
		for _, n := range []geom.Vec3{half.Unit(), half.Unit().Scale(-1)} {
			planes = append(planes, geom.Plane{Normal: n, Dist: n.Dot(at) + half.Len()})
		}
	}
	wall, _ := geom.NewConvex(planes)
	e := m.Spawn()
	m.AddCollider(sim.Collider{Shape: wall, Stops: sim.Movement | sim.Shots, Owner: e})
	return e
}

func (m *trial) toughen() {
	*sim.Healths.Get(m, m.e) = sim.Health{Now: 1e9, Max: 1e9}
}

func TestNothingPassesThroughAThinWallOrTheGroundAtTopSpeed(t *testing.T) {
	each(t, allKinds, func(t *testing.T, kind string) {
		m := begin(t, plain)
		for seed := range uint64(*rounds) {
			rng := rand.New(rand.NewPCG(seed, 9))
			spread := func(most float32) float32 { return most * (2*rng.Float32() - 1) }
			yaw := spread(math.Pi)
			m.enter(kind, geom.Vec3{}, yaw).toughen()
			at, normal := geom.Heading(yaw, 0).Scale(25+spread(2)), geom.Heading(yaw+spread(1.1), spread(0.3)).Scale(-1)
			wall := m.sheet(at, normal)
			m.v.Velocity = m.v.Nose().Scale(1.35 * m.k.TopSpeed)
			if seed%3 == 0 { // tumbling at the ground
				m.v.Pose = geom.At(0, 9, 0).Turned(yaw, spread(3), spread(3))
				m.v.Velocity, m.v.Spin = geom.Heading(yaw, -0.8+spread(0.7)).Scale(m.v.Velocity.Len()), geom.V(spread(4), spread(4), spread(4))
			}
			m.Input = sim.Command{Yaw: yaw, Pitch: -0.3, Forward: sim.AxisOf(1), Right: sim.AxisOf(spread(0.5)), Buttons: sim.Sprint}
			if m.until(2.5, func() bool { return !(m.v.Pose.At.Sub(at).Dot(normal) > 0.2 && m.v.Pose.At.Y > 0.2) }) {
				t.Fatalf("seed %d: it is at %v, %g m before the wall", seed, m.v.Pose.At, m.v.Pose.At.Sub(at).Dot(normal))
			}
			m.RemoveColliders(wall)
			m.Despawn(m.e)
			m.Input = sim.Command{}
			m.Run(0)
		}
	})
}

func TestAThinPostStopsACarWhereverItStands(t *testing.T) {
	for x := float32(-0.8); x < 0.9; x += 0.2 {
		m := driving(t, "coupe", box(geom.V(x, 0, -15), geom.V(0.04, 3, 0.04)))
		m.v.Velocity = geom.V(0, 0, -40)
		m.Run(0.6)
		if len(plugintest.Events[vehiclesim.Crash](m.Match)) == 0 {
			t.Errorf("it went through a post at x = %g", x)
		}
	}
}

func TestACarScrapesAlongAWallWithoutSticking(t *testing.T) {
	for _, yaw := range []float32{0, 0.4, math.Pi / 4} {
		m := begin(t, plain).enter("saloon", geom.Vec3{}, yaw)
		normal := geom.Heading(yaw+math.Pi/2-0.25, 0)
		m.sheet(geom.Heading(yaw, 0).Scale(25), normal.Scale(-1))
		m.Input.Forward, m.Input.Right = sim.AxisOf(1), sim.AxisOf(-0.1)
		m.Run(4)
		from := m.v.Pose.At
		m.Run(1)
		if m.v.Pose.At.Dist(from) < 20 || m.health(m.e) < 0.9*m.k.Health {
			t.Errorf("at yaw %g it covers %g m in a second, at a speed of %g, with health %g", yaw, m.v.Pose.At.Dist(from), m.v.Speed(), m.health(m.e))
		}
	}
}

func TestACrashKeepsMomentumAndHurtsTheRammerLess(t *testing.T) {
	m := driving(t, "truck", plain)
	target := m.add("coupe", geom.V(0, 0, -12), math.Pi/2)
	v, k := m.fleet.Get(m, target)
	m.Run(1)
	m.Input.Forward, m.v.Velocity = sim.AxisOf(0.1), geom.V(0, 0, -25)
	var before float32
	for v.Velocity.Z > -1 && m.Tick() < 200 {
		before = m.v.Velocity.Z * m.k.Mass
		m.Run(0)
	}
	within5(t, "the momentum", -m.v.Velocity.Z*m.k.Mass-v.Velocity.Z*k.Mass, -before)
	if own, theirs := m.k.Health-m.health(m.e), k.Health-m.health(target); own <= 0 || theirs < 3*own {
		t.Errorf("the truck took %g, and the coupe %g", own, theirs)
	}
	for _, hit := range plugintest.Events[sim.Hit](m.Match) {
		if hit.Target == target && hit.By != m.Player {
			t.Errorf("the hit is by %v", hit.By)
		}
	}
}

func TestATankPushesACarOutOfItsWay(t *testing.T) {
	m := driving(t, "tank", plain)
	m.add("saloon", geom.V(0.3, 0, -7), 1.4)
	m.Input.Forward = sim.AxisOf(0.5)
	m.Run(5)
	if m.v.Pose.At.Z > -25 {
		t.Errorf("it got to %v", m.v.Pose.At)
	}
}

func TestACarDrivesThroughPanesAndCrates(t *testing.T) {
	m := driving(t, "saloon", `
[[entity]]
class = "pane"
at = [0.5, 0, -20]
count = 4
[[entity]]
class = "crate"
at = [0.2, 0, -40]
`, glass.Plugin(), props.Plugin())
	m.Input.Forward = sim.AxisOf(1)
	m.Run(5)
	if m.v.Pose.At.Z > -65 || len(plugintest.Events[plugins.Shatter](m.Match)) == 0 || m.health(m.e) < m.k.Health {
		t.Errorf("it got to %v, with health %g, after %v", m.v.Pose.At, m.health(m.e), plugintest.Events[*plugins.Ramming](m.Match))
	}
}

func TestACarRunsOverARobot(t *testing.T) {
	m := driving(t, "coupe", "")
	robot := m.Dummy(geom.V(0.3, 0, -15), 200)
	sim.Enemies.Set(m.World, robot, sim.Enemy{})
	m.Input.Forward = sim.AxisOf(1)
	m.Run(3)
	if m.Exists(robot) || sim.Players.Get(m, m.Player).Score.Kills != 1 {
		t.Errorf("it has health %g", m.health(robot))
	}
}

func TestAPlayerWhoIsRunOverIsHurtAndNeverTrapped(t *testing.T) {
	for _, wall := range []string{"", box(geom.V(0, 0, -1), geom.V(20, 4, 1))} {
		m := begin(t, wall)
		e := m.add("truck", geom.V(0.2, 0, 12), 0)
		v, _ := m.fleet.Get(m, e)
		v.Crew = vehiclesim.Civilian
		for range 240 {
			m.fleet.Drive(m.World, e, sim.Input{Command: sim.Command{Forward: sim.AxisOf(1)}})
			m.Run(0)
			chest := sim.Places.Get(m, m.Player).At.Raised(0.9)
			if m.Collision().Sweep(geom.Sweep{From: chest, To: chest, Half: geom.V(0.35, 0.8, 0.35)}, sim.Movement).Hit {
				t.Fatalf("the player is inside something at %v", chest)
			}
		}
		if h := m.health(m.Player); h == 100 || h == 0 {
			t.Errorf("the player has health %g", h)
		}
	}
}

func TestAPlayerCanStandOnARoof(t *testing.T) {
	m := begin(t, "")
	_, k := m.fleet.Get(m, m.add("truck", geom.V(10, 0, 0), 0.5))
	sim.Places.Get(m, m.Player).At = geom.V(10, 4, 0)
	m.Run(2)
	if geom.Abs(sim.Places.Get(m, m.Player).At.Y-k.Clearance-k.Size.Y) > 0.02 || m.health(m.Player) < 100 {
		t.Errorf("the player is at %v", sim.Places.Get(m, m.Player).At)
	}
}

func TestWhoeverStandsOnAVehicleGoesWithItUntilABeamSweepsThemOff(t *testing.T) {
	m := driving(t, "tank", plain+box(geom.V(0, 3, -60), geom.V(40, 1, 1)))
	deck := geom.V(0, m.k.Size.Y/2, 2.5)
	passenger := m.Join()
	sim.Places.Get(m, passenger).At = m.v.Pose.Apply(deck).Raised(0.2)
	m.Run(0.5)
	m.Input.Forward = sim.AxisOf(1)
	m.Run(4)
	if at := m.v.Pose.Inverse().Apply(sim.Places.Get(m, passenger).At); at.Dist(deck) > 0.5 || m.v.Speed() < 10 {
		t.Errorf("at %g m/s the passenger is at %v of the hull", m.v.Speed(), at)
	}
	m.Run(4)
	if at := sim.Places.Get(m, passenger).At; m.v.Pose.At.Z > -70 || at.Y > 0.1 {
		t.Errorf("the tank is at %v, and the passenger at %v", m.v.Pose.At, at)
	}
}

func TestWaterSlowsAVehicleButNeverStrandsIt(t *testing.T) {
	for _, kind := range []string{"coupe", "truck", "tank"} {
		m := driving(t, kind, `entity = [{class = "waterline", at = [0, 9, 0]}]`+"\n"+plain)
		m.Input.Forward = sim.AxisOf(1)
		m.Run(4)
		if m.v.Speed() < 2 || m.v.Speed() > 7 {
			t.Errorf("the %s wades at %g m/s", kind, m.v.Speed())
		}
	}
}

func TestVehiclesAreDeterministicAndSurviveASnapshot(t *testing.T) {
	const street = `entity = [
{class = "truck", at = [2.5, 0, 0]}, {class = "coupe", at = [2, 0, -40], yaw = 70}, {class = "saloon", at = [4, 0, -47]},
{class = "pane", at = [2, 0, -20], count = 3}, {class = "fighter", at = [40, 9, 0]}]
box = [{at = [0, 0, -120], size = [200, 9, 1]}]`
	plugintest.Check(t, street, func() []plugins.Plugin { return []plugins.Plugin{glass.Plugin(), plugin(&vehiclesim.Fleet{})} }, func(m *plugintest.Match) {
		m.Hold("use", 0)
		sim.Healths.Get(m, sim.VehicleOf(m, m.Player)).Now = 40
		m.Input.Forward = sim.AxisOf(1)
		m.Run(9)
		if len(plugintest.Events[vehiclesim.Wreck](m)) == 0 {
			t.Error("nothing was wrecked")
		}
	})
}

func TestDrivingAllocatesNothing(t *testing.T) {
	m := driving(t, "coupe", plain+box(geom.V(-1.5, 0, 0), geom.V(1, 2, 3000)))
	m.add("tank", geom.V(20, 0, 0), 0)
	m.Input.Forward, m.Input.Right = sim.AxisOf(1), sim.AxisOf(-0.1)
	m.Run(2)
	if n := testing.AllocsPerRun(50, func() { m.Step() }); n > 0 {
		t.Errorf("a tick allocates %g times", n)
	}
}

func TestACarThatCutsACornerSlidesPastThePost(t *testing.T) {
	for yaw := float32(0); yaw < 1.5; yaw += 0.2 {
		m := begin(t, "").enter("saloon", geom.Vec3{}, yaw)
		post := m.v.Pose.Apply(geom.V(-1.3, 0, -1.8)).Flat()
		m.AddCollider(sim.Collider{Shape: geom.BoxAround(post).Grown(geom.V(0.08, 4, 0.08)), Stops: sim.Movement})
		m.v.Velocity = m.v.Pose.Turn.Rotate(geom.V(-5, 0, -12))
		m.Input.Forward, m.Input.Right = sim.AxisOf(1), sim.AxisOf(-1)
		m.Run(0.7)
		if m.v.Speed() < 9 || m.v.Pose.At.Len() < 5 {
			t.Errorf("at yaw %g it has gone %g m, and goes at %g", yaw, m.v.Pose.At.Len(), m.v.Speed())
		}
	}
}

func TestNothingPassesThroughTerrainAtTopSpeed(t *testing.T) {
	const hills = `entity = [{class = "terrain", at = [0, 5, 0], seed = 3, size = 129, width = 600, height = 50}]`
	m := begin(t, hills, terrain.Plugin())
	ground := func(at geom.Vec3) geom.Vec3 {
		return m.Collision().Sweep(geom.Sweep{From: at.Flat().Raised(200), To: at.Flat()}, sim.Movement).At
	}
	for seed := range uint64(*rounds) {
		rng, kind := rand.New(rand.NewPCG(seed, 5)), allKinds[seed%5]
		at, yaw := ground(geom.V(100*rng.Float32(), 0, 100*rng.Float32())).Raised(12), 6*rng.Float32()
		m.enter(kind, at, yaw).toughen()
		m.v.Velocity = geom.Heading(yaw, -rng.Float32()).Scale(m.k.TopSpeed)
		m.Input = sim.Command{Yaw: yaw, Pitch: -0.5, Forward: sim.AxisOf(1)}
		if m.until(2, func() bool {
			crossed := m.Collision().SweepAs(m.e, geom.Sweep{From: at, To: m.v.Pose.At}, sim.Movement).Hit
			at = m.v.Pose.At
			return crossed
		}) {
			t.Fatalf("seed %d: the %s went through the ground at %v", seed, kind, at)
		}
		m.Despawn(m.e)
		m.Run(0)
	}
}

// A tick in which one car drives past others that are parked.
func BenchmarkTick(b *testing.B) {
	for _, parked := range []int{0, 200} {
		b.Run(fmt.Sprint(parked, " parked"), func(b *testing.B) {
			m := driving(b, "coupe", plain)
			for i := range parked {
				m.add("saloon", geom.V(float32(200+i%20*5), 0, float32(i/20*8)), 0)
			}
			m.Input.Forward, m.Input.Right = sim.AxisOf(0.3), sim.AxisOf(1)
			for m.Run(2); b.Loop(); {
				m.Step()
			}
		})
	}
}
