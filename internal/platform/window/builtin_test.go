//go:build cgo

package window

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

func TestAllOfGLFWsMappingsAreReadAndNothingBeyondThem(t *testing.T) {
	folder, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", "github.com/go-gl/glfw/v3.3/glfw").Output()
	if err != nil {
		t.Fatal(err)
	}
	header, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "glfw/src/mappings.h"))
	if err != nil {
		t.Fatal(err)
	}
	for system, macro := range map[string]string{"linux": "LINUX", "windows": "WIN32", "darwin": "COCOA"} {
		_, section, _ := strings.Cut(string(header), "#if defined(GLFW_BUILD_"+macro)
		section, _, _ = strings.Cut(section, "#endif")
		var lines []string
		for _, match := range regexp.MustCompile(`(?m)^"(.*)",`).FindAllStringSubmatch(section, -1) {
			lines = append(lines, match[1])
		}
		if builtInMappingCounts[system] != len(lines) {
			t.Fatalf("GLFW has %d mappings for %s, not %d", len(lines), system, builtInMappingCounts[system])
		}
		if system == runtime.GOOS && string(builtInMappings()) != strings.Join(lines, "\n") {
			t.Error("the table that is linked in differs from the source")
		}
	}
}
