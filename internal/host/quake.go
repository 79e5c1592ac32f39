package host

import (
	"fmt"
	stdmaps "maps"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/maps"
)

// adaptQuakeMap removes from a .map file the entities whose classes no plugin knows. It returns one warning that sums
// up everything that could not be imported.
func (h *Host) adaptQuakeMap(name string, m *maps.Map) (warnings []error) {
	unknown := map[string]bool{}
	m.Entities = slices.DeleteFunc(m.Entities, func(e maps.Entity) bool {
		_, known := h.Rules.Class(e.Class)
		if !known {
			unknown[e.Class] = true
			if e.Class != "door" { // A door's brushes would stay shut.
				m.Brushes = append(m.Brushes, e.Brushes...)
			}
		}
		return !known
	})
	var lacks []string
	if len(m.Import.Missing) > 0 {
		lacks = append(lacks, "textures with stand-ins: "+summarise(m.Import.Missing))
	}
	if broken := m.Import.Broken; len(broken) > 0 {
		lacks = append(lacks, fmt.Sprintf("unreadable pictures: %d (first, %v)", len(broken), broken[0]))
	}
	if dropped := m.Import.Dropped; len(dropped) > 0 {
		lacks = append(lacks, fmt.Sprintf("entities left out: %d (first, %v)", len(dropped), dropped[0]))
	}
	if len(unknown) > 0 {
		lacks = append(lacks, "unknown classes, which do nothing: "+summarise(slices.Sorted(stdmaps.Keys(unknown))))
	}
	if m.Import.Degenerate > 0 {
		lacks = append(lacks, fmt.Sprint("degenerate brushes skipped: ", m.Import.Degenerate))
	}
	if len(lacks) == 0 {
		return nil
	}
	return []error{fmt.Errorf("%s: %s", name, strings.Join(lacks, "; "))}
}

// summarise formats the number of names, followed by the first few of them.
func summarise(names []string) string {
	const maxShown = 4
	var shown []string
	for _, name := range names[:min(len(names), maxShown)] {
		shown = append(shown, fmt.Sprintf("%.40q", name))
	}
	if len(names) > maxShown {
		shown = append(shown, "...")
	}
	return fmt.Sprintf("%d (%s)", len(names), strings.Join(shown, ", "))
}
