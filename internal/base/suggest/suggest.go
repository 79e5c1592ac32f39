// Package suggest builds "did you mean" errors for unknown names.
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
	const maxNameLength, maxListed = 60, 20
	if len(name) > maxNameLength {
		name = strings.ToValidUTF8(name[:maxNameLength], "") + "…"
	}
	known = slices.Sorted(slices.Values(known))
	switch best := Nearest(name, known); {
	case best != "":
		return fmt.Errorf("unknown %s %q (did you mean %q?)", kind, name, best)
	case len(known) == 0 || len(known) > maxListed:
		return fmt.Errorf("unknown %s %q", kind, name)
	}
	return fmt.Errorf("unknown %s %q (choose from %s)", kind, name, strings.Join(known, ", "))
}

// Nearest returns the known name with the smallest edit distance, or "" if none is close enough to be a typo.
func Nearest(name string, known []string) (best string) {
	bestDistance := 2 + len(name)/4
	for _, k := range known {
		if d := levenshtein.ComputeDistance(strings.ToLower(name), k); d < bestDistance {
			best, bestDistance = k, d
		}
	}
	return best
}
