package cli

import (
	"archive/zip"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/content"
	"github.com/flinch-game/flinch/internal/content/pack"
	"github.com/flinch-game/flinch/plugins"
)

// packer is one run of `flinch pack`.
type packer struct {
	pack.Options
	into       string
	layout     pack.Layout
	isScript   func(name string) bool
	printError func(error)
}

type packChange struct {
	Pack    string   `json:"pack"`
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
}

func (p *program) pack() plugins.Subcommand {
	k := packer{printError: p.printError}
	return plugins.Subcommand{
		Name: "pack", Args: "create|list|add|remove PACK [FILE...]", About: "keep a mod in one file; create takes the mod's folder",
		Flags: func(flags *flag.FlagSet) {
			flags.Func("compression", "`auto|deflate|none`: how to store the files that go in (auto)", oneOf(&k.Compression, pack.Compressions))
			flags.StringVar(&k.Note, "note", "", "a `TEXT` to keep with each file that goes in, such as its author")
			flags.StringVar(&k.into, "into", "", "the pack's `FOLDER` to add to, in place of the one in each file's path")
		},
		Run: func(ctx context.Context, call plugins.Call) error {
			k.layout = p.host.Layout()
			k.isScript = p.library().IsScript
			return k.run(ctx, call)
		},
	}
}

func (k *packer) run(ctx context.Context, call plugins.Call) (err error) {
	const maxNoteLength = 1000
	verbs := []string{"create", "list", "add", "remove"}
	verb := strings.ToLower(call.Args[0])
	name := call.Args[1]
	rest := call.Args[2:]
	change := packChange{Pack: name, Added: []string{}, Removed: []string{}}
	switch {
	case !slices.Contains(verbs, verb):
		return usageError{suggest.Unknown("pack command", verb, verbs)}
	case len(k.Note) > maxNoteLength:
		return usageError{fmt.Errorf("--note is longer than the limit of %d bytes", maxNoteLength)}
	case k.into != "" && verb != "add":
		return usageError{errors.New("--into goes with pack add")}
	case verb == "list" && len(rest) == 0:
		return k.list(call, name)
	case verb == "create" && len(rest) == 1:
		change.Added, err = k.create(ctx, name, rest[0])
	case verb == "add" && len(rest) > 0:
		change.Added, err = k.add(ctx, name, rest)
	case verb == "remove" && len(rest) > 0:
		change.Removed, err = pack.Remove(ctx, name, rest, k.layout)
	default:
		return usageError{errors.New("give pack create PACK FOLDER, list PACK, add PACK FILE... or remove PACK NAME")}
	}
	if err != nil {
		return err
	}
	if verb == "remove" {
		return printResult(call, change, fmt.Sprintf("%s: removed %s\n", name, content.Summarise(change.Removed)))
	}
	return printResult(call, change, fmt.Sprintf("%s: added %s\n", name, content.Summarise(change.Added)))
}

func (k *packer) create(ctx context.Context, name, folder string) ([]string, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, usageError{fmt.Errorf("%s is a folder: give the pack first, and then the folder", name)}
	}
	files, warnings, err := pack.Scan(folder, k.layout)
	if err != nil {
		return nil, err
	}
	absFolder, _ := filepath.Abs(folder) // This is only for the title and the name, so a failure does not matter.
	files, names := k.filter(name, files, warnings)
	if slices.ContainsFunc(names, k.isScript) { // The join check goes by such a mod's name, whatever its pack is called.
		k.ModName = pack.NameFor(filepath.Base(absFolder))
	}
	err = pack.Create(ctx, name, filepath.Base(absFolder), files, k.layout, k.Options)
	if err == nil && !slices.ContainsFunc(names, k.layout.Contains) {
		k.printError(k.layout.NoContentWarning(folder))
	}
	return names, err
}

func (k *packer) add(ctx context.Context, name string, paths []string) ([]string, error) {
	var files []pack.Loose
	var warnings []error
	for _, path := range paths {
		found, skipped, err := pack.Pick(path, k.into, k.layout)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
		warnings = append(warnings, skipped...)
	}
	files, names := k.filter(name, files, warnings)
	return names, pack.Add(ctx, name, files, k.layout, k.Options)
}

// filter returns the files that go in a pack, which are all but the pack itself. It also prints the warnings.
func (k *packer) filter(name string, files []pack.Loose, warnings []error) (kept []pack.Loose, names []string) {
	for _, warning := range warnings {
		k.printError(warning)
	}
	self, _ := os.Stat(name) // If the pack does not exist yet, no file matches it.
	names = []string{}
	for _, f := range files {
		if !os.SameFile(f.Info, self) {
			kept = append(kept, f)
			names = append(names, f.Name)
		}
	}
	return kept, names
}

func (k *packer) list(call plugins.Call, name string) error {
	type entry struct {
		Name        string    `json:"name"`
		Size        uint64    `json:"size"`
		Stored      uint64    `json:"stored"`
		Compression string    `json:"compression"`
		Modified    time.Time `json:"modified"`
		CRC         string    `json:"crc32"`
		Note        string    `json:"note"`
	}
	p, err := pack.Open(name, k.layout)
	if err != nil {
		return err
	}
	defer p.Close()
	entries := []entry{}
	var rows [][]string
	for _, f := range p.Files {
		e := entry{f.Name, f.UncompressedSize64, f.CompressedSize64, "deflate", f.Modified, fmt.Sprintf("%08x", f.CRC32), f.Comment}
		if f.Method == zip.Store {
			e.Compression = "none"
		}
		row := []string{e.Name, fmt.Sprint(e.Size, " bytes"), e.Compression, e.Modified.Format(time.DateOnly)}
		if e.Note != "" {
			row = append(row, fmt.Sprintf("%q", e.Note))
		}
		entries = append(entries, e)
		rows = append(rows, row)
	}
	return printResult(call, entries, table(rows))
}
