package cli

import (
	"context"
	"fmt"
	"runtime"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

func (p *program) listPlugins() plugins.Subcommand {
	type entry struct {
		Name     string   `json:"name"`
		About    string   `json:"about"`
		Provides []string `json:"provides"`
		Uses     []string `json:"uses"`
	}
	return plugins.Subcommand{
		Name: "plugins", About: "list the plugins, in the order in which they run",
		Flags: p.addWithoutAndMods,
		Run: func(_ context.Context, call plugins.Call) error {
			entries := []entry{}
			rows := [][]string{}
			for _, plugin := range p.host.Plugins {
				entries = append(entries, entry{plugin.Name, plugin.About, toStrings(plugin.Provides), toStrings(plugin.Uses)})
				rows = append(rows, []string{plugin.Name, plugin.About})
			}
			return printResult(call, entries, table(rows))
		},
	}
}

func toStrings[T fmt.Stringer](list []T) []string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = item.String()
	}
	return texts
}

func (p *program) listMaps() plugins.Subcommand {
	type entry struct {
		Name  string `json:"name"`
		Kind  string `json:"kind"`
		Title string `json:"title"`
		About string `json:"about"`
	}
	return plugins.Subcommand{
		Name: "maps", About: "list the maps that can be played by name", Flags: p.addMods,
		Run: func(_ context.Context, call plugins.Call) error {
			entries := []entry{}
			var rows [][]string
			story, err := campaign.Load(p.host.Content, p.host.Plugins)
			if err != nil {
				p.printError(err) // The maps can still be played by name.
			}
			for _, m := range maps.List(p.host.Content) {
				if m.Err != nil {
					p.printError(m.Err) // A mod's broken map need not hide the rest.
					continue
				}
				entries = append(entries, entry{m.Name, story.KindOf(m), m.Title, m.About})
				rows = append(rows, []string{m.Name, story.KindOf(m), m.About})
			}
			return printResult(call, entries, table(rows))
		},
	}
}

func version() plugins.Subcommand {
	type build struct {
		Version  string `json:"version"`
		Go       string `json:"go"`
		Platform string `json:"platform"`
	}
	return plugins.Subcommand{
		Name: "version", About: "say which version this is",
		Run: func(_ context.Context, call plugins.Call) error {
			b := build{host.Version(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
			return printResult(call, b, fmt.Sprintf("flinch %s (%s, %s)\n", b.Version, b.Go, b.Platform))
		},
	}
}
