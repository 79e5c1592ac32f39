package scaffold

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/flinch-game/flinch/internal/content/pack"
)

// Mod writes a scripted mod with its test, and returns the name that its folder gives it. A read-me that is there is kept.
func Mod(dir string) (name string, err error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if pack.HasExtension(absolute) {
		return "", fmt.Errorf("%s: a mod begins as a folder, of which flinch pack create makes a pack; choose a name without that ending", dir)
	}
	name = pack.NameFor(filepath.Base(absolute))
	files := map[string][]byte{}
	for _, script := range []string{"scripts/main.star", "scripts/main_test.star"} {
		if _, err := os.Lstat(filepath.Join(dir, script)); err == nil {
			return "", fmt.Errorf("%s already has %s: choose a new folder", dir, script)
		}
		files[filepath.Join(dir, script)], _ = templates.ReadFile("mod/" + script) // It is embedded.
	}
	readMe := filepath.Join(dir, "README.md")
	if _, err := os.Lstat(readMe); err != nil {
		text, _ := templates.ReadFile("mod/README.md.tmpl")
		files[readMe] = bytes.ReplaceAll(text, []byte("NAME"), []byte(name))
	}
	return name, create(files)
}
