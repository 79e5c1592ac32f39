// Package eventlog writes game events as JSON lines, for `--events`.
package eventlog

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/internal/base/logqueue"
	"github.com/flinch-game/flinch/sim"
)

var fileKind = output.Magic("a log of events", `{"tick":`)

// Log is an open log. A nil Log writes nothing.
type Log struct {
	path  string
	file  io.WriteCloser
	err   error // the first error
	ticks int
	queue *logqueue.Writer // optional
}

// Open returns a log that appends to a file, or nil if the path is empty. It refuses a file that is not such a log.
func Open(path string) (*Log, error) {
	if path == "" {
		return nil, nil
	}
	file, err := output.AppendLines(path, fileKind)
	if err != nil {
		return nil, fmt.Errorf("--events %w", err)
	}
	return &Log{path: path, file: file}, nil
}

// NeverWait has a log on a pipe or a terminal drop lines while its reader is stalled, and report their number
// afterwards. A log in a plain file stays whole.
func (l *Log) NeverWait(onDrop func(lines int)) {
	if l == nil {
		return
	}
	if info, err := os.Stat(l.path); err != nil || !info.Mode().IsRegular() {
		l.queue = logqueue.New(l.file, onDrop)
	}
}

// Write adds a line at once, so that a reader can follow the game.
func (l *Log) Write(tick sim.Tick, event sim.Event) {
	if l == nil {
		return
	}
	name, _ := json.Marshal(event.EventName()) // never fails for a string
	line := fmt.Appendf(nil, `{"tick":%d,"event":%s`, tick, name)
	fields, err := marshalFields(event)
	if len(fields) > len("{}") && fields[0] == '{' {
		line = append(append(line, ','), fields[1:len(fields)-1]...)
	}
	var out io.Writer = l.file
	if l.queue != nil {
		out = l.queue
	}
	_, writeErr := out.Write(append(line, "}\n"...))
	l.err = cmp.Or(l.err, err, writeErr)
}

// Close ends the log, and returns the first thing that went wrong with it.
func (l *Log) Close() error {
	if l == nil {
		return nil
	}
	if l.queue != nil {
		l.err = cmp.Or(l.err, l.queue.Flush())
		if errors.Is(l.err, syscall.EPIPE) { // The reader may leave, as it may stall.
			l.err = nil
		}
	}
	if err := cmp.Or(l.err, l.file.Close()); err != nil {
		return fmt.Errorf("--events: %w", err)
	}
	return nil
}
