package menu

import "testing"

func TestCapitalisedLeavesAFilesNameAsItIs(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "",
		"no sound: try again.": "No sound: try again.",
		"fog.glsl:3: oops":     "fog.glsl:3: oops",
		"maps/yard.toml: oops": "maps/yard.toml: oops",
	} {
		if got := Capitalised(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
