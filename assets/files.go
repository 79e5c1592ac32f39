package assets

import (
	"embed"
	"io/fs"
)

//go:embed enemies materials
var files embed.FS

// Files returns the content that is kept as text: the folder "enemies", with a
// TOML file and a rule file for each kind, and the folder "materials".
func Files() fs.FS { return files }
