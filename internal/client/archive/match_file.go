package archive

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"sync/atomic"

	"github.com/flinch-game/flinch/internal/net/replay"
)

var (
	errTooLong    = errors.New("the match is too long")
	unsafeInNames = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
)

// matchFile is the sink of one match's recording. It holds the bytes in memory until the match is long enough to be worth
// a file. Write and Close run on the recorder's writing goroutine.
type matchFile struct {
	folder  Folder
	mapName string
	entry   Entry

	wanted atomic.Bool           // whether the match is long enough
	size   atomic.Int64          // of all that has been written
	result atomic.Pointer[Entry] // the length and the points, once the match is over

	pending []byte
	file    *os.File // nil until it has been made
	release func()
	cutOff  bool // whether a write has failed
}

func (m *matchFile) Write(data []byte) (n int, err error) {
	defer func() { m.cutOff = err != nil }()
	if m.size.Add(int64(len(data))) > m.folder.MaxMatchBytes {
		return 0, errTooLong
	}
	if m.file != nil {
		return m.file.Write(data)
	}
	m.pending = append(m.pending, data...)
	if !m.wanted.Load() {
		return len(data), nil
	}
	return len(data), m.create()
}

// create evicts what it must, and makes the file and its entry. If it fails, it leaves neither.
func (m *matchFile) create() error {
	mapName := unsafeInNames.ReplaceAllString(m.mapName, "-")
	stem := m.entry.Played.Format("2006-01-02_15-04-05_") + mapName[:min(len(mapName), maxTitleLength)]
	err := m.folder.update(func(x *index) (err error) {
		m.folder.makeRoom(x)
		m.file, err = m.folder.createNew(stem)
		if err != nil {
			return err
		}
		_, err = m.file.Write(m.pending)
		m.release = replay.Hold(m.file.Name())
		m.entry.Name = filepath.Base(m.file.Name())
		x.Entries = append(x.Entries, m.entry)
		return err
	})
	m.pending = nil
	if err != nil && m.file != nil {
		m.release()
		m.file.Close()
		os.Remove(m.file.Name())
		m.file = nil
	}
	return err
}

// Close completes the entry. If that or a write has failed, the next change of the index does it, as after a crash.
func (m *matchFile) Close() error {
	if m.file == nil {
		return nil
	}
	defer m.release()
	closeErr := m.file.Close()
	info, err := os.Stat(m.file.Name())
	if err != nil || m.cutOff {
		return closeErr
	}
	return cmp.Or(closeErr, m.folder.update(func(x *index) error {
		if e := x.find(m.entry.Name); e != nil {
			result := m.result.Load()
			e.Ticks = result.Ticks
			e.Points = result.Points
			e.Writing = false
			e.stamp(info)
		}
		return nil
	}))
}
