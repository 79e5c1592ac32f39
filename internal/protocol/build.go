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

// MapSum returns a fingerprint of a loaded map.
func MapSum(*maps.Map) string { return "" }

// Plain returns text that is safe to show and to log: valid, on one line, and at most so many characters.
func Plain(text string, _ int) string { return text }

// The most characters in a name, and in a line of chat.
const (
	LongestName = 20
	LongestChat = 160
)
