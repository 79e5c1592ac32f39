// Package files opens the files that a player names, with errors that are fit to show.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Open opens a file for reading. It refuses pipes and devices, which might never end or even open.
func Open(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not an ordinary file: check the path", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, Error(path, err)
	}
	return file, nil
}

// Error words a failure of the file system as one line that names the file once.
func Error(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("%s: %w: check the path", path, err)
}

// Absolute keeps a library from reading a name such as "take:2.mp4" as a URL.
func Absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
