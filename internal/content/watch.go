package content

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/flinch-game/flinch/internal/content/pack"
)

// An editor saves in several steps, so events are debounced: a save is over once the disk has been quiet for a moment.
const (
	debounceTime    = 150 * time.Millisecond
	maxDebounceTime = 2 * time.Second // the longest to wait for quiet, in case a file is written continuously
)

// Watcher detects saved files and folders, for hot reloading. It watches only folders, as an editor may replace a file
// with another.
type Watcher struct {
	notifier *fsnotify.Watcher
	paths    map[string]string // each path as it was given, keyed by its absolute path

	saved       []string
	first, last time.Time // the times of the first and last events in saved
}

// Watch watches files, and folders recursively, including what is created in them later. The paths need not exist yet.
func Watch(paths ...string) (*Watcher, error) {
	const backlog = 1024 // events between two polls; any more wait in the kernel
	notifier, err := fsnotify.NewBufferedWatcher(backlog)
	if err != nil {
		return nil, fmt.Errorf("saved files will not reload: %w", err)
	}
	w := &Watcher{notifier: notifier, paths: map[string]string{}}
	for _, given := range paths {
		absPath, _ := filepath.Abs(given) // If Abs fails, so does Add.
		if linked, err := filepath.EvalSymlinks(absPath); err == nil {
			absPath = linked
		}
		w.paths[absPath] = given
		_ = notifier.Add(filepath.Dir(absPath)) // a folder is watched even if its parent is unreadable
		if err := w.addFolders(absPath); err != nil {
			w.Close()
			return nil, fmt.Errorf("the files in %s will not reload: %w", given, err)
		}
	}
	return w, nil
}

// Close stops the watch.
func (w *Watcher) Close() { w.notifier.Close() }

// Poll returns which of the paths given to [Watch] have been saved, once the saving is over. It never waits.
func (w *Watcher) Poll(now time.Time) (saved []string) {
	for {
		select {
		case event := <-w.notifier.Events:
			w.record(event, now)
		case <-w.notifier.Errors: // events were lost
			for absPath := range w.paths {
				w.record(fsnotify.Event{Name: absPath, Op: fsnotify.Create}, now)
			}
		default:
			if now.Sub(w.last) >= debounceTime || now.Sub(w.first) >= maxDebounceTime {
				saved, w.saved = w.saved, nil
			}
			return saved
		}
	}
}

func (w *Watcher) record(event fsnotify.Event, now time.Time) {
	for absPath, given := range w.paths {
		rest, within := strings.CutPrefix(event.Name, absPath+string(os.PathSeparator))
		if event.Op == fsnotify.Chmod || event.Name != absPath && (!within || pack.IsJunk(filepath.ToSlash(rest))) {
			continue
		}
		if event.Has(fsnotify.Create) {
			_ = w.addFolders(event.Name) // a shortage of watches was reported at the start
		}
		w.last = now
		if len(w.saved) == 0 {
			w.first = now
		}
		if !slices.Contains(w.saved, given) {
			w.saved = append(w.saved, given)
		}
	}
}

func (w *Watcher) addFolders(top string) error {
	return filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return nil
		case name != top && pack.IsJunk(entry.Name()):
			return fs.SkipDir
		}
		if err := w.notifier.Add(name); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return err
		}
		return nil
	})
}
