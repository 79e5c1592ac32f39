package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/flinch-game/flinch/"

// layers runs from the top. A package may import its own layer and those below.
// It is in the layer of the longest entry that it is, or lies within.
var layers = [][]string{
	{"cmd", "examples", "e2e", "bench"},
	{"app", "stock"},
	{"internal/cli"},
	{"internal/client/loop"},
	{"states"},
	{"internal/client", "internal/tools/scaffold", "internal/tools/builder"},
	{"internal/net"},
	{"internal/client/pilot", "internal/client/view", "internal/client/campaign", "internal/client/settings", "internal/match"},
	{"internal/platform", "internal/gfx", "internal/client/input", "shaders"},
	{"plugins/plugintest"},
	{"internal/net/replication", "internal/net/protocol"},
	{"internal/host", "plugins/*"},
	{"plugins/described"},
	{"plugins"},
	{"sim", "scene"},
	{"maps", "assets", "ai", "facetrack", "fracture", "physics", "internal/content", "internal/base/alpha", "internal/base/simplify", "internal/net/transport", "internal/tools/footage"},
	{"internal/base", "internal/tools", "assets/colour"},
	{"noise"},
	{"geom"},
}

var (
	libraries = []string{"ai", "facetrack", "fracture", "noise", "physics"}
	devices   = []string{"internal/platform/window", "internal/gfx/gpu", "internal/platform/speaker", "facetrack/opencv", "facetrack/internal/camera"}
)

func within(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

func isBuiltInPlugin(pkg string) bool {
	return strings.HasPrefix(pkg, "plugins/") && pkg != "plugins/plugintest" && pkg != "plugins/described"
}

// pluginOf returns the top package of the built-in plugin that a package is part of.
func pluginOf(pkg string) string { return strings.Join(strings.Split(pkg, "/")[:2], "/") }

func layerOf(pkg string) int {
	if isBuiltInPlugin(pkg) {
		pkg = "plugins/*"
	}
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if i := slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, pkg) }); i >= 0 {
			return i
		}
	}
	return -1
}

// objection returns the rule that an import breaks, or "".
func objection(pkg, imported string) string {
	own, ours := strings.CutPrefix(imported, module)
	needsC := imported == "C" || within(imported, "github.com/go-gl", "gocv.io", "github.com/pion/mediadevices", "github.com/gopxl/beep/v2/speaker", "github.com/ebitengine/oto")
	switch {
	case layerOf(pkg) < 0:
		return "every package has a layer"
	case needsC && !within(pkg, devices...):
		return "only device code uses cgo"
	case !ours:
		return ""
	case layerOf(own) < layerOf(pkg):
		return "imports run downward"
	case isBuiltInPlugin(pkg) && (within(own, "internal") || isBuiltInPlugin(own) && !within(own, pluginOf(pkg))):
		return "a built-in plugin has no privileges"
	case own == "facetrack/opencv" && !within(pkg, "cmd", "bench"):
		return "other people's programs must build without OpenCV"
	case within(pkg, "examples", "stock") && within(own, "internal"):
		return "an example is written as an outsider would"
	case within(pkg, libraries...) && !within(own, append(libraries, "geom", "internal/base/slab")...):
		return "a library knows nothing of the game"
	}
	return ""
}

// Files are parsed and not built, so that those of every platform and build tag count.
func TestImportsFollowTheRules(t *testing.T) {
	root, checked := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			checked++
			if rule := objection(path.Dir(name), strings.Trim(spec.Path.Value, `"`)); rule != "" {
				t.Errorf("%s imports %s, but %s", name, spec.Path.Value, rule)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func TestTheRulesCatchEachKindOfBreach(t *testing.T) {
	for _, breach := range [][2]string{
		{"sim", module + "plugins"},
		{"plugins/weapons", module + "plugins/enemies"},
		{"plugins/weapons", module + "internal/base/suggest"},
		{"plugins/headtrack", module + "facetrack/opencv"},
		{"facetrack", module + "maps"},
		{"scene", "github.com/go-gl/gl/v3.3-core/gl"},
		{"internal/gfx/render", "github.com/go-gl/gl/v3.3-core/gl"},
		{"novelty", "fmt"},
	} {
		if objection(breach[0], breach[1]) == "" {
			t.Errorf("%s may import %s", breach[0], breach[1])
		}
	}
}
