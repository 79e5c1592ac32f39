package plugins

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// ContentKind declares a kind of file that a plugin reads from the content, for [Plugin.ContentKinds]. Packs, the join
// check, hot reloading and `flinch inspect` all follow these declarations.
type ContentKind struct {
	Name string // a singular noun in lower case, such as "weapon"

	// Folder is the folder at the top of a mod that holds the files, in lower case. If it is empty, the kind is one
	// file at the top of a mod, which is called Name.
	Folder string
	// Extensions are those of the files, in lower case, such as ".toml". With none, every file in the folder matches.
	Extensions []string

	// AffectsRules means that a player can join a server only if both have the same files of this kind.
	// Of the files that match no kind, those in a folder that end in .toml or .fcl must be the same.
	AffectsRules bool
	// UsedBy reports whether a map was generated from files of this kind, so that saving one restarts the match on that
	// map, and a replay of it keeps a copy of those from mods. It is optional.
	UsedBy func(*maps.Map) bool

	// Inspect checks and describes a file for `flinch inspect`, which knows the kind by the file's extension and the
	// folder that it lies in. It is optional, and runs before Simulate.
	Inspect func(Inspection) (Report, error)
	// InspectAlone makes the inspected file the only one of its kind in [Inspection.Content], and hides its mod's
	// other TOML files, so that their faults are not reported.
	InspectAlone bool
	// RefersTo lists the folders of other kinds whose files this kind names. InspectAlone does not hide those, but
	// the rules are made with only those of them that the inspected file names.
	RefersTo []string
}

// Matches reports whether a file is of this kind, given its path within the content in any letter case.
func (k ContentKind) Matches(name string) bool {
	name = strings.ToLower(name)
	extension := path.Ext(name)
	if len(k.Extensions) > 0 && !slices.Contains(k.Extensions, extension) {
		return false
	}
	if k.Folder == "" {
		return name == k.Name+extension
	}
	return strings.HasPrefix(name, k.Folder+"/")
}

// Inspection is what [ContentKind.Inspect] is given.
type Inspection struct {
	Content fs.FS  // the game's content, overlaid by the mod that the file lies in
	File    string // the file's path within Content

	// Rules returns the rules that the plugins make of Content. Their Simulate functions run at the first call, or else
	// after Inspect, so their errors are always reported.
	Rules func() (*sim.Rules, error)
	// Lay generates the parts of a map that its entities describe, as loading it would. See [sim.Class.Lay].
	Lay func(*maps.Map) error
}

// Report is what `flinch inspect` prints of a valid file, after its kind and name. Every field is optional.
type Report struct {
	Values   map[string]float32
	Summary  string  // a line of text, which is left out of the JSON
	Warnings []error // these go to standard error
}
