package pack

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/base/readlog"
)

// Loose is a file of a mod that is a folder.
type Loose struct {
	Name   string // in the mod
	Info   fs.FileInfo
	Folder string
	Path   string // in the folder
}

// Open opens the file, unless it has become a link that leads out of its folder.
func (l Loose) Open() (*os.File, error) {
	readlog.Note(l.Where())
	return os.OpenInRoot(l.Folder, l.Path)
}

// Where returns the file's path on disk.
func (l Loose) Where() string { return filepath.Join(l.Folder, l.Path) }

// Scan lists the files of a mod's folder, except for [IsJunk] ones. The warnings name the files that it had to leave out.
func Scan(folder string, layout Layout) (files []Loose, warnings []error, err error) {
	files, warnings, err = scan(folder)
	if err != nil {
		return nil, nil, err
	}
	if err := checkDistinct(unwrap(files, layout)); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", folder, err)
	}
	return files, warnings, nil
}

// unwrap strips any wrapper folder from the files' names, and returns the new names.
func unwrap(files []Loose, layout Layout) []string {
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = f.Name
	}
	top := layout.wrapperFolder(names)
	for i := range files {
		names[i] = strings.TrimPrefix(names[i], top)
		files[i].Name = names[i]
	}
	return names
}

func scan(folder string) (files []Loose, warnings []error, err error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", folder, cause(err))
	}
	defer root.Close()
	s := scanner{root: root}
	s.walk(".", nil)
	if s.seen > MaxFiles {
		return nil, nil, fmt.Errorf("%s: more than the limit of %d files", folder, MaxFiles)
	}
	return s.files, s.warnings, nil
}

type scanner struct {
	root     *os.Root
	files    []Loose
	warnings []error
	seen     int
}

// walk lists files recursively. It follows symbolic links that stay within the root, unless they lead back to an ancestor.
func (s *scanner) walk(name string, ancestors []fs.FileInfo) {
	s.seen++
	info, err := s.root.Stat(name)
	var entries []fs.DirEntry
	switch {
	case err != nil:
	case info.Mode().IsRegular():
		s.files = append(s.files, Loose{Name: name, Info: info, Folder: s.root.Name(), Path: name})
	case info.IsDir() && !slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
		entries, err = fs.ReadDir(s.root.FS(), name)
	}
	if err != nil {
		s.warnings = append(s.warnings, fmt.Errorf("%s: %w; it is left out", filepath.Join(s.root.Name(), name), cause(err)))
	}
	for _, entry := range entries {
		if !IsJunk(entry.Name()) && s.seen <= MaxFiles {
			s.walk(path.Join(name, entry.Name()), append(ancestors, info))
		}
	}
}

// Pick lists a file, or those in a folder, to add to a pack. They go in the pack's folder named by into. If that is
// empty, they are named from their mod's root: "mine/materials/brick.toml" becomes "materials/brick.toml".
func Pick(file, into string, layout Layout) (files []Loose, warnings []error, err error) {
	fullPath, err := filepath.EvalSymlinks(file)
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(fullPath)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file, cause(err))
	}
	switch {
	case info.IsDir():
		files, warnings, err = scan(file)
	case info.Mode().IsRegular() && !IsJunk(filepath.Base(file)):
		files = []Loose{{Info: info, Folder: filepath.Dir(fullPath), Path: filepath.Base(fullPath)}}
	default:
		err = fmt.Errorf("%s: a pack holds only plain files, and no hidden ones", file)
	}
	place, rooted := nameInMod(file, layout)
	switch base := filepath.Base(file); {
	case into != "":
		place = path.Clean(strings.ReplaceAll(into, `\`, "/"))
		if !info.IsDir() || base != ".." && Key(base) != Key(path.Base(place)) {
			place = path.Join(place, base)
		}
	case !rooted && info.IsDir() && isMod(files, layout), place == ".":
		unwrap(files, layout)
		return files, warnings, err
	}
	for i, f := range files {
		files[i].Name = path.Join(place, f.Name)
	}
	return files, warnings, err
}

// isMod reports whether a folder's files are those of a whole mod.
func isMod(files []Loose, layout Layout) bool {
	return slices.ContainsFunc(unwrap(slices.Clone(files), layout), layout.startsAtRoot)
}

// nameInMod returns the name in its mod of a file or a folder, and whether it found the mod's root. That is the
// nearest folder with a manifest, or else the one that holds the first of the layout's folders in the path as written.
func nameInMod(file string, layout Layout) (place string, rooted bool) {
	if fullPath, err := filepath.Abs(file); err == nil {
		for root, below := fullPath, ""; root != below; root, below = filepath.Dir(root), root {
			if _, err := os.Stat(filepath.Join(root, ManifestName)); err == nil {
				place, _ = filepath.Rel(root, fullPath) // It cannot fail, as the path lies within the root.
				return filepath.ToSlash(place), true
			}
		}
	}
	written := filepath.ToSlash(filepath.Clean(file))
	for rest, more := written, true; more; _, rest, more = strings.Cut(rest, "/") {
		if layout.Contains(rest + "/") {
			return rest, true
		}
	}
	switch base := path.Base(written); {
	case base == "..":
		return ".", false
	case !filepath.IsLocal(file) || IsJunk(written) || Key(base) == ManifestName:
		return base, false
	}
	return written, false
}
