package party

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/base/typeface"
)

// maxSuggestions keeps the list of names short enough to go through by head.
const maxSuggestions = 24

// stockNames are for players who have no keyboard. There are more of them than MaxPlayers.
var stockNames = []string{"Fox", "Otter", "Heron", "Lynx", "Gecko", "Wren", "Panda", "Orca", "Koala", "Moose", "Raven", "Tiger"}

// Taken reports whether a name is among others, in any letter case.
func Taken(name string, among []string) bool {
	return slices.ContainsFunc(among, func(other string) bool { return strings.EqualFold(name, other) })
}

// Label returns a name as the screens show it. One that the fonts cannot draw in full gets its player's number too, so
// that two such names can be told apart. Seats count from 0.
func Label(name string, seat int) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !typeface.Has(r) }) {
		return fmt.Sprintf("Player %d: %s", seat+1, name)
	}
	return name
}

// Suggestions returns names to pick from: first some that are remembered, and then the stock ones. None of them is
// taken.
func Suggestions(remembered, taken []string) (names []string) {
	add := func(from []string, limit int) {
		for _, name := range from {
			if len(names) < limit && !Taken(name, taken) && !Taken(name, names) {
				names = append(names, name)
			}
		}
	}
	add(remembered, maxSuggestions-len(stockNames))
	add(stockNames, maxSuggestions)
	return names
}
