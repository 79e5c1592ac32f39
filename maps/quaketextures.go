package maps

import (
	"fmt"
	"hash/crc32"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/base/alpha"
)

const maxTexels = 128 << 20 // in all of a map's pictures

// contentType is what a texture makes its brush: Quake's "contents".
type contentType uint8

const (
	solid   contentType = iota
	clip                // invisible, and stops bodies
	sky                 // likewise, and lets the sun in
	ignored             // a hint for Quake's tools, with no effect in play
	water
	slime
	lava
	numContentTypes
)

// surface is what a texture's name resolves to.
type surface struct {
	contentType contentType
	material    string     // empty if the face is not drawn
	texel       [2]float64 // a texel's size in the material's metres; zero for a fallback material, which the face's alignment was not meant for
}

var toolTextures = map[string]contentType{
	"clip": clip, "playerclip": clip, "weapclip": clip, "skip": clip, "nodraw": clip, "caulk": clip, "null": clip, Barrier: clip,
	"trigger": ignored, "aaatrigger": ignored, "hint": ignored, "hintskip": ignored, "origin": ignored, "areaportal": ignored,
	"monsterclip": ignored, "clip_mon": ignored,
}

// fallbackMaterials replace missing textures. The first row with a word that occurs in the texture's name is used.
var fallbackMaterials = []struct{ words, materials string }{
	{"light lit0 lit1 lit2 _lit lamp", "lamp warmlamp"},
	{"but btn switch key", "yellow"},
	{"door", "blue teal"},
	{"wood plank crate bark", "wood"},
	{"grass lawn leaf leaves moss hedge", "hedge"},
	{"glass window", "tempered"},
	{"comp term screen tech", "blue frame"},
	{"plat", "yellow"},
	{"flr flor floor tile ground", "paving paving marble"},
	{"rock rck dirt drt", "slate paving"},
	{"met pipe supp grate", "steel slate"},
	{"trim arch", "plaster slate plaster teal"},
	{"red flesh", "red"},
	{"blue", "blue"},
	{"green", "teal"},
	{"", "concrete concrete plaster"},
}

// textures resolves the texture names on faces to materials.
type textures struct {
	materials  map[string]assets.Material // the map's, to which new ones are added
	builtIn    map[string]assets.Material
	searchPath []fs.FS
	known      map[string]surface
	missing    []string
	broken     []error
	texels     int
	err        error
}

