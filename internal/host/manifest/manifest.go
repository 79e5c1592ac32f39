// Package manifest records what flinch build made a game from, so that the join check can compare two games' code,
// and the game can build again. In any other program the record is empty.
//
// The program that generates a game may be of another version than the engine in it, so only add to these types.
package manifest

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/flinch-game/flinch/plugins"
)

// ReportVariable is the environment variable by which flinch build asks a game for its plugins. It names a file, to
// which [Load] writes each package's plugin names as JSON.
const ReportVariable = "FLINCH_BUILD_REPORT"

// Manifest describes a game.
type Manifest struct {
	Source   string // the folder of the engine's source, on the machine that built the game
	Engine   Origin
	Packages []Origin // those that offer plugins
}

// Origin identifies some code.
type Origin struct {
	Module  string
	Version string // empty if it has none, as in a folder
	Sum     string // a checksum of the source
}

// These are set before anything else runs.
var (
	current Manifest
	origins = map[string]Origin{} // by plugin name
)

// Load records a manifest, given as JSON, and joins the plugins of its packages into one list.
func Load(text string, packages ...[]plugins.Plugin) ([]plugins.Plugin, error) {
	current = Manifest{}
	clear(origins)
	if err := json.Unmarshal([]byte(text), &current); err != nil {
		return nil, fmt.Errorf("reading the manifest: %w", err)
	}
	if len(packages) != len(current.Packages) {
		return nil, fmt.Errorf("the manifest has %d packages, and the game %d", len(current.Packages), len(packages))
	}
	var all []plugins.Plugin
	names := make([][]string, len(packages))
	for i, list := range packages {
		for _, p := range list {
			origins[p.Name] = current.Packages[i]
			names[i] = append(names[i], p.Name)
			all = append(all, p)
		}
	}
	if file := os.Getenv(ReportVariable); file != "" {
		report, _ := json.Marshal(names) // Strings can always be marshalled.
		return all, os.WriteFile(file, report, 0o600)
	}
	return all, nil
}

// Current returns this program's manifest.
func Current() Manifest { return current }

// OriginOf returns where a plugin came from. It is zero for a built-in one.
func OriginOf(plugin string) Origin { return origins[plugin] }
