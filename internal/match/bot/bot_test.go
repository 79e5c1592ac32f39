package bot_test

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/sim"
)

func TestABotWithNothingToFireFetchesAmmunition(t *testing.T) {
	expectFetch(t, unarmedWith(t, "ammo"))
}

func TestABotFetchesAnyClassThatResupplies(t *testing.T) {
	room := unarmedWith(t, "quiver")
	room.rules.AddClass(sim.Class{Name: "quiver", Resupplies: true})
	expectFetch(t, room)
}

// unarmedWith returns a room without weapons, which holds an enemy and one entity of a class.
func unarmedWith(t *testing.T, class string) venue {
	t.Helper()
	return venueFrom(t, `
box = [{at = [0, -1, 0], size = [60, 1, 60]}]
entity = [{class = "player", at = [0, 0, 0]}, {class = "`+class+`", at = [14, 0, 9]}, {class = "rifleman", at = [0, 0, -20]}]`,
		"weapons")
}

// expectFetch checks that a bot walks to the entity that unarmedWith placed.
func expectFetch(t *testing.T, room venue) {
	t.Helper()
	m, player := room.start(t, "stander", "normal", 1)
	for range sim.Ticks(25) {
		m.Step(player.Command(m.Now, nil))
		if sim.Places.Get(m.Now, m.Player).At.Dist(geom.V(14, 0, 9)) < 1 {
			return
		}
	}
	t.Errorf("it ended at %v", sim.Places.Get(m.Now, m.Player).At)
}

func TestAnIdlePlayerDies(t *testing.T) {
	idle := trial{kind: "idle", difficulty: "normal", matches: 1}.play(t, venueOf(t, "plaza"))
	if idle.lost != 1 {
		t.Errorf("got %+v", idle)
	}
}

func TestNoSteadyHabitReplacesDodging(t *testing.T) {
	stander := playPlaza(t, "stander", nil)
	boltsOnly := venueOf(t, "plaza", "attacks")
	for name, change := range map[string]habit{
		"lean left":    func(c *sim.Command, _ sim.Tick) { c.Lean = sim.AxisOf(-1) },
		"duck":         func(c *sim.Command, _ sim.Tick) { c.Duck = sim.AxisOf(1) },
		"strafe right": func(c *sim.Command, _ sim.Tick) { c.Right = sim.AxisOf(1) },
		"weave fast":   func(c *sim.Command, t sim.Tick) { c.Right = sim.AxisOf(float32(t/15%2*2 - 1)) },
		"weave slowly": func(c *sim.Command, t sim.Tick) { c.Right = sim.AxisOf(float32(t/50%2*2 - 1)) },
	} {
		t.Run(name, func(t *testing.T) {
			if r := playPlaza(t, "stander", change); 2*r.hits <= stander.hits {
				t.Errorf("got %+v, and plain standing %+v", r, stander)
			}
			// A strike has a fixed shape, so a held stance may happen to dodge one. It never dodges a bolt.
			held := trial{kind: "stander", difficulty: "normal", matches: seeds(1), change: change}
			if r := held.play(t, boltsOnly); r.dodges != 0 {
				t.Errorf("among bolts alone, got %+v", r)
			}
		})
	}
}

func TestABotKnowsNothingOfAnEnemyBehindAWall(t *testing.T) {
	const room = `
box = [{at = [0, -1, 0], size = [60, 1, 60]}, {at = [0, 0, -8], size = [60, 9, 1]}]
[[entity]]
class = "player"
at = [0, 0, 0]
`
	path := func(extra string) sim.Place {
		m, player := venueFrom(t, room+extra).start(t, "dodger", "normal", 1)
		for range sim.Ticks(5) {
			m.Step(player.Command(m.Now, nil))
		}
		return *sim.Places.Get(m.Now, m.Player)
	}
	alone, watched := path(""), path("[[entity]]\nclass = \"rifleman\"\nat = [3, 0, -12]\n")
	if alone != watched || alone.At.Len() < 1 {
		t.Errorf("it ended at %v alone, and at %v with a hidden enemy", alone, watched)
	}
}

func TestTheGalleryIsPeacefulAndCannotBeLeft(t *testing.T) {
	gallery := venueOf(t, "gallery")
	for way := range 8 {
		m, _ := gallery.start(t, "idle", "normal", 1)
		if at := dash(m, 0.8*float32(way), 20); at.Flat().Len() > 32 || at.Y < -1 || m.Now.Match().Outcome != sim.Undecided {
			t.Errorf("a run ended at %v, with %+v", at, m.Now.Match())
		}
	}
}

func TestNobodyFallsOffThePier(t *testing.T) {
	m, _ := venueOf(t, "pier", "enemies").start(t, "idle", "normal", 1)
	for z := float32(80); z > -105; z -= 20 {
		for way := range 8 {
			m.Move(sim.Place{At: geom.V(0, 5.5, z)}) // as if from the top of a stack
			if at := dash(m, 0.8*float32(way), 4); at.Y < -0.5 {
				t.Fatalf("a run from %v m ended at %v", z, at)
			}
		}
	}
}

// dash sprints and jumps one way for some seconds, and returns where that ends.
func dash(m *match.Match, yaw, seconds float32) geom.Vec3 {
	for tick := range sim.Ticks(seconds) {
		m.Step(sim.Command{Yaw: yaw, Forward: sim.AxisOf(1), Buttons: sim.Sprint | sim.Jump*sim.Buttons(tick%2)})
	}
	return sim.Places.Get(m.Now, m.Player).At
}
