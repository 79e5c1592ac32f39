package suggest

import (
	"strings"
	"testing"
)

func TestAnUnknownNameGetsTheNearestOrElseAShortList(t *testing.T) {
	metals := []string{"steel", "chrome"}
	for _, c := range []struct {
		name  string
		known []string
		want  string
	}{
		{"crome", metals, `unknown metal "crome" (did you mean "chrome"?)`},
		{"STEAL", metals, `unknown metal "STEAL" (did you mean "steel"?)`},
		{"gold\n", metals, `unknown metal "gold\n" (choose from chrome, steel)`},
		{"gold", nil, `unknown metal "gold"`},
		{"gold", strings.Split("abcdefghijklmnopqrstuvwxyz", ""), `unknown metal "gold"`},
		{"x" + strings.Repeat("é", 999), nil, `unknown metal "x` + strings.Repeat("é", 29) + `…"`},
	} {
		if got := Unknown("metal", c.name, c.known).Error(); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
