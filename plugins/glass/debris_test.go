package glass

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// studio is a row of tempered panes, and their display.
type studio struct {
	*display
	world  *sim.World
	frame  plugins.Frame
	sounds map[string]int
}

func (*studio) AddSound(plugins.Sound) error                 { return nil }
func (*studio) Loop(plugins.Voice)                           {}
func (s *studio) Play(v plugins.Voice)                       { s.sounds[v.Sound]++ }
func (*studio) Mirror(*plugins.Frame, plugins.Pane)          {}
func (*studio) Finish(_ string, f scene.Finish) scene.Finish { return f }

func newStudio(t testing.TB, count int, width, height float32) *studio {
	t.Helper()
	s, rules := &studio{sounds: map[string]int{}}, sim.NewRules()
	s.display = &display{system: &system{}, materials: s, audio: s}
	_ = s.simulate(rules)
	m, err := maps.Parse("studio", fmt.Appendf(nil, `box = [{at = [0, -1, 0], size = [99, 1, 99]}]
entity = [{class = "player", at = [0, 0, 9]}, {class = "pane", at = [0, 0, 0], material = "tempered", count = %d, width = %g, height = %g}]`, count, width, height))
	if err == nil {
		s.world, err = sim.NewWorld(rules, m, 1)
	}
	if err != nil {
		t.Fatal(err)
	}
	s.frame = plugins.Frame{Client: &plugins.Client{Scene: &scene.Scene{Quality: scene.High}}, Before: &s.world.Snapshot, Now: &s.world.Snapshot, Collision: s.world.Collision(), Fresh: true}
	s.frame.Scene.Camera = scene.Camera{Pose: geom.At(0, 1, 3), FOV: 70 * geom.Degree}
	_ = s.present(s.frame.Client)
	s.show(0)
	return s
}

// show draws frames for some seconds, or one in which no time passes.
func (s *studio) show(seconds float32) {
	for range max(1, sim.Ticks(seconds)) {
		s.frame.Scene.Begin(960, 600)
		s.frame.Events, s.frame.Seconds = s.world.Step(), min(seconds, sim.TickSeconds)
		s.draw(&s.frame)
		s.frame.Fresh = false
	}
}

func (s *studio) shootAll() {
	for e, p := range s.panes.All(s.world) {
		s.world.Emit(sim.Impact{At: p.bounds().Centre(), Normal: geom.V(0, 0, 1), On: e, Way: geom.V(0, 0, -1), Damage: bulletDamage})
	}
}

func TestShardsFallTinkleSettleFlatInOneBatchAndFlyInABlast(t *testing.T) {
	s := newStudio(t, 1, 1, 0.5)
	const objects = 3 // the frame, and the faces and the edges of all the shards
	s.shootAll()
	s.show(5)
	flat := 0
	for _, shard := range s.debris.shards {
		if y := shard.now.At.Y; y < 0 || y > 0.2 {
			t.Fatalf("a shard lies at %v", shard.now.At)
		}
		if geom.Abs(shard.now.Turn.Rotate(geom.V(0, 0, 1)).Y) > 0.8 {
			flat++
		}
	}
	if count := len(s.debris.shards); count < 100 || flat < count*2/3 || len(s.frame.Scene.Objects) != objects || s.sounds["shard"] == 0 {
		t.Fatalf("%d shards, %d flat, in %d objects, with sounds %v", count, flat, len(s.frame.Scene.Objects), s.sounds)
	}
	s.world.Emit(plugins.Blast{Radius: 5, Damage: 50})
	s.show(0.25)
	flying := 0
	for _, shard := range s.debris.shards {
		if shard.now.At.Y > 0.2 {
			flying++
		}
	}
	if flying < len(s.debris.shards)/2 {
		t.Errorf("%d fly", flying)
	}
}

func TestTheOldestShardsFadeBeyondTheBudget(t *testing.T) {
	for quality, budget := range map[scene.Quality]int{scene.Low: 250, scene.Medium: 600, scene.High: 600} {
		s := newStudio(t, 2, 2, 2)
		s.frame.Scene.Quality = quality
		for e, p := range s.panes.All(s.world) {
			s.strike(s.world, e, paneHit{at: p.bounds().Centre(), energy: 1})
			s.show(0)
		}
		made, newest := len(s.debris.shards), s.debris.shards[len(s.debris.shards)-1].body
		s.show(1)
		if made <= budget || len(s.debris.shards) != budget || s.debris.shards[budget-1].body != newest {
			t.Errorf("at quality %d, %d shards became %d", quality, made, len(s.debris.shards))
		}
	}
}

func TestShardsFallTheSameWayInEachMatch(t *testing.T) {
	s := newStudio(t, 1, 1, 0.5)
	var start sim.Snapshot
	s.world.Save(&start)
	play := func() (poses []geom.Pose) {
		s.world.Restore(&start)
		s.frame.Fresh = true
		s.shootAll()
		s.show(0.5)
		for _, shard := range s.debris.shards {
			poses = append(poses, shard.now)
		}
		return poses
	}
	if first := play(); len(first) == 0 || !slices.Equal(first, play()) {
		t.Errorf("%d shards fell differently", len(first))
	}
}

// It covers the pattern, the simulation's state, the cells again for the display, the bodies, their meshes and the batch.
func BenchmarkBreakingAPaneInto200Shards(b *testing.B) {
	shards := 0
	for b.Loop() {
		b.StopTimer()
		s := newStudio(b, 1, 0.64, 0.53)
		runtime.GC() // of what setting up left
		b.StartTimer()
		s.shootAll()
		s.show(0)
		shards += len(s.debris.shards)
	}
	b.ReportMetric(float64(shards)/float64(b.N), "shards")
}

func TestAFarPaneIsNotDrawnUntilTheEyeComesBack(t *testing.T) {
	s := newStudio(t, 2, 2, 2)
	drawnFrom := func(z float32) int {
		s.frame.Scene.Camera.Pose = geom.At(0, 1, z)
		s.show(0)
		return len(s.frame.Scene.Objects)
	}
	if near, far, back := drawnFrom(20), drawnFrom(300), drawnFrom(20); near == 0 || far != 0 || back != near {
		t.Errorf("%d objects from nearby, %d from afar, and then %d", near, far, back)
	}
}

func TestShardsWaitForCracksThatComeAfterTheirFall(t *testing.T) {
	s := newStudio(t, 1, 1, 1)
	var whole sim.Snapshot
	s.world.Save(&whole)
	s.shootAll()
	s.frame.Now, s.frame.Events = &whole, s.world.Step()
	s.draw(&s.frame)
	if len(s.debris.shards) > 0 {
		t.Error("shards fell from a whole pane")
	}
	s.frame.Now = &s.world.Snapshot
	s.show(0)
	if len(s.debris.shards) == 0 {
		t.Error("none fell")
	}
}
