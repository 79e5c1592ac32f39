package protocol

import (
	"bytes"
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
	"unicode/utf8"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/textfile"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/host/manifest"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/plugins"
)

const (
	maxFiles         = 300 // A Hello has room for this many checksums. With more files, it has one for each folder.
	maxRuleMegabytes = 16
	maxDifferences   = 3   // A refusal names this many.
	maxPartName      = 100 // A refusal cuts each name to this many characters.
)

// Build describes everything that must be the same on a client and its server. What does not affect a match, such as
// sound or a webcam, is left out.
type Build struct {
	Protocol   int    `json:"protocol"`
	Program    string `json:"program,omitempty"` // its version, if it has one
	Engine     string `json:"engine,omitempty"`  // a checksum of the engine's source, if flinch build made the program
	Plugins    []Part `json:"plugins"`
	Components []Part `json:"components"`
	Events     []Part `json:"events"`
	Buttons    []Part `json:"buttons"`
	Files      []Part `json:"files"`
	Mods       []Mod  `json:"mods,omitempty"`
}

// Part is a named piece of a build, with a checksum of its contents.
type Part struct {
	Name string `json:"name"`
	Sum  string `json:"sum,omitempty"`
	From string `json:"from,omitempty"` // a plugin's module and version, which only messages use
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
	b.Engine = manifest.Current().Engine.Sum
	for _, name := range h.SimPlugins {
		origin := manifest.OriginOf(name)
		b.Plugins = append(b.Plugins, Part{Name: name, Sum: origin.Sum, From: strings.TrimSpace(origin.Module + " " + origin.Version)})
	}
	for _, p := range h.Plugins {
		for _, action := range p.Actions {
			if button := h.Rules.Button(action.Name); button != 0 && slices.Contains(h.SimPlugins, p.Name) {
				b.Buttons = append(b.Buttons, Part{Name: action.Name, Sum: fmt.Sprintf("%x", uint64(button))})
			}
		}
	}
	b.Mods, err = sumMods(h)
	if err != nil {
		return b, err
	}
	b.Files, err = sumFiles(h)
	return b, err
}

func partsOf(records []replication.Record) (parts []Part) {
	for _, r := range records {
		fields, _ := json.Marshal(r.Fields) // Fields hold nothing that cannot be marshalled.
		parts = append(parts, Part{Name: r.Name, Sum: sumOf(string(fields))})
	}
	return parts
}

// sumOf returns a short checksum that ignores the style of line endings.
func sumOf(text string) string {
	return sumOfBytes([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
}

func sumOfBytes(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:6])
}

// sumOfFile returns the checksum of a file. That of a text ignores its encoding, while every byte of a binary file counts.
func sumOfFile(name string, data []byte) string {
	if isDescription(name) || utf8.Valid(data) && !bytes.Contains(data, []byte{0}) {
		return sumOf(textfile.Decode(data))
	}
	return sumOfBytes(data)
}

// isDescription reports whether a file, named in lower case, holds TOML or fuzzy rules.
func isDescription(name string) bool { return path.Ext(name) == ".toml" || path.Ext(name) == ".fcl" }

// affectsRules reports whether a client and its server must have the same copy of a file, named in lower case.
func affectsRules(name string, kinds []plugins.ContentKind) bool {
	declared := false
	for _, kind := range kinds {
		if !kind.Matches(name) {
			continue
		}
		if kind.AffectsRules {
			return true
		}
		declared = true
	}
	// A plugin may read descriptions from a folder without declaring them.
	return !declared && path.Dir(name) != "." && isDescription(name)
}

// sumFiles returns the checksums of the files that affect the rules. The mods' scripts are compared separately.
func sumFiles(h *host.Host) ([]Part, error) {
	files, err := sumEach(h.Content, func(name string) bool {
		isScript := slices.ContainsFunc(h.ScriptKinds, func(kind plugins.ContentKind) bool { return kind.Matches(name) })
		return affectsRules(name, h.Kinds) && (!isScript || h.Content.IsBuiltIn(name))
	})
	if len(files) <= maxFiles {
		return files, err
	}
	folders := map[string]string{}
	for _, file := range files {
		folder, _, _ := strings.Cut(file.Name, "/")
		folders[folder] = sumOf(folders[folder] + file.Name + file.Sum)
	}
	return sortedParts(folders), err
}

