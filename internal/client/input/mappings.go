package input

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/flinch-game/flinch/internal/base/textfile"
)

const maxPadName = 127 // bytes; GLFW refuses a longer one

var (
	guidPattern = regexp.MustCompile(`^[0-9a-fA-F]{32}$`)

	// A source is a button, an axis (perhaps half of it, or inverted) or a direction of a hat. GLFW keeps each in one byte.
	sourcePattern = regexp.MustCompile(`^([+-]?[ab](1?\d?\d|2[0-4]\d|25[0-5])~?|h\d\.(\d|1[0-5]))$`)

	// These are the outputs that GLFW can map. It drops a whole line for one half-axis output such as "+leftx", so only these are passed on.
	padOutputs = []string{
		"a", "b", "x", "y", "back", "start", "guide", "leftshoulder", "rightshoulder", "leftstick", "rightstick",
		"dpup", "dpright", "dpdown", "dpleft", "lefttrigger", "righttrigger", "leftx", "lefty", "rightx", "righty",
	}

	// SDL uses these names of its own drivers in place of a GUID.
	sdlDrivers = []string{"xinput", "hidapi", "default"}

	platformNames = map[string]string{"linux": "Linux", "windows": "Windows", "darwin": "Mac OS X"}
)

// CleanMappings returns the lines of a gamecontrollerdb.txt that apply to this system, in a form that is safe to give
// GLFW. Each line that is broken is left out, with a problem that gives its number.
func CleanMappings(text []byte) (mappings []string, problems []error) {
	return cleanMappings(text, platformNames[runtime.GOOS])
}

func cleanMappings(text []byte, platform string) (mappings []string, problems []error) {
	for i, line := range strings.Split(textfile.Decode(text), "\n") {
		mapping, err := cleanMapping(line, platform)
		if err != nil {
			problems = append(problems, fmt.Errorf("line %d: %w", i+1, err))
		} else if mapping != "" {
			mappings = append(mappings, mapping)
		}
	}
	return mappings, problems
}

// cleanMapping returns "" for a line that is valid but has nothing for this platform.
func cleanMapping(line, platform string) (string, error) {
	fields := strings.Split(line, ",")
	for i := range fields {
		fields[i] = strings.Trim(fields[i], " \t\ufeff")
	}
	guid := fields[0]
	switch {
	case guid == "" && len(fields) == 1, strings.HasPrefix(guid, "#"), slices.Contains(sdlDrivers, guid):
		return "", nil
	case forOtherPlatform(fields, platform):
		return "", nil
	case !guidPattern.MatchString(guid):
		return "", fmt.Errorf("a mapping starts with 32 hexadecimal digits, not %.40q", guid)
	case len(fields) < 3:
		return "", errNoControls
	}

	sources := make(map[string]string)
	for _, field := range fields[2:] {
		output, source, _ := strings.Cut(field, ":")
		if source == "" || !slices.Contains(padOutputs, output) {
			continue
		}
		if !sourcePattern.MatchString(source) {
			return "", fmt.Errorf("%.40q names no button, axis or hat (they look like b0, a1 and h0.4)", field)
		}
		sources[output] = forGLFW(output, source)
	}
	if len(sources) == 0 {
		return "", errNoControls
	}

	clean := []string{guid, cleanPadName(fields[1])}
	for _, output := range padOutputs {
		if source, ok := sources[output]; ok {
			clean = append(clean, output+":"+source)
		}
	}
	return strings.Join(clean, ",") + ",", nil
}

// forGLFW inverts a trigger on the negative half of an axis, which SDL reads from 0 to -1 and GLFW from -1 to 0.
func forGLFW(output, source string) string {
	if !strings.HasSuffix(output, "trigger") || !strings.HasPrefix(source, "-a") {
		return source
	}
	if plain, inverted := strings.CutSuffix(source, "~"); inverted {
		return plain
	}
	return source + "~"
}

var errNoControls = errors.New(`the mapping has no controls (it should look like "GUID,name,a:b0,b:b1,...")`)

func forOtherPlatform(fields []string, platform string) bool {
	return slices.ContainsFunc(fields, func(field string) bool {
		name, ok := strings.CutPrefix(field, "platform:")
		return ok && !strings.EqualFold(strings.TrimSpace(name), platform)
	})
}

func cleanPadName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return -1
	}, name)
	return strings.TrimSpace(strings.ToValidUTF8(name[:min(len(name), maxPadName)], ""))
}
