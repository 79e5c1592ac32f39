package enemies

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func (d *duel) status() plugins.EnemyStatus { return d.enemies.Status(d, d.robot) }

func (d *duel) position() geom.Vec3 { return sim.Places.Get(d, d.robot).At }

// send gives the robot orders, and plays until it has arrived or has no path, for some seconds at most.
func (d *duel) send(orders plugins.Orders, seconds float32) plugins.EnemyStatus {
	d.enemies.Order(d.World, d.robot, orders)
	for end := d.Tick() + sim.Ticks(seconds); d.Tick() < end && !d.status().Arrived && !d.status().NoPath; {
		d.Run(0)
	}
	return d.status()
}

func block(x, y, z, width, height, depth float32) string {
	return fmt.Sprintf("[[box]]\nat = [%g, %g, %g]\nsize = [%g, %g, %g]\n", x, y, z, width, height, depth)
}

func TestARobotWalksRoundAWallToItsGoalAndStaysThere(t *testing.T) {
	d := newDuel(t, block(0, 0, -20, 30, 4, 1)+rifleman(0, 0, -25))
	goal := geom.V(2, 0, -15)
	status := d.send(plugins.Orders{To: goal.Raised(3), Ceasefire: true}, 20)
	if !status.Arrived || d.position().Dist(goal) > 0.5 || len(d.announced()) > 0 {
		t.Fatalf("it is at %v with %+v, and has wound up for %q", d.position(), status, d.announced())
	}
	d.enemies.Order(d.World, d.robot, plugins.Orders{Stay: true})
	d.Run(5)
	if d.position().Dist(goal) > 0.5 || d.status().Arrived {
		t.Errorf("told to stay, it went to %v with %+v", d.position(), d.status())
	}
}

func TestARobotFightsOnItsWayAndRepeatingItsOrdersChangesNothing(t *testing.T) {
	play := func(repeats bool) *duel {
		d := newDuel(t, block(0, 0, -12, 1, 1.2, 8)+entity("fencer", -9, 0, -12))
		orders := plugins.Orders{Target: d.Player, To: geom.V(9, 0, -12)}
		d.enemies.Order(d.World, d.robot, orders)
		for d.Tick() < sim.Ticks(60) && !d.status().Arrived {
			d.Run(0)
			if repeats {
				d.enemies.Order(d.World, d.robot, orders)
			}
		}
		return d
	}
	once, repeated := play(false), play(true)
	if !once.status().Arrived || len(once.announced()) < 2 || once.Hash() != repeated.Hash() {
		t.Errorf("it has %+v after %q; ticks %d and %d", once.status(), once.announced(), once.Tick(), repeated.Tick())
	}
}

func TestARobotSaysThatThereIsNoPath(t *testing.T) {
	pen := block(10, 0, -16, 9, 4, 1) + block(10, 0, -24, 9, 4, 1) + block(6, 0, -20, 1, 4, 9) + block(14, 0, -20, 1, 4, 9)
	d := newDuel(t, pen+block(-10, 0, -20, 6, 4, 6)+rifleman(0, 0, -20))
	for _, goal := range []geom.Vec3{
		geom.V(10, 0, -20), geom.V(-10, 4, -20), geom.V(-10, 1, -20), geom.V(0, 50, -20), geom.V(0, -50, -20),
		geom.V(1e30, 0, 0), geom.V(float32(math.NaN()), 0, 0),
	} {
		if status := d.send(plugins.Orders{To: goal, Ceasefire: true}, 15); !status.NoPath || status.Arrived {
			t.Errorf("sent to %v, it is at %v with %+v", goal, d.position(), status)
		}
		d.Run(1)
		if !d.status().NoPath {
			t.Errorf("sent to %v, it forgot that there is no path", goal)
		}
	}
	if status := d.send(plugins.Orders{To: geom.V(0, 0, -10), Ceasefire: true}, 15); !status.Arrived {
		t.Errorf("afterwards it is at %v with %+v", d.position(), status)
	}
}

