package vehicleai_test

import (
	"cmp"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/city"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/vehicles"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehicleai"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/weapons"
	"github.com/flinch-game/flinch/sim"
)

var long = flag.Bool("long", false, "tour each city for ten minutes, in heavy traffic")

// crewed returns a plugin of the vehicles' rules alone, and its fleet.
func crewed() (plugins.Plugin, *vehiclesim.Fleet) {
	f := &vehiclesim.Fleet{}
	a := &weapons.Weapons{Fleet: f}
	d := &vehicleai.Drivers{Weapons: a}
	return plugins.Plugin{Name: "vehicles", Files: vehicles.Plugin().Files, Simulate: func(r *sim.Rules) error { return cmp.Or(f.Simulate(r), a.Simulate(r), d.Simulate(r)) }}, f
}

// road is a centre line, with half its width as the radius.
type road = geom.Capsule

// town is a world without a player, and its roads.
type town struct {
	*sim.World
	fleet *vehiclesim.Fleet
	roads []road
}

func newTown(t *testing.T, toml string) (*town, error) {
	t.Helper()
	plugin, f := crewed()
	h, err := host.Load([]plugins.Plugin{city.Plugin(), plugin}, nil)
	if err != nil {
		t.Fatal(err)
	}
	m, err := maps.Parse("town", []byte(toml+"[[entity]]\nclass = 'player'\nat = [0, 0, 0]\n[[box]]\nat = [0, -1, 0]\nsize = [400, 1, 400]\n"))
	if err != nil {
		t.Fatal(err)
	}
	if err := privileged.Of(h.Rules).Lay(m); err != nil {
		t.Fatal(err)
	}
	n := &town{fleet: f}
	for _, e := range m.Entities {
		if e.Class == "road" {
			to, _ := e.Vector("to", e.At)
			width, _ := e.Number("width", 8, 0, 100)
			n.roads = append(n.roads, road{A: e.At, B: to, Radius: width / 2})
		}
	}
	n.World, err = sim.NewWorld(h.Rules, m, 1)
	return n, err
}

// offRoad returns by how much a point is outside the kerbs. Within them it is negative.
func (n *town) offRoad(at geom.Vec3) float32 {
	least := float32(1e9)
	for _, r := range n.roads {
		least = min(least, r.Nearest(at).Sub(at).Flat().Len()-r.Radius)
	}
	return least
}

// trip is how the cars did: each figure is the worst of any.
type trip struct {
	metres, offRoad, stood float32
	crashes                int
}

// runTraffic lets the traffic run, and watches each wheel.
func runTraffic(t *testing.T, toml string, seconds float32) trip {
	t.Helper()
	n, err := newTown(t, toml)
	if err != nil {
		t.Fatal(err)
	}
	const glance = 6 // ticks
	worst := trip{metres: 1e9, offRoad: -1e9}
	gone, stood := map[sim.Entity]float32{}, map[sim.Entity]float32{}
	for tick := range sim.Ticks(seconds) {
		for _, event := range n.Step() {
			if _, crashed := event.(vehiclesim.Crash); crashed {
				worst.crashes++
			}
		}
		for e, v := range n.fleet.Vehicles.All(n) {
			if v.Crew != vehiclesim.Civilian || tick%glance != 0 {
				continue
			}
			gone[e] += v.Velocity.Len() * glance * sim.TickSeconds
			stood[e] += glance * sim.TickSeconds
			if v.Velocity.Len() > 1 {
				stood[e] = 0
			}
			worst.stood = max(worst.stood, stood[e])
			k := &n.fleet.Kinds[v.Kind]
			for wheel := range 4 {
				at := v.Pose.Apply(geom.V(k.Track*(float32(wheel%2)-0.5), 0, k.Wheelbase*(float32(wheel/2)-0.5)))
				worst.offRoad = max(worst.offRoad, n.offRoad(at))
			}
		}
	}
	if len(gone) == 0 {
		t.Fatal("nobody drove")
	}
	for _, metres := range gone {
		worst.metres = min(worst.metres, metres)
	}
	t.Logf("%+v", worst)
	return worst
}

