package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/flinch-game/flinch/internal/base/atomicfile"
)

const headSize = 1024 // bytes

// Kind is a file format. It is recognised by a file's first bytes, and not by its name.
type Kind struct {
	Name    string                 // for messages, with its article: "a PNG picture"
	Matches func(head []byte) bool // is given the first 1,024 bytes, or all of a shorter file
}

// Magic returns the kind of the files that begin with some bytes.
func Magic(name, magic string) Kind {
	return Kind{name, func(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) }}
}

// PNG returns the kind of PNG pictures.
func PNG() Kind { return Magic("a PNG picture", "\x89PNG\r\n\x1a\n") }

// WAV returns the kind of WAV sounds.
func WAV() Kind {
	return Kind{"a WAV sound", func(head []byte) bool {
		return len(head) >= 12 && string(head[:4]) == "RIFF" && string(head[8:12]) == "WAVE"
	}}
}

// Check returns why a file of some kind may not be written at a path, or nil. Whatever writes a file checks too, so
// this is for failing before long work.
func Check(path string, kind Kind, inputs ...string) error {
	if folder, name := filepath.Split(path); folder != "" && name == "" {
		return fmt.Errorf("%s is a folder: give the name of a file", path)
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		target := atomicfile.Resolve(path)
		if _, errTarget := os.Stat(target); errTarget == nil { // The path enters a missing folder, and leaves it by "..".
			return atomicfile.Blame(path, err)
		}
		_, err = os.Stat(filepath.Dir(target))
		return atomicfile.Blame(path, err)
	}
	switch {
	case err != nil:
		return atomicfile.Blame(path, err)
	case info.IsDir():
		return fmt.Errorf("%s is a folder: give the name of a file", path)
	case info.Mode().IsRegular() && slices.ContainsFunc(inputs, func(input string) bool { return isFile(input, info) }):
		return fmt.Errorf("%s is a file that this command reads: choose another name", path)
	case IsStream(path):
		return nil
	}
	if err := atomicfile.CheckWritable(path, info); err != nil {
		return err
	}
	head, err := readHead(path)
	if err != nil {
		return atomicfile.Blame(path, err)
	}
	if len(head) > 0 && !kind.Matches(head) {
		return fmt.Errorf("%s is there already, and is not %s: choose another name, or delete it", path, kind.Name)
	}
	return nil
}

func readHead(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, headSize))
}

func isFile(path string, info fs.FileInfo) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}

// Collide reports whether two outputs would be one file, which need not exist yet. Streams may be shared.
func Collide(a, b string) bool {
	if info, err := os.Stat(a); err == nil {
		return isFile(b, info) && !IsStream(a)
	}
	a, b = atomicfile.Resolve(a), atomicfile.Resolve(b)
	folder, err := os.Stat(filepath.Dir(a))
	return err == nil && isFile(filepath.Dir(b), folder) && filepath.Base(a) == filepath.Base(b)
}
