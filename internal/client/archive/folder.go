package archive

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/adrg/xdg"

	"github.com/flinch-game/flinch/internal/net/replay"
)

// Folder is a folder of replays. Its limits count only the files that the game wrote and the player has not kept.
type Folder struct {
	Path          string
	MaxFiles      int
	MaxBytes      int64
	MaxMatchBytes int64 // at which the recording of one match stops
}

// UserFolder returns the folder in the user's data folder.
func UserFolder() Folder {
	return Folder{Path: filepath.Join(xdg.DataHome, "flinch", "replays"), MaxFiles: 50, MaxBytes: 256 << 20, MaxMatchBytes: 32 << 20}
}

// PathOf returns the path of a file in the folder.
func (f Folder) PathOf(name string) string { return filepath.Join(f.Path, name) }

// List returns the replays, the latest first. It reads only the files that are new to the index, and stops doing that
// when the context ends. If the index cannot be read, it lists them all as the user's, and returns the error too.
func (f Folder) List(ctx context.Context) ([]Entry, error) {
	x, broken := f.readIndex()
	if broken != nil {
		x = &index{}
	}
	unlisted, err := f.reconcile(x)
	if err != nil {
		return nil, err
	}
	var found []Entry
	for _, info := range unlisted {
		if ctx.Err() == nil {
			found = append(found, f.describe(info))
		}
	}
	if len(found) > 0 && broken == nil || errors.Is(broken, errDamaged) {
		f.remember(found)
	}
	all := slices.Concat(x.Entries, found)
	slices.Reverse(all)
	slices.SortStableFunc(all, func(a, b Entry) int { return b.Played.Compare(a.Played) })
	return all, broken
}

// remember adds the entries of the user's own files, so that the next listing need not read them.
func (f Folder) remember(found []Entry) {
	_ = f.update(func(x *index) error { // If this fails, the next listing is only slower.
		for _, e := range found {
			if x.find(e.Name) == nil {
				x.Entries = append(x.Entries, e)
			}
		}
		return nil
	})
}

// Keep sets whether a replay is safe from eviction.
func (f Folder) Keep(name string, keep bool) error {
	return f.update(func(x *index) error {
		e := x.find(name)
		if e == nil {
			return fmt.Errorf("%s is gone, or has changed", f.PathOf(name))
		}
		e.Kept = keep
		return nil
	})
}

// Delete removes a replay, unless a game is recording or showing it. Its entry goes with the next change of the index.
func (f Folder) Delete(name string) error {
	if err := replay.Remove(f.PathOf(name)); err != nil {
		return fmt.Errorf("%s was not deleted: %w", name, err)
	}
	return nil
}

// makeRoom evicts the oldest replays, until one more match of the greatest size fits. It passes over those in use.
func (f Folder) makeRoom(x *index) {
	files := 1
	size := f.MaxMatchBytes
	for _, e := range x.Entries {
		if e.evictable() {
			files++
			size += f.roomFor(e)
		}
	}
	var spared []Entry
	for _, e := range x.Entries {
		overLimit := files > f.MaxFiles || size > f.MaxBytes
		if overLimit && e.evictable() && !e.Writing && replay.Remove(f.PathOf(e.Name)) == nil {
			files--
			size -= e.Size
			continue
		}
		spared = append(spared, e)
	}
	x.Entries = spared
}

// roomFor returns the bytes that a replay takes, or may come to take.
func (f Folder) roomFor(e Entry) int64 {
	if e.Writing {
		return f.MaxMatchBytes
	}
	return e.Size
}

// createNew makes an empty file under the first free name that begins with a stem.
func (f Folder) createNew(stem string) (*os.File, error) {
	name := stem + extension
	for n := 2; ; n++ {
		file, err := os.OpenFile(f.PathOf(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if !os.IsExist(err) {
			return file, err
		}
		name = fmt.Sprintf("%s_%d%s", stem, n, extension)
	}
}
