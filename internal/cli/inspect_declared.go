package cli

import (
	"errors"
	"fmt"
	"io/fs"
	stdmaps "maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// declaredReport is the result of inspecting a file of a kind that a plugin declares.
type declaredReport struct {
	Kind   string             `json:"kind"`
	Name   string             `json:"name"`
	Values map[string]float32 `json:"values,omitzero"`
}

// buildsOwnRules reports whether a command builds the host's rules itself. Inspecting a plugin's file does, because
// each plugin's Simulate runs only once, and has to see that file.
func (p *program) buildsOwnRules(command plugins.Subcommand, call plugins.Call) bool {
	if command.Name != inspectCommand {
		return false
	}
	_, declared := p.pluginKindOf(call.Args[0])
	return declared
}

// inspectDeclared overlays a file's mod on the content, and has the plugin that declares its kind inspect it.
func (p *program) inspectDeclared(call plugins.Call, kind plugins.ContentKind) error {
	name, err := p.overlayModOf(call.Args[0], kind)
	if err != nil {
		return err
	}
	rules := p.host.Rules
	buildRules := sync.OnceValue(p.host.BuildRules)
	report, err := kind.Inspect(plugins.Inspection{
		Content: rules.Content,
		File:    name,
		Rules:   func() (*sim.Rules, error) { return rules, buildRules() },
		Lay: func(m *maps.Map) error {
			if err := buildRules(); err != nil {
				return err
			}
			return privileged.Of(rules).Lay(m)
		},
	})
	if err != nil {
		return err
	}
	// The plugins check what the file alone cannot show, such as that its name is free.
	if err := buildRules(); err != nil {
		return err
	}
	for _, warning := range report.Warnings {
		p.printError(warning)
	}
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	r := declaredReport{Kind: kind.Name, Name: strings.ToLower(stem), Values: report.Values}
	text := fmt.Sprintf("%s %q\n", r.Kind, r.Name)
	for _, key := range slices.Sorted(stdmaps.Keys(r.Values)) {
		text += fmt.Sprintf("%s: %.6g\n", key, r.Values[key])
	}
	if report.Summary != "" {
		text += report.Summary + "\n"
	}
	return printResult(call, r, text)
}

// overlayModOf adds the mod that a file lies in to the rules' content, and returns the file's path there.
func (p *program) overlayModOf(file string, kind plugins.ContentKind) (name string, err error) {
	const maxMegabytes = 256 // as for a file in a pack
	folder, name := splitMod(file, kind)
	mod := assets.Folder(folder)
	if _, err := assets.Read(mod, name, maxMegabytes); err != nil {
		return "", err
	}
	if strings.HasPrefix(path.Base(name), ".") {
		return "", fmt.Errorf("%s: the game ignores hidden files", file)
	}
	if kind.InspectAlone {
		p.host.Rules.Content = isolatedMod{mod: mod, game: p.host.Content, kind: kind, name: name}
		return name, nil
	}
	return name, p.host.Content.AddFolder(folder)
}

// isolatedMod is a file system of a mod over the game's content, in which one of the mod's files is alone in its
// folder. The mod's other files of that kind, and its other TOML files, are hidden.
type isolatedMod struct {
	mod, game fs.FS
	kind      plugins.ContentKind
	name      string // the file's path in the mod
}

func (s isolatedMod) hides(name string) bool {
	if slices.Contains(s.kind.RefersTo, strings.ToLower(path.Dir(name))) {
		return false
	}
	return !strings.EqualFold(name, s.name) && (s.kind.Matches(name) || strings.EqualFold(path.Ext(name), ".toml"))
}

// source returns the file system that supplies a file, and the spelling of its name there.
func (s isolatedMod) source(name string) (fs.FS, string) {
	own := assets.Find(s.mod, name)
	if _, err := fs.Stat(s.mod, own); errors.Is(err, fs.ErrNotExist) || s.hides(name) {
		return s.game, name
	}
	return s.mod, own
}

func (s isolatedMod) Open(name string) (fs.File, error) {
	files, name := s.source(name)
	return files.Open(name)
}

func (s isolatedMod) Where(name string) string { return assets.Where(s.source(name)) }

func (s isolatedMod) ReadDir(name string) ([]fs.DirEntry, error) {
	own, ownErr := fs.ReadDir(s.mod, assets.Find(s.mod, name))
	own = slices.DeleteFunc(own, func(e fs.DirEntry) bool { return s.hides(path.Join(name, e.Name())) })
	below, err := fs.ReadDir(s.game, name)
	if err != nil || strings.EqualFold(name, s.kind.Folder) {
		return own, ownErr
	}
	below = slices.DeleteFunc(below, func(e fs.DirEntry) bool {
		return slices.ContainsFunc(own, func(replacement fs.DirEntry) bool { return strings.EqualFold(replacement.Name(), e.Name()) })
	})
	return append(own, below...), nil
}
