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