func TestARobotThatCannotWalkHasNoPath(t *testing.T) {
	f := newFight(t, entity("turret", 0, 0, -9), plugins.EnemyKind{Name: "turret", Health: 1, BoltSpeed: 1, Range: 1, WindUp: 1})
	f.facade.Order(f.World, f.robot, plugins.Orders{To: geom.V(5, 0, -9)})
	f.Run(0.5)
	if status := f.facade.(plugins.EnemyAI).Status(f, f.robot); !status.NoPath {
		t.Errorf("got %+v", status)
	}
}

func TestARobotArrivesBesideAPlayerWhoStandsOnItsGoal(t *testing.T) {
	d := newDuel(t, rifleman(0, 0, -10))
	if status := d.send(plugins.Orders{Go: true, Ceasefire: true}, 15); !status.Arrived || d.position().Len() > 2 {
		t.Errorf("it is at %v with %+v", d.position(), status)
	}
}

func TestAGroupThatIsSentToOnePlaceComesToRestThere(t *testing.T) {
	var toml string
	for i := range 8 {
		toml += rifleman(2*float32(i), 0, -30)
	}
	d := newDuel(t, toml)
	goal := geom.V(0, 0, -15)
	for e := range sim.Enemies.All(d) {
		d.enemies.Order(d.World, e, plugins.Orders{To: goal, Ceasefire: true})
	}
	d.Run(12)
	for e := range sim.Enemies.All(d) {
		at, speed := sim.Places.Get(d, e).At, sim.Bodies.Get(d, e).Velocity.Len()
		if status := d.enemies.Status(d, e); !status.Arrived || at.Dist(goal) > 6 || speed > 0.3 {
			t.Errorf("one is at %v, at %g m/s, with %+v", at, speed, status)
		}
	}
}

func TestARobotFollowsAGoalThatMovesInEveryTick(t *testing.T) {
	d := newDuel(t, block(10, 0, -20, 1, 4, 6)+rifleman(0, 0, -20))
	goal := geom.V(3, 0, -20)
	for range sim.Ticks(12) {
		goal.X += 2 * sim.TickSeconds
		d.enemies.Order(d.World, d.robot, plugins.Orders{To: goal, Ceasefire: true})
		d.Run(0)
	}
	if gap := d.position().Dist(goal); gap > 2.5 {
		t.Errorf("it is %g m behind", gap)
	}
}

func TestARobotReachesRandomPlacesAmongPillars(t *testing.T) {
	rng := rand.New(rand.NewPCG(21, 1))
	var toml string
	for i := range 25 {
		toml += block(float32(6*(i%5)-12), 0, float32(-6*(i/5)-10), 1+3*rng.Float32(), 3, 1+3*rng.Float32())
	}
	d := newDuel(t, toml+rifleman(3, 0, -13))
	for range 25 {
		goal := geom.V(float32(6*rng.IntN(5)-9), 0, -10-24*rng.Float32())
		if status := d.send(plugins.Orders{To: goal, Ceasefire: true}, 25); !status.Arrived || d.position().Dist(goal) > 1.5 {
			t.Fatalf("sent to %v, it is at %v with %+v", goal, d.position(), status)
		}
	}
}

