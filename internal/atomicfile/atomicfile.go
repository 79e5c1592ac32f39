// Package atomicfile replaces a user's file all at once: after a kill, a power cut or a full disk, it holds
// either what it held before or the whole of what is new.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

const mostLinks = 40 // in a row, as Linux allows

// Write replaces a file as [Stream] does, and makes its folder if there is none.
func Write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return blame(path, err)
	}
	return Stream(path, func(draft *os.File) error {
		_, err := draft.Write(data)
		return blame(path, err)
	})
}

// Stream has write fill a hidden draft beside a file, and renames the draft over the file once it is on the disk.
// It follows a link, keeps the file's mode and refuses a read-only file. An error from write is returned as it is,
// and the others begin with the path.
func Stream(path string, write func(*os.File) error) error {
	target := follow(path)
	old, missing := os.Stat(target)
	switch {
	case missing != nil:
	case !old.Mode().IsRegular():
		return fmt.Errorf("%s: it is not a plain file", path)
	case old.Mode()&0o222 == 0:
		return fmt.Errorf("%s is read-only", path)
	}
	folder, prefix := filepath.Dir(target), "."+filepath.Base(target)+".draft-"
	sweep(folder, prefix)
	name := fmt.Sprintf("%s%d-%s", prefix, os.Getpid(), rand.Text()[:8])
	draft, err := os.OpenFile(filepath.Join(folder, name), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return blame(path, err)
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if missing == nil {
		_ = draft.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	if err := write(draft); err != nil {
		return err
	}
	if err := cmp.Or(draft.Sync(), draft.Close()); err != nil {
		return blame(path, err)
	}
	if err := os.Rename(draft.Name(), target); err != nil {
		return blame(path, err)
	}
	settle(folder)
	return nil
}

// follow returns where a link leads, even if nothing is there yet. People link their settings into a repository.
func follow(path string) string {
	for range mostLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(next) {
			next = filepath.Join(folder, next)
		}
		path = next
	}
	return path
}

// sweep removes the drafts of processes that were killed.
func sweep(folder, prefix string) {
	entries, _ := os.ReadDir(folder) // if it fails, so does the writing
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
	process, err := os.FindProcess(pid) // which is all the answer that Windows gives
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// settle puts a renaming on the disk, where the system lets a folder be synced.
func settle(folder string) {
	if f, err := os.Open(folder); err == nil {
		_ = f.Sync()
		f.Close()
	}
}

// blame has an error name the user's file, and not the draft.
func blame(path string, err error) error {
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	} else if failed, ok := errors.AsType[*os.LinkError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
