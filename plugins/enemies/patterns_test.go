package enemies

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// duel is a match with the attacks plugin, whose player outlasts any test.
type duel struct {
	*plugintest.Match
	enemies *system
	attacks plugins.Attacks
	robot   sim.Entity // the last on the map
}

func newDuel(t *testing.T, toml string) *duel {
	t.Helper()
	d := &duel{}
	var facade plugins.Enemies
	user := plugins.Plugin{Name: "user", Uses: []plugins.Need{plugins.Use(&facade), plugins.Use(&d.attacks)}}
	d.Match = plugintest.New(t, toml, attacks.Plugin(), Plugin(), user)
	d.enemies = facade.(*system)
	sim.Healths.Set(d.World, d.Player, sim.Health{Now: 1e6, Max: 1e6})
	for e := range sim.Enemies.All(d) {
		d.robot = e
	}
	return d
}

// board puts the player in a vehicle that is no more than an entity.
func (d *duel) board() {
	vehicle := d.Spawn()
	sim.Places.Set(d.World, vehicle, sim.Place{})
	sim.Rides.Set(d.World, d.Player, sim.Ride{Vehicle: vehicle})
}

// announced returns the name of each attack so far, and "" for each plain bolt.
func (d *duel) announced() (names []string) {
	for _, e := range plugintest.Events[sim.WindUp](d.Match) {
		names = append(names, e.Attack)
	}
	return names
}

func TestEachKindUsesItsAttacksInOrder(t *testing.T) {
	for _, name := range []string{"fencer", "warden", "sweeper", "sniper", "guardian"} {
		d := newDuel(t, entity(name, 0, 0, -12)+facing+holds)
		d.Run(26)
		want := d.enemies.kinds[d.enemies.brains.Get(d, d.robot).Kind].Attacks
		got := d.announced()
		if len(got) < len(want) || !slices.Equal(got[:len(want)], want) || len(plugintest.Events[sim.Hit](d.Match)) < len(want) {
			t.Errorf("the %s used %q, want %q and a hit from each", name, got, want)
		}
	}
}

func TestAMapOrAnOrderNarrowsARobotsAttacks(t *testing.T) {
	d := newDuel(t, entity("fencer", 0, 0, -12)+facing+holds+"attacks = 'blade_slant, Blade'\n")
	d.Run(9)
	if got := d.announced(); len(got) < 3 || !slices.Equal(got[:3], []string{"blade", "blade_slant", "blade"}) {
		t.Errorf("by the map, it used %q", got)
	}
	d.enemies.Order(d.World, d.robot, plugins.Orders{Attacks: 1 << 1})
	d.Run(4)
	if got := d.announced(); got[len(got)-1] != "zigzag" {
		t.Errorf("by its orders, it used %q", got)
	}
	fencer := &d.enemies.kinds[d.enemies.brains.Get(d, d.robot).Kind]
	if _, err := fencer.attacksNamed([]string{"zigzog"}); !strings.Contains(fmt.Sprint(err), `did you mean "zigzag"`) {
		t.Errorf("a misspelt attack gave %v", err)
	}
}

func TestADeadRobotsChainHoldsUpNobody(t *testing.T) {
	d := newDuel(t, entity("sniper", 3, 0, -12)+facing+holds+entity("fencer", 0, 0, -12)+facing+holds+"attacks = 'flurry'\n")
	for !slices.Contains(d.announced(), "flurry") && d.Tick() < sim.Ticks(20) {
		d.Run(0)
	}
	before := len(d.announced())
	d.Hurt(sim.Hit{Target: d.robot, By: d.Player, Damage: 1e6})
	d.Run(3)
	if got := d.announced(); len(got) == before || got[before-1] != "flurry" {
		t.Errorf("got %q", got)
	}
}

func TestARobotFiresABoltWhereAStrikeCouldNotBeRead(t *testing.T) {
	const tower = "[[box]]\nat = [0, 8, -5]\nsize = [0.3, 0.2, 0.3]\n"
	for name, toml := range map[string]string{
		"from behind":   entity("fencer", 0, 0, 12) + holds,
		"from close by": entity("fencer", 0, 0, -3) + facing + holds,
		"at a driver":   entity("fencer", 0, 0, -12) + facing + holds,
		"from above":    tower + entity("fencer", 0, 8.3, -5) + facing + holds,
	} {
		d := newDuel(t, toml)
		d.enemies.Order(d.World, d.robot, plugins.Orders{Target: d.Player, Stay: true})
		switch name {
		case "from above":
			d.LookAt(geom.V(0, 9, -5))
		case "at a driver":
			d.board()
		}
		d.Run(6)
		if got := d.announced(); len(got) == 0 || strings.Join(got, "") != "" {
			t.Errorf("%s, it used %q", name, got)
		}
	}
}