func (t *textures) surface(f *quakeFace) surface {
	const ( // Quake 2's
		lavaContents, slimeContents, waterContents, playerClip, monsterClip, origin = 8, 16, 32, 1 << 16, 1 << 17, 1 << 24
		skySurface, noDraw, hint                                                    = 4, 1 << 7, 1 << 8
	)
	switch {
	case f.surface&skySurface != 0:
		return surface{contentType: sky}
	case f.surface&hint != 0, f.contents&origin != 0, f.contents&(playerClip|monsterClip) == monsterClip:
		return surface{contentType: ignored}
	case f.surface&noDraw != 0, f.contents&playerClip != 0:
		return surface{contentType: clip}
	}
	name := strings.ToLower(strings.ReplaceAll(f.texture, `\`, "/"))
	s, ok := t.known[name]
	if !ok && t.err == nil {
		s = t.find(name)
		t.known[name] = s
		if len(t.known) > maxTextures {
			t.err = fmt.Errorf("more textures than the limit of %d", maxTextures)
		}
	}
	liquid := solid
	switch {
	case f.contents&lavaContents != 0:
		liquid = lava
	case f.contents&slimeContents != 0:
		liquid = slime
	case f.contents&waterContents != 0:
		liquid = water
	}
	if liquid != solid {
		s.contentType = liquid
		if s.texel == [2]float64{} {
			s.material = t.fallbackMaterial(name, liquid)
		}
	}
	return s
}

// find resolves a texture name. It prefers one of the map's own materials, then an image file, then a built-in material.
func (t *textures) find(name string) surface {
	if ext := path.Ext(name); ext == ".png" || ext == ".jpg" || ext == ".jpeg" {
		name = strings.TrimSuffix(name, ext)
	}
	base := path.Base(name)
	s := surface{contentType: contentsForTexture(base)}
	if s.contentType == clip || s.contentType == sky || s.contentType == ignored || s.contentType != solid && strings.HasSuffix(base, "skip") {
		return s
	}
	material, named := t.materials[base]
	_, builtIn := t.builtIn[base]
	picture := t.picture(name)
	switch {
	case named && (!builtIn || picture == nil || name == "flinch/"+base):
		s.material, s.texel = base, [2]float64{1.0 / QuakeUnits, 1.0 / QuakeUnits}
	case picture != nil:
		s.material = "textures/" + name
		material = assets.Material{Texture: picture, Optics: assets.Optics{Colour: colour.White, Roughness: 0.8, Tile: 1}}
		if strings.HasPrefix(base, "{") { // alpha-tested, as for a fence; it is just transparent enough that what lies behind it is drawn and lit
			material.Transparency, material.Shader = 0.01, alpha.Shader(s.material, alpha.CutOut(1, 0.5), material.Roughness)
		}
		t.materials[s.material] = material
	default:
		s.material = t.fallbackMaterial(base, s.contentType)
		if name != "__tb_empty" {
			t.missing = append(t.missing, name)
		}
	}
	if picture != nil {
		size := picture.Texels().Rect.Size()
		s.texel = [2]float64{float64(material.Tile) / float64(size.X), float64(material.Tile) / float64(size.Y)}
		t.texels += size.X * size.Y
		if t.texels > maxTexels {
			t.err = fmt.Errorf("the textures have more than the limit of %d million pixels", maxTexels>>20)
		}
	}
	return s
}

func contentsForTexture(name string) contentType {
	tool, isTool := toolTextures[name]
	switch {
	case isTool:
		return tool
	case strings.HasPrefix(name, "sky"):
		return sky
	case !strings.HasPrefix(name, "*") && !strings.HasPrefix(name, "#") && !strings.HasPrefix(name, "!"):
		return solid
	case strings.Contains(name, "lava"):
		return lava
	case strings.Contains(name, "slime"):
		return slime
	}
	return water
}

func (t *textures) picture(name string) *assets.Picture {
	const megabytes, maxNameLength = 64, 250
	stem := "textures/" + strings.ReplaceAll(name, "*", "#") // as tools spell it, since Windows allows no star
	if !fs.ValidPath(stem) || len(stem) > maxNameLength {
		return nil
	}
	for _, place := range t.searchPath {
		for _, ext := range [...]string{".png", ".jpg", ".jpeg"} {
			file := assets.Find(place, stem+ext)
			if _, err := fs.Stat(place, file); err != nil {
				continue
			}
			var picture *assets.Picture
			data, err := assets.Read(place, file, megabytes)
			if err == nil {
				picture, err = assets.DecodePicture(assets.Where(place, file), data)
			}
			if err != nil {
				t.broken = append(t.broken, err)
			}
			return picture
		}
	}
	return nil
}

// fallbackMaterial chooses a material for a missing texture. The same name always gives the same material.
func (t *textures) fallbackMaterial(name string, s contentType) string {
	switch {
	case s == lava || strings.Contains(name, "lava"):
		return t.variant("lava", "warmlamp", 0xff7a26ff, 1)
	case s == slime:
		return t.variant("slime", "water", 0x5fb43cff, 0)
	case strings.HasPrefix(name, "*tele"):
		return t.variant("portal", "lamp", 0x8f7bffff, 1)
	case s == water || strings.Contains(name, "water"):
		return "water"
	}
	for _, row := range fallbackMaterials {
		if row.words == "" || slices.ContainsFunc(strings.Fields(row.words), func(word string) bool { return strings.Contains(name, word) }) {
			offered := strings.Fields(row.materials)
			return offered[crc32.ChecksumIEEE([]byte(name))%uint32(len(offered))]
		}
	}
	return ""
}

// variant adds a built-in material in another colour, unless the map has one of that name.
func (t *textures) variant(name, of string, tint colour.RGBA, glow float32) string {
	if _, ok := t.materials[name]; !ok {
		m := t.builtIn[of]
		m.Colour, m.Glow = tint, glow
		t.materials[name] = m
	}
	return name
}
