package enemies

import (
	"cmp"
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/glass"
	"github.com/flinch-game/flinch/plugins/props"
	"github.com/flinch-game/flinch/sim"
)

// The player turns up somewhere else every 25 s, and wounds or heals a robot, so that they chase, hide and go home all over the map.
func TestNobodyIsStuckOrLeavesTheMap(t *testing.T) {
	names, seconds := []string{"atrium"}, float32(200)
	if *long {
		names, seconds = []string{"pier", "plaza", "atrium"}, 600
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			s, w := startOn(t, name, glass.Plugin(), props.Plugin())
			_, bare := startOn(t, name) // whose walkways do not change
			player := w.Join()
			sim.Healths.Set(w, player, sim.Health{Now: 1e6, Max: 1e6})
			ways := sim.NewWalkways(bare.Collision())
			var toStart path.Field
			toStart.Begin(ways, ways.Nearest(sim.Places.Get(w, player).At), math.MaxInt)
			places := slices.Collect(toStart.Nodes())

			type progress struct {
				at   geom.Vec3
				when sim.Tick
			}
			var robots []sim.Entity
			marks := map[sim.Entity]progress{}
			for e := range s.brains.All(w) {
				robots = append(robots, e)
			}
			for rng := w.Random(); w.Tick() < sim.Ticks(seconds); w.Step() {
				if w.Tick()%sim.Ticks(25) == 0 {
					sim.Places.Get(w, player).At = ways.At(places[rng.IntN(len(places))])
					victim := robots[rng.IntN(len(robots))]
					h := sim.Healths.Get(w, victim)
					h.Now = h.Max * (0.2 + 0.8*rng.Float32())
					w.Hurt(sim.Hit{Target: victim, By: player, Damage: 1})
				}
				for _, e := range robots {
					place, m := sim.Places.Get(w, e), s.brains.Get(w, e)
					if place == nil || w.Tick()%60 == 0 && sim.Bodies.Get(w, e).Grounded && math.IsInf(toStart.Distance(ways.Nearest(place.At)), 1) {
						t.Fatalf("at %v s, a robot has left the map: %+v", w.Tick().Seconds(), place)
					}
					if m.Legs.Gait == standing || m.Legs.Gait == evading || place.At.Dist(marks[e].at) > 1.5 {
						marks[e] = progress{place.At, w.Tick()}
					} else if waited := (w.Tick() - marks[e].when).Seconds(); waited > 20 || waited > 8 && !queues(w, robots, e) {
						t.Fatalf("at %v s, a robot is stuck at %v: %+v", w.Tick().Seconds(), place.At, *m)
					}
				}
			}
		})
	}
}

// queues reports whether a robot has another to wait for.
func queues(w *sim.World, robots []sim.Entity, e sim.Entity) bool {
	return slices.ContainsFunc(robots, func(other sim.Entity) bool {
		return other != e && sim.Places.Get(w, other).At.Dist(sim.Places.Get(w, e).At) < 4
	})
}

// noAttacks is an attacks facade without any, so that every robot fires bolts.
type noAttacks struct{}

func (noAttacks) AddAttack(plugins.Attack) error                   { return nil }
func (noAttacks) Attacks() []plugins.Attack                        { return nil }
func (noAttacks) StartAttack(*sim.World, plugins.AttackOrder) bool { return false }

func startOn(t *testing.T, name string, others ...plugins.Plugin) (*system, *sim.World) {
	t.Helper()
	s, rules := &system{attacks: noAttacks{}}, sim.NewRules()
	m, err := maps.Load(name)
	if err == nil {
		err = s.simulate(rules)
	}
	for _, p := range others {
		err = cmp.Or(err, p.Simulate(rules))
	}
	if err != nil {
		t.Fatal(err)
	}
	m.Entities = slices.DeleteFunc(m.Entities, func(e maps.Entity) bool { return !slices.Contains(rules.Classes(), e.Class) })
	w, err := sim.NewWorld(rules, m, *seed)
	if err != nil {
		t.Fatal(err)
	}
	return s, w
}

var (
	long = flag.Bool("long", false, "play ten minutes on each map")
	seed = flag.Uint64("seed", 1, "of those matches")
)
