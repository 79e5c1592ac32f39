package host

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/flinch-game/flinch/assets"
)

// blame names the plugin that could not add its rules, unless a mod's enemy had taken the name of one of its classes.
func (h *Host) blame(plugin string, err error) error {
	files, classes := h.Rules.Content, h.Rules.Classes()
	for i, class := range classes {
		file := "enemies/" + class + ".toml"
		if _, missing := fs.Stat(files, file); missing == nil && !h.Content.IsBuiltIn(file) && slices.Contains(classes[:i], class) {
			return fmt.Errorf("%s: there is another entity class named %q: rename the file", assets.Where(files, file), class)
		}
	}
	return fmt.Errorf("plugin %q: %w", plugin, err)
}
