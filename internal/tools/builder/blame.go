package builder

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/internal/tools/engine"
)

// outputOf returns all that a failed tool printed.
func outputOf(err error) string {
	if output, ok := errors.AsType[toolError](err); ok {
		return string(output)
	}
	return err.Error()
}

var (
	relativeFile = regexp.MustCompile(`(?m)^(\.\.?[/\\]|clone\d+[/\\]).*?\.\w+:\d`)
	stackTrace   = regexp.MustCompile(`(?s)\n+(\[signal |goroutine \d+ ).*`)
	lacksLibrary = regexp.MustCompile(`pkg-config|\.h: No such file|\.h' file not found|cannot find -l`)
)

// explainCompile turns the compiler's output into an error that names the module at fault.
func (j *job) explainCompile(err error) error {
	output := relativeFile.ReplaceAllStringFunc(outputOf(err), func(place string) string { return filepath.Join(j.dir, place) })
	if len(j.mentioned(output)) == 0 && lacksLibrary.MatchString(output) {
		return fmt.Errorf("a library for the window or the sound is missing: install those that docs/install.md lists, or set CGO_ENABLED=0 to build a server: %w", toolError(output))
	}
	return j.blame(toolError(output), "it does not compile")
}

// blame returns an error that begins with the modules that a tool's output mentions.
func (j *job) blame(err error, what string) error {
	output := outputOf(err)
	var names []string
	for _, m := range j.mentioned(output) {
		names = append(names, m.spec.text)
	}
	if len(names) == 0 {
		for _, m := range j.modules {
			names = append(names, m.spec.text)
		}
		names[0] = "the game with " + names[0]
	}
	for _, m := range j.modules {
		output = m.shorten(output)
	}
	output = strings.TrimPrefix(stackTrace.ReplaceAllString(output, ""), "flinch: ")
	return fmt.Errorf("%s: %s: %w", strings.Join(names, " and "), what, toolError(output))
}

// mentioned returns the modules whose path, files or plugins are named in some output.
func (j *job) mentioned(output string) []*module {
	return slices.DeleteFunc(slices.Clone(j.modules), func(m *module) bool {
		marks := []string{m.dir + string(filepath.Separator)}
		paths := []string{m.path()}
		if m.path() == engine.Module { // Only its examples are the user's choice.
			marks = nil
			paths = m.roots
		}
		for _, p := range j.packages {
			for _, name := range p.names {
				if p.module == m {
					marks = append(marks, strconv.Quote(name))
				}
			}
		}
		return !slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(output, mark) }) &&
			!slices.ContainsFunc(paths, func(path string) bool { return hasPath(output, path) })
	})
}

// hasPath reports whether a text has an import path, and not only a longer name that begins the same.
func hasPath(text, path string) bool {
	return regexp.MustCompile(`(?m)(^|[\s"])` + regexp.QuoteMeta(path) + `($|[^\w-])`).MatchString(text)
}

// shorten makes the paths of a module's files relative to it.
func (m *module) shorten(text string) string {
	return strings.ReplaceAll(text, m.dir+string(filepath.Separator), "")
}
