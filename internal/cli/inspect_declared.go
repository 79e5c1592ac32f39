package cli

import (
	"fmt"
	"io/fs"
	stdmaps "maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/base/textfile"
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
	_, isScript := p.scriptAt(call.Args[0])
	return declared && !isScript
}

// inspectDeclared overlays a file's mod on the content, and has the plugin that declares its kind inspect it.
func (p *program) inspectDeclared(call plugins.Call, kind plugins.ContentKind) error {
	content, name, err := p.overlayModOf(call.Args[0], kind)
	if err != nil {
		return err
	}
	buildRules := sync.OnceValue(p.host.BuildRules)
	report, err := kind.Inspect(p.inspection(content, name, buildRules))
	if err != nil {
		return err
	}
	// The plugins check what the file alone cannot show, such as that its name is free.
	if err := buildRules(); err != nil {
		return err
	}
	return p.printReport(call, kind, name, report)
}

func (p *program) inspection(content fs.FS, name string, buildRules func() error) plugins.Inspection {
	rules := p.host.Rules
	return plugins.Inspection{
		Content: content,
		File:    name,
		Rules:   func() (*sim.Rules, error) { return rules, buildRules() },
		Lay: func(m *maps.Map) error {
			if err := buildRules(); err != nil {
				return err
			}
			return privileged.Of(rules).Lay(m)
		},
	}
}

func (p *program) printReport(call plugins.Call, kind plugins.ContentKind, name string, report plugins.Report) error {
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

// overlayModOf adds the mod that a file lies in to the rules' content. It returns the content in which the file is to be
// inspected, and the file's path there.
func (p *program) overlayModOf(file string, kind plugins.ContentKind) (content fs.FS, name string, err error) {
	const maxMegabytes = 256 // as for a file in a pack
	folder, name := splitMod(file, kind)
	mod := assets.Folder(folder)
	data, err := assets.Read(mod, name, maxMegabytes)
	if err != nil {
		return nil, "", err
	}
	if strings.HasPrefix(path.Base(name), ".") {
		return nil, "", fmt.Errorf("%s: the game ignores hidden files", file)
	}
	if !kind.InspectAlone {
		return p.host.Rules.Content, name, p.host.Content.AddFolder(folder)
	}
	alone := isolatedMod{mod: mod, game: p.host.Content, kind: kind, name: name}
	forRules := alone
	forRules.text = strings.ToLower(textfile.Decode(data))
	forRules.keepsGameFiles = slices.ContainsFunc(p.host.Kinds, func(other plugins.ContentKind) bool {
		return slices.Contains(other.RefersTo, kind.Folder)
	})
	p.host.Rules.Content = forRules
	return alone, name, nil
}
