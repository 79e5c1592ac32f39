package cli

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/plugins"
)

const inspectCommand = "inspect"

func (p *program) inspect() plugins.Subcommand {
	return plugins.Subcommand{
		Name: inspectCommand, Args: "FILE", About: "check and describe " + p.inspectable(),
		Flags: p.addMods,
		Run:   p.runInspect,
	}
}

func (p *program) runInspect(_ context.Context, call plugins.Call) error {
	file := call.Args[0]
	if script, found := p.scriptAt(file); found {
		return p.inspectScript(call, script)
	}
	switch kind, declared := p.pluginKindOf(file); {
	case declared:
		return p.inspectDeclared(call, kind)
	case strings.EqualFold(filepath.Ext(file), ".fcl"):
		return inspectRules(call)
	case replay.Is(file):
		return inspectReplay(call)
	case isOfKind(file, host.CampaignKind):
		return p.inspectCampaign(call)
	case isPack(file):
		return inspectPack(call, p.host.Layout())
	case modelfile.Supported(file):
		return p.inspectModel(call)
	case isOfKind(file, host.MaterialKind) && strings.EqualFold(filepath.Ext(file), ".toml"):
		return inspectMaterial(call)
	}
	return p.inspectMap(call)
}

// pluginKinds returns the kinds of content that plugins can inspect.
func (p *program) pluginKinds() []plugins.ContentKind {
	var kinds []plugins.ContentKind
	for _, plugin := range p.plugins {
		for _, kind := range plugin.ContentKinds {
			if kind.Inspect != nil || plugin.FromMod != nil {
				kinds = append(kinds, kind)
			}
		}
	}
	return kinds
}

// pluginKindOf returns the kind of a file on disk, if a plugin can inspect it.
func (p *program) pluginKindOf(file string) (plugins.ContentKind, bool) {
	if isOfKind(file, host.CampaignKind) { // Its mod may have the same name as a kind's folder.
		return plugins.ContentKind{}, false
	}
	for _, kind := range p.pluginKinds() {
		if isOfKind(file, kind) {
			return kind, true
		}
	}
	return plugins.ContentKind{}, false
}

// uninspectableKindOf returns the kind of a file on disk, if a plugin declares that kind without an Inspect.
func (p *program) uninspectableKindOf(file string) (plugins.ContentKind, bool) {
	for _, plugin := range p.plugins {
		for _, kind := range plugin.ContentKinds {
			if kind.Inspect == nil && isOfKind(file, kind) {
				return kind, true
			}
		}
	}
	return plugins.ContentKind{}, false
}

// isOfKind reports whether a file on disk is of a kind, going by its name and that of the folder that it lies in.
func isOfKind(file string, kind plugins.ContentKind) bool {
	_, name := splitMod(file, kind)
	return kind.Matches(name)
}

// splitMod returns the folder of the mod that a file of a kind would belong to, and the file's path within that mod.
func splitMod(file string, kind plugins.ContentKind) (mod, name string) {
	if kind.Folder == "" {
		return filepath.Dir(file), filepath.Base(file)
	}
	absFile, _ := filepath.Abs(file) // After a failure the path is empty, and matches no kind.
	return filepath.Join(filepath.Dir(file), ".."), filepath.Base(filepath.Dir(absFile)) + "/" + filepath.Base(absFile)
}

// inspectable lists what can be inspected, as in "a map, a model or a replay".
func (p *program) inspectable() string {
	engineKinds := []plugins.ContentKind{host.MapKind, host.ModelKind, host.MaterialKind}
	var nouns []string
	for _, kind := range slices.Concat(engineKinds, p.pluginKinds(), []plugins.ContentKind{host.CampaignKind}) {
		nouns = append(nouns, withArticle(kind.Name))
	}
	return joinWithOr(append(nouns, "a pack", "a rule file", "a replay"))
}

// inspectableFolders lists the folders by which the kind of an inspected file is recognised.
func (p *program) inspectableFolders() string {
	folders := []string{host.MaterialKind.Folder}
	for _, kind := range p.pluginKinds() {
		if kind.Folder != "" && !slices.Contains(folders, kind.Folder) {
			folders = append(folders, kind.Folder)
		}
	}
	return joinWithOr(folders)
}

func withArticle(noun string) string {
	if strings.IndexAny(noun, "aeiou") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

func joinWithOr(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
