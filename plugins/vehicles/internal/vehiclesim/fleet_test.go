package vehiclesim_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

var (
	cars     = []string{"coupe", "saloon", "truck"}
	allKinds = []string{"coupe", "saloon", "truck", "tank", "fighter"}
)

// plain makes the floor wide enough for any top speed.
const plain = "[[box]]\nat = [0, -1, 0]\nsize = [4000, 1, 4000]\n"

func plugin(f *vehiclesim.Fleet) plugins.Plugin {
	return plugins.Plugin{Name: "vehicles", Files: os.DirFS("../.."), Simulate: f.Simulate}
}

// trial is a match with one vehicle under test.
type trial struct {
	*plugintest.Match
	fleet *vehiclesim.Fleet
	e     sim.Entity
	v     *vehiclesim.Vehicle
	k     *vehiclesim.Kind
}

func begin(t testing.TB, toml string, others ...plugins.Plugin) *trial {
	t.Helper()
	f := &vehiclesim.Fleet{}
	return &trial{Match: plugintest.New(t, toml, append(others, plugin(f))...), fleet: f}
}

func (m *trial) add(kind string, at geom.Vec3, yaw float32) sim.Entity {
	return m.fleet.Spawn(m.World, m.fleet.Named(kind), sim.Place{At: at, Yaw: yaw}, vehiclesim.Nobody)
}

// enter puts the player in a new vehicle.
func (m *trial) enter(kind string, at geom.Vec3, yaw float32) *trial {
	m.e = m.add(kind, at, yaw)
	m.v, m.k = m.fleet.Get(m, m.e)
	sim.Places.Get(m, m.Player).At = m.v.Pose.At.Raised(m.k.Size.Y/2 + 0.01)
	m.Input = sim.Command{Yaw: yaw}
	m.Hold("use", 0)
	return m
}

func driving(t testing.TB, kind, toml string, others ...plugins.Plugin) *trial {
	t.Helper()
	m := begin(t, toml, others...).enter(kind, geom.Vec3{}, 0)
	if sim.VehicleOf(m, m.Player) != m.e {
		t.Fatalf("could not get into the %s", kind)
	}
	return m
}

// until plays until something holds, and reports whether it came to that in time.
func (m *trial) until(seconds float32, done func() bool) bool {
	for range sim.Ticks(seconds) {
		m.Run(0)
		if done() {
			return true
		}
	}
	return false
}

func (m *trial) health(e sim.Entity) float32 {
	if h := sim.Healths.Get(m, e); h != nil {
		return h.Now
	}
	return 0
}

func (m *trial) uprightness() float32 { return m.v.Pose.Turn.Rotate(geom.V(0, 1, 0)).Y }

func each(t *testing.T, kinds []string, test func(t *testing.T, kind string)) {
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) { test(t, kind) })
	}
}

func box(at, size geom.Vec3) string {
	return fmt.Sprintf("[[box]]\nat = [%f, %f, %f]\nsize = [%f, %f, %f]\n", at.X, at.Y, at.Z, size.X, size.Y, size.Z)
}

func within5(t *testing.T, what string, got, want float32) {
	t.Helper()
	t.Logf("%s: %.3f, closed form %.3f", what, got, want)
	if !(geom.Abs(got-want) <= 0.05*want) {
		t.Errorf("%s is %.3f, and should be within 5%% of %.3f", what, got, want)
	}
}
