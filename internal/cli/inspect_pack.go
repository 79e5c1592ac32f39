package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/flinch-game/flinch/internal/content/pack"
	"github.com/flinch-game/flinch/plugins"
)

// isPack reports whether a file has the extension of a pack, or the signature of a zip.
func isPack(name string) bool {
	info, err := os.Stat(name)
	return pack.HasExtension(name) || err == nil && info.Mode().IsRegular() && pack.IsZip(name)
}

func inspectPack(call plugins.Call, layout pack.Layout) error {
	p, err := pack.Open(call.Args[0], layout)
	if err != nil {
		return err
	}
	defer p.Close()
	if err := p.Check(); err != nil {
		return err
	}
	r := struct {
		Kind string `json:"kind"`
		pack.Manifest
		Files   int            `json:"files"`
		Folders map[string]int `json:"folders"`
		Size    uint64         `json:"size"`
		Stored  uint64         `json:"stored"`
	}{Kind: "pack", Manifest: p.Manifest, Files: len(p.Files), Folders: map[string]int{}}
	for _, f := range p.Files {
		r.Size += f.UncompressedSize64
		r.Stored += f.CompressedSize64
		if folder, _, nested := strings.Cut(f.Name, "/"); nested {
			r.Folders[pack.Key(folder)]++
		}
	}
	text := fmt.Sprintf("pack %q, of version %d\n", r.Title, r.Version)
	for _, line := range [][2]string{{"name", r.Name}, {"about", r.About}, {"author", r.Author}, {"licence", r.Licence}, {"folders", tally(r.Folders)}} {
		if line[1] != "" {
			text += line[0] + ": " + line[1] + "\n"
		}
	}
	return printResult(call, r, text+fmt.Sprintf("files: %d, of %d bytes, stored in %d\n", r.Files, r.Size, r.Stored))
}
