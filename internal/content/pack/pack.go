// Package pack reads and writes packs: mods in one file. A pack is a zip with a
// manifest, and any zip of a mod is one. docs/mods.md describes the format.
package pack

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// These limits guard against zip bombs. Package zip inflates no file beyond its stated size, so they are checked
// before any file is read.
const (
	MaxFiles      = 200_000
	maxFileBytes  = 256 << 20
	maxPackBytes  = 8 << 30 // inflated
	maxIndexBytes = 48 << 20
)

// Pack is an open pack. Any goroutine may read its files.
type Pack struct {
	Manifest
	Files []File // in stored order, without the manifest

	name     string
	manifest *zip.File // nil in a plain zip
	junk     []File    // files that nothing reads, but that an edit keeps
	file     *os.File
}

// File is a file in a pack.
type File struct {
	Name string // valid for package fs
	*zip.File
}

// Open reads a pack's index and manifest. The layout tells whether its files lie in a wrapper folder, which is stripped.
func Open(name string, layout Layout) (*Pack, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, cause(err))
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a pack, which is a file", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, cause(err))
	}
	p, err := read(name, file, info.Size(), layout)
	if err != nil {
		file.Close()
		return nil, err
	}
	p.file = file
	return p, nil
}

// Close closes the pack.
func (p *Pack) Close() error { return p.file.Close() }

// Check reads every file to its end, to verify its checksum.
func (p *Pack) Check() error {
	for _, f := range p.Files {
		r, err := f.Open()
		if err == nil {
			_, err = io.Copy(io.Discard, r)
			r.Close()
		}
		if err != nil {
			return fmt.Errorf("%s: damaged (%w)", filepath.Join(p.name, f.Name), err)
		}
	}
	return nil
}

func read(name string, from io.ReaderAt, size int64, layout Layout) (*Pack, error) {
	source := &limitedReaderAt{from, maxIndexBytes}
	archive, err := zip.NewReader(source, size)
	switch {
	case errors.Is(err, errLongIndex) || archive != nil && len(archive.File) > 2*MaxFiles: // folders are listed too
		return nil, fmt.Errorf("%s: %w", name, errLongIndex)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // listFiles reports an insecure path, by name
		return nil, fmt.Errorf("%s: not a pack, or only part of one (%w)", name, err)
	}
	source.left = unlimited
	p := &Pack{name: name, Manifest: Manifest{Version: formatVersion}}
	p.Files, p.junk, err = listFiles(archive, uint64(size), layout)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if i := slices.IndexFunc(p.Files, func(f File) bool { return strings.EqualFold(f.Name, ManifestName) }); i >= 0 {
		p.manifest = p.Files[i].File
		p.Files = slices.Delete(p.Files, i, i+1)
		p.Manifest, err = ReadManifest(filepath.Join(name, p.manifest.Name), p.manifest.Open)
	}
	return p, err
}

func listFiles(archive *zip.Reader, size uint64, layout Layout) (files, junk []File, err error) {
	files = make([]File, 0, len(archive.File))
	names := make([]string, 0, len(archive.File))
	var stored, inflated uint64
	for _, f := range archive.File {
		name := f.Name
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name) // zip's legacy encoding, in which every byte is valid
		}
		if strings.HasSuffix(name, "/") || strings.HasSuffix(name, `\`) {
			continue
		}
		name, err := cleanName(name)
		if err == nil && !IsJunk(name) {
			err = checkHeader(&f.FileHeader)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%.100q: %w", f.Name, err)
		}
		if f.CompressedSize64 > size-stored {
			return nil, nil, errors.New("damaged: its files overlap, or are cut short")
		}
		stored += f.CompressedSize64
		if IsJunk(name) {
			junk = append(junk, File{name, f})
			continue
		}
		inflated += f.UncompressedSize64
		files = append(files, File{name, f})
		names = append(names, name)
	}
	if top := layout.wrapperFolder(names); top != "" {
		for i := range files {
			names[i] = strings.TrimPrefix(names[i], top)
			files[i].Name = names[i]
		}
		for i := range junk {
			junk[i].Name = strings.TrimPrefix(junk[i].Name, top)
		}
	}
	if err := checkTotals(len(files), inflated); err != nil {
		return nil, nil, err
	}
	return files, junk, checkDistinct(names)
}

func checkHeader(h *zip.FileHeader) error {
	const encrypted = 1
	switch {
	case !h.Mode().IsRegular():
		return errors.New("a pack holds only plain files, and no links")
	case h.Flags&encrypted != 0:
		return errors.New("it is encrypted: zip it without a password")
	case h.Method != zip.Store && h.Method != zip.Deflate:
		return fmt.Errorf("its compression is method %d: zip it with deflate, or none", h.Method)
	case h.UncompressedSize64 > maxFileBytes:
		return fmt.Errorf("larger than the limit of %d MB", maxFileBytes>>20)
	}
	return nil
}

func checkTotals(files int, inflated uint64) error {
	switch {
	case files > MaxFiles:
		return fmt.Errorf("more than the limit of %d files", MaxFiles)
	case inflated > maxPackBytes:
		return fmt.Errorf("its files come to more than the limit of %d GB", maxPackBytes>>30)
	}
	return nil
}

var errLongIndex = fmt.Errorf("its index is beyond the limit of %d files or %d MB", MaxFiles, maxIndexBytes>>20)

// limitedReaderAt limits how much of an index package zip reads into memory.
type limitedReaderAt struct {
	io.ReaderAt
	left int
}

const unlimited = -1

func (r *limitedReaderAt) ReadAt(into []byte, at int64) (int, error) {
	if r.left != unlimited {
		if len(into) > r.left {
			return 0, errLongIndex
		}
		r.left -= len(into)
	}
	return r.ReaderAt.ReadAt(into, at)
}

// cause strips an error of the path and the system call, for a message that names the file in its own way.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
