package maps

import (
	"strings"
	"testing"
)

func TestAMapGivesThreeRisingMedalsOrNone(t *testing.T) {
	const rest = "\nbox = [{at = [0, -1, 0], size = [4, 1, 4]}]\nentity = [{class = 'player', at = [0, 0, 0]}]"
	for line, want := range map[string]Medals{"": {}, "medals = { Bronze = 0, silver = 5_000, gold = 9e3 }": {0, 5000, 9000}} {
		if m, err := Parse("pit.toml", []byte(line+rest)); err != nil || m.Medals != want {
			t.Errorf("%q gave %v", line, err)
		}
	}
	for value, want := range map[string]string{
		"{ bronze = 1, silver = 2 }":              `"gold" is missing`,
		"{ bronze = 1, silver = 2, glod = 3 }":    `"gold"?`,
		"{ bronze = 2, silver = 2, gold = 3 }":    "more than bronze",
		"{ bronze = -1, silver = 2, gold = 3 }":   "bronze",
		"{ bronze = 1, silver = 2, gold = 1e12 }": "gold",
		"[1, 2, 3]": "a table",
	} {
		_, err := Parse("pit.toml", []byte("\nmedals = "+value+rest))
		if err == nil || !strings.HasPrefix(err.Error(), "pit.toml:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", value, err, want)
		}
	}
}
