package pack

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/internal/base/atomicfile"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/base/textfile"
)

// Compressions are the values that [Options.Compression] may have.
var Compressions = []string{"auto", "deflate", "none"}

// compressed are the extensions of the files that deflate would not shrink.
var compressed = []string{".png", ".jpg", ".jpeg", ".ogg", ".oga", ".mp3", ".flac", ".zip"}

// zipKind matches any file. It is for editing one that has just been opened as a zip.
var zipKind = output.Kind{Name: "a zip", Matches: func([]byte) bool { return true }}

// Options say how files go into a pack.
type Options struct {
	Compression string // "auto" if empty
	Note        string // kept with each file
	ModName     string // for a manifest that gives none; optional
}

// edit is a pack that is yet to be written: some files of the old pack, and some new ones.
type edit struct {
	Options
	layout Layout
	title  string // for a manifest, if there is none
	old    *Pack  // optional
	kept   []File
	added  []Loose

	unlock func() // releases the lock on the old pack
}

// Create writes a pack of some files, replacing any pack of that name. The title is used if the files include no manifest.
func Create(ctx context.Context, name, title string, files []Loose, layout Layout, o Options) error {
	kind := output.Kind{Name: "a pack with a manifest", Matches: func([]byte) bool { return hasManifest(name, layout) }}
	unlock, err := atomicfile.Lock(ctx, name)
	if err != nil {
		return err
	}
	defer unlock()
	if err := output.Check(name, kind); err != nil {
		return err
	}
	if !slices.ContainsFunc(files, func(f Loose) bool { return Key(f.Name) != ManifestName }) {
		return fmt.Errorf("%s: the folder has no files to pack", name)
	}
	return (&edit{Options: o, layout: layout, title: title, added: files}).commit(ctx, name, kind)
}

// hasManifest reports whether a file is a pack with a manifest. Only that tells a pack from other zips, such as documents.
func hasManifest(name string, layout Layout) bool {
	p, err := Open(name, layout)
	if err != nil {
		return false
	}
	defer p.Close()
	return p.manifest != nil
}

// IsZip reports whether a file begins with the zip signature.
func IsZip(name string) bool {
	var signature [2]byte
	if file, err := os.Open(name); err == nil {
		defer file.Close()
		_, _ = io.ReadFull(file, signature[:]) // an unreadable file has no signature
	}
	return string(signature[:]) == "PK"
}

// Add puts files in a pack, in place of any of the same names.
func Add(ctx context.Context, name string, files []Loose, layout Layout, o Options) error {
	e, err := openEdit(ctx, name, layout)
	if err != nil {
		return err
	}
	defer e.close()
	e.Options = o
	e.ModName = e.old.Name
	e.added = files
	replaced := map[string]bool{}
	for _, f := range e.added {
		replaced[Key(f.Name)] = true
	}
	e.kept = slices.DeleteFunc(e.kept, func(f File) bool { return replaced[Key(f.Name)] })
	return e.commit(ctx, name, zipKind)
}

