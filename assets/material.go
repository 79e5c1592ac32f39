package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/internal/base/textfile"
)

// Material is a surface's description, as read from a material file. docs/materials.md describes the format.
type Material struct {
	Optics
	Texture, NormalMap *Picture // optional
	Shader             GLSL     // optional
}

// GLSL is the source of a shader, in GLSL 3.30. docs/materials.md says what it must define.
type GLSL struct {
	Name string // the name used in error messages, such as the file's
	Text string
}

// Optics is the PBR parameters: how a surface reflects, emits and transmits light.
type Optics struct {
	Colour       colour.RGBA
	Roughness    float32 // 0 is a mirror, and 1 is chalk
	Metal        float32 // metalness, from 0 to 1
	Polish       float32 // specular reflectance (F0) of the smooth parts, if more than paint's 0.04
	Glow         float32 // emission, as a multiple of the colour
	Transparency float32 // 0 to 1: how much shows through where it does not glow; with any, it casts no shadow
	Tile         float32 // metres after which the textures repeat
	Bump         float32 // scales the slopes of the normal map
	Refraction   float32 // metres by which a transparent surface displaces what lies behind it, at high quality
}

// Materials returns the built-in materials, by name.
func Materials() map[string]Material { return maps.Clone(builtInMaterials()) }

var builtInMaterials = sync.OnceValue(func() map[string]Material {
	materials, err := ReadMaterials(files, "materials")
	if err != nil {
		panic(err) // the built-in materials are embedded, and tested
	}
	return materials
})

// ReadMaterials reads each TOML file in a folder as a material. Its name is the file's,
// in lower case and without the extension. A missing folder has no materials, and is no error.
func ReadMaterials(files fs.FS, folder string) (map[string]Material, error) {
	r := materialReader{files, Find(files, folder), map[string]*Picture{}}
	name := Where(files, r.folder)
	entries, err := fs.ReadDir(files, r.folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	materials, sources := map[string]Material{}, map[string]string{}
	for _, entry := range entries {
		stem, isMaterial := strings.CutSuffix(strings.ToLower(entry.Name()), ".toml")
		if !isMaterial || entry.IsDir() || strings.HasPrefix(stem, ".") { // editors and macOS leave hidden files
			continue
		}
		if other, taken := sources[stem]; taken {
			return nil, fmt.Errorf("%s: %s and %s name the same material: rename one", name, other, entry.Name())
		}
		sources[stem] = entry.Name()
		materials[stem], err = r.material(path.Join(r.folder, entry.Name()))
		if err != nil {
			return nil, err
		}
	}
	return materials, nil
}

// ReadMaterial reads the material in one file, with the pictures and the shader that it names from its folder.
func ReadMaterial(files fs.FS, name string) (Material, error) {
	name = Find(files, name)
	r := materialReader{files, path.Dir(name), map[string]*Picture{}}
	return r.material(name)
}

type materialReader struct {
	files    fs.FS
	folder   string
	pictures map[string]*Picture // a cache, so that materials share textures
}

func (r *materialReader) material(file string) (Material, error) {
	data, err := Read(r.files, file, 1)
	if err != nil {
		return Material{}, err
	}
	t, err := tomldoc.Parse(Where(r.files, file), data)
	if err != nil {
		return Material{}, err
	}
	t.Version(1)
	m := Material{Texture: r.picture(t, "texture"), NormalMap: r.picture(t, "normal_map"), Shader: r.shader(t)}
	var bump float32
	if m.NormalMap != nil {
		bump = 1
	}
	m.Optics = Optics{
		Colour: t.Colour("colour", colour.White), Roughness: t.Number("roughness", 0.6, 0, 1), Metal: t.Number("metal", 0, 0, 1),
		Polish: t.Number("polish", 0, 0, 1), Glow: t.Number("glow", 0, 0, 100), Transparency: t.Number("transparency", 0, 0, 1),
		Tile: t.Number("tile", 1, 0.01, 1000), Bump: t.Number("bump", bump, 0, 10), Refraction: t.Number("refraction", 0, 0, 1),
	}
	if m.NormalMap == nil && m.Texture != nil && m.Bump > 0 {
		m.NormalMap = m.Texture.relief
	}
	t.RejectUnread()
	return m, t.Err()
}

// picture returns the pattern or the file that a key names, if any.
func (r *materialReader) picture(t *tomldoc.Table, key string) *Picture {
	if name := strings.TrimSpace(t.String(key, "")); name != "" && path.Ext(name) == "" {
		return generated[t.Choice(key, "", slices.Sorted(maps.Keys(generated)))]
	}
	file := r.find(t, key)
	if file != "" && r.pictures[file] == nil {
		data, err := Read(r.files, file, 64)
		if err == nil {
			r.pictures[file], err = DecodePicture(Where(r.files, file), data)
		}
		if err != nil {
			t.Fail(key, err)
		}
	}
	return r.pictures[file]
}

func (r *materialReader) shader(t *tomldoc.Table) GLSL {
	file := r.find(t, "shader")
	if file == "" {
		return GLSL{}
	}
	data, err := Read(r.files, file, 1)
	if err != nil {
		t.Fail("shader", err)
	}
	return GLSL{Name: Where(r.files, file), Text: textfile.Decode(data)}
}

// find returns the file that a key names, if any. The name may be in another letter case, or have Windows' slashes.
func (r *materialReader) find(t *tomldoc.Table, key string) string {
	name := strings.Trim(t.String(key, ""), " ")
	wanted := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	switch {
	case name == "":
		return ""
	case strings.ContainsFunc(name, unicode.IsControl):
		t.Fail(key, fmt.Errorf("%q has a backslash that TOML reads as an escape: write / instead", name))
		return ""
	case !fs.ValidPath(wanted) || strings.Contains(wanted, ":/"):
		t.Fail(key, fmt.Errorf("%s is not within %s: move it there", name, Where(r.files, r.folder)))
		return ""
	}
	return Find(r.files, path.Join(r.folder, wanted))
}
