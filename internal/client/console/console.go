package console

import (
	"strings"

	"github.com/flinch-game/flinch/internal/base/textedit"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/host/command"
)

const (
	wheelRows  = 3
	maxMatches = 200 // that Tab lists
)

// padKeys are the pad's buttons that stand for editing keys.
var padKeys = map[input.Control]rune{
	input.PadY: textedit.Complete, input.PadLB: textedit.LineUp, input.PadRB: textedit.LineDown,
	input.PadLT: textedit.PageUp, input.PadRT: textedit.PageDown, input.PadStart: textedit.Submit,
}

// Console is the panel that drops from the top of the screen.
type Console struct {
	Open bool

	log      *Log
	commands *command.Table
	line     line
	history  history
	keyboard menu.Keyboard

	dropped float32 // how far it has come down, from 0 to 1
	blink   float32 // seconds since the last key
	scroll  int     // rows below the last one that is shown

	rows             []logLine // the log as it was last wrapped
	rowsOf           int       // the log's count of added lines at that time
	columns, visible int       // the size of the scrollback, in characters and rows
}

// New returns a closed console, which shows a log and runs a table's commands.
func New(log *Log, commands *command.Table) *Console {
	const usualColumns = 80
	return &Console{log: log, commands: commands, columns: usualColumns}
}

// With returns a copy of the console, with its history and what has been typed, for another log and table.
func (c *Console) With(log *Log, commands *command.Table) *Console {
	next := *c
	next.log = log
	next.commands = commands
	return &next
}

// KeepHistory reads the history from a file, and saves it there from now on.
func (c *Console) KeepHistory(path string) error { return c.history.load(path) }

// Update acts on a frame's typing, until a command closes the console.
func (c *Console) Update(in *input.Mapper) {
	nav := in.Nav()
	c.scroll += wheelRows * nav.Scroll
	typed := nav.Text()
	if in.Device() != input.Keyboard {
		typed += c.typedByPad(in)
	}
	for _, r := range typed {
		if c.Open {
			c.take(r)
		}
	}
}

// typedByPad returns what the on-screen keyboard and the pad's buttons type.
func (c *Console) typedByPad(in *input.Mapper) string {
	if button, pressed := in.Captured(); pressed && padKeys[button] != 0 {
		return string(padKeys[button])
	}
	typed, done, _ := c.keyboard.Update(in.Nav())
	if done {
		return string(textedit.Submit)
	}
	return typed
}

func (c *Console) take(r rune) {
	c.blink = 0
	switch r {
	case textedit.Submit:
		c.submit()
	case textedit.Complete:
		c.complete()
	case textedit.LineUp:
		c.line.set(c.history.step(1, string(c.line.text)))
	case textedit.LineDown:
		c.line.set(c.history.step(-1, string(c.line.text)))
	case textedit.PageUp:
		c.scroll += max(1, c.visible-2)
	case textedit.PageDown:
		c.scroll -= max(1, c.visible-2)
	default:
		c.line.edit(r)
	}
}

func (c *Console) submit() {
	text := strings.TrimSpace(string(c.line.text))
	c.line.set("")
	c.history.back = 0
	c.scroll = 0
	if text == "" {
		return
	}
	c.log.Add(Echo, prompt+text)
	if err := c.history.add(text); err != nil {
		c.log.Add(Problem, err.Error())
	}
	if err := c.commands.Run(text, &lineWriter{log: c.log}); err != nil {
		c.log.Add(Problem, err.Error())
	}
}

// complete extends the word before the cursor, and lists what it may become.
func (c *Console) complete() {
	before := string(c.line.text[:c.line.cursor])
	after := c.line.text[c.line.cursor:]
	completed, matches := c.commands.Complete(before)
	if len(matches) > 1 {
		c.scroll = 0
		c.log.Add(Echo, prompt+before)
		if len(matches) > maxMatches {
			matches = append(matches[:maxMatches], "…")
		}
		c.log.Add(Output, inColumns(matches, c.columns))
	}
	if len([]rune(completed))+len(after) <= command.MaxLineLength {
		c.line.set(printable(completed))
		c.line.text = append(c.line.text, after...)
	}
}

// lineWriter adds what a command prints to the log. A line may arrive in several parts.
type lineWriter struct {
	log     *Log
	partial string // the last line of the log, while it lacks its end
	addedAt int    // the log's count of added lines when that was written
}

func (w *lineWriter) Write(data []byte) (int, error) {
	text := string(data)
	if w.partial != "" && w.addedAt == w.log.added {
		w.log.lines = w.log.lines[:len(w.log.lines)-1]
		text = w.partial + text
	}
	w.log.Add(Output, text)
	w.partial = text[strings.LastIndexByte(text, '\n')+1:]
	w.addedAt = w.log.added
	return len(data), nil
}
