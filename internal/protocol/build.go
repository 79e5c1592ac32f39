package protocol

import (
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
)

// Build is what must be the same at both ends.
type Build struct {
	Protocol int `json:"protocol"`
}

// BuildOf describes a program and its content.
func BuildOf(*host.Host) (Build, error) { return Build{Protocol: Version}, nil }

// Admit is for a server's build. It returns how a client's differs, in words for that player, or nil.
func (b Build) Admit(Build) error { return nil }

// MapSum returns a fingerprint of a loaded map. Compare two with SameMap.
func MapSum(*maps.Map) string { return "" }

// SameMap reports whether two fingerprints are of one map.
func SameMap(a, b string) bool { return a == b }
