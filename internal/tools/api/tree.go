package api

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
)

// unpromised is the folders that hold nothing for others to import.
var unpromised = []string{"bench", "cmd", "e2e", "examples", "scripts"}

// Tree is the source of a module, with its types worked out as for a build without cgo.
type Tree struct {
	module   string
	fileSet  *token.FileSet
	packages map[string]*pkg // by folder
	info     types.Info
	others   types.Importer // of what is not in the module
}

type pkg struct {
	*types.Package
	folder      string
	files       []*ast.File // in this build
	conditional []*ast.File // in some builds only, whether in this one or not
}

// Load reads a module, given its files and its path. It asks the go command for the packages that it depends on.
func Load(files fs.FS, module string) (*Tree, error) {
	t := &Tree{module: module, fileSet: token.NewFileSet(), packages: map[string]*pkg{}, info: types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && isApart(files, name):
			return fs.SkipDir
		case path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go"):
			return t.parse(files, name)
		}
		return nil
	})
	if err == nil {
		err = t.findOthers()
	}
	for folder := range t.packages {
		if err == nil {
			_, err = t.Import(path.Join(module, folder))
		}
	}
	return t, err
}

// isApart reports whether a folder is unpromised, or one that the go command would not take for part of the module.
func isApart(files fs.FS, folder string) bool {
	_, err := fs.Stat(files, path.Join(folder, "go.mod"))
	name := path.Base(folder)
	return err == nil || slices.Contains(unpromised, folder) || name == "testdata" || name[0] == '.' || name[0] == '_'
}

func (t *Tree) parse(files fs.FS, name string) error {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	file, err := parser.ParseFile(t.fileSet, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	folder := path.Dir(name)
	if t.packages[folder] == nil {
		t.packages[folder] = &pkg{folder: folder}
	}
	p := t.packages[folder]
	builds := func(c build.Context) bool {
		c.CgoEnabled = false
		c.OpenFile = func(string) (io.ReadCloser, error) { return files.Open(name) }
		matches, _ := c.MatchFile(folder, path.Base(name)) // the file has just been read and parsed
		return matches
	}
	if builds(build.Default) {
		p.files = append(p.files, file)
	}
	if strings.Contains(string(text[:file.Package-file.FileStart]), "//go:build") || !builds(build.Context{GOOS: "none", GOARCH: "none"}) {
		p.conditional = append(p.conditional, file)
	}
	return nil
}

// findOthers finds the compiled form of each package that the module imports from elsewhere.
func (t *Tree) findOthers() error {
	compiled := map[string]string{}
	for _, p := range t.packages {
		for _, file := range p.files {
			for _, spec := range file.Imports {
				if imported := strings.Trim(spec.Path.Value, `"`); t.own(imported) == nil {
					compiled[imported] = ""
				}
			}
		}
	}
	if len(compiled) > 0 {
		list := exec.Command("go", slices.AppendSeq([]string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, maps.Keys(compiled))...)
		out, err := list.Output()
		if failure, ok := errors.AsType[*exec.ExitError](err); ok {
			return fmt.Errorf("go list: %s", failure.Stderr)
		} else if err != nil {
			return err
		}
		for line := range strings.Lines(string(out)) {
			imported, file, _ := strings.Cut(strings.TrimSpace(line), " ")
			compiled[imported] = file
		}
	}
	t.others = importer.ForCompiler(t.fileSet, "gc", func(imported string) (io.ReadCloser, error) { return os.Open(compiled[imported]) })
	return nil
}

// own returns the module's package with an import path, or nil.
func (t *Tree) own(imported string) *pkg {
	if folder, ours := strings.CutPrefix(imported, t.module+"/"); ours {
		return t.packages[folder]
	}
	return nil
}

// Import makes the tree a [types.Importer].
func (t *Tree) Import(imported string) (_ *types.Package, err error) {
	p := t.own(imported)
	if p == nil {
		return t.others.Import(imported)
	}
	if p.Package == nil {
		p.Package, err = (&types.Config{Importer: t}).Check(imported, t.fileSet, p.files, &t.info)
	}
	return p.Package, err
}

func (p *pkg) public() bool {
	enginesOwn := p.folder == "states" || p.folder == "shaders"
	return p.Name() != "main" && !enginesOwn && !slices.Contains(strings.Split(p.folder, "/"), "internal")
}

// each calls visit for every node of a type, at or under some roots.
func each[Node, Root ast.Node](roots []Root, visit func(Node)) {
	for _, root := range roots {
		for n := range ast.Preorder(root) {
			if n, ok := n.(Node); ok {
				visit(n)
			}
		}
	}
}