func TestWithoutTheAttacksPluginEveryKindFiresBolts(t *testing.T) {
	f := newFight(t, entity("warden", 0, 0, -10)+facing)
	f.Run(8)
	if len(f.launches) == 0 {
		t.Error("the warden fired nothing")
	}
}

func TestAttacksOfACrowdArriveAtLeastABeatApart(t *testing.T) {
	var toml string
	for i, name := range []string{"fencer", "warden", "sweeper", "sniper", "rifleman", "fencer"} {
		toml += entity(name, 2*float32(i)-5, 0, -8-3*float32(i)) + facing
	}
	d := newDuel(t, toml)
	for e := range sim.Enemies.All(d) {
		d.enemies.Order(d.World, e, plugins.Orders{Target: d.Player, Stay: true, Haste: 3})
	}
	var last sim.Tick
	var seen int
	for range 60 * sim.TicksPerSecond {
		d.Run(sim.TickSeconds)
		hits := plugintest.Events[sim.Hit](d.Match)
		if len(hits) == seen {
			continue
		}
		bothBolts := seen > 0 && hits[seen].By == hits[seen-1].By
		if gap := (d.Tick() - last).Seconds(); gap < plugins.MinBeat && !bothBolts {
			t.Fatalf("hit %d came %g s after the last", seen, gap)
		}
		last = d.Tick()
		seen = len(hits)
	}
	if kinds := len(slices.Compact(slices.Sorted(slices.Values(d.announced())))); seen < 35 || kinds < 7 {
		t.Errorf("only %d hits, from %q", seen, d.announced())
	}
}

func TestARobotActsOutAnAttackThatAnotherPluginStarts(t *testing.T) {
	d := newDuel(t, rifleman(0, 0, -10))
	d.enemies.Order(d.World, d.robot, plugins.Orders{Stay: true, Ceasefire: true})
	d.Run(0.5)
	screen := d.Show()
	calm := len(screen.Scene.Glows)
	d.attacks.StartAttack(d.World, plugins.AttackOrder{Name: "zigzag", Shooter: d.robot, Target: d.Player, WindUp: 40})
	d.Run(0.5)
	if action := d.enemies.animations.Get(d, d.robot).Now.Action; action != windingUp || len(screen.Scene.Glows) <= calm {
		t.Errorf("its action is %d, or it shows no telegraph", action)
	}
	shots := map[sim.Tick]bool{}
	for range 3 * sim.TicksPerSecond {
		d.Run(sim.TickSeconds)
		if now := d.enemies.animations.Get(d, d.robot).Now; now.Action == shooting {
			shots[now.Began] = true
		}
	}
	if bolts := plugintest.Events[sim.Launch](d.Match); len(shots) != 3 || len(bolts) > 0 {
		t.Errorf("it played %d shots for three blades, and fired %d bolts", len(shots), len(bolts))
	}
}

func TestAnUnknownAttackIsAnErrorWithASuggestion(t *testing.T) {
	const kind = "health = 1\nrange = 9\nwind_up = 1\nbolt_speed = 9\ndamage = 1\nattacks = ['Wall', 'wal']\n"
	files := fstest.MapFS{"enemies/imp.toml": {Data: []byte(kind)}}
	kinds, err := described.EnemyKinds(files, folder)
	if err != nil {
		t.Fatal(err)
	}
	err = checkFileAttacks(files, kinds[0], []string{"wall"})
	if want := `enemies/imp.toml:6: unknown attack "wal" (did you mean "wall"?)`; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
	err = newDuel(t, "").enemies.AddEnemy(plugins.EnemyKind{Name: "imp", Health: 1, BoltSpeed: 1, Range: 1, WindUp: 1, Attacks: []string{"lazer"}})
	if !strings.Contains(fmt.Sprint(err), `did you mean "laser"`) {
		t.Errorf("adding a kind gave %v", err)
	}
}
