package cascade

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/flinch-game/flinch/facetrack/internal/files"
)

const maxFileSize = 32 << 20 // bytes; ten times the largest that OpenCV ships

// Load has a detector read a cascade file. With an empty path it reads the one that [Find] finds, and the profile
// cascade if a usable one lies beside that.
func Load[T any](path string, read func(path string) (T, error)) (frontal, profile T, err error) {
	if path != "" {
		frontal, err = read(path)
		return frontal, profile, err
	}
	path, err = Find()
	if err != nil {
		return frontal, profile, err
	}
	frontal, err = read(path)
	if err != nil {
		return frontal, profile, err
	}
	// Frontal faces can be tracked without the profile cascade, so its error is dropped.
	profile, _ = read(filepath.Join(filepath.Dir(path), profileName))
	return frontal, profile, nil
}

// Read parses a cascade file. Its errors are one line that names the file and
// says what to do.
func Read(path string) (*Model, error) {
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, maxFileSize))
	if err != nil {
		return nil, files.Error(path, err)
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
