package pack

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const maxModName = 40 // characters

var (
	validModName = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)
	copyNumber   = regexp.MustCompile(`\s*\(\d+\)$`) // which a browser adds to a second download
	separators   = regexp.MustCompile(`[^a-z0-9_]+`)
)

// HasExtension reports whether a file is named as a pack is.
func HasExtension(file string) bool {
	extension := strings.ToLower(filepath.Ext(file))
	return extension == ".pack" || extension == ".zip"
}

// TrimExtension returns a file's name without the extension of a pack.
func TrimExtension(file string) string {
	if !HasExtension(file) {
		return file
	}
	return strings.TrimSuffix(file, filepath.Ext(file))
}

// NameFor returns the name of a mod whose manifest gives none, from that of its folder or pack. It is valid as a
// plugin's name. Both "Vampire Mod" and "vampire-mod (1).pack" give "vampire-mod".
func NameFor(file string) string {
	stem := copyNumber.ReplaceAllString(Key(TrimExtension(file)), "")
	unaccented := strings.Map(dropAccent, norm.NFD.String(stem))
	name := strings.Trim(separators.ReplaceAllString(unaccented, "-"), "-")
	if name == "" || name[0] < 'a' {
		name = strings.TrimSuffix("mod-"+name, "-")
	}
	isLost := func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }
	if len(name) <= maxModName && !strings.ContainsFunc(unaccented, isLost) {
		return name
	}
	// A checksum tells apart names that differ only in what has been dropped.
	sum := fmt.Sprintf("-%08x", crc32.ChecksumIEEE([]byte(stem)))
	return name[:min(len(name), maxModName-len(sum))] + sum
}

func dropAccent(r rune) rune {
	if unicode.Is(unicode.Mn, r) {
		return -1
	}
	return r
}

func checkModName(name string) error {
	if name == "" || len(name) <= maxModName && validModName.MatchString(name) {
		return nil
	}
	return fmt.Errorf("a mod's name is up to %d lower-case letters, digits, - and _, and begins with a letter, such as %q", maxModName, NameFor(name))
}
