package enemies

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

var guardian = entity("guardian", 0, 0, -10) + facing + holds

// lands shoots the robot for somebody, and reports whether that hurt it.
func (d *duel) lands(by sim.Entity) bool {
	before := sim.Healths.Get(d, d.robot).Now
	d.Hurt(sim.Hit{Target: d.robot, By: by, Damage: 1, At: sim.Figures.Get(d, d.robot).Heart()})
	return sim.Healths.Get(d, d.robot).Now < before
}

// dodge waits for the first bolt, and leans out of its way.
func (d *duel) dodge(t *testing.T) {
	t.Helper()
	for sim.Bolts.Count(d) == 0 && d.Tick() < sim.Ticks(20) {
		d.Run(0)
	}
	d.Input.Lean = sim.AxisOf(1)
	for len(plugintest.Events[sim.Dodge](d.Match)) == 0 {
		d.Run(0)
		if d.Tick() > sim.Ticks(30) {
			t.Fatal("there was nothing to dodge")
		}
	}
}

func TestAShieldOpensForAWhileAfterADodge(t *testing.T) {
	d := newDuel(t, guardian)
	if d.lands(d.Player) || d.enemies.brains.Get(d, d.robot).Target != d.Player {
		t.Fatal("a closed shield let a shot through, or the robot did not notice it")
	}
	d.dodge(t)
	d.enemies.Order(d.World, d.robot, plugins.Orders{Ceasefire: true})
	d.Run(3.8)
	whileOpen := d.lands(d.Player)
	d.Run(0.3)
	if !whileOpen || d.lands(d.Player) || len(plugintest.Events[shieldOpening](d.Match)) != 1 {
		t.Errorf("a shot landed while it was open: %v, or one did afterward", whileOpen)
	}
}

func TestAShieldStaysClosedToAPlayerWhoNeverDodges(t *testing.T) {
	d := newDuel(t, guardian)
	for range 5 * shieldPatience {
		if d.lands(d.Player) {
			t.Fatalf("a shot landed at tick %d", d.Tick())
		}
		d.Run(1)
	}
}

func TestAShieldNeverMakesAMatchUnwinnable(t *testing.T) {
	t.Run("the world and vehicles get through", func(t *testing.T) {
		d := newDuel(t, guardian)
		d.board()
		if !d.lands(0) || !d.lands(d.Player) {
			t.Error("a hit was stopped")
		}
	})
	t.Run("it opens if the robot cannot fire", func(t *testing.T) {
		d := newDuel(t, guardian)
		d.enemies.Order(d.World, d.robot, plugins.Orders{Ceasefire: true})
		atFirst := d.lands(d.Player)
		d.Run(shieldPatience + 0.1)
		if atFirst || !d.lands(d.Player) {
			t.Error("it was open at first, or is still closed")
		}
	})
	t.Run("it opens if the robot fires only at a teammate who never dodges", func(t *testing.T) {
		d := newDuel(t, guardian)
		d.SetMode(sim.Coop, 0)
		guest := d.Connect().Player
		d.enemies.Order(d.World, d.robot, plugins.Orders{Target: d.Player, Stay: true})
		d.Run(1)
		atFirst := d.lands(guest)
		d.Run(shieldPatience + 0.1)
		if atFirst || !d.lands(guest) {
			t.Error("it was open at first, or is still closed")
		}
	})
}

func TestAShieldIsDrawnSparksAndExplainsItself(t *testing.T) {
	d := newDuel(t, guardian)
	screen := d.Show()
	d.Run(0)
	closed, calm := len(screen.Scene.Objects), len(screen.Scene.Glows)
	d.lands(d.Player)
	d.Run(0.1)
	if closed <= shieldRows*shieldColumns || len(screen.Scene.Glows) <= calm || !slices.Contains(screen.Texts(), "Shielded: dodge an attack to open it") {
		t.Errorf("%d objects, %d glows, and the text %q", closed, len(screen.Scene.Glows), screen.Texts())
	}
	d.dodge(t)
	d.Run(0.5)
	if open := len(screen.Scene.Objects); open >= closed || !slices.Contains(screen.Texts(), "Open: shoot now") {
		t.Errorf("once open, %d objects and the text %q", open, screen.Texts())
	}
}

func TestDrawingAShieldAllocatesNothing(t *testing.T) {
	s := newStage(t, guardian)
	s.Hurt(sim.Hit{Target: s.robot, By: s.Player, Damage: 1})
	s.Run(0)
	s.draw()
	if n := testing.AllocsPerRun(20, func() {
		s.frame.Scene.Begin(960, 600)
		s.plugin.Draw(s.frame)
	}); n > 0 {
		t.Errorf("%g allocations a frame", n)
	}
}

func TestAttacksAndShieldsAreDeterministicAndSurviveASnapshot(t *testing.T) {
	list := func() []plugins.Plugin { return []plugins.Plugin{attacks.Plugin(), Plugin()} }
	plugintest.Check(t, guardian+entity("fencer", 3, 0, -12)+facing, list, func(m *plugintest.Match) {
		for i := range 12 {
			for e := range sim.Enemies.All(m) {
				m.Hurt(sim.Hit{Target: e, By: m.Player, Damage: 1})
			}
			m.Input.Lean = sim.AxisOf(float32(i%3 - 1))
			m.Run(0.7)
		}
	})
}
