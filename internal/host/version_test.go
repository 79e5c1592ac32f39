package host

import (
	"runtime/debug"
	"testing"
)

func TestAProgramBuiltAgainstACheckoutHasNoVersion(t *testing.T) {
	for _, c := range []struct {
		required    string
		replacement *debug.Module
		want        string
	}{
		{"v1.2.0", nil, "v1.2.0"},
		{"v0.0.0", &debug.Module{Path: "../flinch", Version: "(devel)"}, Unversioned},
		{"v1.2.0", &debug.Module{Path: "../flinch"}, Unversioned},
		{"v0.0.0", &debug.Module{Path: "example.com/fork", Version: "v1.3.0"}, "v1.3.0"},
	} {
		flinch := &debug.Module{Path: "github.com/flinch-game/flinch", Version: c.required, Replace: c.replacement}
		info := &debug.BuildInfo{Main: debug.Module{Path: "example.com/game", Version: "v9.0.0"}, Deps: []*debug.Module{flinch}}
		if got := versionIn(info); got != c.want {
			t.Errorf("%s replaced by %v is %q, want %q", c.required, c.replacement, got, c.want)
		}
	}
}
