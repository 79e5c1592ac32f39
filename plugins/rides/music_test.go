package rides

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// tape is an audio facade that notes what is played, and at which game time.
type tape struct {
	plugins.Audio
	now    float32
	voices []plugins.Voice
	kicks  []float32
}

func (t *tape) Play(v plugins.Voice) {
	t.voices = append(t.voices, v)
	if v.Sound == "ride_kick" {
		t.kicks = append(t.kicks, t.now)
	}
}

// record plays 32 beats of music. The function returns the game seconds of each frame.
func record(seconds func(frame int) float32) *tape {
	c := &course{beat: sim.Ticks(0.6), chords: []chord{{0, true}, {3, false}}}
	t := &tape{}
	var s sequencer
	for frame := 0; t.now < 31.8*0.6; frame++ {
		f := &plugins.Frame{Seconds: seconds(frame)}
		t.now += f.Seconds
		s.play(f, t, c, t.now/0.6)
	}
	return t
}

func TestTheMusicKeepsToGameTimeAndToItsPitchAtAnyPace(t *testing.T) {
	const frame = 1.0 / 60
	steady := record(func(int) float32 { return frame })
	for name, seconds := range map[string]func(int) float32{
		"a slow game": func(int) float32 { return 0.7 * frame },
		"pauses":      func(n int) float32 { return frame * float32(n/100%2) },
		"slow motion": func(n int) float32 { return frame * (0.65 + 0.35*geom.Sin(float32(n)/20)) },
	} {
		got := record(seconds)
		if !slices.Equal(got.voices, steady.voices) || len(got.kicks) != 32 {
			t.Errorf("with %s there are %d notes and %d beats, and not the same %d notes", name, len(got.voices), len(got.kicks), len(steady.voices))
		}
		for beat, at := range got.kicks[1:] {
			if off := at - 0.6*float32(beat+1); geom.Abs(off) > 0.6*frame {
				t.Errorf("with %s, beat %d is %g s off", name, beat+1, off)
			}
		}
	}
}

func TestLongFramesDropNotesButNeverTheBeat(t *testing.T) {
	if got := record(func(int) float32 { return 0.25 }); len(got.kicks) < 32 {
		t.Errorf("there are %d beats", len(got.kicks))
	}
}

func TestChordsAreReadAsMusiciansWriteThem(t *testing.T) {
	got, err := readChords("Am C F#m Bb Ab Ebm")
	if want := []chord{{0, true}, {3, false}, {-3, true}, {1, false}, {-1, false}, {6, true}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and %v", got, err)
	}
	for _, bad := range []string{"", "m", "#", ".", "H", "A7", "Cb#", "Bbb", "é"} {
		if _, err := readChords(bad); err == nil {
			t.Errorf("%q is taken for a chord", bad)
		}
	}
}
