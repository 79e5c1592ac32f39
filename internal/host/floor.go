package host

import (
	"regexp"
	"strings"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/maps"
)

// FloorMap returns the map of a test: a wide floor with a spawn point at the origin, and whatever some TOML adds.
func (h *Host) FloorMap(toml string) (*maps.Map, error) {
	m, err := maps.Parse("test map", []byte(withFloor(toml)))
	if err != nil {
		return nil, err
	}
	return m, privileged.Of(h.Rules).Lay(m)
}

// withFloor adds the floor and the spawn point to a map, in whichever TOML syntax the map uses for its own arrays of
// tables.
func withFloor(toml string) string {
	for _, list := range [...][2]string{{"box", "at = [0, -1, 0], size = [400, 1, 400]"}, {"entity", "at = [0, 0, 0], class = 'player'"}} {
		if inline := regexp.MustCompile(`(?m)^\s*` + list[0] + `\s*=\s*\[`); inline.MatchString(toml) {
			toml = inline.ReplaceAllString(toml, "$0{"+list[1]+"}, ")
		} else {
			toml += "\n[[" + list[0] + "]]\n" + strings.Replace(list[1], "], ", "]\n", 1)
		}
	}
	return toml
}
