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

// An editor saves in several steps, so a save is over once the disk has been quiet for a moment.
const (
	quiet       = 150 * time.Millisecond
	longestWait = 2 * time.Second // for that, beside a file that is always being written
)

// Watcher notices when files and folders are saved. It watches folders alone, as an editor may replace a file with another.
type Watcher struct {
	notifier *fsnotify.Watcher
	paths    map[string]string // as given, by absolute path

	saved       []string
	first, last time.Time // of the news in saved
}

// Watch watches files, and folders with all that is or will be in them. They need not be there yet.
func Watch(paths ...string) (*Watcher, error) {
	const backlog = 1024 // events between two polls; any more wait in the kernel
	notifier, err := fsnotify.NewBufferedWatcher(backlog)
	if err != nil {
		return nil, fmt.Errorf("saved files will not reload: %w", err)
	}
	w := &Watcher{notifier: notifier, paths: map[string]string{}}
	for _, given := range paths {
		whole, _ := filepath.Abs(given) // if it fails, so does Add
		if linked, err := filepath.EvalSymlinks(whole); err == nil {
			whole = linked
		}
		w.paths[whole] = given
		_ = notifier.Add(filepath.Dir(whole)) // a folder is watched even if its parent is closed to us
		if err := w.addFolders(whole); err != nil {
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
			w.note(event, now)
		case <-w.notifier.Errors: // events were lost
			for whole := range w.paths {
				w.note(fsnotify.Event{Name: whole, Op: fsnotify.Create}, now)
			}
		default:
			if now.Sub(w.last) >= quiet || now.Sub(w.first) >= longestWait {
				saved, w.saved = w.saved, nil
			}
			return saved
		}
	}
}

func (w *Watcher) note(event fsnotify.Event, now time.Time) {
	for whole, given := range w.paths {
		rest, within := strings.CutPrefix(event.Name, whole+string(os.PathSeparator))
		if event.Op == fsnotify.Chmod || event.Name != whole && (!within || pack.Litter(filepath.ToSlash(rest))) {
			continue
		}
		if event.Has(fsnotify.Create) {
			_ = w.addFolders(event.Name) // it was said at the start, if watches are short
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
		case name != top && pack.Litter(entry.Name()):
			return fs.SkipDir
		}
		if err := w.notifier.Add(name); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return err
		}
		return nil
	})
}
