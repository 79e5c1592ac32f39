// Package atomicfile replaces a user's file all at once: after a kill, a power cut or a full disk, it holds
// either what it held before or the whole of what is new. Its locks keep processes from undoing each other's changes.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

const maxLinks = 40 // in a row, as Linux allows

// Write replaces a file atomically through a [Draft], and creates its folder if there is none.
func Write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return Blame(path, err)
	}
	draft, err := NewDraft(path, func(file *os.File) error {
		_, err := file.Write(data)
		return Blame(path, err)
	})
	if err != nil {
		return err
	}
	defer draft.Discard()
	return draft.Commit()
}

// Draft is a hidden temporary file beside its target, which holds the target's new contents.
type Draft struct {
	path   string // as the user gave it
	target string // with links followed
	name   string
}

// NewDraft creates a draft for a file, calls write to fill it, and syncs it. It follows a link, keeps the file's mode and
// refuses a read-only file. The draft has the file's extension. Errors name the path, and never the draft.
func NewDraft(path string, write func(*os.File) error) (*Draft, error) {
	d := &Draft{path: path, target: Resolve(path)}
	old, err := replaceable(path)
	if err != nil {
		return nil, err
	}
	folder := filepath.Dir(d.target)
	prefix := draftPrefix(d.target)
	removeStaleDrafts(folder, prefix)
	d.name = filepath.Join(folder, fmt.Sprintf("%s%d-%s%.16s", prefix, os.Getpid(), rand.Text()[:8], filepath.Ext(path)))
	file, err := os.OpenFile(d.name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrPermission) {
		return nil, fmt.Errorf("%w: its folder must be writable", Blame(path, err))
	}
	if err != nil {
		return nil, Blame(path, err)
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // Not every file system has modes.
	}
	err = Retitle(write(file), d.name, path)
	err = cmp.Or(err, Blame(path, cmp.Or(file.Sync(), file.Close())))
	if err != nil {
		d.Discard()
		return nil, err
	}
	return d, nil
}

// replaceable returns the file at a path, or nil if there is none. The error says why the file cannot be replaced.
func replaceable(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, Blame(path, err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: it is not a plain file", path)
	}
	return info, CheckWritable(path, info)
}

// CheckWritable returns an error if the user may not change a plain file. A rename over the file would check only its
// folder's permissions.
func CheckWritable(path string, info fs.FileInfo) error {
	if info.Mode()&0o222 == 0 { // Root could open it, but should not replace it either.
		return fmt.Errorf("%s is read-only", path)
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrPermission) {
		return Blame(path, err)
	}
	if err == nil {
		file.Close()
	}
	return nil
}

// Commit renames the draft over its target. On Windows, it waits briefly for others who have the target open.
func (d *Draft) Commit() error {
	if err := robustio.Rename(d.name, d.target); err != nil {
		return Blame(d.path, err)
	}
	syncFolder(filepath.Dir(d.target))
	return nil
}

// CommitNew is Commit for a file that must not exist. If it does, the error wraps [fs.ErrExist].
func (d *Draft) CommitNew() error {
	if os.Link(d.name, d.target) == nil {
		d.Discard()
		syncFolder(filepath.Dir(d.target))
		return nil
	}
	if _, err := os.Lstat(d.target); err == nil {
		return Blame(d.path, fs.ErrExist)
	}
	return d.Commit() // The file system has no hard links.
}

// Discard removes the draft. It does nothing after a commit.
func (d *Draft) Discard() { os.Remove(d.name) }

// Resolve returns where a link leads, even if nothing is there yet.
// People link their settings into a repository.
func Resolve(path string) string {
	for range maxLinks {
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(cmp.Or(folder, ".")); err == nil {
			folder = resolved
		}
		path = filepath.Join(folder, name)
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			next = folder + string(filepath.Separator) + next // Join would resolve ".." without regard to links.
		}
		path = next
	}
	return path
}

// syncFolder makes a rename durable, where the system lets a folder be synced.
func syncFolder(folder string) {
	if f, err := os.Open(folder); err == nil {
		_ = f.Sync()
		f.Close()
	}
}
