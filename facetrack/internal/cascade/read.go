package cascade

import (
	"fmt"
	"io"

	"github.com/flinch-game/flinch/facetrack/internal/files"
)

const maxFileSize = 32 << 20 // bytes; ten times the largest that OpenCV ships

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
