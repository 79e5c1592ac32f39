package replication

import (
	"slices"
	"strconv"
	"strings"
)

// enumerate gives names to the values of a field, or if it is an array to its elements: "Ammo[shotgun].Spare".
func (r *Record) enumerate(field string, names []string) {
	for i := range r.Fields {
		f := &r.Fields[i]
		if f.Name == field {
			f.Names = names
		} else if element, ok := strings.CutPrefix(f.Name, field+"["); ok {
			index, within, _ := strings.Cut(element, "]")
			if n, _ := strconv.Atoi(index); n < len(names) {
				f.Name = field + "[" + names[n] + "]" + within
			}
		}
	}
}

// renumber translates an enumerated value from the stream's numbering to this field's. An unknown name becomes 0.
func (f *Field) renumber(as *Field, n int64) int64 {
	if len(f.Names) == 0 || n < 0 || n >= int64(len(as.Names)) {
		return n
	}
	return int64(max(0, slices.Index(f.Names, as.Names[n])))
}
