package assets

import (
	"embed"
	"io/fs"
)

//go:embed enemies
var files embed.FS

// Files returns the content that is written by hand: the folder "enemies", with a
// TOML file and a rule file for each kind.
func Files() fs.FS { return files }
