// Package textfile reads text as people's editors save it.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file's bytes, and refuses a file of more than the given megabytes.
// Its errors begin with the path.
func Read(path string, megabytes int64) ([]byte, error) {
	return ReadFrom(func() (fs.File, error) { return os.Open(path) }, path, megabytes)
}

// ReadFrom is Read for a file that the caller opens. Its errors begin with the given name.
func ReadFrom(open func() (fs.File, error), name string, megabytes int64) ([]byte, error) {
	var data []byte
	file, err := open()
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(file, megabytes<<20+1))
		err = errors.Join(err, file.Close())
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if int64(len(data)) > megabytes<<20 {
		return nil, fmt.Errorf("%s: larger than the limit of %d MB", name, megabytes)
	}
	return data, nil
}

// Decode returns the text in UTF-8, with no byte order mark and with "\n"
// between lines. It takes UTF-8, UTF-16 with a mark, and Windows-1252.
func Decode(data []byte) string {
	data = bytes.TrimPrefix(data, []byte("\ufeff")) // What follows the mark may still not be UTF-8.
	var unmarked transform.Transformer = transform.Nop
	if !utf8.Valid(data) {
		unmarked = charmap.Windows1252.NewDecoder()
	}
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(unmarked), data); err == nil {
		data = decoded
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
}
