package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"

	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/sim"
)

const maxQueuedChunks = 4096 // chunks, which is over half an hour of play

// asyncWriter compresses and writes chunks on a goroutine of its own, so that a slow disk does not stall the game.
type asyncWriter struct {
	name    string
	sink    io.WriteCloser         // in place of a file of that name; optional
	earlier atomic.Pointer[string] // where the recording that had the name has gone, until the recorder has told of it
	queue   chan job
	done    chan struct{}
	failure atomic.Pointer[error] // the first; nothing is written after it
}

type job struct {
	kind kind
	tick sim.Tick
	body []byte
}

// fileKind matches replays of any version, even one that is cut short within its magic.
var fileKind = output.Kind{Name: "a replay", Matches: func(head []byte) bool {
	return strings.HasPrefix(magic, string(head[:min(len(head), len(magic))]))
}}

// newAsyncWriter checks that a file can be written, but touches nothing until there is a chunk to put in it.
func newAsyncWriter(name string) (*asyncWriter, error) {
	if info, err := os.Stat(name); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil, fmt.Errorf("%s: it is a pipe; give a file", name)
	}
	var trial output.Batch
	defer trial.Discard()
	if err := trial.Replace(name, fileKind, output.Bytes(nil)); err != nil {
		return nil, err
	}
	return startAsyncWriter(name, nil), nil
}

func startAsyncWriter(name string, sink io.WriteCloser) *asyncWriter {
	s := &asyncWriter{name: name, sink: sink, queue: make(chan job, maxQueuedChunks), done: make(chan struct{})}
	go s.run()
	return s
}

// cause strips an error of the file's name, for a message that gives it anyway.
func cause(err error) error {
	if within, ok := errors.AsType[*fs.PathError](err); ok {
		return within.Err
	}
	return err
}

func (s *asyncWriter) run() {
	defer close(s.done)
	var p packer
	var file io.WriteCloser
	for j := range s.queue {
		if s.err() != nil {
			continue
		}
		chunk := p.pack(j.kind, j.tick, j.body)
		if file == nil {
			file = s.begin(chunk)
			continue
		}
		_, err := file.Write(chunk)
		s.fail(err)
	}
	if file != nil {
		s.fail(file.Close())
	}
}

// begin makes the file with its first chunk, and keeps an earlier recording under another name. It returns nil if it fails.
func (s *asyncWriter) begin(chunk []byte) io.WriteCloser {
	header := order.AppendUint32([]byte(magic), Version)
	if s.sink != nil {
		_, err := s.sink.Write(append(header, chunk...))
		s.fail(err)
		return s.sink
	}
	file, earlier, err := output.Rotate(s.name, fileKind, append(header, chunk...))
	if earlier != "" {
		s.earlier.Store(&earlier)
	}
	if err != nil {
		s.fail(cmp.Or(errors.Unwrap(err), err)) // The warning names the file itself.
		return nil
	}
	return file
}

// add queues a chunk, and takes ownership of its body.
func (s *asyncWriter) add(k kind, tick sim.Tick, body []byte) {
	if len(body) > maxBodySize/2 {
		s.fail(fmt.Errorf("a snapshot is over the limit of %d MB", maxBodySize/2>>20))
		return
	}
	select {
	case s.queue <- job{k, tick, body}:
	default:
		s.fail(errors.New("the disk is too slow"))
	}
}

func (s *asyncWriter) fail(err error) {
	if err != nil {
		s.failure.CompareAndSwap(nil, new(cause(err)))
	}
}

func (s *asyncWriter) err() error {
	if failure := s.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}
