package api

import (
	"go/ast"
	"slices"
	"strings"
)

// Input returns a line for each constant that is given as the parameter "key" to a method of tomldoc.Table, or to a function
// that takes one. It cannot tell which kind of file a key belongs to, so a key counts as gone only when no reader has it.
func (t *Tree) Input() (lines []string) {
	for _, p := range t.packages {
		each(p.files, func(call *ast.CallExpr) {
			f := t.callee(call)
			if f == nil || !strings.Contains(f.String(), "/tomldoc.Table") {
				return
			}
			for i, param := range slices.Collect(f.Signature().Params().Variables()) {
				if param.Name() == "key" && t.text(call.Args[i]) != "" {
					lines = append(lines, "toml key "+t.text(call.Args[i]))
				}
			}
		})
	}
	return lines
}