func TestAnOrderedAttackComesOnceWhenThePlayerCanReadIt(t *testing.T) {
	d := newDuel(t, rifleman(0, 0, 40))
	d.enemies.Order(d.World, d.robot, plugins.Orders{Target: d.Player, Stay: true, Ceasefire: true})
	for range sim.Ticks(3) {
		if err := d.enemies.OrderAttack(d.World, d.robot, "Zigzag"); err != nil {
			t.Fatal(err)
		}
		d.Run(0)
	}
	if want := (plugins.EnemyStatus{Kind: "rifleman", Target: d.Player, Sees: true, Ordered: "zigzag"}); d.status() != want {
		t.Errorf("behind the player, it has %+v", d.status())
	}
	d.LookAt(d.position().Raised(1.5))
	d.Run(0.25)
	if status := d.status(); !status.WindingUp || !status.Attacking || status.Ordered != "" {
		t.Errorf("in view, it has %+v", status)
	}
	d.Run(1.2)
	if status := d.status(); status.WindingUp || !status.Attacking {
		t.Errorf("in the middle of the chain, it has %+v", status)
	}
	d.Run(6)
	if got := d.announced(); !slices.Equal(got, []string{"zigzag"}) || d.status().Attacking {
		t.Errorf("it used %q, and has %+v", got, d.status())
	}
}

func TestAnOrderedAttackCanBeWithdrawnAndAMistakeIsAnError(t *testing.T) {
	d := newDuel(t, rifleman(0, 0, 40))
	for _, c := range []struct {
		enemy                  sim.Entity
		attack, error, ordered string
	}{
		{d.robot, "wall", "<nil>", "wall"},
		{d.robot, "zigzog", `did you mean "zigzag"`, "wall"},
		{d.Player, "blade", "is no living robot", "wall"},
		{d.robot, "", "<nil>", ""},
	} {
		err := d.enemies.OrderAttack(d.World, c.enemy, c.attack)
		if !strings.Contains(fmt.Sprint(err), c.error) || d.status().Ordered != c.ordered {
			t.Errorf("%q gave %v and %+v", c.attack, err, d.status())
		}
	}
	if status := d.enemies.Status(d, d.Player); status != (plugins.EnemyStatus{}) {
		t.Errorf("a player has %+v", status)
	}
}

func TestAMindAllocatesNothingInATick(t *testing.T) {
	d := newDuel(t, rifleman(0, 0, -20))
	orders := plugins.Orders{To: geom.V(150, 0, -20), Ceasefire: true}
	d.send(orders, 1)
	allocations := testing.AllocsPerRun(100, func() {
		d.enemies.Order(d.World, d.robot, orders)
		_ = d.enemies.OrderAttack(d.World, d.robot, "wall")
		d.status()
	})
	if allocations > 0 || len(plugintest.Events[sim.WindUp](d.Match)) > 0 {
		t.Errorf("%g allocations, and %q", allocations, d.announced())
	}
}

func TestAGiantFiresFromItsCannonUnlessThatIsInACeiling(t *testing.T) {
	giant := plugins.EnemyKind{Name: "giant", Stature: 2, Health: 1, BoltSpeed: 9, Range: 20, WindUp: 1}
	for ceiling, height := range map[string]float32{"": 2.7, block(0, 2.2, -9, 9, 2, 9): 1.56} {
		f := newFight(t, ceiling+entity("giant", 0, 0, -9)+facing, giant)
		f.Run(5)
		if bolts := plugintest.Events[sim.Launch](f.Match); len(bolts) == 0 || geom.Abs(bolts[0].From.Y-height) > 0.1 {
			t.Errorf("it fired %+v, want a height of %g", bolts, height)
		}
	}
}

func TestARobotThatIsWalledInByOthersSaysSoAndGoesOnOnceTheyAreGone(t *testing.T) {
	corridor := block(-1.2, 0, -20, 1, 4, 60) + block(1.2, 0, -20, 1, 4, 60) + block(0, 0, -50, 4, 4, 1)
	d := newDuel(t, corridor+rifleman(0, 0, -30))
	obstacle := d.Dummy(geom.V(0, 0, -25), 1)
	orders := plugins.Orders{To: geom.V(0, 0, -12), Ceasefire: true}
	if status := d.send(orders, 20); !status.NoPath {
		t.Fatalf("it is at %v with %+v", d.position(), status)
	}
	d.Despawn(obstacle)
	d.Run(8)
	if !d.status().Arrived {
		t.Errorf("afterwards it is at %v with %+v", d.position(), d.status())
	}
}