// Remove takes files, or whole folders, out of a pack, and returns their names. If one is missing, it removes none.
func Remove(ctx context.Context, name string, unwanted []string, layout Layout) (removed []string, err error) {
	e, err := openEdit(ctx, name, layout)
	if err != nil {
		return nil, err
	}
	defer e.close()
	found := map[string]bool{}
	keyOf := func(written string) string { return Key(path.Clean(strings.ReplaceAll(written, `\`, "/"))) }
	for _, u := range unwanted {
		found[keyOf(u)] = false
	}
	e.kept = slices.DeleteFunc(e.kept, func(f File) (remove bool) {
		for key := Key(f.Name); key != "." && key != ManifestName; key = path.Dir(key) {
			if _, asked := found[key]; asked {
				found[key] = true
				remove = true
			}
		}
		if remove {
			removed = append(removed, f.Name)
		}
		return remove
	})
	for _, u := range unwanted {
		if keyOf(u) == ManifestName {
			return nil, fmt.Errorf("%s: a pack keeps its manifest; add another %s to replace it", name, ManifestName)
		} else if !found[keyOf(u)] {
			return nil, fmt.Errorf("%s: %w", name, suggest.Unknown("file", u, namesOf(e.old.Files)))
		}
	}
	return removed, e.commit(ctx, name, zipKind)
}

func namesOf(files []File) []string {
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = f.Name
	}
	return names
}

// openEdit locks a pack and opens it. Other editors block until the edit is closed.
func openEdit(ctx context.Context, name string, layout Layout) (*edit, error) {
	unlock, err := atomicfile.Lock(ctx, name)
	if err != nil {
		return nil, err
	}
	p, err := Open(name, layout)
	if err != nil {
		unlock()
		return nil, err
	}
	e := &edit{layout: layout, title: strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)), old: p, unlock: unlock}
	if p.manifest != nil {
		e.kept = []File{{ManifestName, p.manifest}}
	}
	e.kept = slices.Concat(e.kept, p.Files, p.junk)
	return e, nil
}

func (e *edit) close() {
	e.old.Close()
	e.unlock()
}

// commit writes the new pack, and replaces the old one only if the new one can be read back.
func (e *edit) commit(ctx context.Context, name string, kind output.Kind) error {
	names, err := e.check()
	if err != nil {
		return err
	}
	return output.Write(name, kind, func(file *os.File) error {
		w := zip.NewWriter(file)
		if !slices.ContainsFunc(names, func(n string) bool { return Key(n) == ManifestName }) {
			if err := e.writeManifest(w); err != nil {
				return err
			}
		}
		if err := errors.Join(e.write(ctx, w), w.Close()); err != nil {
			return err
		}
		if e.old != nil {
			e.old.Close() // Windows cannot replace an open file
		}
		size, err := file.Seek(0, io.SeekCurrent)
		if err == nil {
			_, err = read(name, file, size, e.layout)
		}
		return err
	})
}

// check validates the edit before anything is written. It returns the names that the new pack will have.
func (e *edit) check() ([]string, error) {
	names := slices.DeleteFunc(namesOf(e.kept), IsJunk)
	var inflated uint64
	for _, f := range e.added {
		_, err := cleanName(f.Name)
		if err == nil && IsJunk(f.Name) {
			err = fmt.Errorf("as %s it would be hidden or a backup, which the game ignores", f.Name)
		} else if err == nil {
			err = checkHeader(&zip.FileHeader{UncompressedSize64: uint64(f.Info.Size())})
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Where(), err)
		}
		if Key(f.Name) == ManifestName {
			if _, err := ReadManifest(f.Where(), func() (io.ReadCloser, error) { return f.Open() }); err != nil {
				return nil, err
			}
		}
		names = append(names, f.Name)
		inflated += uint64(f.Info.Size())
	}
	return names, errors.Join(checkTotals(len(names), inflated), checkDistinct(names))
}

func (e *edit) write(ctx context.Context, w *zip.Writer) error {
	for i := range len(e.kept) + len(e.added) {
		var err error
		switch {
		case ctx.Err() != nil:
			err = errors.New("interrupted, and nothing has changed")
		case i < len(e.kept):
			err = copyRaw(w, e.kept[i])
		case Key(e.added[i-len(e.kept)].Name) == ManifestName:
			err = e.copyManifest(w, e.added[i-len(e.kept)])
		default:
			err = e.compress(w, e.added[i-len(e.kept)])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// copyRaw copies a file as it is stored, without inflating it.
func copyRaw(w *zip.Writer, f File) error {
	const inUTF8 = 0x800
	header := f.FileHeader
	header.Name = f.Name
	header.Flags |= inUTF8
	from, err := f.OpenRaw()
	if err != nil {
		return fmt.Errorf("%s: damaged (%w)", f.Name, err)
	}
	to, err := w.CreateRaw(&header)
	if err == nil {
		_, err = io.Copy(to, from)
	}
	return err
}

func (e *edit) compress(w *zip.Writer, f Loose) error {
	header := zip.FileHeader{Name: f.Name, Comment: e.Note, Modified: f.Info.ModTime().UTC(), Method: zip.Deflate}
	if e.Compression == "none" || e.Compression != "deflate" && slices.Contains(compressed, Key(path.Ext(f.Name))) {
		header.Method = zip.Store
	}
	from, err := f.Open()
	if err != nil {
		return fmt.Errorf("%s: %w", f.Where(), cause(err))
	}
	defer from.Close()
	to, err := w.CreateHeader(&header)
	if err == nil {
		_, err = io.Copy(to, from)
	}
	return err
}

func (e *edit) writeManifest(w *zip.Writer) error {
	zipEpoch := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC) // A fixed date lets the same files make the same pack.
	to, err := w.CreateHeader(&zip.FileHeader{Name: ManifestName, Modified: zipEpoch})
	if err != nil {
		return err
	}
	return toml.NewEncoder(to).Encode(struct {
		Version int    `toml:"version"`
		Name    string `toml:"name,omitempty"`
		Title   string `toml:"title"`
	}{formatVersion, e.ModName, e.title})
}

// copyManifest adds an author's manifest, with a line for the mod's name if it has none. The mod then keeps its name
// whatever the pack is called.
func (e *edit) copyManifest(w *zip.Writer, f Loose) error {
	data, err := textfile.Read(f.Where(), 1)
	if err != nil {
		return err
	}
	manifest, err := tomldoc.Parse(f.Where(), data)
	if err != nil {
		return err
	}
	if e.ModName == "" || slices.Contains(manifest.Unread(), "name") {
		return e.compress(w, f)
	}
	to, err := w.CreateHeader(&zip.FileHeader{Name: f.Name, Modified: f.Info.ModTime().UTC()})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(to, "name = %q\n%s", e.ModName, textfile.Decode(data))
	return err
}
