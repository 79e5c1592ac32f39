package host

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/content/pack"
	"github.com/flinch-game/flinch/plugins"
)

// These are the engine's own kinds of content. None affects the rules: of the maps, only the one being played matters,
// and it is compared separately.
var (
	MapKind      = plugins.ContentKind{Name: "map", Folder: "maps"}
	ModelKind    = plugins.ContentKind{Name: "model", Folder: "models", Extensions: []string{".gltf", ".glb", ".md5mesh", ".obj", ".wrl", ".vrml"}}
	MaterialKind = plugins.ContentKind{Name: "material", Folder: "materials"}
	TextureKind  = plugins.ContentKind{Name: "texture", Folder: "textures", Extensions: []string{".png", ".jpg", ".jpeg"}}
	SoundKind    = plugins.ContentKind{Name: "sound", Folder: "sounds"} // for whichever plugin provides the audio facade
	CampaignKind = plugins.ContentKind{Name: "campaign", Extensions: []string{".toml"}}
)

// ContentKinds returns the kinds of content that the engine and some plugins declare, the engine's first.
func ContentKinds(list []plugins.Plugin) []plugins.ContentKind {
	kinds := []plugins.ContentKind{MapKind, ModelKind, MaterialKind, TextureKind, SoundKind, CampaignKind}
	for _, p := range list {
		kinds = append(kinds, p.ContentKinds...)
	}
	return kinds
}

// Layout returns where a mod keeps its content.
func (h *Host) Layout() pack.Layout { return layoutOf(h.Kinds) }

func layoutOf(kinds []plugins.ContentKind) (layout pack.Layout) {
	for _, kind := range kinds {
		if kind.Folder != "" {
			layout.Folders = append(layout.Folders, kind.Folder)
			continue
		}
		for _, extension := range kind.Extensions {
			layout.Files = append(layout.Files, kind.Name+extension)
		}
	}
	slices.Sort(layout.Folders)
	layout.Folders = slices.Compact(layout.Folders)
	return layout
}

// checkKinds refuses declarations that no file could match.
func checkKinds(list []plugins.Plugin) error {
	isBadExtension := func(extension string) bool {
		return len(extension) < 2 || extension != strings.ToLower(path.Ext(extension))
	}
	for _, p := range list {
		for _, kind := range p.ContentKinds {
			problem := ""
			switch {
			case kind.Name == "" || kind.Name != strings.ToLower(kind.Name):
				problem = "a name in lower case"
			case kind.Folder != strings.ToLower(kind.Folder) || strings.ContainsAny(kind.Folder, `/\`) || pack.IsJunk(kind.Folder):
				problem = "a folder at the top of a mod, in lower case"
			case slices.ContainsFunc(kind.Extensions, isBadExtension):
				problem = `extensions in lower case, such as ".toml"`
			case kind.Folder == "" && len(kind.Extensions) == 0:
				problem = "a folder or an extension"
			default:
				continue
			}
			return fmt.Errorf("plugin %q: the content kind %q needs %s", p.Name, kind.Name, problem)
		}
	}
	return nil
}
