package vehiclesim_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

const least = "size = [2, 1, 4]\ntop_speed = 30\n"

func filed(text string) fstest.MapFS {
	return fstest.MapFS{"vehicles/Buggy.TOML": {Data: []byte(text)}}
}

func TestABadFileIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		least + "mas = 900":                                `:3: unknown key "mas"`,
		least + "turn = 90":                                `:3: "turn" does nothing for the build "saloon"`,
		least + "spring = 90":                              ":3:",
		least + "wheelbase = 9":                            ":3:",
		least + "build = 'tonk'":                           `"tank"`,
		least + "[[gun]]\nround = 'shell'":                 "damage",
		least + "version = 2":                              "version",
		"top_speed = 30\nwheelbase = 2.5":                  "size",
		least + strings.Repeat("[[gun]]\ndamage = 1\n", 3): "two guns",
	} {
		if _, err := vehiclesim.ReadKinds(filed(text)); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "Buggy.TOML") {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestATankHasATurretThoughItsFileGivesNone(t *testing.T) {
	kinds, err := vehiclesim.ReadKinds(filed(least + "build = 'tank'\n[[gun]]\ndamage = 9"))
	if err != nil {
		t.Fatal(err)
	}
	if k := kinds[0]; k.Pivot.Y <= k.Size.Y/2 || k.Seat.Y <= k.Pivot.Y || k.Guns[0].Muzzle.Z >= -k.Size.Z/2 {
		t.Errorf("got %+v", k)
	}
}

func TestASavedFileChangesTheKindAndABrokenOneDoesNot(t *testing.T) {
	files := filed(least)
	m := driving(t, "buggy", "", plugins.Plugin{Name: "mod", Files: files})
	for _, text := range []string{least + "clearance = 0.6", "size ="} {
		files["vehicles/Buggy.TOML"].Data = []byte(text)
		m.Run(1)
		err := m.fleet.Reload([]string{"vehicles/Buggy.TOML"})
		m.Run(3)
		if (err != nil) != (text == "size =") || geom.Abs(m.v.Pose.At.Y-1.1) > 0.01 {
			t.Errorf("%q: %v, and it rests at %v", text, err, m.v.Pose.At)
		}
	}
}

// extreme returns a file in which each number is at one end of its range or the other.
func extreme(rng *rand.Rand) string {
	either := func(lo, hi float32) float32 { return []float32{lo, hi}[rng.IntN(2)] }
	size, build := geom.V(either(0.5, 20), either(0.5, 20), either(0.5, 20)), []string{"coupe", "truck", "tank", "fighter"}[rng.IntN(4)]
	turning := fmt.Sprint("lock = ", either(5, 60))
	if build == "tank" || build == "fighter" {
		turning = fmt.Sprint("turn = ", either(5, 180))
	}
	return fmt.Sprintf("build = %q\nsize = [%g, %g, %g]\nwheelbase = %g\ntrack = %g\n%s\nmass = %f\ntop_speed = %g\nengine = %g\n"+
		"brakes = %g\ngrip = %g\nspring = %g\ndamping = %g\nclearance = %g\nwheel_radius = %g\n",
		build, size.X, size.Y, size.Z, size.Z*either(0.41, 1), size.X*either(0.25, 1.25), turning, either(50, 1e6), either(1, 300), either(0.5, 100),
		either(0.5, 100), either(0.1, 4), either(0.8, 4), either(0.1, 2), either(0.1, 3), either(0.1, 3))
}

func TestAKindWithExtremeNumbersStaysStable(t *testing.T) {
	for seed := range uint64(*rounds) {
		rng := rand.New(rand.NewPCG(seed, 3))
		text := extreme(rng)
		m := driving(t, "buggy", plain, plugins.Plugin{Name: "mod", Files: filed(text)})
		m.toughen()
		if !m.until(10, m.v.Asleep) || m.uprightness() < 0.99 {
			t.Errorf("seed %d: it does not rest, but moves at %v and %v, upright by %g:\n%s", seed, m.v.Velocity, m.v.Spin, m.uprightness(), text)
		}
		for range 5 {
			m.Input = sim.Command{Forward: sim.AxisOf(float32(rng.IntN(4) - 1)), Right: sim.AxisOf(float32(rng.IntN(3) - 1)), Yaw: rng.Float32()}
			if m.until(1, func() bool {
				return !(m.v.Velocity.Len() < 1.5*m.k.TopSpeed+25 && m.v.Spin.Len() < 20 && m.v.Pose.At.Y > 0)
			}) {
				t.Fatalf("seed %d: it is at %v, and moves at %v and %v:\n%s", seed, m.v.Pose.At, m.v.Velocity, m.v.Spin, text)
			}
		}
	}
}

func FuzzReadKinds(f *testing.F) {
	for _, kind := range allKinds {
		text, _ := os.ReadFile("../../vehicles/" + kind + ".toml")
		f.Add(string(text))
	}
	f.Fuzz(func(_ *testing.T, text string) { _, _ = vehiclesim.ReadKinds(filed(text)) })
}
