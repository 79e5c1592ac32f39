package builder

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/tools/engine"
)

// pluginPackage is a package that offers plugins.
type pluginPackage struct {
	module *module
	path   string
	offer  offer
	names  []string // of its plugins, once the game has been checked
}

// offer is how a package offers plugins.
type offer struct {
	hasList      bool     // whether it has func Plugins() []plugins.Plugin
	constructors []string // its exported functions that need no argument and return a plugins.Plugin
}

// listedPackage is a package as go list prints it.
type listedPackage struct {
	ImportPath, Name, Dir string
	Module                struct{ Path string }
	Deps                  []string
	Error                 *struct{ Err string }

	GoFiles, CgoFiles, EmbedFiles []string
}

// list runs go list. Faults in a package are left for the compiler to report.
func (j *job) list(ctx context.Context, env []string, args ...string) (packages []listedPackage, err error) {
	const fields = "-json=ImportPath,Name,Dir,Module,Deps,Error,GoFiles,CgoFiles,EmbedFiles"
	out, err := j.runGo(ctx, env, append([]string{"list", "-mod=mod", "-buildvcs=false", "-e", fields}, args...)...)
	if err != nil {
		return nil, j.blame(err, "its dependencies could not be resolved")
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

// findPackages finds the packages that offer plugins, in order of their paths.
func (j *job) findPackages(ctx context.Context) error {
	args := []string{"-find", "--"}
	for _, m := range j.modules {
		for _, root := range m.roots {
			args = append(args, root+"/...")
		}
	}
	listed, err := j.list(ctx, nil, args...)
	if err != nil {
		return err
	}
	slices.SortFunc(listed, func(a, b listedPackage) int { return cmp.Compare(a.ImportPath, b.ImportPath) })
	for _, m := range j.modules {
		found, err := m.pluginPackages(listed)
		if err != nil {
			return err
		}
		j.packages = append(j.packages, found...)
	}
	return nil
}

// pluginPackages picks a module's packages that offer plugins from a sorted list.
func (m *module) pluginPackages(listed []listedPackage) (found []pluginPackage, err error) {
	for _, p := range listed {
		covered := slices.ContainsFunc(found, func(above pluginPackage) bool {
			return above.offer.hasList && strings.HasPrefix(p.ImportPath, above.path+"/")
		})
		if covered || !m.searches(p) {
			continue
		}
		var o offer
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
			if err != nil {
				return nil, m.errorf("it does not compile: %s", m.shorten(err.Error()))
			}
			o.read(file)
		}
		slices.Sort(o.constructors)
		if o.hasList || len(o.constructors) > 0 {
			found = append(found, pluginPackage{module: m, path: p.ImportPath, offer: o})
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	for _, p := range listed {
		if p.Error != nil && strings.HasPrefix(p.ImportPath+"/", m.path()+"/") {
			return nil, m.errorf("it does not compile: %w", toolError(m.shorten(p.Error.Err)))
		}
	}
	return nil, m.errorf("it is not a plugin: it needs func Plugin() plugins.Plugin, in a package that is neither main nor internal")
}

// searches reports whether plugins are looked for in a package.
func (m *module) searches(p listedPackage) bool {
	if p.Module.Path != m.path() || p.Name == "main" || strings.Contains(p.ImportPath+"/", "/internal/") {
		return false
	}
	return slices.ContainsFunc(m.roots, func(root string) bool {
		below, within := strings.CutPrefix(p.ImportPath+"/", root+"/")
		return within && !strings.Contains("/"+below, "/examples/")
	})
}

// read adds the functions of a file.
func (o *offer) read(file *ast.File) {
	plugin := pluginTypeIn(file)
	for _, declaration := range file.Decls {
		f, ok := declaration.(*ast.FuncDecl)
		if !ok || plugin == "" || !f.Name.IsExported() || !needsNoArgument(f) || f.Type.Results.NumFields() != 1 {
			continue
		}
		switch result := types.ExprString(f.Type.Results.List[0].Type); {
		case result == plugin:
			o.constructors = append(o.constructors, f.Name.Name)
		case result == "[]"+plugin && f.Name.Name == "Plugins":
			o.hasList = true
		}
	}
}

// pluginTypeIn returns how a file spells plugins.Plugin, or "" if it does not import the package.
func pluginTypeIn(file *ast.File) string {
	for _, imported := range file.Imports {
		switch {
		case strings.Trim(imported.Path.Value, "\"`") != engine.Module+"/plugins":
		case imported.Name == nil:
			return "plugins.Plugin"
		case imported.Name.Name == ".":
			return "Plugin"
		default:
			return imported.Name.Name + ".Plugin"
		}
	}
	return ""
}

func needsNoArgument(f *ast.FuncDecl) bool {
	if f.Recv != nil || f.Type.TypeParams != nil {
		return false
	}
	if f.Type.Params.NumFields() == 0 {
		return true
	}
	_, variadic := f.Type.Params.List[0].Type.(*ast.Ellipsis)
	return variadic
}
