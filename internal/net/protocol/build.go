package protocol

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/textfile"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/replication"
)

const (
	maxFiles       = 300 // that a Hello has room for; beyond them, it has a sum for each folder
	fileMegabytes  = 16
	maxDifferences = 3   // that a refusal names
	maxPartName    = 100 // characters of each such name
)

// The content that affects the rules is descriptions and fuzzy rules. The ignored folders affect only looks and sound,
// or hold maps, of which only the one being played matters.
var (
	ruleFiles      = []string{".toml", ".fcl"}
	ignoredFolders = []string{"maps", "materials", "sounds"}
)

// Build describes everything that must be the same on a client and its server. What does not affect a match, such as
// sound or a webcam, is left out.
type Build struct {
	Protocol   int    `json:"protocol"`
	Program    string `json:"program,omitempty"` // its version, if it has one
	Plugins    []Part `json:"plugins"`
	Components []Part `json:"components"`
	Events     []Part `json:"events"`
	Buttons    []Part `json:"buttons"`
	Files      []Part `json:"files"`
}

// Part is a named piece of a build, with a fingerprint of its contents.
type Part struct {
	Name string `json:"name"`
	Sum  string `json:"sum,omitempty"`
}

// BuildOf describes a program and its content.
func BuildOf(h *host.Host) (Build, error) {
	schema, err := replication.SchemaOf(h.Rules)
	if err != nil {
		return Build{}, err
	}
	b := Build{Protocol: Version, Components: partsOf(schema.Components), Events: partsOf(schema.Events)}
	if version := host.Version(); version != host.Unversioned {
		b.Program = strings.TrimSuffix(version, "+dirty")
	}
	for _, name := range h.Shapers {
		b.Plugins = append(b.Plugins, Part{Name: name})
	}
	for _, p := range h.Plugins {
		for _, action := range p.Actions {
			if button := h.Rules.Button(action.Name); button != 0 && slices.Contains(h.Shapers, p.Name) {
				b.Buttons = append(b.Buttons, Part{action.Name, fmt.Sprintf("%x", uint64(button))})
			}
		}
	}
	b.Files, err = sumFiles(h.Content)
	return b, err
}

func partsOf(records []replication.Record) (parts []Part) {
	for _, r := range records {
		fields, _ := json.Marshal(r.Fields) // it holds nothing that could fail
		parts = append(parts, Part{r.Name, sumOf(string(fields))})
	}
	return parts
}

// sumOf returns a short fingerprint, which is the same whichever way the lines end.
func sumOf(text string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	return hex.EncodeToString(sum[:6])
}

func sumFiles(content fs.FS) ([]Part, error) {
	files, folders := map[string]string{}, map[string]string{}
	err := fs.WalkDir(content, ".", func(name string, entry fs.DirEntry, err error) error {
		key := strings.ToLower(name)
		if slices.Contains(ignoredFolders, key) && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() || path.Dir(key) == "." || !slices.Contains(ruleFiles, path.Ext(key)) {
			return err
		}
		data, err := assets.Read(content, name, fileMegabytes)
		files[key] = sumOf(textfile.Decode(data))
		return err
	})
	if len(files) <= maxFiles {
		return sorted(files), err
	}
	for _, file := range sorted(files) {
		folder, _, _ := strings.Cut(file.Name, "/")
		folders[folder] = sumOf(folders[folder] + file.Name + file.Sum)
	}
	return sorted(folders), err
}

func sorted(sums map[string]string) (parts []Part) {
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		parts = append(parts, Part{name, sums[name]})
	}
	return parts
}

// Admit compares a client's build with the server's, b. It returns how they differ, in words for that player, or nil.
// It names only the first kind of difference, as the others mostly follow from it.
func (b Build) Admit(client Build) error {
	if client.Protocol != b.Protocol {
		return fmt.Errorf("the server speaks version %d of the protocol, and you %d; get the same release of the game", b.Protocol, client.Protocol)
	}
	if client.Program != b.Program && client.Program != "" && b.Program != "" {
		return fmt.Errorf("the server is of version %s, and you have %s", b.Program, Plain(client.Program, maxPartName))
	}
	return cmp.Or(
		diffParts("plugin", b.Plugins, client.Plugins),
		diffParts("file", b.Files, client.Files),
		diffParts("component", b.Components, client.Components),
		diffParts("event", b.Events, client.Events),
		diffParts("button", b.Buttons, client.Buttons),
	)
}

func diffParts(kind string, server, client []Part) error {
	if slices.Equal(server, client) {
		return nil
	}
	var found []string
	more := 0
	note := func(format string, p Part) {
		if len(found) == maxDifferences {
			more++
			return
		}
		found = append(found, fmt.Sprintf(format, kind, Plain(p.Name, maxPartName)))
	}
	ours, theirs := sumsOf(server), sumsOf(client)
	for _, p := range server {
		if sum, has := theirs[p.Name]; !has {
			note("the server has the %s %q, which you lack", p)
		} else if sum != p.Sum {
			note("your %s %q differs from the server's", p)
		}
	}
	for _, p := range client {
		if _, has := ours[p.Name]; !has {
			note("you have the %s %q, which the server lacks", p)
		}
	}
	if len(found) == 0 {
		return fmt.Errorf("your %ss are in another order than the server's", kind)
	}
	if more > 0 {
		found = append(found, fmt.Sprintf("and %d more", more))
	}
	return errors.New(strings.Join(found, "; "))
}

func sumsOf(parts []Part) map[string]string {
	sums := map[string]string{}
	for _, p := range parts {
		sums[p.Name] = p.Sum
	}
	return sums
}
