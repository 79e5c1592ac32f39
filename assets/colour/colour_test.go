package colour

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func TestAmountsBeyondTheEndsDoNotSpillIntoOtherChannels(t *testing.T) {
	got := [...]RGBA{Cyan.Fade(-1), Cyan.Fade(9), Cyan.Mix(Danger, -1), Cyan.Mix(Danger, 9)}
	if want := [...]RGBA{Cyan &^ 0xff, Cyan, Cyan, Danger}; got != want {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestHalfTheValueIsAQuarterOfTheLight(t *testing.T) {
	if got := RGBA(0xff800000).Linear(); got.Dist(geom.V(1, 0.2159, 0)) > 0.0001 {
		t.Errorf("got %v", got)
	}
}

func TestEveryLevelSurvivesLinearLight(t *testing.T) {
	for level := range RGBA(256) {
		if grey := level*0x01010100 | 0xff; FromLinear(grey.Linear()) != grey {
			t.Errorf("%08x comes back as %08x", grey, FromLinear(grey.Linear()))
		}
	}
}
