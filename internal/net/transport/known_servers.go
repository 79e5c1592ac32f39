package transport

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/base/atomicfile"
	"github.com/flinch-game/flinch/internal/base/textfile"
)

const (
	knownHeading   = "flinch known servers 1"
	knownMegabytes = 4
)

// KnownServers implements trust on first use: it remembers each server's key from the first time that it is joined.
type KnownServers struct {
	File string
	Warn func(error) // optional; it is told when the file cannot be written
}

// KeyChanged is the error of a server whose key is not the one remembered.
type KeyChanged struct {
	Address, Known, Offered, File string
}

func (e *KeyChanged) Error() string {
	return fmt.Sprintf("the key of %s has changed from %s to %s, so someone may be posing as that server; if its owner confirms the new key, delete the server's line from %s",
		e.Address, e.Known, e.Offered, e.File)
}

// Trust returns what Dial needs for an address. It fails with a [*KeyChanged], or for a file that is damaged, but not
// for one that cannot be written.
func (k KnownServers) Trust(address string) func(fingerprint string) error {
	return func(offered string) error {
		keys, err := k.read()
		if err != nil {
			return err
		}
		known := keys[strings.ToLower(address)]
		if known == "" {
			known, err = k.remember(address, offered, false)
		}
		if err != nil && k.Warn != nil {
			k.Warn(fmt.Errorf("the server's key will not be remembered: %w", err))
		}
		if err == nil && known != offered {
			return &KeyChanged{Address: address, Known: known, Offered: offered, File: k.File}
		}
		return nil
	}
}

// Accept remembers a key for an address, in place of any other.
func (k KnownServers) Accept(address, fingerprint string) error {
	_, err := k.remember(address, fingerprint, true)
	return err
}

// remember stores a key, and returns the one that the address then has. Unless it is to replace, it leaves
// one that another game has stored meanwhile.
func (k KnownServers) remember(address, fingerprint string, replace bool) (stored string, err error) {
	address = strings.ToLower(address)
	err = atomicfile.Update(k.File, func() error {
		keys, err := k.read()
		if err != nil {
			return err
		}
		if replace || keys[address] == "" {
			keys[address] = fingerprint
		}
		stored = keys[address]
		return atomicfile.Write(k.File, []byte(formatKnown(keys)))
	})
	return stored, err
}

func (k KnownServers) read() (map[string]string, error) {
	if info, err := os.Stat(k.File); err != nil || info.Mode().Type() == fs.ModeDir {
		return map[string]string{}, nil // no key can have been kept there
	}
	data, err := textfile.Read(k.File, knownMegabytes)
	if err != nil {
		return nil, err
	}
	keys, err := parseKnown(textfile.Decode(data))
	if err != nil {
		return nil, fmt.Errorf("%s:%w", k.File, err)
	}
	return keys, nil
}

// parseKnown reads a heading, and then an address and a fingerprint on each line. Its errors begin with the line.
func parseKnown(text string) (map[string]string, error) {
	keys := map[string]string{}
	headed := false
	for i, line := range strings.Split(text, "\n") {
		var err error
		switch words := strings.Fields(line); {
		case len(words) == 0 || strings.HasPrefix(words[0], "#"):
		case !headed:
			headed = strings.EqualFold(strings.Join(words, " "), knownHeading)
			if !headed {
				err = fmt.Errorf("the file should begin with %q: it is damaged, or of a later version", knownHeading)
			}
		case len(words) != 2 || !strings.HasPrefix(words[1], fingerprintPrefix):
			err = errors.New("a line should be an address and a fingerprint: mend or delete it")
		default:
			keys[strings.ToLower(words[0])] = words[1]
		}
		if err != nil {
			return nil, fmt.Errorf("%d: %w", i+1, err)
		}
	}
	return keys, nil
}

func formatKnown(keys map[string]string) string {
	var text strings.Builder
	fmt.Fprintln(&text, knownHeading)
	for _, address := range slices.Sorted(maps.Keys(keys)) {
		fmt.Fprintln(&text, address, keys[address])
	}
	return text.String()
}
