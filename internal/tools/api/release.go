package api

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// CheckRelease fails if a line that the release showed no longer holds, or an interface that it showed has a new
// method, unless a changelog has an upgrade step that names the break.
func CheckRelease(released, now []string, changelog string) error {
	steps := upgradeSteps(changelog)
	remaining := map[string]bool{}
	for _, line := range now {
		for _, s := range subjectsOf(line) {
			remaining[s.id] = true
		}
	}
	var breaks []string
	report := func(what, line string) {
		terms := brokenSubject(line, remaining).terms
		if !slices.ContainsFunc(steps, func(s step) bool { return s.namesAll(terms) }) {
			breaks = append(breaks, fmt.Sprintf("  %s: %s (a step must name `%s`)", what, line, strings.Join(terms, "` and `")))
		}
	}
	for _, line := range missingFrom(now, released) {
		report("gone or changed", line)
	}
	was := setOf(released)
	for _, line := range missingFrom(released, now) {
		owner, _, inInterface := strings.Cut(line, " interface, ")
		if inInterface && was[owner+" interface"] && !was[owner+" interface, "+mayGrow] {
			report("added to an interface that others implement", line)
		}
	}
	if breaks == nil {
		return nil
	}
	return fmt.Errorf("this is a break of what the release showed. Keep it, or if users gain, give the step under \"Upgrading\" in CHANGELOG.md. "+
		"What users stored needs a tested migration too:\n%s", strings.Join(breaks, "\n"))
}

// subject is something that a line is about, such as a package, a type in it, or a field of that.
type subject struct {
	id    string   // the same for all its lines, whatever its type or value
	terms []string // that an upgrade step must have, to name it
}

// brokenSubject returns the outermost of a line's subjects that is gone, or else the innermost. So one step will do
// for a renamed type and all its members, but one that mentions a type does not excuse the loss of a field.
func brokenSubject(line string, remaining map[string]bool) subject {
	subjects := subjectsOf(line)
	for _, s := range subjects {
		if !remaining[s.id] {
			return s
		}
	}
	return subjects[len(subjects)-1]
}

var (
	goMethod = regexp.MustCompile(`^method \(\*?(\pL[\pL\d_]*)\) ([\pL\d_]+)`)
	goMember = regexp.MustCompile(`^type (\pL[\pL\d_]*).*? (?:struct|interface), (?:embedded \*?(?:\w+\.)?)?(\p{Lu}[\pL\d_]*)`)
	goName   = regexp.MustCompile(`^\w+ ([\pL\d_]+)`)
	jsonKey  = regexp.MustCompile(`\w+`)
)

// subjectsOf returns what a line is about, from the outermost to the innermost. There is at least one.
func subjectsOf(line string) []subject {
	if rest, isGo := strings.CutPrefix(line, "pkg "); isGo {
		folder, declaration, _ := strings.Cut(rest, ", ")
		return goSubjects(folder, declaration)
	}
	var subjects []subject
	var outer subject
	for part := range strings.SplitSeq(line, ", ") {
		kind, name := programName(part)
		inner := subject{outer.id + ", " + kind + " " + name, append(slices.Clip(outer.terms), name)}
		if kind == "flag" {
			inner.terms = []string{name} // Many commands share a flag, and one step covers them all.
		}
		subjects = append(subjects, inner)
		outer = inner
	}
	return subjects
}

func goSubjects(folder, declaration string) []subject {
	subjects := []subject{{"pkg " + folder, []string{folder}}}
	names := goMethod.FindStringSubmatch(declaration)
	if names == nil {
		names = goMember.FindStringSubmatch(declaration)
	}
	if names == nil {
		names = goName.FindStringSubmatch(declaration)
	}
	if len(names) > 1 {
		subjects = append(subjects, subject{"pkg " + folder + "." + names[1], []string{path.Base(folder) + "." + names[1]}})
	}
	if len(names) > 2 {
		member := names[1] + "." + names[2]
		subjects = append(subjects, subject{"pkg " + folder + "." + member, []string{member}})
	}
	return subjects
}

// programName splits a part of a line, such as "flag --out VALUE" or "map answer .size geom.Vec3", into the kind of
// thing and the name that users know it by. That of a key within JSON or a setting is the last of its path.
func programName(part string) (kind, name string) {
	words := strings.Fields(part)
	if len(words) < 2 {
		return "", part
	}
	at := slices.IndexFunc(words, func(word string) bool { return word[0] == '.' })
	switch {
	case at < 0 && words[0] == "setting":
		at = 1
	case at < 0 && words[0] == "flag":
		return "flag", words[1]
	case at < 0:
		return strings.Join(words[:len(words)-1], " "), words[len(words)-1]
	}
	keys := jsonKey.FindAllString(words[at], -1)
	if keys == nil {
		return strings.Join(words[:at+1], " "), "--json"
	}
	return strings.Join(words[:at+1], " "), keys[len(keys)-1]
}
