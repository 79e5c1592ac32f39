package sandbox

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/flinch-game/flinch/plugins/described"
)

const (
	maxTextBytes = 2000 // of a message, or of what one print shows
	maxCallers   = 10   // lines of a stack
	stateAdvice  = "globals are frozen after loading, so keep state in a component"
)

// scriptError is an error whose text already says where it happened.
type scriptError struct {
	text  string
	cause error
}

func (e *scriptError) Error() string { return e.text }
func (e *scriptError) Unwrap() error { return e.cause }

// functionName is all that a frame of a failed call tells about its function.
type functionName struct{ file, name string }

func where(at syntax.Position) string { return fmt.Sprintf("%s:%d", at.Filename(), at.Line) }

func errorAt(at syntax.Position, err error) error {
	return &scriptError{where(at) + ": " + printable(err.Error()), err}
}

// printable shortens a script's text, and replaces the characters that would control a terminal.
func printable(text string) string {
	if len(text) > maxTextBytes {
		text = strings.ToValidUTF8(text[:maxTextBytes], "") + "…"
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

var (
	badArguments   = regexp.MustCompile(`^function \S+ (accepts|missing|got) `)
	unknownKeyword = regexp.MustCompile(`unexpected keyword argument "(\w+)"$`)
	changedFrozen  = regexp.MustCompile(`cannot .* frozen `)
	unassigned     = regexp.MustCompile(`^local variable \S+ referenced before assignment`)
)

// describe gives the error of a running script its position and its stack.
func (m *Machine) describe(err error) error {
	if inner, ok := errors.AsType[*scriptError](err); ok {
		return inner // It comes from a nested call or load, and has the whole stack.
	}
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return err
	}
	frames := slices.DeleteFunc(slices.Clone(failure.CallStack), func(f starlark.CallFrame) bool { return f.Pos.Line == 0 })
	if len(frames) == 0 {
		return err
	}
	slices.Reverse(frames)
	message := m.explain(printable(failure.Msg), frames[0])
	if m.exceeded != nil {
		message = m.exceeded.Error()
	}
	if badArguments.MatchString(message) && len(frames) > 1 {
		frames = frames[1:] // The mistake is the caller's.
	}
	return &scriptError{where(frames[0].Pos) + ": " + message + callers(frames), err}
}

// explain adds advice to some of Starlark's messages.
func (m *Machine) explain(message string, in starlark.CallFrame) string {
	keyword := unknownKeyword.FindStringSubmatch(message)
	switch {
	case keyword != nil && badArguments.MatchString(message):
		params := m.params[functionName{in.Pos.Filename(), in.Name}]
		return fmt.Sprintf("function %s got an %v", in.Name, described.Unknown("keyword argument", keyword[1], params))
	case changedFrozen.MatchString(message):
		return strings.Replace(message, "hash table", "dict or set", 1) + ": " + stateAdvice
	case unassigned.MatchString(message):
		return message + " (if you meant a global: " + stateAdvice + ")"
	}
	return message + adviceFor(message, runTimeMistakes)
}

// callers returns a line for each call that led to the first frame. Equal lines in a row are given once.
func callers(frames []starlark.CallFrame) string {
	var lines []string
	for i, caller := range frames[1:] {
		line := fmt.Sprintf("\n  in %s, called at %s", frames[i].Name, where(caller.Pos))
		if frames[i].Name == "<toplevel>" {
			line = fmt.Sprintf("\n  in %s, loaded at %s", frames[i].Pos.Filename(), where(caller.Pos))
		}
		lines = append(lines, line)
	}
	lines = slices.Compact(lines)
	if len(lines) > maxCallers {
		lines = slices.Replace(lines, maxCallers-2, len(lines)-1, "\n  …")
	}
	return strings.Join(lines, "")
}

// describeSyntax gives a parser's error its position, and advice if the line looks like Python.
func describeSyntax(failure syntax.Error, source string) error {
	if strings.HasPrefix(failure.Msg, "got newline") && failure.Pos.Col == 1 && failure.Pos.Line > 1 {
		failure.Pos.Line-- // The parser gives the position after the token, which is on the next line.
	}
	lines := strings.Split(source, "\n")
	line := lines[min(max(int(failure.Pos.Line), 1), len(lines))-1]
	return errorAt(failure.Pos, errors.New(failure.Msg+adviceFor(line, pythonHabits)))
}
