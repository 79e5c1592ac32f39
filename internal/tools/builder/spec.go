package builder

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/flinch-game/flinch/internal/tools/engine"
)

type specKind int

const (
	folderSpec specKind = iota
	gitSpec
	moduleSpec
)

// spec is a parsed argument of --with.
type spec struct {
	text     string // as it was given, but with no password
	kind     specKind
	location string // an absolute folder, what git clones, or a module or package path
	version  string // what follows the @
}

var (
	urlPrefix = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+]*://[^/]*`)
	scpPrefix = regexp.MustCompile(`^(\w[\w.-]*@)?\w[\w.-]+:`) // as in git@host:path; one letter would be a drive

	validVersion = regexp.MustCompile(`^[^-\s\pC][^\s\pC]*$`)
)

func parseSpecs(texts []string) (specs []spec, err error) {
	for _, text := range texts {
		s, err := parseSpec(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.text, err)
		}
		specs = append(specs, s)
	}
	return specs, nil
}

// parseSpec decides what an argument names. A folder that exists wins over a module path that is spelt the same.
func parseSpec(text string) (s spec, err error) {
	s = spec{text: redact(text)}
	if strings.TrimSpace(text) == "" {
		return spec{text: "--with"}, errors.New("it is empty: give a module, a folder or a git URL")
	}
	prefix := urlPrefix.FindString(text)
	if prefix == "" && !exists(text) {
		prefix = scpPrefix.FindString(text)
	}
	location, versioned := text, false
	if at := strings.LastIndex(text, "@"); at >= len(prefix) && !exists(strings.TrimPrefix(text, "file://")) {
		location, s.version, versioned = text[:at], text[at+1:], true
	}
	switch {
	case prefix != "":
		s.kind = gitSpec
		s.location = strings.TrimPrefix(location, "git+")
	case exists(location) && (!versioned || isRepository(location) || !engine.IsModulePath(location)):
		s.kind, err = kindOfFolder(location, versioned)
		if err == nil {
			s.location, err = filepath.Abs(location)
		}
	case engine.IsModulePath(location):
		s.kind = moduleSpec
		s.location = location
	default:
		err = errors.New("there is no such folder, and it is neither a module path nor a git URL")
	}
	if err == nil && versioned && !validVersion.MatchString(s.version) {
		err = errors.New("give a version, a tag, a branch or a commit after the @")
	}
	return s, err
}

func kindOfFolder(dir string, versioned bool) (specKind, error) {
	info, err := os.Stat(dir)
	switch {
	case err != nil || !info.IsDir():
		return 0, errors.New("it is a file: give the folder of a module")
	case isBare(dir) || versioned && isRepository(dir):
		return gitSpec, nil
	case versioned:
		return 0, errors.New("the folder is not a git repository, so it has no versions: leave out the @")
	}
	return folderSpec, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isBare(dir string) bool {
	return exists(filepath.Join(dir, "HEAD")) && exists(filepath.Join(dir, "objects")) && exists(filepath.Join(dir, "refs"))
}

func isRepository(dir string) bool { return isBare(dir) || exists(filepath.Join(dir, ".git")) }

// redact hides the password or the token in a URL.
func redact(text string) string {
	prefix := urlPrefix.FindString(text)
	address, err := url.Parse(prefix)
	if err != nil || address.User == nil || !strings.HasPrefix(address.Scheme, "http") {
		return text
	}
	address.User = nil
	return address.String() + text[len(prefix):]
}
