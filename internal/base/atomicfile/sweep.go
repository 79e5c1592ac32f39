package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// entriesPerWrite is how many of a folder's entries a write reads on average, at most. Without a bound, a long
// series of pictures would take quadratic time.
const entriesPerWrite = 100

// sweepsToSkip counts down, for each large folder, the writes until it is swept again.
var sweepsToSkip = struct {
	sync.Mutex
	in map[string]int
}{in: map[string]int{}}

// draftPrefix returns how the names of a file's drafts begin. The process id follows. A long name is cut short,
// so that the draft's name stays within what file systems allow.
func draftPrefix(target string) string { return fmt.Sprintf(".%.48s.draft-", filepath.Base(target)) }

// removeStaleDrafts removes the drafts of processes that were killed.
func removeStaleDrafts(folder, prefix string) {
	sweepsToSkip.Lock()
	defer sweepsToSkip.Unlock()
	if sweepsToSkip.in[folder] > 0 {
		sweepsToSkip.in[folder]--
		return
	}
	entries, _ := os.ReadDir(folder) // If this fails, so does the writing.
	if len(entries) >= entriesPerWrite {
		sweepsToSkip.in[folder] = len(entries) / entriesPerWrite
	}
	for _, entry := range entries {
		if rest, ok := strings.CutPrefix(entry.Name(), prefix); ok {
			writer, _, _ := strings.Cut(rest, "-")
			if pid, err := strconv.Atoi(writer); err != nil || !running(pid) {
				os.Remove(filepath.Join(folder, entry.Name()))
			}
		}
	}
}

func running(pid int) bool {
	process, err := os.FindProcess(pid) // On Windows, this is the only check that there is.
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