// sumEach returns the checksum of each wanted file. Their names are in lower case.
func sumEach(content fs.FS, isWanted func(name string) bool) ([]Part, error) {
	files := map[string]string{}
	err := fs.WalkDir(content, ".", func(name string, entry fs.DirEntry, err error) error {
		key := strings.ToLower(name)
		if err != nil || entry.IsDir() || !isWanted(key) {
			return err
		}
		data, err := assets.Read(content, name, maxRuleMegabytes)
		files[key] = sumOfFile(key, data)
		return err
	})
	return sortedParts(files), err
}

func sortedParts(sums map[string]string) (parts []Part) {
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		parts = append(parts, Part{Name: name, Sum: sums[name]})
	}
	return parts
}

// Admit compares a client's build with the server's, b. It returns how they differ, in words for that player, or nil.
// It names only the first kind of difference, as the others mostly follow from it.
func (b Build) Admit(client Build) error {
	if client.Protocol != b.Protocol {
		return fmt.Errorf("the server speaks version %d of the protocol, and you %d; get the same release of the game", b.Protocol, client.Protocol)
	}
	if differ(client.Program, b.Program) {
		return fmt.Errorf("the server is of version %s, and you have %s", b.Program, Plain(client.Program, maxPartName))
	}
	if differ(client.Engine, b.Engine) {
		return errors.New("your game was built from other source of Flinch than the server; build both from the same archive or commit")
	}
	return cmp.Or(
		diffMods(b.Mods, client.Mods),
		diffParts("plugin", b.Plugins, trustUnknown(b.Plugins, client.Plugins)),
		diffParts("file", b.Files, client.Files),
		diffParts("component", b.Components, client.Components),
		diffParts("event", b.Events, client.Events),
		diffParts("button", b.Buttons, client.Buttons),
	)
}

// differ reports whether two versions or checksums are both known, and are not the same.
func differ(a, b string) bool { return a != b && a != "" && b != "" }

// trustUnknown returns a client's plugins, with the server's checksum wherever either side has none. Only flinch build
// records them, and an author's go run must be able to join.
func trustUnknown(server, client []Part) []Part {
	own := byName(server)
	client = slices.Clone(client)
	for i, p := range client {
		if !differ(p.Sum, own[p.Name].Sum) {
			client[i].Sum = own[p.Name].Sum
		}
	}
	return client
}

func diffParts(kind string, server, client []Part) error {
	if slices.EqualFunc(server, client, func(a, b Part) bool { return a.Name == b.Name && a.Sum == b.Sum }) {
		return nil
	}
	var found []string
	more := 0
	note := func(format string, p Part, detail string) {
		if len(found) == maxDifferences {
			more++
			return
		}
		found = append(found, fmt.Sprintf(format, kind, Plain(p.Name, maxPartName))+detail)
	}
	serverParts := byName(server)
	clientParts := byName(client)
	for _, p := range server {
		if theirs, has := clientParts[p.Name]; !has {
			note("the server has the %s %q, which you lack", p, describeOrigin(p))
		} else if theirs.Sum != p.Sum {
			note("your %s %q differs from the server's", p, compareOrigins(p, theirs))
		}
	}
	for _, p := range client {
		if _, has := serverParts[p.Name]; !has {
			note("you have the %s %q, which the server lacks", p, "")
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

func describeOrigin(p Part) string {
	if p.From == "" {
		return ""
	}
	return " (" + Plain(p.From, maxPartName) + ")"
}

func compareOrigins(server, client Part) string {
	if server.From == "" {
		return ""
	}
	if server.From == client.From {
		return " (two different copies of " + Plain(server.From, maxPartName) + ")"
	}
	return fmt.Sprintf(" (you have %s, and it has %s)", Plain(client.From, maxPartName), Plain(server.From, maxPartName))
}

func byName(parts []Part) map[string]Part {
	named := map[string]Part{}
	for _, p := range parts {
		named[p.Name] = p
	}
	return named
}
