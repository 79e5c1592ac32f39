package console

import (
	"slices"
	"strings"
	"unicode"

	"github.com/flinch-game/flinch/internal/base/textedit"
)

const (
	maxLogLines   = 1000
	maxLineLength = 4000 // characters of one line that are kept
)

// Kind says how a line of the scrollback looks.
type Kind uint8

// The kinds of line.
const (
	Output Kind = iota
	Echo        // what the player has entered
	Problem
)

// Log is the scrollback. The zero value is empty.
type Log struct {
	lines []logLine
	added int // how many lines there have ever been
}

type logLine struct {
	text string
	kind Kind
}

// Add appends a text of one line or several.
func (l *Log) Add(kind Kind, text string) {
	for line := range strings.Lines(text) {
		runes := []rune(printable(strings.TrimRightFunc(line, unicode.IsSpace)))
		if len(runes) > maxLineLength {
			runes = append(runes[:maxLineLength], '…')
		}
		l.lines = append(l.lines, logLine{string(runes), kind})
		l.added++
	}
	l.lines = l.lines[max(0, len(l.lines)-maxLogLines):]
}

// Clear drops every line.
func (l *Log) Clear() {
	l.lines = nil
	l.added++
}

// String returns all the lines.
func (l *Log) String() string {
	var text strings.Builder
	for _, line := range l.lines {
		text.WriteString(line.text + "\n")
	}
	return text.String()
}

// printable turns white space into spaces, and drops the other characters that cannot be drawn.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case textedit.IsCharacter(r):
			return r
		}
		return -1
	}, text)
}

// wrapped returns the lines, broken into rows of up to some characters.
func (l *Log) wrapped(columns int) (rows []logLine) {
	for _, line := range l.lines {
		for _, text := range wrap([]rune(line.text), columns) {
			rows = append(rows, logLine{text, line.kind})
		}
	}
	return rows
}

// wrap breaks a line at spaces where it can. The further rows of a table's line are indented to its second column.
func wrap(line []rune, columns int) (rows []string) {
	indent := 2
	for i := 3; i < min(len(line), columns/2); i++ {
		if line[i] != ' ' && line[i-1] == ' ' && line[i-2] == ' ' {
			indent = i
			break
		}
	}
	for len(line) > columns {
		end := columns
		for end > indent && line[end] != ' ' {
			end--
		}
		if end == indent {
			end = columns
		}
		rows = append(rows, string(line[:end]))
		for end < len(line) && line[end] == ' ' {
			end++
		}
		line = append(slices.Repeat([]rune{' '}, indent), line[end:]...)
	}
	return append(rows, string(line))
}

// inColumns lays words out in as many columns as fit a row of some characters.
func inColumns(words []string, columns int) string {
	width := 0
	for _, word := range words {
		width = max(width, len([]rune(word))+2)
	}
	var text strings.Builder
	for row := range slices.Chunk(words, max(1, (columns-2)/width)) {
		text.WriteString("  ")
		for _, word := range row {
			text.WriteString(word + strings.Repeat(" ", width-len([]rune(word))))
		}
		text.WriteString("\n")
	}
	return text.String()
}
