package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"testing"
)

// hiddenSteps returns the places where an if or a switch begins with a statement that declares nothing.
func hiddenSteps(file *ast.File) (places []token.Pos) {
	for node := range ast.Preorder(file) {
		var init ast.Stmt
		switch s := node.(type) {
		case *ast.IfStmt:
			init = s.Init
		case *ast.SwitchStmt:
			init = s.Init
		}
		assignment, assigns := init.(*ast.AssignStmt)
		if init != nil && (!assigns || assignment.Tok != token.DEFINE) {
			places = append(places, init.Pos())
		}
	}
	return places
}

// Files are parsed and not built, so that tests and every platform's files count.
func TestNoInitialiserHidesAStep(t *testing.T) {
	positions := token.NewFileSet()
	err := filepath.WalkDir("../..", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" {
			return err
		}
		file, err := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, place := range hiddenSteps(file) {
			t.Errorf("%s: an initialiser may only declare: put this step on a line of its own", positions.Position(place))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheRuleOnInitialisersAllowsOnlyDeclarations(t *testing.T) {
	const source = `package p
func f() {
	if a := g(); a {} else if n++; a {}
	if a = g(); a {}
	switch g(); {}
}`
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	if found := len(hiddenSteps(file)); found != 3 {
		t.Errorf("it found %d of the 3", found)
	}
}
