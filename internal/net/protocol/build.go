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
	mostFiles       = 300 // that a Hello has room for; beyond them, it has a sum for each folder
	fileMegabytes   = 16
	mostDifferences = 3   // that a refusal names
	longestPart     = 100 // characters of a name in it
)

// Of the content, the rules are read from descriptions and fuzzy rules. Those in some folders
// only look or sound, and of the maps just the one that is played matters.
var (
	ruleFiles   = []string{".toml", ".fcl"}
	idleFolders = []string{"maps", "materials", "sounds"}
)

// Build is what must be the same at both ends. What shapes no match, such as sound or a webcam, is no part of it.
type Build struct {
	Protocol   int    `json:"protocol"`
	Program    string `json:"program,omitempty"` // its version, if it has one
	Plugins    []Part `json:"plugins"`
	Components []Part `json:"components"`
	Events     []Part `json:"events"`
	Buttons    []Part `json:"buttons"`
	Files      []Part `json:"files"`
}

// Part is something with a name, and a fingerprint of what else there is to it.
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
		if slices.Contains(idleFolders, key) && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() || path.Dir(key) == "." || !slices.Contains(ruleFiles, path.Ext(key)) {
			return err
		}
		data, err := assets.Read(content, name, fileMegabytes)
		files[key] = sumOf(textfile.Decode(data))
		return err
	})
	if len(files) <= mostFiles {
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

// Admit is for a server's build. It returns how a client's differs, in words for that player, or nil.
// It names only the first kind of difference, as the others mostly follow from it.
func (b Build) Admit(client Build) error {
	if client.Protocol != b.Protocol {
		return fmt.Errorf("the server speaks version %d of the protocol, and you %d; get the same release of the game", b.Protocol, client.Protocol)
	}
	if client.Program != b.Program && client.Program != "" && b.Program != "" {
		return fmt.Errorf("the server is of version %s, and you have %s", b.Program, Plain(client.Program, longestPart))
	}
	return cmp.Or(
		differ("plugin", b.Plugins, client.Plugins),
		differ("file", b.Files, client.Files),
		differ("component", b.Components, client.Components),
		differ("event", b.Events, client.Events),
		differ("button", b.Buttons, client.Buttons),
	)
}

func differ(kind string, server, client []Part) error {
	if slices.Equal(server, client) {
		return nil
	}
	var found []string
	more := 0
	note := func(format string, p Part) {
		if len(found) == mostDifferences {
			more++
			return
		}
		found = append(found, fmt.Sprintf(format, kind, Plain(p.Name, longestPart)))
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
