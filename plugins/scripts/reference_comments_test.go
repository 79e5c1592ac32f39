package scripts

import (
	"cmp"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
)

const modulePrefix = "github.com/flinch-game/flinch/"

// goComments finds the doc comments of the module's structs and their fields, in its source.
type goComments struct {
	t        testing.TB
	packages map[string]map[string]string // by package's path, and then by "Type" or "Type.Field"
}

func (c *goComments) of(t reflect.Type, suffix string) string {
	if c.packages[t.PkgPath()] == nil {
		c.packages[t.PkgPath()] = c.parse(t.PkgPath())
	}
	return strings.Join(strings.Fields(c.packages[t.PkgPath()][t.Name()+suffix]), " ")
}

func (c *goComments) parse(packagePath string) map[string]string {
	comments := map[string]string{}
	dir, ours := strings.CutPrefix(packagePath, modulePrefix)
	if !ours {
		return comments
	}
	names, _ := filepath.Glob(filepath.Join("../..", dir, "*.go"))
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(positions, name, nil, parser.ParseComments)
		if err != nil {
			c.t.Fatal(err)
		}
		files = append(files, file)
	}
	documented, err := doc.NewFromFiles(positions, files, packagePath, doc.AllDecls)
	if err != nil {
		c.t.Fatal(err)
	}
	for _, t := range documented.Types {
		comments[t.Name] = firstSentence(t.Doc)
		if fields, ok := t.Decl.Specs[0].(*ast.TypeSpec).Type.(*ast.StructType); ok {
			for _, field := range fields.Fields.List {
				for _, name := range field.Names {
					comments[t.Name+"."+name.Name] = cmp.Or(field.Comment.Text(), firstSentence(field.Doc.Text()))
				}
			}
		}
	}
	return comments
}

var (
	sentenceEnd = regexp.MustCompile(`(?s)\.\s.*`)
	goLink      = regexp.MustCompile(`\[(?:[a-z]+\.)?([A-Z][\w.]*)\]`)
	goWord      = regexp.MustCompile(`\b(?:[A-Z][\w.]*\w|nil)\b`)
	typeOpening = regexp.MustCompile(`^\w+ (?:is|are) (?:the (?:event|component) of )?|^\w+ `)
)

func firstSentence(text string) string { return sentenceEnd.ReplaceAllString(text, ".") }

// ofType returns the first sentence about a struct, without the Go name with which it begins.
func (c *goComments) ofType(t reflect.Type) string {
	text := inScriptTerms(typeOpening.ReplaceAllString(c.of(t, ""), ""), t)
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// ofField returns the comment of a field, which may be that of an embedded struct.
func (c *goComments) ofField(t reflect.Type, f bridge.Field) string {
	owner := t
	for _, i := range f.Index[:len(f.Index)-1] {
		owner = owner.Field(i).Type
	}
	redundant := regexp.MustCompile(`^` + f.Name + `,? (?:is )?|(?:^|; )optional$|\.$`)
	return inScriptTerms(redundant.ReplaceAllString(c.of(owner, "."+f.Name), ""), t)
}

// inScriptTerms gives the fields of a struct that a comment mentions their names in scripts.
func inScriptTerms(comment string, t reflect.Type) string {
	words := map[string]string{"nil": "None"}
	for _, f := range bridge.Fields(t) {
		words[f.Name] = "`" + f.Word + "`"
	}
	return goWord.ReplaceAllStringFunc(goLink.ReplaceAllString(comment, "$1"), func(word string) string { return cmp.Or(words[word], word) })
}
