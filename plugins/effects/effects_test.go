package effects

import (
	"fmt"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

var (
	far   = geom.V(0, 1, -9)
	blast = plugins.Blast{At: far.Raised(1), Radius: 3.5} // too high to mark the ground
)

// stage is seen from the origin. A wall 4 m wide and high faces it, from 9 m away.
type stage struct {
	plugins.Frame
	match  *plugintest.Match
	plugin plugins.Plugin
}

func newStage(t *testing.T) *stage {
	t.Helper()
	s := &stage{match: plugintest.New(t, "[[box]]\nat = [0, 0, -9.5]\nsize = [4, 4, 1]\n"), plugin: Plugin()}
	now := &sim.Snapshot{}
	s.match.Save(now)
	s.Frame = plugins.Frame{
		Client: &plugins.Client{Scene: &scene.Scene{Quality: scene.High}},
		Before: now, Now: now, Collision: s.match.Collision(), Comfort: plugins.Comfort{Flashes: true}, Fresh: true,
	}
	if err := s.plugin.Present(s.Client); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *stage) show(seconds float32, events ...sim.Event) *scene.Scene {
	s.Scene.Begin(1, 1)
	s.Seconds, s.Events = seconds, events
	s.plugin.Draw(&s.Frame)
	s.Fresh = false
	return s.Scene
}

func drawn(s *scene.Scene) int {
	return len(s.Objects) + len(s.Particles) + len(s.Glows) + len(s.Lights)
}

func contents(s *scene.Scene) string { return fmt.Sprint(s.Objects, s.Particles, s.Glows) }

func marks(s *scene.Scene) []scene.Particle {
	return slices.DeleteFunc(slices.Clone(s.Particles), func(p scene.Particle) bool { return p.Normal == geom.Vec3{} })
}

func onWall(x float32, bolt bool) sim.Impact {
	return sim.Impact{At: geom.V(x, 2, -8.998), Normal: geom.V(0, 0, 1), Bolt: bolt}
}

func TestThingsFlyEverywhereButInThePlayersFace(t *testing.T) {
	for event, want := range map[sim.Event]bool{
		onWall(0, false): true, onWall(0, true): true, sim.Hit{At: far}: true, sim.Kill{At: far}: true, blast: true,
		sim.Impact{Bolt: true, On: 1}: false, sim.Hit{At: far, Player: true}: false,
		plugins.Shatter{At: far}: false, // Whatever breaks draws its own shards.
	} {
		if got := drawn(newStage(t).show(0, event)); got > 0 != want {
			t.Errorf("%#v: %d things", event, got)
		}
	}
}

func TestABlastHangsStillInAPauseDiesOutAndIsTheSameInTheNextMatch(t *testing.T) {
	s := newStage(t)
	first := contents(s.show(0, blast))
	if first != contents(s.show(0)) {
		t.Error("it moved while no time passed")
	}
	if left := drawn(s.show(5)); left > 0 {
		t.Errorf("%d things outlived it", left)
	}
	s.show(0, blast, onWall(0, true))
	s.Fresh = true
	if first != contents(s.show(0, blast)) {
		t.Error("the next match has leftovers, or other dice")
	}
}

func TestAnExplosionClearsBeforeAnAttackCouldArrive(t *testing.T) {
	s := newStage(t)
	// hidden returns roughly how many square metres are covered, each weighted by its opacity.
	hidden := func() (area float32) {
		for _, o := range s.Scene.Objects {
			size := o.Joints[0].Apply(s.Scene.Meshes.Get(o.Mesh).Bounds().Size())
			area += size.Y * max(size.X, size.Z) / 2
		}
		for _, p := range s.Scene.Particles {
			area += 2 * p.Radius * p.Radius * float32(p.Colour.Bytes()[3]) / 255
		}
		return area
	}
	run := func(seconds float32) {
		for range sim.Ticks(seconds) {
			s.show(sim.TickSeconds)
		}
	}
	s.show(0, blast)
	run(0.1)
	peak := hidden()
	run(0.5)
	if left := hidden(); peak < 5 || left > 0.75 {
		t.Errorf("it hides %.1f square metres at first, and %.1f after 0.6 s", peak, left)
	}
	run(0.6)
	if left := drawn(s.Scene); left > 0 {
		t.Errorf("%d things are left after 1.2 s", left)
	}
}

func TestOnlyABlastNearTheGroundScorchesItAndAFlamelessOneShowsNothing(t *testing.T) {
	for height, want := range map[float32]int{0.2: 1, 3: 0} {
		if got := len(marks(newStage(t).show(0, plugins.Blast{At: geom.V(0, height, -5), Radius: 3.5}))); got != want {
			t.Errorf("at a height of %g m there are %d marks", height, got)
		}
	}
	if got := drawn(newStage(t).show(0, plugins.Blast{At: far, Radius: 3.5, Flameless: true})); got > 0 {
		t.Errorf("a flameless blast shows %d things", got)
	}
}

func TestABoltLeavesATrail(t *testing.T) {
	s := newStage(t)
	s.match.Launch(sim.Aim{Target: s.match.Player, From: far.Raised(9), Speed: 9})
	s.match.Save(s.Now)
	if len(s.show(0.1).Particles) == 0 {
		t.Error("there is none")
	}
}

func TestDecalsShrinkToStayOnTheirWall(t *testing.T) {
	s := newStage(t)
	for x := float32(1); x < 2; x += 0.02 {
		s.show(0, onWall(x, true), onWall(-x, false))
	}
	found := marks(s.Scene)
	if len(found) < 90 || found[0].Radius < 0.3 {
		t.Fatalf("there are %d marks", len(found))
	}
	for _, m := range found {
		if geom.Abs(m.At.X)+m.Radius > 2.005 {
			t.Errorf("one of radius %v at %v hangs over the edge", m.Radius, m.At)
		}
	}
}

func TestWhatCanMoveOrBreakGetsNoDecal(t *testing.T) {
	hit := onWall(0, false)
	hit.On = 1
	if len(marks(newStage(t).show(0, hit))) > 0 {
		t.Error("it is")
	}
}

func TestTheOldestDecalsFadeAndMakeWay(t *testing.T) {
	s := newStage(t)
	s.show(0, slices.Repeat([]sim.Event{onWall(0, false)}, 3*maxDecals)...)
	found := marks(s.show(0, onWall(1, false)))
	oldest, newest := found[0], found[len(found)-1]
	if len(found) != maxDecals || oldest.Colour.Bytes()[3] > 20 || newest.Colour.Bytes()[3] != 255 || newest.At.X != 1 {
		t.Errorf("%d marks, from %+v to %+v", len(found), oldest, newest)
	}
}

func TestTheLowestQualityFillsFarFewerPixels(t *testing.T) {
	area := func(quality scene.Quality) (sum float32) {
		s := newStage(t)
		s.Scene.Quality = quality
		s.show(0, blast)
		for range 50 {
			for _, p := range s.show(0.05).Particles {
				sum += p.Radius * p.Radius
			}
		}
		return sum
	}
	if low, high := area(scene.Low), area(scene.High); low == 0 || low > high/3 {
		t.Errorf("%v against %v", low, high)
	}
}

func TestWithoutFlashesNothingIsSuddenOrDazzling(t *testing.T) {
	s := newStage(t)
	s.Comfort.Flashes = false
	s.show(0, blast, onWall(0, false))
	for frame := range 60 {
		for _, l := range s.Scene.Lights {
			if l.Strength > min(0.6, 0.1*float32(frame)) {
				t.Fatalf("frame %d has %+v", frame, l)
			}
		}
		if slices.ContainsFunc(s.Scene.Particles, func(p scene.Particle) bool { return p.Glow > 1 }) ||
			slices.ContainsFunc(s.Scene.Objects, func(o scene.Object) bool { return o.Flash.Bytes()[3] > 0 && o.Flash.Linear().X > 0.5 }) {
			t.Fatalf("frame %d dazzles", frame)
		}
		s.show(sim.TickSeconds)
	}
}

func TestAStormOfEventsIsBoundedAndAllocatesNothing(t *testing.T) {
	s, storm := newStage(t), slices.Repeat([]sim.Event{blast, onWall(0, true)}, maxDecals)
	s.show(0.1, storm...)
	if n := testing.AllocsPerRun(20, func() { s.show(0.1, storm...) }); n > 0 || drawn(s.Scene) > maxParticles+maxDecals+maxLights {
		t.Errorf("%v allocations, and %d things", n, drawn(s.Scene))
	}
}

func TestEverySpriteShowsSomethingAndIsClearAtItsEdge(t *testing.T) {
	for i, p := range spriteFuncs {
		img, most := paint(p), uint8(0)
		for n := range scene.SpriteSize {
			most = max(most, img.NRGBAAt(n, scene.SpriteSize/2).A)
			if img.NRGBAAt(n, 0).A != 0 || img.NRGBAAt(scene.SpriteSize-1, n).A != 0 {
				t.Fatalf("sprite %d reaches its edge", i)
			}
		}
		if most < 128 {
			t.Errorf("sprite %d is faint", i)
		}
	}
}
