// Package api describes what a release promises, a line for each promise, and compares
// that with a record of earlier releases. docs/compatibility.md says how it is used.
package api

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// Mode is what [Check] may do to a record.
type Mode int

// The modes.
const (
	Verify  Mode = iota // nothing
	Extend              // add lines, if there is no break
	Replace             // drop lines too
)

// Check compares the lines that are true now with the record in a file. Its error lists the differences that the mode does not allow.
func Check(file string, now []string, mode Mode) error {
	data, err := os.ReadFile(file)
	if err != nil && (mode == Verify || !errors.Is(err, fs.ErrNotExist)) {
		return err
	}
	recorded := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\r' || r == '\n' })
	now = slices.Compact(slices.Sorted(slices.Values(now)))
	breaks, additions := compare(recorded, now)
	var problems []error
	if len(breaks) > 0 && mode != Replace {
		problems = append(problems, fmt.Errorf("%s: this is a break of what has been released; keep the old beside the new:\n%s", file, strings.Join(breaks, "\n")))
	}
	if len(additions) > 0 && mode == Verify {
		problems = append(problems, fmt.Errorf("%s: these are new; if they are to be kept for good, record them with `make api`:\n%s", file, strings.Join(additions, "\n")))
	}
	if problems != nil || mode == Verify {
		return errors.Join(problems...)
	}
	return os.WriteFile(file, []byte(strings.Join(now, "\n")+"\n"), 0o666)
}

// compare returns the differences, each with a word on what kind it is.
func compare(recorded, now []string) (breaks, additions []string) {
	was, is := setOf(recorded), setOf(now)
	for _, line := range recorded {
		if !is[line] {
			breaks = append(breaks, "  gone or changed: "+line)
		}
	}
	for _, line := range now {
		owner, _, inInterface := strings.Cut(line, " interface, ")
		switch owner += " interface"; {
		case was[line]:
		case inInterface && was[owner] && !was[owner+", "+mayGrow]:
			breaks = append(breaks, "  added to an interface that others implement: "+line)
		default:
			additions = append(additions, "  new: "+line)
		}
	}
	return breaks, additions
}

func setOf(lines []string) map[string]bool {
	set := make(map[string]bool, len(lines))
	for _, line := range lines {
		set[line] = true
	}
	return set
}
