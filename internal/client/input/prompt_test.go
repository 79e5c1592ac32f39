package input

import "testing"

func TestMovingAndLookingAreNamedWholeIfOneControlDoesThem(t *testing.T) {
	r := newRig() // whose left stick lacks two directions
	if look, move := r.Prompt("look"), r.Prompt("move"); look != "Mouse" || move != "" {
		t.Errorf("on keys, got %q and %q", look, move)
	}
	r.tap(PadA)
	if look, move := r.Prompt("look"), r.Prompt("move"); look != "Right stick" || move != "" {
		t.Errorf("on the pad, got %q and %q", look, move)
	}
}
