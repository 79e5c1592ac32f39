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
	if got := RGBA(0xff800000).Linear(); got.Dist(geom.V(1, 0.25, 0)) > 0.01 {
		t.Errorf("got %v", got)
	}
}
