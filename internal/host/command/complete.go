package command

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// First returns the completion of a command that has choices for its first argument only.
func First(choices func() []string) func(before []string) []string {
	return func(before []string) []string {
		if len(before) > 0 {
			return nil
		}
		return choices()
	}
}

// Complete extends the last word of a line as far as its matches agree, and returns those matches in order.
func (t *Table) Complete(line string) (completed string, matches []string) {
	s := scan(line)
	before := s.statements[len(s.statements)-1]
	typed := ""
	if s.inWord {
		typed = before[len(before)-1]
		before = before[:len(before)-1]
	}
	matches = matching(t.choices(before), typed)
	shared := commonPrefix(matches)
	switch {
	case len(matches) == 1 && !strings.HasSuffix(shared, "="): // A key is followed by its value.
		return line[:s.lastStart] + Quote(shared) + " ", matches
	case shared == "" || !strings.Contains(strings.ToLower(shared), strings.ToLower(typed)):
		return line, matches
	}
	return line[:s.lastStart] + strings.TrimSuffix(Quote(shared), `"`), matches
}

// choices returns what may follow the words of a statement.
func (t *Table) choices(before statement) (choices []string) {
	if len(before) == 0 {
		return t.names()
	}
	if e, err := t.find(before[0]); err == nil && e.Complete != nil {
		t.guarded(e, func() { choices = e.Complete(before[1:]) })
	}
	return choices
}

// matching returns the choices that begin with some text or, if none does, those in which a dot is followed by it
// or, failing that, those that contain it.
func matching(choices []string, typed string) (matches []string) {
	beginsPart := func(choice, typed string) bool { return strings.Contains(choice, "."+typed) }
	for _, fits := range []func(choice, typed string) bool{strings.HasPrefix, beginsPart, strings.Contains} {
		for _, choice := range choices {
			if fits(strings.ToLower(choice), strings.ToLower(typed)) {
				matches = append(matches, choice)
			}
		}
		if matches != nil {
			break
		}
	}
	slices.Sort(matches)
	return slices.Compact(matches)
}

func commonPrefix(words []string) string {
	if len(words) == 0 {
		return ""
	}
	prefix := words[0]
	for _, word := range words {
		for !strings.HasPrefix(word, prefix) {
			_, size := utf8.DecodeLastRuneInString(prefix)
			prefix = prefix[:len(prefix)-size]
		}
	}
	return prefix
}
