//go:build cgo

package window

// // The table of GLFW's mappings.h, which the glfw package links in. GLFW has no call that lists it.
// extern const char *_glfwDefaultMappings[];
// static const char *builtInMapping(int i) { return _glfwDefaultMappings[i]; }
import "C"

import (
	"runtime"
	"strings"
)

// builtInMappingCounts are the lengths of GLFW's table, which has no end marker. A test checks them against its source.
var builtInMappingCounts = map[string]int{"windows": 365, "darwin": 169, "linux": 395}

// builtInMappings returns GLFW's own mappings for this system, as the text of a gamecontrollerdb.txt.
func builtInMappings() []byte {
	lines := make([]string, builtInMappingCounts[runtime.GOOS])
	for i := range lines {
		lines[i] = C.GoString(C.builtInMapping(C.int(i)))
	}
	return []byte(strings.Join(lines, "\n"))
}
