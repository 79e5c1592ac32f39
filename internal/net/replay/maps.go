package replay

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	stdmaps "maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/content"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/maps"
)

const (
	copyMegabytes = 8              // of a map and its pictures; a larger one is not copied
	copyName      = "recorded-map" // by which the copy is loaded, so that no map of the content hides it
)

func isInContent(h *host.Host, name string) bool {
	return slices.Contains(maps.NamesIn(h.Content), strings.ToLower(name))
}

// copyMap returns a map's files as a zip archive in the shape of a mod, or nil if they are too large.
func copyMap(h *host.Host, m *maps.Map, s Setting) []byte {
	if len(m.Folders) == 0 {
		return nil
	}
	name, format := m.Name+".toml", ".toml"
	if m.Import != nil {
		name, format = m.Name+".map", ".map"
	}
	text, err := assets.Read(m.Folders[0], filepath.Base(cmp.Or(s.File, name)), copyMegabytes)
	if err != nil {
		return nil
	}
	files := map[string][]byte{"maps/" + copyName + format: text}
	if m.Base != "" {
		file := m.Base + ".toml"
		files["maps/"+file], err = assets.Read(m.Folders[len(m.Folders)-1], file, copyMegabytes) // The base's folder is the last.
	}
	if err != nil || !addImages(files, m) {
		return nil
	}
	addMaterials(files, h, m)
	addUsedContent(files, h, m)

	var archive bytes.Buffer
	out := zip.NewWriter(&archive)
	size := 0
	for _, name := range slices.Sorted(stdmaps.Keys(files)) {
		w, err := out.CreateHeader(&zip.FileHeader{Name: name}) // its chunk is compressed
		size += len(files[name])
		if err != nil || size > copyMegabytes<<20 {
			return nil
		}
		_, _ = w.Write(files[name]) // memory takes it all
	}
	_ = out.Close()
	return archive.Bytes()
}

// addImages adds the images that the map is built from, such as a heightmap. It reports whether each could be read.
func addImages(files map[string][]byte, m *maps.Map) bool {
	for _, e := range m.Entities {
		for _, value := range e.Keys {
			name := strings.TrimPrefix(path.Clean(strings.ReplaceAll(value, `\`, "/")), "../")
			if !strings.EqualFold(path.Ext(name), ".png") || m.Import != nil {
				continue
			}
			found := slices.ContainsFunc(m.Folders, func(folder fs.FS) bool {
				data, err := assets.Read(folder, name, copyMegabytes)
				files["maps/"+name] = data
				return err == nil
			})
			if !found {
				return false
			}
		}
	}
	return true
}

// addMaterials adds a plain stand-in for each material that is not built in.
func addMaterials(files map[string][]byte, h *host.Host, m *maps.Map) {
	for name, look := range m.Materials {
		if file := "materials/" + name + ".toml"; m.Import == nil && !h.Content.IsBuiltIn(file) {
			files[file] = fmt.Appendf(nil, "colour = '#%06x'\nroughness = %g\nmetal = %g\nglow = %g\ntransparency = %g\n",
				uint32(look.Colour>>8), look.Roughness, look.Metal, look.Glow, look.Transparency)
		}
	}
}

// addUsedContent adds the mods' files of each kind that the map was generated from.
func addUsedContent(files map[string][]byte, h *host.Host, m *maps.Map) {
	for _, kind := range h.Kinds {
		if kind.UsedBy == nil || !kind.UsedBy(m) {
			continue
		}
		// The walk fails only if the folder is missing, and then there is nothing to add.
		_ = fs.WalkDir(h.Content, cmp.Or(kind.Folder, "."), func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || !kind.Matches(name) || h.Content.IsBuiltIn(name) {
				return err
			}
			if data, err := assets.Read(h.Content, name, copyMegabytes); err == nil {
				files[name] = data
			}
			return nil
		})
	}
}

// loadMap returns a match's map: the one of its name if that is still the same, or else the file's copy.
// Without either, it warns and makes do with one that has changed.
func (f *File) loadMap(h *host.Host, of *Match, warn func(error)) (*maps.Map, error) {
	if m := f.Loaded; m != nil && m.Name == of.Map && m.Hour == of.Hour && protocol.SameMap(protocol.MapSum(m), of.Sum) {
		return m, nil
	}
	names := []string{of.Map}
	if of.File != "" {
		names = []string{of.File, filepath.Join(filepath.Dir(f.Name), filepath.Base(of.File))}
	}
	var changed *maps.Map
	for _, name := range slices.Compact(names) {
		m, err := h.LoadMap(name, func(error) {})
		if err != nil {
			continue
		}
		m.Hour = of.Hour
		if protocol.SameMap(protocol.MapSum(m), of.Sum) {
			return m, nil
		}
		changed = cmp.Or(changed, m)
	}
	m, err := f.loadCopy(h, of)
	switch {
	case err == nil:
		return m, nil
	case changed != nil:
		warn(fmt.Errorf("the map %s has changed since this was recorded", names[0]))
		return changed, nil
	case len(of.Mods) > 0:
		return nil, fmt.Errorf("%s: the map %s is missing, and %w; it was recorded with --mod %s", f.Name, names[0], err, strings.Join(of.Mods, " --mod "))
	}
	return nil, fmt.Errorf("%s: the map %s is missing, and %w; put the map beside the replay", f.Name, names[0], err)
}

func (f *File) loadCopy(h *host.Host, of *Match) (*maps.Map, error) {
	body, err := f.chunks.unpack(of.mapCopy)
	if err != nil || len(body) == 0 {
		return nil, fmt.Errorf("the replay has no copy, as it and its pictures were over %d MB", copyMegabytes)
	}
	archive, ok := openCopy(body)
	if !ok {
		return nil, errors.New("the replay's copy is damaged")
	}
	overlay := *h
	overlay.Content = content.Merge(archive, h.Content)
	m, err := overlay.LoadMap(copyName, func(error) {})
	if err != nil {
		return nil, fmt.Errorf("the replay's copy does not load (%w)", err)
	}
	m.Name = of.Map
	m.Title = of.Title
	m.Hour = of.Hour
	return m, nil
}

// openCopy opens the archive of a map, unless it is larger than copyMap makes one, packed or unpacked.
func openCopy(body []byte) (archive *zip.Reader, ok bool) {
	const (
		maxFiles   = 4096
		maxHeaders = 2 << 20 // bytes
	)
	if len(body) > copyMegabytes<<20+maxHeaders {
		return nil, false
	}
	archive, err := zip.NewReader(bytes.NewReader(slices.Clone(body)), int64(len(body)))
	if err != nil || len(archive.File) > maxFiles {
		return nil, false
	}
	room := uint64(copyMegabytes << 20)
	for _, file := range archive.File {
		if file.UncompressedSize64 > room {
			return nil, false
		}
		room -= file.UncompressedSize64
	}
	return archive, true
}
