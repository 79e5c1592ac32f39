package replay

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync/atomic"

	"github.com/flinch-game/flinch/sim"
)

const longestQueue = 4096 // chunks, which is over half an hour of play

// spool compresses and writes chunks on a goroutine of its own, so that a slow disk stalls nobody.
type spool struct {
	file    *os.File
	created bool // whether there was no such file before
	queue   chan job
	done    chan struct{}
	failure atomic.Pointer[error] // the first; nothing is written after it
}

type job struct {
	kind kind
	tick sim.Tick
	body []byte
}

// newSpool opens a file, but leaves what it holds until there is a chunk to put in its place.
func newSpool(name string) (*spool, error) {
	info, missing := os.Stat(name)
	if missing == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil, errors.New("it is a pipe; give a file")
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, cause(err)
	}
	s := &spool{file: file, created: missing != nil, queue: make(chan job, longestQueue), done: make(chan struct{})}
	go s.run()
	return s, nil
}

// cause strips an error of the file's name, for a message that gives it anyway.
func cause(err error) error {
	if within, ok := errors.AsType[*fs.PathError](err); ok {
		return within.Err
	}
	return err
}

func (s *spool) run() {
	defer close(s.done)
	var p packer
	begun := false
	for j := range s.queue {
		if !begun {
			s.fail(s.begin())
			begun = true
		}
		if s.err() == nil {
			_, err := s.file.Write(p.pack(j.kind, j.tick, j.body))
			s.fail(err)
		}
	}
	if s.fail(s.file.Close()); !begun && s.created {
		s.fail(os.Remove(s.file.Name()))
	}
}

func (s *spool) begin() error {
	if info, err := s.file.Stat(); err == nil && info.Mode().IsRegular() {
		if err := s.file.Truncate(0); err != nil {
			return err
		}
	}
	_, err := s.file.Write(order.AppendUint32([]byte(magic), Version))
	return err
}

// add takes a chunk's body for its own.
func (s *spool) add(k kind, tick sim.Tick, body []byte) {
	if len(body) > largestBody/2 {
		s.fail(fmt.Errorf("a snapshot is over the limit of %d MB", largestBody/2>>20))
		return
	}
	select {
	case s.queue <- job{k, tick, body}:
	default:
		s.fail(errors.New("the disk is too slow"))
	}
}

func (s *spool) fail(err error) {
	if err != nil {
		s.failure.CompareAndSwap(nil, new(cause(err)))
	}
}

func (s *spool) err() error {
	if failure := s.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// close waits for what is queued.
func (s *spool) close() {
	close(s.queue)
	<-s.done
}
