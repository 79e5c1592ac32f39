package output

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/flinch-game/flinch/internal/base/atomicfile"
)

const lockTimeout = 5 * time.Second

// AppendLines opens a text file that others read while it grows, such as a log. It adds to a file of the same kind,
// and refuses any other. Give each Write whole lines: if the disk takes only a part, that part is rolled back.
func AppendLines(path string, kind Kind, inputs ...string) (io.WriteCloser, error) {
	if err := Check(path, kind, inputs...); err != nil {
		return nil, err
	}
	if IsStream(path) {
		return openStream(path)
	}
	_, statErr := os.Stat(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return nil, atomicfile.Blame(path, err)
	}
	return &lineFile{file: file, created: statErr != nil, midLine: endsMidLine(path)}, nil
}

func endsMidLine(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	if _, err := file.Seek(-1, io.SeekEnd); err != nil {
		return false // The file is empty.
	}
	var last [1]byte
	_, err = file.Read(last[:])
	return err == nil && last[0] != '\n'
}

type lineFile struct {
	file    *os.File
	created bool // whether there was no such file before
	midLine bool // whether a crash has left the last line without its end
	failed  bool
}

func (f *lineFile) Write(lines []byte) (int, error) {
	data := lines
	if f.midLine {
		data = append([]byte("\n"), lines...)
	}
	n, err := f.file.Write(data)
	if err != nil {
		f.failed = true
		f.rollBack(int64(n))
		return 0, err
	}
	f.midLine = false
	return len(lines), nil
}

// rollBack removes the last n bytes written, unless another process has appended since.
func (f *lineFile) rollBack(n int64) {
	end, seekErr := f.file.Seek(0, io.SeekCurrent)
	named, statErr := os.Stat(f.file.Name())
	if n > 0 && seekErr == nil && statErr == nil && named.Size() == end {
		_ = os.Truncate(f.file.Name(), end-n) // Windows cannot truncate through a handle that appends.
	}
}

// Close closes the file, and removes it if it is new and every write failed.
func (f *lineFile) Close() error {
	info, err := f.file.Stat()
	if err := cmp.Or(err, f.file.Close()); err != nil {
		return err
	}
	if f.created && f.failed && info.Size() == 0 {
		return os.Remove(atomicfile.Resolve(f.file.Name()))
	}
	return nil
}

// Rotate begins a file that must outlast a crash while it grows, such as a recording. The file appears with its
// first bytes in it. An earlier one of its kind is kept under a name with the time of its last change, which Rotate
// returns: game.replay becomes game-2026-05-17_21-04-33.replay. A file of another kind is refused.
func Rotate(path string, kind Kind, first []byte) (file io.WriteCloser, earlier string, err error) {
	if IsStream(path) {
		file, err = beginStream(path, first)
		return file, "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	unlock, err := atomicfile.Lock(ctx, path)
	if err != nil {
		return nil, "", err
	}
	defer unlock()
	if err := Check(path, kind); err != nil {
		return nil, "", err
	}
	draft, err := atomicfile.NewDraft(path, Bytes(first))
	if err != nil {
		return nil, "", err
	}
	defer draft.Discard()
	earlier, err = moveAside(atomicfile.Resolve(path))
	if err != nil {
		return nil, "", atomicfile.Blame(path, err)
	}
	if err := draft.Commit(); err != nil {
		return nil, earlier, err
	}
	file, err = openStream(path)
	return file, earlier, err
}

func beginStream(path string, first []byte) (io.WriteCloser, error) {
	stream, err := openStream(path)
	if err != nil {
		return nil, err
	}
	if _, err := stream.Write(first); err != nil {
		stream.Close()
		return nil, atomicfile.Blame(path, err)
	}
	return stream, nil
}

// moveAside renames a file to an unused name with a timestamp, and returns that. It returns "" if there is nothing to keep.
func moveAside(path string) (string, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return "", nil
	} else if err != nil {
		return "", err
	}
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + info.ModTime().Format("-2006-01-02_15-04-05")
	name := stem + extension
	for n := 2; exists(name); n++ {
		name = fmt.Sprintf("%s_%d%s", stem, n, extension)
	}
	return name, robustio.Rename(path, name)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
