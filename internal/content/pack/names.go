package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const maxNameLength = 512 // bytes

// Key returns a name's canonical form: lower case and Unicode NFC, as macOS writes accents decomposed.
func Key(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// IsJunk reports whether a name is that of a hidden, backup or metadata file from an editor, an archiver or version
// control, or lies in such a folder.
func IsJunk(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if strings.HasPrefix(part, ".") || strings.HasSuffix(part, "~") || part == "__MACOSX" || strings.EqualFold(part, "thumbs.db") {
			return true
		}
	}
	return false
}

// cleanName returns a name in the form that package fs requires. It refuses one that would lead out of the pack.
func cleanName(written string) (string, error) {
	name := strings.TrimPrefix(strings.ReplaceAll(written, `\`, "/"), "./")
	switch {
	case len(name) > maxNameLength:
		return "", fmt.Errorf("its name is longer than the limit of %d bytes", maxNameLength)
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", errors.New("its name has a control character")
	case !fs.ValidPath(name) || name == "." || strings.Contains(name, ":"):
		return "", errors.New("its name must be a plain path within the pack")
	}
	return name, nil
}

// checkDistinct refuses names that the game could not tell apart.
func checkDistinct(names []string) error {
	seen := make(map[string]string, len(names))
	for _, name := range names {
		if other, taken := seen[Key(name)]; taken {
			return fmt.Errorf("%s and %s are one name, as letter case does not count: rename one", other, name)
		}
		seen[Key(name)] = name
	}
	return nil
}
