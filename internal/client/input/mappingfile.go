package input

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"strings"

	"github.com/flinch-game/flinch/internal/base/atomicfile"
	"github.com/flinch-game/flinch/internal/base/textfile"
)

const maxMappingsMegabytes = 16

// LoadMappings returns the valid lines of a gamecontrollerdb.txt, which need not exist, as [CleanMappings] does. An
// error may come with them, which names the first broken line.
func LoadMappings(path string) ([]string, error) {
	text, err := readMappings(path)
	if err != nil {
		return nil, err
	}
	mappings, problems := CleanMappings(text)
	if len(problems) > 0 {
		return mappings, fmt.Errorf("%s: %w (lines skipped: %d)", path, problems[0], len(problems))
	}
	return mappings, nil
}

// SaveMapping adds a line to a gamecontrollerdb.txt, in place of any for the same device on this system.
// Every other line stays.
func SaveMapping(path, mapping string) error {
	return atomicfile.Update(path, func() error { return addMapping(path, mapping) })
}

func addMapping(path, mapping string) error {
	platform := platformNames[runtime.GOOS]
	old, err := readMappings(path)
	if err != nil {
		return err
	}
	guid, _, _ := strings.Cut(mapping, ",")
	var text strings.Builder
	for line := range strings.Lines(textfile.Decode(old)) {
		line = strings.TrimSuffix(line, "\n")
		clean, _ := cleanMapping(line, platform) // A broken line is left for the player to fix.
		// A line that names no platform also serves other systems. It stays, and the later line wins.
		replaced := strings.HasPrefix(strings.ToLower(clean), guid+",") && strings.Contains(line, "platform:")
		if !replaced {
			text.WriteString(line + "\n")
		}
	}
	text.WriteString(mapping + "\n")
	if text.Len() > maxMappingsMegabytes<<20 {
		return fmt.Errorf("%s: another line would take it past the limit of %d MB", path, maxMappingsMegabytes)
	}
	return atomicfile.Write(path, []byte(text.String()))
}

func readMappings(path string) ([]byte, error) {
	text, err := textfile.Read(path, maxMappingsMegabytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}