func TestDriversTourTenCitiesWithoutLeavingTheRoadOrGettingStuck(t *testing.T) {
	cars, seconds := 3, float32(60) // the traffic takes each model in turn
	if *long {
		cars, seconds = 24, 600
	}
	for seed := range 10 {
		toml := fmt.Sprintf("[[entity]]\nclass = 'city'\nat = [0, 0, 0]\nyaw = %d\nseed = %d\nacross = 3\nalong = 3\ntraffic = %d\n", 13*seed, seed+1, cars)
		if got := runTraffic(t, toml, seconds); got.offRoad > 0 || got.stood > 30 || got.metres < 5*seconds || got.crashes > 0 {
			t.Errorf("in city %d: %+v", seed+1, got)
		}
	}
}

// roads returns the roads through some points, given as x and z.
func roads(width float32, points ...[2]float32) (toml string) {
	for i, to := range points[1:] {
		toml += fmt.Sprintf("[[entity]]\nclass = 'road'\nat = [%g, 0, %g]\nto_x = %g\nto_z = %g\nwidth = %g\n", points[i][0], points[i][1], to[0], to[1], width)
	}
	return toml
}

func vehicle(class, crew string, at geom.Vec3, yaw float32) string {
	toml := fmt.Sprintf("[[entity]]\nclass = %q\nat = [%g, %g, %g]\nyaw = %g\n", class, at.X, at.Y, at.Z, yaw)
	if crew != "" {
		toml += fmt.Sprintf("crew = %q\n", crew)
	}
	return toml
}

var block = roads(8, [2]float32{0, 40}, [2]float32{0, -60}, [2]float32{50, -60}, [2]float32{70, -10}, [2]float32{50, 40}, [2]float32{0, 40})

func TestEachCarKeepsToANarrowHandMadeRoadAndTurnsRoundAtADeadEnd(t *testing.T) {
	for _, class := range []string{"coupe", "saloon", "truck"} {
		for name, streets := range map[string]string{"block": block, "dead end": roads(10, [2]float32{0, 40}, [2]float32{0, -40})} {
			if got := runTraffic(t, streets+vehicle(class, "civilian", geom.V(2, 0, 0), 0), 45); got.offRoad > 0 || got.metres < 170 {
				t.Errorf("a %s on the %s: %+v", class, name, got)
			}
		}
	}
}

func TestFourCarsThatMeetAtACrossingAllGetThrough(t *testing.T) {
	var toml string
	for i := range 4 {
		turn := geom.Euler(float32(i)*90*geom.Degree, 0, 0)
		end := turn.Rotate(geom.V(0, 0, 190))
		toml += roads(10, [2]float32{0, 0}, [2]float32{end.X, end.Z}) + vehicle("saloon", "civilian", turn.Rotate(geom.V(2.5, 0, 35)), float32(90*i))
	}
	if got := runTraffic(t, toml, 28); got.crashes > 0 || got.metres < 60 || got.offRoad > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestADriverGoesRoundAParkedCar(t *testing.T) {
	toml := block + vehicle("saloon", "civilian", geom.V(2, 0, 25), 0) + vehicle("truck", "", geom.V(2, 0, -5), 0)
	if got := runTraffic(t, toml, 30); got.crashes > 0 || got.metres < 100 {
		t.Errorf("got %+v", got)
	}
}

func TestADriverStopsForAPersonAndThenGoesRound(t *testing.T) {
	plugin, f := crewed()
	m := plugintest.New(t, roads(8, [2]float32{-2, 60}, [2]float32{-2, -190})+vehicle("coupe", "civilian", geom.V(0, 0, 40), 0), plugin)
	m.Run(20)
	for _, v := range f.Vehicles.All(m) {
		if hits := plugintest.Events[sim.Hit](m); len(hits) > 0 || v.Pose.At.Z > -10 {
			t.Errorf("it ended at %v, with hits %v", v.Pose.At, hits)
		}
	}
}

func TestABadRoadIsAnErrorThatNamesItsLine(t *testing.T) {
	for keys, want := range map[string]string{"": "other end", "to_x = 9\nwidth = 0\n": `"width"`, "to_x = 'far'\n": `"to_x"`} {
		_, err := newTown(t, "[[entity]]\nclass = 'road'\nat = [0, 0, 0]\n"+keys)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "town:1") {
			t.Errorf("with %q, got %v", keys, err)
		}
	}
}
