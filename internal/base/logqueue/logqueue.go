// Package logqueue writes a log in the background, so that a reader that stalls or exits cannot block the program.
package logqueue

import (
	"cmp"
	"io"
	"slices"
	"sync"
	"time"
)

const (
	maxQueued    = 1 << 20 // bytes
	flushTimeout = time.Second
)

// Writer takes a line with each Write, and never waits. It is safe for concurrent use.
type Writer struct {
	out    io.Writer
	onDrop func(lines int)

	mu      sync.Mutex
	lines   [][]byte
	queued  int // bytes, with those that are being written
	dropped int // lines that have yet to be reported
	err     error
	idle    chan struct{} // closed when the goroutine that writes has ended; nil while there is none
}

// New returns a writer to out. Lines that find the queue full are dropped, and onDrop is told their number once the
// reader takes more. It is called on another goroutine, and may write to the log.
func New(out io.Writer, onDrop func(lines int)) *Writer { return &Writer{out: out, onDrop: onDrop} }

// Write queues a line or drops it. It never fails.
func (w *Writer) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.queued > 0 && w.queued+len(line) > maxQueued {
		w.dropped++
		return len(line), nil
	}
	w.lines = append(w.lines, slices.Clone(line))
	w.queued += len(line)
	if w.idle == nil {
		w.idle = make(chan struct{})
		go w.drain()
	}
	return len(line), nil
}

func (w *Writer) drain() {
	for lines := w.take(); lines != nil; lines = w.take() {
		for _, line := range lines {
			_, err := w.out.Write(line)
			w.mu.Lock()
			w.queued -= len(line)
			w.err = cmp.Or(w.err, err)
			w.mu.Unlock()
		}
		w.reportDrops()
	}
}

// take returns the queued lines. If there are none, the calling goroutine must exit.
func (w *Writer) take() [][]byte {
	w.mu.Lock()
	defer w.mu.Unlock()
	lines := w.lines
	w.lines = nil
	if lines == nil {
		close(w.idle)
		w.idle = nil
	}
	return lines
}

// reportDrops waits for room, so that a report in the same log is not dropped in its turn.
func (w *Writer) reportDrops() {
	w.mu.Lock()
	dropped := 0
	if w.queued <= maxQueued/2 {
		dropped, w.dropped = w.dropped, 0
	}
	w.mu.Unlock()
	if dropped > 0 {
		w.onDrop(dropped)
	}
}

// Flush waits until the queue is written, but for a second at most. It returns the first error in writing.
func (w *Writer) Flush() error {
	w.mu.Lock()
	idle := w.idle
	w.mu.Unlock()
	if idle != nil {
		select {
		case <-idle:
		case <-time.After(flushTimeout):
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}
