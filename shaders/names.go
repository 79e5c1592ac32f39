package shaders

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
)

var (
	directive   = regexp.MustCompile(`(?m)^[ \t]*#.*$`)
	macro       = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*define +(\w+)`)
	ownPrefix   = regexp.MustCompile(`own_[a-z]+_`) // of a name that addHook has changed
	frameMember = regexp.MustCompile(`(?m)^ +\w+ (\w+)`)

	// A hook and the engine mean the same thing by these names, and by that of the hook's own function.
	sharedNames = []string{"main", "place", "uv", "Surface"}
)

// addHook appends a hook, with macros that rename its own functions, types and constants where the engine has the same name.
// The engine's names differ between qualities and releases, so a clash would break a hook that its author saw working.
//
// A material's hook is isolated: it cannot reach the engine's functions and variables either.
func (a *assembly) addHook(hook assets.GLSL, function string) {
	isolated := function == "material"
	taken := append(globalNames(a.engineText, true), submatches(frameMember, frameBlock.FindString(a.engineText))...)
	renamed := slices.DeleteFunc(globalNames(hook.Text, false), func(name string) bool { return !slices.Contains(taken, name) })
	if isolated {
		renamed = append(renamed, globalNames(a.text.String(), true)...)
	}
	slices.Sort(renamed)
	kept := slices.Concat(sharedNames, []string{function}, submatches(macro, hook.Text))

	var defines, undefines strings.Builder
	for _, name := range slices.Compact(renamed) {
		if !slices.Contains(kept, name) {
			fmt.Fprintf(&defines, "#define %s own_%s_%[1]s\n", name, function)
			fmt.Fprintf(&undefines, "#undef %s\n", name)
		}
	}
	a.add(assets.GLSL{Name: "the engine's names", Text: defines.String()}, nil)
	a.add(hook, nil)
	if !isolated && undefines.Len() > 0 { // None of the engine's text follows an isolated hook.
		a.add(assets.GLSL{Name: "the engine's names", Text: undefines.String()}, nil)
	}
}

// globalNames returns the names that a text without comments declares at its top level.
func globalNames(text string, withUniforms bool) (names []string) {
	for declaration := range strings.SplitSeq(topLevel(directive.ReplaceAllString(text, "")), ";") {
		if !withUniforms && slices.Contains(strings.Fields(declaration), "uniform") {
			continue
		}
		for declarator := range strings.SplitSeq(declaration, ",") {
			declarator, _, _ = strings.Cut(declarator, "=")
			if words := identifier.FindAllString(declarator, -1); len(words) > 0 {
				names = append(names, words[len(words)-1])
			}
		}
	}
	return names
}

// topLevel returns what lies outside all brackets. A pair of braces becomes a semicolon, and any other pair a space.
func topLevel(text string) string {
	var top strings.Builder
	depth := 0
	for _, c := range text {
		switch c {
		case '(', '[', '{':
			depth++
			continue
		case ')', ']':
			depth--
			c = ' '
		case '}':
			depth--
			c = ';'
		}
		if depth == 0 {
			top.WriteRune(c)
		}
	}
	return top.String()
}

// submatches returns what a pattern's first group matches, throughout a text.
func submatches(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}
