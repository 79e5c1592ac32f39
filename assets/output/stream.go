package output

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/flinch-game/flinch/internal/base/atomicfile"
)

// IsStream reports whether a path leads to a device, a pipe or something that the shell has opened for this process.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return false
	}
	isDescriptor := strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
	return !info.Mode().IsRegular() || isDescriptor || standardStream(path) != nil
}

// standardStream returns standard output or standard error, if a path leads to the same place.
func standardStream(path string) *os.File {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() && info.Mode()&os.ModeSocket == 0 {
		return nil // Opening a pipe or a terminal again does no harm.
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && os.SameFile(info, open) {
			return stream
		}
	}
	return nil
}

// openStream opens a stream for writing. Where the shell has sent standard output to a file, that is shared and not
// opened again, since two descriptors would write over each other.
func openStream(path string) (io.WriteCloser, error) {
	if stream := standardStream(path); stream != nil {
		return nopCloser{stream}, nil
	}
	stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, atomicfile.Blame(path, err)
	}
	return stream, nil
}

// nopCloser wraps a stream that must stay open.
type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }

// streamDraft is a temporary file that holds what a device or a pipe is to receive.
type streamDraft struct {
	path string
	file *os.File
}

func newStreamDraft(path string, write func(*os.File) error) (*streamDraft, error) {
	file, err := os.CreateTemp("", "flinch-*"+filepath.Ext(path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	d := &streamDraft{path, file}
	if err := write(file); err != nil {
		d.Discard()
		return nil, atomicfile.Retitle(err, file.Name(), path)
	}
	return d, nil
}

func (d *streamDraft) Commit() error {
	if _, err := d.file.Seek(0, io.SeekStart); err != nil {
		return atomicfile.Blame(d.path, err)
	}
	stream, err := openStream(d.path)
	if err != nil {
		return err
	}
	_, err = io.Copy(stream, d.file)
	return atomicfile.Blame(d.path, cmp.Or(err, stream.Close()))
}

func (d *streamDraft) Discard() {
	d.file.Close()
	os.Remove(d.file.Name())
}
