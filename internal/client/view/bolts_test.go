package view

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

var muzzle = geom.V(0, 1.5, -14)

// showCombat starts a match in which the bolts and the combat feedback are drawn.
func showCombat(t *testing.T) (*plugintest.Match, *plugintest.Screen, *bolts) {
	t.Helper()
	var b bolts
	var hud feedback
	m := plugintest.New(t, "", plugins.Plugin{
		Name:    "view",
		Present: func(c *plugins.Client) error { b = newBolts(c.Scene); return nil },
		Draw:    func(f *plugins.Frame) { hud.update(f); b.draw(f) },
		Widgets: []plugins.Widget{{Draw: hud.drawVignettes}, {Draw: hud.drawDamage}, {Draw: hud.drawBearings}},
	})
	return m, m.Show(), &b
}

func TestABoltHasAHaloFromItsLaunchAndAMarkedOneHasAnotherShape(t *testing.T) {
	for _, marked := range []bool{false, true} {
		m, screen, b := showCombat(t)
		m.Launch(sim.Aim{Target: m.Player, From: muzzle, Speed: 14, Marked: marked})
		m.Run(0)
		want := b.circle
		if marked {
			want = b.diamond
		}
		const chest = 0.3 // metres from its middle to its side
		if halo := screen.Scene.Particles[0]; halo.Sprite != want.shade || halo.Radius < 2*chest || len(screen.Scene.Lights) != 1 {
			t.Errorf("marked %v: the halo is %+v", marked, halo)
		}
	}
}

func TestABoltAtTheChestPassesTheEarOnlyOnceItWillMiss(t *testing.T) {
	for lean, height := range map[float32]float32{-1: 0.04, 1: 0.04, 0: -0.27} {
		m, screen, _ := showCombat(t)
		bolt := m.Launch(sim.Aim{Target: m.Player, From: muzzle, Speed: 14, Chest: true})
		m.Input.Lean = sim.AxisOf(lean)
		for sim.Places.Get(m, bolt).At.Z < -1 {
			m.Run(0)
		}
		if got := screen.Scene.Lights[0].At.Y - screen.Scene.Camera.Pose.At.Y; geom.Abs(got-height) > 0.03 {
			t.Errorf("with a lean of %g, it is drawn %g m above the eye", lean, got)
		}
	}
}

func TestThePlayersOwnBoltNeverLooksLargerThanTheHeadThatItFliesAt(t *testing.T) {
	const distance = 12
	m, screen, _ := showCombat(t)
	friend := m.Dummy(geom.V(0, 0, -distance), 100)
	bolt := m.Launch(sim.Aim{Shooter: m.Player, Target: friend, From: geom.V(0, 1.5, 0), Speed: 14})
	for m.Run(0); m.Exists(bolt); m.Run(0) {
		s := screen.Scene
		large := func(g scene.Glow) bool { return g.Radius/g.To.Dist(s.Camera.Pose.At) > sim.HeadRadius/distance }
		if len(s.Glows) == 0 || len(s.Particles) > 0 || slices.ContainsFunc(s.Glows, large) {
			t.Fatalf("it is drawn as %+v and %+v", s.Glows, s.Particles)
		}
	}
}

func TestOnlyAStrikeFromOutOfViewSaysToTurn(t *testing.T) {
	m, screen, _ := showCombat(t)
	other := m.Join()
	m.Strike(sim.Strike{Target: other, Origin: geom.V(9, 1.5, 0)}, 60)
	m.Strike(sim.Strike{Target: m.Player, Origin: muzzle}, 60)
	for _, c := range []struct {
		yaw, seconds float32
		warns        bool
	}{{0, 0.1, false}, {2, 0.1, true}, {2, 1, false}} {
		m.Input.Yaw = c.yaw
		m.Run(c.seconds)
		if slices.Contains(screen.Texts(), "TURN") != c.warns {
			t.Errorf("%+v: it reads %q", c, screen.Texts())
		}
	}
}

func TestOnlyABoltThatCanHurtThePlayerHasAHalo(t *testing.T) {
	for mode, dangerous := range map[sim.Mode]bool{sim.Coop: false, sim.Deathmatch: true} {
		m, screen, b := showCombat(t)
		m.SetMode(mode, 0)
		other := m.Join()
		m.Launch(sim.Aim{Shooter: other, Target: m.Player, From: muzzle, Speed: 14})
		m.Run(0)
		halo := slices.ContainsFunc(screen.Scene.Particles, func(p scene.Particle) bool { return p.Sprite == b.circle.shade })
		if lights := screen.Scene.Lights; halo != dangerous || len(lights) != 1 || (lights[0].Colour == colour.Danger) != dangerous {
			t.Errorf("in mode %d, another player's bolt has a halo: %t, and the lights %+v", mode, halo, lights)
		}
	}
}
