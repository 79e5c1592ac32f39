package cascade

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

const maxFileSize = 32 << 20 // bytes; ten times the largest that OpenCV ships

// Read parses a cascade file. Its errors are one line that names the file and
// says what to do.
func Read(path string) (*Model, error) {
	// A pipe or a device might never end, or even open.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not an ordinary file: check the path", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, pathError(path, err)
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, maxFileSize))
	if err != nil {
		return nil, pathError(path, err)
	}
	model, err := Parse(text)
	if err != nil {
		return nil, Unusable(path, err)
	}
	return model, nil
}

// Unusable words the reason why a file cannot serve as a cascade.
func Unusable(path string, reason error) error {
	return fmt.Errorf("%s: not a usable cascade (%w): use OpenCV's %s", path, reason, frontalName)
}

func pathError(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("%s: %w: check the path", path, err)
}
