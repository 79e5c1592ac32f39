package archive

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flinch-game/flinch/internal/base/atomicfile"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/sim"
)

const (
	indexName      = "index.json"
	damagedName    = "index.damaged.json"
	indexVersion   = 1
	maxIndexBytes  = 16 << 20 // which is about 50,000 replays
	maxTitleLength = 100      // characters
	extension      = ".replay"
)

var errDamaged = errors.New("the index is damaged")

// Entry describes a replay in the folder.
type Entry struct {
	Name   string    `json:"name"` // of the file
	Title  string    `json:"title"`
	Seed   uint64    `json:"seed"`
	Played time.Time `json:"played"`
	Ticks  sim.Tick  `json:"ticks"`
	Points *int      `json:"points,omitempty"` // nil if the game did not see the match end, or a cheat was used

	Own     bool `json:"own,omitempty"` // whether the game wrote the file
	Kept    bool `json:"kept,omitempty"`
	Writing bool `json:"writing,omitempty"` // whether the file has yet to be finished, so that its size is not final

	Size     int64     `json:"size"`
	Modified time.Time `json:"modified"`
}

func (e *Entry) evictable() bool { return e.Own && !e.Kept }

func (e *Entry) stamp(info fs.FileInfo) {
	e.Size = info.Size()
	e.Modified = info.ModTime()
}

func (e *Entry) matches(info fs.FileInfo) bool {
	return e.Size == info.Size() && e.Modified.Equal(info.ModTime())
}

// index is the contents of the index file. Its entries are in the order in which they were added, whatever the clock said.
type index struct {
	Version int     `json:"version"`
	Entries []Entry `json:"replays"`
}

func (x *index) find(name string) *Entry {
	if i := slices.IndexFunc(x.Entries, func(e Entry) bool { return e.Name == name }); i >= 0 {
		return &x.Entries[i]
	}
	return nil
}

// readIndex reads the index, which need not exist. It refuses one that is damaged, too large or newer.
func (f Folder) readIndex() (*index, error) {
	path := f.PathOf(indexName)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &index{Version: indexVersion}, nil
	} else if err != nil {
		return nil, atomicfile.Blame(path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxIndexBytes+1))
	if err != nil {
		return nil, atomicfile.Blame(path, err)
	}
	if len(data) > maxIndexBytes {
		return nil, fmt.Errorf("%s is over the limit of %d MB: move some replays away, and delete it", path, maxIndexBytes>>20)
	}
	x := &index{}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	err = json.Unmarshal(data, x)
	if x.Version > indexVersion {
		return nil, fmt.Errorf("%s is of version %d, and this program reads up to version %d: get a newer Flinch", path, x.Version, indexVersion)
	}
	if err != nil || x.Version < 1 {
		return nil, fmt.Errorf("%s:%d: %w, so every replay there now counts as your own file", path, lineOf(err, data), errDamaged)
	}
	return x, nil
}

func lineOf(err error, data []byte) int {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
	} else if date, ok := errors.AsType[*time.ParseError](err); ok {
		offset = int64(max(0, bytes.Index(data, []byte(date.Value))))
	}
	return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n"))
}

// update changes the index while no other game does. It first brings the index up to date with the folder.
// It sets a damaged index aside and begins a new one, which evicts none of the replays that were there.
func (f Folder) update(change func(*index) error) error {
	path := f.PathOf(indexName)
	return atomicfile.Update(path, func() error {
		x, err := f.readIndex()
		if errors.Is(err, errDamaged) {
			x = &index{Version: indexVersion}
			err = os.Rename(path, f.PathOf(damagedName))
		}
		if err != nil {
			return err
		}
		if _, err := f.reconcile(x); err != nil {
			return err
		}
		if err := change(x); err != nil {
			return err
		}
		data, err := json.MarshalIndent(x, "", "\t")
		if err != nil {
			return err
		}
		return atomicfile.Write(path, append(data, '\n'))
	})
}

// reconcile drops the entries whose files are gone or have changed, and settles those of games that crashed. It returns
// the replays that have no entry. As only the names that the folder lists survive it, no entry leads anywhere else.
func (f Folder) reconcile(x *index) (unlisted map[string]fs.FileInfo, err error) {
	listing, err := os.ReadDir(f.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, atomicfile.Blame(f.Path, err)
	}
	unlisted = map[string]fs.FileInfo{}
	for _, file := range listing {
		info, err := file.Info()
		if err == nil && info.Mode().IsRegular() && strings.EqualFold(filepath.Ext(file.Name()), extension) {
			unlisted[file.Name()] = info
		}
	}
	var valid []Entry
	for _, e := range x.Entries {
		info := unlisted[e.Name]
		if info == nil {
			continue
		}
		if e.Writing && !replay.IsHeld(f.PathOf(e.Name)) {
			f.settle(&e, info)
		}
		if e.Writing || e.matches(info) {
			e.Title = protocol.Plain(e.Title, maxTitleLength)
			valid = append(valid, e)
			delete(unlisted, e.Name)
		}
	}
	x.Entries = valid
	return unlisted, nil
}

// settle completes the entry of a file that its game never finished, if the file still holds that match.
func (f Folder) settle(e *Entry, info fs.FileInfo) {
	found := f.describe(info)
	e.Writing = false
	if found.Seed == e.Seed && found.Title == e.Title {
		e.Ticks = found.Ticks
		e.stamp(info)
	}
}

// describe reads a whole file, to make an entry for it. One that is no replay goes by its name.
func (f Folder) describe(info fs.FileInfo) Entry {
	e := Entry{Name: info.Name(), Title: info.Name(), Played: info.ModTime()}
	e.stamp(info)
	if file, err := replay.Open(f.PathOf(e.Name)); err == nil {
		e.Title = file.Matches[0].Title
		e.Seed = file.Matches[0].Seed
		e.Ticks = file.Ticks()
		file.Close()
	}
	e.Title = protocol.Plain(e.Title, maxTitleLength)
	return e
}
