package input

import (
	"strings"
	"testing"
)

func TestEveryControlIsReadBackFromItsNameInAnyCase(t *testing.T) {
	for c := range controlCount {
		if c.String() == "" {
			if c >= MouseLeft {
				t.Errorf("control %d has no name", c)
			}
			continue
		}
		for _, name := range []string{c.String(), strings.ToLower(c.String()), strings.ToUpper(c.String())} {
			var got Control
			if err := got.UnmarshalText([]byte(name)); err != nil || got != c {
				t.Errorf("%q read as %v, %v", name, got, err)
			}
		}
	}
}

func TestAMistypedNameGetsASuggestion(t *testing.T) {
	for typed, want := range map[string]string{
		"Spcae": `mean "Space"`, "esc": `mean "Escape"`, "Shift": `mean "LeftShift"`, "pad_rt": `mean "PadRT"`,
		"": "names look like", "the big red one": "names look like",
	} {
		if _, err := ParseControl(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", typed, err, want)
		}
	}
}

func TestCodesThatAreNoKeyAreRefused(t *testing.T) {
	for _, code := range []int{-1, 0, 'a', int(MouseLeft), 9999} {
		if c, ok := Key(code); ok {
			t.Errorf("code %d is %v", code, c)
		}
	}
}
