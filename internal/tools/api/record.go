// Package api describes what the program offers to plugins and scripts, a line for each name, and checks that
// against what the release's docs and examples showed. docs/compatibility.md says how it is used.
package api

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// ReadLines returns the lines of a record.
func ReadLines(file string) ([]string, error) {
	data, err := os.ReadFile(file)
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\r' || r == '\n' }), err
}

// WriteListing writes some lines to a file, sorted and each once.
func WriteListing(file string, now []string) error {
	now = slices.Compact(slices.Sorted(slices.Values(now)))
	return os.WriteFile(file, []byte(strings.Join(now, "\n")+"\n"), 0o666)
}

// CheckListing fails if a file does not list exactly some lines. Its error shows the differences.
func CheckListing(file string, now []string) error {
	listed, err := ReadLines(file)
	if err != nil {
		return err
	}
	var differences []string
	for _, line := range missingFrom(now, listed) {
		differences = append(differences, "  - "+line)
	}
	for _, line := range missingFrom(listed, now) {
		differences = append(differences, "  + "+line)
	}
	if differences == nil {
		return nil
	}
	return fmt.Errorf("%s is out of date; run `make api`:\n%s", file, strings.Join(differences, "\n"))
}

// missingFrom returns those of the lines that a list lacks, sorted and each once.
func missingFrom(list, lines []string) (missing []string) {
	has := setOf(list)
	for _, line := range lines {
		if !has[line] {
			missing = append(missing, line)
		}
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}

func setOf(lines []string) map[string]bool {
	set := make(map[string]bool, len(lines))
	for _, line := range lines {
		set[line] = true
	}
	return set
}
