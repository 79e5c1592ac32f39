package sparks

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

var kill = []sim.Event{sim.Kill{At: geom.V(0, 0, -5)}}

// glows draws a frame from the origin.
func glows(p plugins.Plugin, f plugins.Frame) []scene.Glow {
	f.Client = &plugins.Client{Scene: &scene.Scene{}}
	p.Draw(&f)
	return f.Scene.Glows
}

func TestSparksFlyEverywhereButInThePlayersFace(t *testing.T) {
	far := geom.V(0, 0, -5)
	for event, want := range map[sim.Event]bool{
		sim.Impact{At: far}: true, sim.Impact{At: far, Bolt: true}: true, sim.Hit{At: far}: true, sim.Kill{At: far}: true,
		sim.Impact{Bolt: true}: false, sim.Hit{Player: true}: false,
	} {
		if got := glows(Plugin(), plugins.Frame{Events: []sim.Event{event}}); len(got) > 0 != want {
			t.Errorf("%#v: %d glows", event, len(got))
		}
	}
}

func TestSparksHangStillInAPauseAndThenDieOut(t *testing.T) {
	p := Plugin()
	if first := glows(p, plugins.Frame{Events: kill}); !slices.Equal(first, glows(p, plugins.Frame{Seconds: robotDying.life})) {
		t.Error("they moved while no time passed")
	}
	if left := glows(p, plugins.Frame{}); len(left) > 0 {
		t.Errorf("%d outlived their burst", len(left))
	}
}

func TestANewMatchStartsWithoutSparks(t *testing.T) {
	p := Plugin()
	glows(p, plugins.Frame{Events: kill})
	if left := glows(p, plugins.Frame{Fresh: true}); len(left) > 0 {
		t.Errorf("%d are left", len(left))
	}
}

func TestPastTheLimitABurstIsOnlyAFlash(t *testing.T) {
	const kills = 100
	if got := glows(Plugin(), plugins.Frame{Events: slices.Repeat(kill, kills)}); len(got) > mostSparks+kills {
		t.Errorf("%d glows", len(got))
	}
}
