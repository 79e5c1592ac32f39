// Package suggest words the error for a name that nobody knows.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown returns an error such as `unknown material "crome" (did you mean
// "chrome"?)`. If no known name is close, it lists them.
func Unknown(kind, name string, known []string) error {
	const longestName, longestList = 60, 20
	if len(name) > longestName {
		name = strings.ToValidUTF8(name[:longestName], "") + "…"
	}
	known = slices.Sorted(slices.Values(known))
	switch best := Nearest(name, known); {
	case best != "":
		return fmt.Errorf("unknown %s %q (did you mean %q?)", kind, name, best)
	case len(known) == 0 || len(known) > longestList:
		return fmt.Errorf("unknown %s %q", kind, name)
	}
	return fmt.Errorf("unknown %s %q (choose from %s)", kind, name, strings.Join(known, ", "))
}

// Nearest returns the known name that is a slip of the hand away, or "".
func Nearest(name string, known []string) (best string) {
	bestDistance := 2 + len(name)/4
	for _, k := range known {
		if d := levenshtein.ComputeDistance(strings.ToLower(name), k); d < bestDistance {
			best, bestDistance = k, d
		}
	}
	return best
}
