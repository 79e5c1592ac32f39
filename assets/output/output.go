// Package output writes a command's output files atomically, and never loses a file that the user has. It replaces
// only an empty file or one of the same kind, and never one of the command's inputs. A file is written to a hidden
// temporary file, the draft, which is renamed into place when it is complete. A full disk or a kill therefore leaves
// the old file intact, and no part of a new one.
//
// Links are followed. A device or a pipe, such as /dev/stdout, is written to and never replaced.
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/flinch-game/flinch/internal/base/atomicfile"
)

// Write writes one file, as a [Batch] does.
func Write(path string, kind Kind, write func(*os.File) error, inputs ...string) error {
	batch := Batch{Inputs: inputs}
	defer batch.Discard()
	if err := batch.Replace(path, kind, write); err != nil {
		return err
	}
	return batch.Commit()
}

// Bytes returns a function that writes some data, for [Write] or a [Batch].
func Bytes(data []byte) func(*os.File) error {
	return func(file *os.File) error {
		_, err := file.Write(data)
		return err
	}
}

// Batch is some files that belong together: none appears until all are whole. The zero value is ready for use.
// Defer Discard, add the files, and call Commit.
//
// A function that writes a file is given an empty draft, which it must not close. The draft can seek, and its name
// has the file's extension, so another program can be told to fill it.
type Batch struct {
	Inputs []string // the files that the command reads; Commit also heeds those that were added meanwhile

	files   []pending
	folders []string // that Create made, the outermost first
}

// pending is a file that waits for Commit.
type pending struct {
	path  string
	kind  *Kind // nil if the file must be new
	draft draft
}

// draft is the uncommitted contents of a file or a stream.
type draft interface {
	Commit() error
	Discard()
}

// Replace adds a file that may take the place of one of its kind. Its folder must exist.
func (b *Batch) Replace(path string, kind Kind, write func(*os.File) error) (err error) {
	if err := Check(path, kind, b.Inputs...); err != nil {
		return err
	}
	file := pending{path: path, kind: &kind}
	if IsStream(path) {
		file.draft, err = newStreamDraft(path, write)
	} else {
		file.draft, err = atomicfile.NewDraft(path, write)
	}
	if err == nil {
		b.files = append(b.files, file)
	}
	return err
}

// Create adds a file that must not exist yet, and makes its folder. If it exists, the error wraps [fs.ErrExist].
func (b *Batch) Create(path string, write func(*os.File) error) error {
	if _, err := os.Lstat(path); err == nil {
		return existsError{path}
	}
	if err := b.makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	d, err := atomicfile.NewDraft(path, write)
	if err == nil {
		b.files = append(b.files, pending{path: path, draft: newFileDraft{d, path}})
	}
	return err
}

func (b *Batch) makeFolder(folder string) error {
	var missing []string
	for at := folder; at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Lstat(at); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, at)
	}
	slices.Reverse(missing)
	b.folders = append(b.folders, missing...)
	err := os.MkdirAll(folder, 0o777)
	if errors.Is(err, fs.ErrExist) { // A broken link is in the way. That must not be reported as the file existing.
		return fmt.Errorf("%s is not a folder", folder)
	}
	return atomicfile.Blame(folder, err)
}

// Commit puts the files in place, in the order in which they were added. If that fails, it removes those that Create added.
func (b *Batch) Commit() error {
	for _, file := range b.files {
		if file.kind == nil {
			continue
		}
		if err := Check(file.path, *file.kind, b.Inputs...); err != nil {
			return err
		}
	}
	for i, file := range b.files {
		if err := file.draft.Commit(); err != nil {
			removeCreated(b.files[:i])
			return err
		}
	}
	b.folders = nil
	b.Discard()
	return nil
}

func removeCreated(files []pending) {
	for _, file := range files {
		if file.kind == nil {
			os.Remove(file.path)
		}
	}
}

// Discard removes whatever has not been committed, and the folders that were made for it.
func (b *Batch) Discard() {
	for _, file := range b.files {
		file.draft.Discard()
	}
	for _, folder := range slices.Backward(b.folders) {
		os.Remove(folder) // This spares one that is not empty.
	}
	b.files = nil
	b.folders = nil
}

// newFileDraft is the draft of a file that must not exist.
type newFileDraft struct {
	*atomicfile.Draft
	path string
}

func (d newFileDraft) Commit() error {
	err := d.CommitNew()
	if errors.Is(err, fs.ErrExist) {
		return existsError{d.path}
	}
	return err
}

type existsError struct{ path string }

func (e existsError) Error() string {
	return fmt.Sprintf("%s is there already: choose another name", e.path)
}

func (existsError) Unwrap() error { return fs.ErrExist }
