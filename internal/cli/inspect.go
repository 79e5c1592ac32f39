package cli

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/plugins"
)

const inspectable = "a map, a model, a material, a weapon, an enemy, a tile, a vehicle, a campaign, a pack, a rule file or a replay"

func (p *program) inspect() plugins.Subcommand {
	return plugins.Subcommand{
		Name: "inspect", Args: "FILE", About: "check and describe " + inspectable,
		Flags: p.addMods,
		Run: func(_ context.Context, call plugins.Call) error {
			switch file, folder := call.Args[0], folderOf(call.Args[0]); {
			case strings.EqualFold(filepath.Ext(file), ".fcl"):
				return inspectRules(call)
			case replay.Is(file):
				return inspectReplay(call)
			case strings.EqualFold(filepath.Base(file), campaign.FileName):
				return p.inspectCampaign(call)
			case isPack(file):
				return inspectPack(call)
			case modelfile.Supported(file):
				return p.inspectModel(call)
			case folder == "materials":
				return inspectMaterial(call)
			case folder == "tiles":
				return p.inspectTile(call)
			case folder == "weapons":
				return p.inspectDescribed(call, describeWeapon)
			case folder == "enemies":
				return p.inspectDescribed(call, describeEnemy)
			case folder == "vehicles":
				return p.inspectDescribed(call, describeVehicle)
			}
			return p.inspectMap(call)
		},
	}
}

// folderOf returns the name of a TOML file's folder, in lower case. The game goes by that to tell what the file is.
func folderOf(file string) string {
	whole, err := filepath.Abs(file)
	if err != nil || !strings.EqualFold(filepath.Ext(whole), ".toml") {
		return ""
	}
	return strings.ToLower(filepath.Base(filepath.Dir(whole)))
}
