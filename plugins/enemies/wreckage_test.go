package enemies

import (
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// shootDead kills an enemy with a shot from +Z, and draws that frame.
func (s *stage) shootDead(e sim.Entity) {
	s.draw()
	heart := sim.Figures.Get(s, e).Heart()
	s.Hurt(sim.Hit{Target: e, Damage: 1e6, At: heart, From: heart.Add(geom.V(0, 0, 10))})
	s.Run(0)
	s.draw()
}

// after draws some seconds of frames, and returns the first object of the last.
func (s *stage) after(seconds float32) *model.Mesh {
	for range sim.Ticks(seconds) {
		s.draw()
	}
	return s.placed(s.draw())
}

func TestARobotBreaksWhereItStoodClearsTheViewSettlesAndGoes(t *testing.T) {
	for _, name := range kindNames {
		s := newStage(t, entity(name, 0, 0, -10)+facing)
		alive := outlineOf(s.placed(s.draw()))
		s.frame.Seconds = 0
		s.shootDead(s.robot)
		if same := overlap(alive, outlineOf(s.after(0))); same < 0.85 {
			t.Errorf("%s: its fragments start with %.2f of its silhouette", name, same)
		}
		if inside := s.placed(s.frame.Scene.Objects[1]); len(inside.Indices) < 3*40 || inside.Vertices[0].Glow < 1 {
			t.Errorf("%s: %d inner triangles", name, len(inside.Indices)/3)
		}
		s.frame.Seconds = sim.TickSeconds
		hidden := 0
		for cell := range outlineOf(s.after(0.5)) {
			if _, covered := alive[cell]; covered && cell[1] > 25 { // It is more than a metre up.
				hidden++
			}
		}
		if hidden > len(alive)/10 {
			t.Errorf("%s: after half a second it hides %d of %d cells", name, hidden, len(alive))
		}
		lying := s.after(wreckFades - 0.6).Bounds()
		if lying.Min.Y < -0.2 || lying.Max.Y > 0.8 || lying.Centre().Z > -10.3 || lying.Size().Len() > 14 {
			t.Errorf("%s: its fragments lie in %v", name, lying)
		}
		for range sim.Ticks(wreckLife - wreckFades + 0.2) {
			s.draw()
		}
		if left := len(s.frame.Scene.Objects); left > 0 {
			t.Errorf("%s: %d objects are left", name, left)
		}
		if !plugintest.Events[plugins.Blast](s.Match)[0].Flameless {
			t.Errorf("%s: it has a fireball", name)
		}
	}
}

func TestAWallStopsFragments(t *testing.T) {
	s := newStage(t, rifleman(0, 0, -4)+facing+wall)
	s.shootDead(s.robot)
	if box := s.after(2).Bounds(); box.Min.Z < -4.7 {
		t.Errorf("they reach %g, beyond the wall at -4.5", box.Min.Z)
	}
}

func TestManyDeathsAtOnceLeaveFewWrecks(t *testing.T) {
	s := newStage(t, strings.Repeat(rifleman(0, 0, -10), 3*maxWrecksAtLow))
	s.draw()
	var all []sim.Entity
	for e := range sim.Enemies.All(s) {
		all = append(all, e)
	}
	for _, e := range all {
		s.Hurt(sim.Hit{Target: e, Damage: 1e6})
	}
	s.Run(0)
	s.draw()
	if objects := len(s.frame.Scene.Objects); objects != 2*maxWrecksAtLow {
		t.Errorf("%d objects", objects)
	}
}

func TestAModelWithoutADeathClipFallsAwayFromTheShot(t *testing.T) {
	statue := &model.Model{Mesh: model.Block(0.6, 1.8, 0.4, 0)}
	kind := plugins.EnemyKind{Name: "statue", Model: statue, Health: 10, Range: 5, WindUp: 1, BoltSpeed: 10}
	s := newStage(t, entity("statue", 0, 0, -10)+facing, kind)
	s.draw()
	if len(s.frame.Scene.Particles) != 1 {
		t.Errorf("it stands on %d shadows", len(s.frame.Scene.Particles))
	}
	s.shootDead(s.robot)
	if box := s.after(3).Bounds(); box.Min.Y < -0.12 || box.Max.Y > 0.7 || box.Centre().Z > -10.7 {
		t.Errorf("it lies in %v", box)
	}
}

// BenchmarkWreck times the frames of one death, from the kill until the last fragment has gone.
func BenchmarkWreck(b *testing.B) {
	s := newStage(b, entity("heavy", 0, 0, -10))
	frames := sim.Ticks(wreckLife)
	for b.Loop() {
		s.shootDead(s.facade.SpawnEnemy(s.World, "heavy", sim.Place{At: geom.V(5, 0, -10)}))
		for range frames {
			s.frame.Scene.Begin(960, 600)
			s.frame.Events = nil
			s.plugin.Draw(s.frame)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N)/float64(frames), "µs/frame")
}

// BenchmarkPresent times the building and fracturing of every built-in kind's meshes.
func BenchmarkPresent(b *testing.B) {
	s := newStage(b, "")
	for b.Loop() {
		if err := s.plugin.Present(s.frame.Client); err != nil {
			b.Fatal(err)
		}
	}
}
