package pack

import (
	"fmt"
	"slices"
	"strings"
)

// Layout lists what the game reads at the top of a mod, in lower case. It tells where a mod's root is.
type Layout struct {
	Folders []string
	Files   []string
}

// Contains reports whether a file lies in one of the layout's folders, or is one of its files.
func (l Layout) Contains(name string) bool {
	top, _, nested := strings.Cut(Key(name), "/")
	if nested {
		return slices.Contains(l.Folders, top)
	}
	return slices.Contains(l.Files, top)
}

// NoContentWarning returns the warning for a mod that has no file in the layout.
func (l Layout) NoContentWarning(mod string) error {
	return fmt.Errorf("the mod %s has no file in any of the folders %s", mod, strings.Join(l.Folders, ", "))
}

// startsAtRoot reports whether a name is evidently relative to a mod's root.
func (l Layout) startsAtRoot(name string) bool { return l.Contains(name) || Key(name) == ManifestName }

// wrapperFolder returns the extra top folder that a mod was zipped or unzipped with, such as "mine/", or "".
func (l Layout) wrapperFolder(names []string) (top string) {
	for _, name := range names {
		if l.startsAtRoot(name) {
			return ""
		}
		first, rest, nested := strings.Cut(name, "/")
		if !nested || !l.startsAtRoot(rest) {
			continue
		}
		if top != "" && top != first+"/" {
			return ""
		}
		top = first + "/"
	}
	return top
}
