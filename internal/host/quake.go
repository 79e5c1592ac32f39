package host

import (
	"fmt"
	stdmaps "maps"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/maps"
)

// adopt fits a .map file to the classes that the plugins know, and sums up in one warning what it lacks.
func (h *Host) adopt(name string, m *maps.Map) (warnings []error) {
	unknown := map[string]bool{}
	m.Entities = slices.DeleteFunc(m.Entities, func(e maps.Entity) bool {
		_, known := h.Rules.Class(e.Class)
		if !known {
			unknown[e.Class] = true
			if e.Class != "door" { // which would stay shut
				m.Brushes = append(m.Brushes, e.Brushes...)
			}
		}
		return !known
	})
	var lacks []string
	if len(m.Import.Missing) > 0 {
		lacks = append(lacks, "textures with stand-ins: "+someOf(m.Import.Missing))
	}
	if broken := m.Import.Broken; len(broken) > 0 {
		lacks = append(lacks, fmt.Sprintf("unreadable pictures: %d (first, %v)", len(broken), broken[0]))
	}
	if dropped := m.Import.Dropped; len(dropped) > 0 {
		lacks = append(lacks, fmt.Sprintf("entities left out: %d (first, %v)", len(dropped), dropped[0]))
	}
	if len(unknown) > 0 {
		lacks = append(lacks, "unknown classes, which do nothing: "+someOf(slices.Sorted(stdmaps.Keys(unknown))))
	}
	if m.Import.Degenerate > 0 {
		lacks = append(lacks, fmt.Sprint("degenerate brushes skipped: ", m.Import.Degenerate))
	}
	if len(lacks) == 0 {
		return nil
	}
	return []error{fmt.Errorf("%s: %s", name, strings.Join(lacks, "; "))}
}

// someOf counts names, and gives the first few.
func someOf(names []string) string {
	const most = 4
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, fmt.Sprintf("%.40q", name))
	}
	if len(names) > most {
		shown = append(shown, "...")
	}
	return fmt.Sprintf("%d (%s)", len(names), strings.Join(shown, ", "))
}
