package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/textfile"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

type campaignReport struct {
	Kind     string   `json:"kind"`
	Chapters []string `json:"chapters"` // their maps
	Endless  string   `json:"endless"`
}

func (p *program) inspectCampaign(call plugins.Call) error {
	data, err := textfile.Read(call.Args[0], campaign.MaxMegabytes)
	if err != nil {
		return err
	}
	parsed, err := campaign.Parse(call.Args[0], data)
	if err != nil {
		return err
	}
	ownMaps := maps.NamesIn(assets.Folder(filepath.Dir(call.Args[0])))
	if err := parsed.Check(append(ownMaps, maps.NamesIn(p.host.Content)...)); err != nil {
		return err
	}
	for _, warning := range parsed.Warnings(p.host.Plugins) {
		p.printError(warning)
	}
	r := campaignReport{Kind: "campaign", Endless: parsed.Endless.Map}
	for _, chapter := range parsed.Chapters {
		r.Chapters = append(r.Chapters, chapter.Map)
	}
	text := fmt.Sprintf("campaign\nchapters: %d (%s)\n", len(r.Chapters), strings.Join(r.Chapters, ", "))
	if r.Endless != "" {
		text += "endless: " + r.Endless + "\n"
	}
	return printResult(call, r, text)
}
