package pack

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Loose is a file of a mod that is a folder.
type Loose struct {
	Name   string // in the mod
	Info   fs.FileInfo
	Folder string
	Path   string // in the folder
}

// Open opens the file, unless it has become a link that leads out of its folder.
func (l Loose) Open() (*os.File, error) { return os.OpenInRoot(l.Folder, l.Path) }

// Where returns the file's path on disk.
func (l Loose) Where() string { return filepath.Join(l.Folder, l.Path) }

// Scan lists the files of a mod's folder, but for [Litter]. The doubts are of those that it had to leave out.
func Scan(folder string) (files []Loose, doubts []error, err error) {
	if files, doubts, err = scan(folder); err != nil {
		return nil, nil, err
	}
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = f.Name
	}
	top := Wrapping(names)
	for i := range files {
		names[i] = strings.TrimPrefix(names[i], top)
		files[i].Name = names[i]
	}
	if err := checkDistinct(names); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", folder, err)
	}
	return files, doubts, nil
}

func scan(folder string) (files []Loose, doubts []error, err error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", folder, cause(err))
	}
	defer root.Close()
	s := scanner{root: root}
	if s.walk(".", nil); s.seen > MostFiles {
		return nil, nil, fmt.Errorf("%s: more than the limit of %d files", folder, MostFiles)
	}
	return s.files, s.doubts, nil
}

type scanner struct {
	root   *os.Root
	files  []Loose
	doubts []error
	seen   int
}

// walk follows the links that stay within the root, but none back to a folder above.
func (s *scanner) walk(name string, above []fs.FileInfo) {
	s.seen++
	info, err := s.root.Stat(name)
	var entries []fs.DirEntry
	switch {
	case err != nil:
	case info.Mode().IsRegular():
		s.files = append(s.files, Loose{Name: name, Info: info, Folder: s.root.Name(), Path: name})
	case info.IsDir() && !slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
		entries, err = fs.ReadDir(s.root.FS(), name)
	}
	if err != nil {
		s.doubts = append(s.doubts, fmt.Errorf("%s: %w; it is left out", filepath.Join(s.root.Name(), name), cause(err)))
	}
	for _, entry := range entries {
		if !Litter(entry.Name()) && s.seen <= MostFiles {
			s.walk(path.Join(name, entry.Name()), append(above, info))
		}
	}
}

// Pick lists a file, or those in a folder, to add to a pack. They go in the pack's folder given. If that is
// empty, their path as written decides: "mine/materials/brick.toml" is known as "materials/brick.toml".
func Pick(file, into string) (files []Loose, doubts []error, err error) {
	whole, err := filepath.EvalSymlinks(file)
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(whole)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file, cause(err))
	}
	switch {
	case info.IsDir():
		files, doubts, err = scan(file)
	case info.Mode().IsRegular() && !Litter(filepath.Base(file)):
		files = []Loose{{Info: info, Folder: filepath.Dir(whole), Path: filepath.Base(whole)}}
	default:
		err = fmt.Errorf("%s: a pack holds only plain files, and no hidden ones", file)
	}
	for i, f := range files {
		written, base := filepath.ToSlash(filepath.Join(file, f.Name)), path.Join(filepath.Base(file), f.Name)
		if files[i].Name = placeOf(written, strings.TrimPrefix(base, "../")); into != "" {
			files[i].Name = path.Join(filepath.ToSlash(into), base)
		}
	}
	return files, doubts, err
}

// placeOf returns a path from its last folder of a known kind, or from "models", which has such folders within it.
func placeOf(written, base string) (name string) {
	for rest, more := written, true; more; _, rest, more = strings.Cut(rest, "/") {
		if Known(rest) {
			if name = rest; rest == written || strings.HasPrefix(Key(rest), "models/") {
				break
			}
		}
	}
	switch {
	case name != "":
		return name
	case fs.ValidPath(written) && !filepath.IsAbs(written) && !Litter(written) && Key(path.Base(written)) != manifestName:
		return written
	}
	return base
}
