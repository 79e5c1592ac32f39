package api

import (
	"regexp"
	"slices"
	"strings"
)

// step is an upgrade step, as the words in the code spans of its "If you" cell.
type step []string

var (
	codeSpan = regexp.MustCompile("`[^`]+`")
	codeWord = regexp.MustCompile(`[\pL\d_./-]+`)
)

// upgradeSteps returns the rows of the tables under each heading "Upgrading". A row's first cell says who is affected,
// and its second what to do. A row that does not say what to do is no step.
func upgradeSteps(changelog string) (steps []step) {
	upgrading := false
	for line := range strings.Lines(changelog) {
		if strings.HasPrefix(line, "#") {
			upgrading = strings.EqualFold(strings.Trim(line, "# \r\n"), "Upgrading")
		}
		cells := strings.Split(strings.ReplaceAll(line, `\|`, " "), "|")
		if upgrading && len(cells) > 2 && cells[0] == "" && strings.TrimSpace(cells[2]) != "" {
			code := strings.Join(codeSpan.FindAllString(cells[1], -1), " ")
			steps = append(steps, codeWord.FindAllString(code, -1))
		}
	}
	return steps
}

// namesAll reports whether the step has each term as a word, or as the end of a qualified one:
// sim.World.Random names World.Random, but not sim.World.
func (s step) namesAll(terms []string) bool {
	for _, term := range terms {
		names := func(word string) bool {
			return word == term || strings.HasSuffix(word, "."+term) || strings.HasSuffix(word, "/"+term)
		}
		if !slices.ContainsFunc(s, names) {
			return false
		}
	}
	return true
}
