package scripts

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/audio"
	"github.com/flinch-game/flinch/sim"
)

const flare = `
event("flare", flare = nobody)

def launch():
    if now() == 1:
        flare = spawn(at = vec(0, 1, -5))
        emit("flare", flare = flare)
        after(%s, end, flare)

def end(flare):
    despawn(flare)

def show(event):
    draw_glow(vec(0, 1, 0), event.flare, seconds = 1)
    draw_beam(vec(), vec(0, 0, -5), seconds = 0.25)
    draw_light(on = event.flare, seconds = 1)
    draw_marker(on = event.flare, text = "Flare", seconds = 1)
    draw_shape("box", on = event.flare, seconds = 1)

on_tick(launch)
on_seen("flare", show)
`

func TestAnEffectFollowsItsEntityFadesAndEnds(t *testing.T) {
	r, screen := showRig(t, strings.Replace(flare, "%s", "9", 1))
	s := screen.Scene
	r.Run(0.1)
	if len(s.Glows) != 2 || len(s.Lights) != 1 || len(s.Objects) != 1 || !slices.Equal(screen.Texts(), []string{"Flare"}) {
		t.Fatalf("there are %v, %v, %v and %q", s.Glows, s.Lights, s.Objects, screen.Texts())
	}
	for e, place := range sim.Places.All(r) {
		if e != r.Player {
			place.At.X = 3
		}
	}
	r.Run(0.4)
	if len(s.Glows) != 1 || s.Glows[0].From != geom.V(3, 2, -5) || geom.Abs(s.Lights[0].Strength-1.5) > 0.1 {
		t.Errorf("half way there are %v and %v", s.Glows, s.Lights)
	}
	r.Run(0.6)
	if len(s.Glows)+len(s.Lights)+len(s.Objects)+len(s.Canvas.Marks) > 0 {
		t.Errorf("afterwards there are %v, %v, %v and %q", s.Glows, s.Lights, s.Objects, screen.Texts())
	}
	r.wantPrinted()
}

func TestAnEffectEndsWithItsEntityAndWithTheMatch(t *testing.T) {
	r, screen := showRig(t, strings.Replace(flare, "%s", "0.1", 1))
	s := screen.Scene
	r.Run(0.15)
	if len(s.Glows) != 1 || len(s.Objects) != 0 {
		t.Errorf("without the entity there are %v and %v, want only the beam", s.Glows, s.Objects)
	}
	s.Begin(960, 600)
	r.plugin.Draw(&plugins.Frame{Client: &plugins.Client{Scene: s}, Now: &r.Snapshot, Fresh: true})
	if len(s.Glows) != 0 {
		t.Errorf("a new match has %v", s.Glows)
	}
}

func TestAFloodOfDrawingIsCutShortAndReportedOnce(t *testing.T) {
	r, screen := showRig(t, `
def flood():
    for i in range(200):
        draw_light(vec(), seconds = 100)
        draw_shape("box", vec(), size = 1 + now() + i / 1000)
on_frame(flood)`)
	r.Run(0.05)
	s := screen.Scene
	if len(s.Lights) != 32 || len(s.Objects) != maxShapeMeshes || s.Meshes.Len() != maxShapeMeshes {
		t.Errorf("there are %d lights, %d objects and %d meshes", len(s.Lights), len(s.Objects), s.Meshes.Len())
	}
	if first, last := s.Meshes.Get(s.Objects[0].Mesh), s.Meshes.Get(s.Objects[len(s.Objects)-1].Mesh); first.Bounds().Size().X >= last.Bounds().Size().X {
		t.Error("a mesh was replaced in the frame that uses it")
	}
	if len(screen.Notices) != 2 || !strings.Contains(screen.Notices[0], "mod test has more than 32 lights") {
		t.Errorf("the notices are %q", screen.Notices)
	}
	r.wantPrinted()
}

func TestAModelStandsOnItsPointAndIsReadAgainWhenSaved(t *testing.T) {
	r := newRig(t, `on_frame(lambda: draw_model("models/flag.obj", vec(1, 2, 3), height = 4))`, "")
	screen := r.Show()
	for width, corner := range map[float32]string{4: "v 2 5 0", 8: "v 4 5 0"} {
		r.files["models/flag.obj"] = &fstest.MapFile{Data: []byte("v 0 5 0\n" + corner + "\nv 0 7 0\nf 1 2 3\n")}
		if err := r.plugin.Reload([]string{"models/flag.obj"}); err != nil {
			t.Fatal(err)
		}
		r.Run(0)
		r.wantPrinted()
		o := screen.Scene.Objects[0]
		bounds := screen.Scene.Meshes.Get(o.Mesh).Bounds()
		if middle := o.Pose.Apply(bounds.Centre()); middle.Dist(geom.V(1, 4, 3)) > 0.001 || bounds.Size() != geom.V(width, 4, 0) {
			t.Errorf("its middle is at %v, and its size is %v", middle, bounds.Size())
		}
	}
}

// voiceRecorder is an audio facade that notes what it is asked for.
type voiceRecorder struct {
	plugins.Audio
	played, looped []plugins.Voice
}

func (r *voiceRecorder) Play(v plugins.Voice) { r.played = append(r.played, v) }
func (r *voiceRecorder) Loop(v plugins.Voice) { r.looped = append(r.looped, v) }

func TestASoundIsAtAPointOnAnEntityOrAllAround(t *testing.T) {
	heard := &voiceRecorder{}
	r, _ := showRig(t, `
def sound():
    play("a")
    play("b", vec(1, 2, 3), volume = 1000, pitch = 2)
    play("c", on = viewer(), loop = True)
    play("silent", volume = 0)
    play("unheard", on = nobody)
on_frame(sound)`, plugins.Plugin{Name: "recorder", Provides: []plugins.Offer{plugins.Provide[plugins.Audio](heard)}})
	played := []plugins.Voice{{Sound: "a", Around: true, Volume: 1, Pitch: 1}, {Sound: "b", At: geom.V(1, 2, 3), Volume: maxVolume, Pitch: 2}}
	looped := []plugins.Voice{{Sound: "c", On: r.Player, Volume: 1, Pitch: 1}}
	if !slices.Equal(heard.played, played) || !slices.Equal(heard.looped, looped) {
		t.Errorf("it played %v, and looped %v", heard.played, heard.looped)
	}
	r.wantPrinted()
}

func TestAMisspeltSoundGetsOneSuggestion(t *testing.T) {
	chime := plugins.Plugin{Name: "chime", Sounds: []plugins.Sound{{Name: "doorbell", Samples: []float32{1}}}}
	r, screen := showRig(t, `on_frame(lambda: play("dorbell"))`, audio.Plugin(), chime)
	r.Run(0.1)
	if len(screen.Notices) != 1 || !strings.Contains(screen.Notices[0], `did you mean "doorbell"`) {
		t.Errorf("the notices are %q", screen.Notices)
	}
}

func BenchmarkDrawingAHundredShapesAndAWidget(b *testing.B) {
	r := newRig(b, `
widget(lambda: draw_readout(now(), "ticks", 0.5))
on_frame(lambda: [draw_shape("ball", vec(i, 0, 0)) for i in range(100)])`, "")
	r.Show()
	b.ReportAllocs()
	for b.Loop() {
		r.Run(0)
	}
	r.wantPrinted()
}
