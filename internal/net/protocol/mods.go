package protocol

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/plugins"
)

// maxScriptBytes is the room that a Hello has for the names and checksums of scripts. A mod whose scripts do not fit
// has only its own checksum.
const maxScriptBytes = 8 << 10

// Mod is a mod of which a plugin was made, with a checksum of all its scripts.
type Mod struct {
	Part
	Scripts []Part `json:"scripts,omitempty"` // which only messages use
}

// sumMods returns the checksums of each mod's own scripts, including those that a later mod overrides.
func sumMods(h *host.Host) (mods []Mod, err error) {
	const overhead = len(`{"name":"","sum":""},`)
	isCompared := func(name string) bool {
		return slices.ContainsFunc(h.ScriptKinds, func(kind plugins.ContentKind) bool { return kind.AffectsRules && kind.Matches(name) })
	}
	room := maxScriptBytes
	for _, mod := range h.Mods {
		scripts, err := sumEach(mod.Files, isCompared)
		if err != nil {
			return nil, fmt.Errorf("mod %q: %w", mod.Name, err)
		}
		if len(scripts) == 0 {
			continue
		}
		sum := ""
		size := 0
		for _, script := range scripts {
			sum = sumOf(sum + script.Name + script.Sum)
			size += overhead + len(script.Name) + len(script.Sum)
		}
		if size > room {
			scripts = nil
		} else {
			room -= size
		}
		mods = append(mods, Mod{Part{Name: mod.Name, Sum: sum}, scripts})
	}
	return mods, nil
}

// diffMods returns how a client's mods differ from the server's, or nil.
func diffMods(server, client []Mod) error {
	for _, ours := range server {
		theirs, has := findMod(client, ours.Name)
		if has && theirs.Sum != ours.Sum && len(ours.Scripts) > 0 && len(theirs.Scripts) > 0 {
			if err := diffParts("file", ours.Scripts, theirs.Scripts); err != nil {
				return fmt.Errorf("in the mod %q, %w", ours.Name, err)
			}
		}
	}
	err := diffParts("mod", modParts(server), modParts(client))
	if err == nil {
		return nil
	}
	if advice := adviseOnMods(server, client); advice != "" {
		return fmt.Errorf("%w; %s", err, advice)
	}
	return err
}

// adviseOnMods says what to do about the first mod that only the client has, if there is one.
func adviseOnMods(server, client []Mod) string {
	for _, theirs := range client {
		if _, has := findMod(server, theirs.Name); has {
			continue
		}
		for _, ours := range server {
			if _, has := findMod(client, ours.Name); !has && ours.Sum == theirs.Sum {
				return fmt.Sprintf("the scripts are the same, so put name = %q in your mod's pack.toml", ours.Name)
			}
		}
		return "switch it off under Mods, or join with --without " + Plain(theirs.Name, maxPartName)
	}
	return ""
}

func findMod(mods []Mod, name string) (mod Mod, found bool) {
	i := slices.IndexFunc(mods, func(m Mod) bool { return m.Name == name })
	if i < 0 {
		return Mod{}, false
	}
	return mods[i], true
}

func modParts(mods []Mod) (parts []Part) {
	for _, mod := range mods {
		parts = append(parts, mod.Part)
	}
	return parts
}
