package scaffold

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/output"
	levels "github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const gameConfig = `{
	"version": 9,
	"name": "Flinch",
	"fileformats": [{ "format": "Valve" }, { "format": "Standard" }, { "format": "Quake2" }],
	"filesystem": { "searchpath": ".", "packageformat": { "extension": ".zip", "format": "zip" } },
	"materials": { "root": "textures", "extensions": [".png", ".jpg", ".jpeg"] },
	"entities": { "definitions": ["Flinch.fgd"], "defaultcolor": "0.6 0.6 0.6 1.0" },
	"tags": {
		"brush": [],
		"brushface": [
			{ "name": "Clip", "attribs": ["transparent"], "match": "material", "pattern": "clip" },
			{ "name": "Skip", "attribs": ["transparent"], "match": "material", "pattern": "skip" },
			{ "name": "Trigger", "attribs": ["transparent"], "match": "material", "pattern": "trigger" }
		]
	}
}
`

// readerClasses are the entity classes that the map reader handles itself, without a plugin.
const readerClasses = `// Flinch's entity classes. 32 units make a metre, but keys are in metres, with Y up.

@SolidClass = worldspawn : "The level"
[
	message(string) : "Title"
	hour(string) : "Time of day, from 0 to 24"
	fill(string) : "Light that reaches everywhere, from 0 to 4"
]

@SolidClass = func_illusionary : "Scenery that stops nothing" []

@PointClass size(-8 -8 -8, 8 8 8) color(255 240 160) = light : "A lamp that is not seen itself"
[
	light(integer) : "Brightness" : 300
	_color(color255) : "Colour" : "255 242 217"
]

@PointClass size(-13 -13 0, 13 13 56) color(160 130 255) = info_teleport_destination : "Where a teleporter leads"
[
	targetname(target_source) : "Name"
]
`

// toolSwatches are the tool textures, which say what a brush is for.
var toolSwatches = map[string]colour.RGBA{"clip": 0xc83cc8ff, "skip": 0xe6d23cff, "trigger": 0xe68c28ff, "sky": 0x78b4ffff}

// Every game's configuration has the same file name, so its contents are checked. The FGD file's name is Flinch's own.
var (
	configKind  = output.Kind{Name: "Flinch's configuration", Matches: func(head []byte) bool { return bytes.Contains(head, []byte(`"Flinch"`)) }}
	classesKind = output.Kind{Name: "a text file", Matches: func(head []byte) bool { return !bytes.Contains(head, []byte{0}) }}
)

// TrenchBroom writes what that editor needs to edit levels for some rules.
// It writes the configuration and the classes anew, and keeps any swatch that is there.
func TrenchBroom(dir string, rules *sim.Rules) error {
	var batch output.Batch
	defer batch.Discard()
	swatches := assets.Materials()
	for name, tint := range toolSwatches {
		swatches[name] = assets.Material{Optics: assets.Optics{Colour: tint, Tile: 1}}
	}
	for _, name := range slices.Sorted(maps.Keys(swatches)) {
		draw := func(file *os.File) error { return png.Encode(file, swatchOf(swatches[name])) }
		err := batch.Create(filepath.Join(dir, "textures", "flinch", name+".png"), draw)
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	if err := batch.Replace(filepath.Join(dir, "GameConfig.cfg"), configKind, output.Bytes([]byte(gameConfig))); err != nil {
		return err
	}
	if err := batch.Replace(filepath.Join(dir, "Flinch.fgd"), classesKind, output.Bytes(fgdOf(rules))); err != nil {
		return err
	}
	return batch.Commit()
}

func fgdOf(rules *sim.Rules) []byte {
	fgd := bytes.NewBufferString(readerClasses)
	for _, name := range rules.Classes() {
		if strings.ContainsAny(name, " \t\"[]():=,") { // The FGD format cannot express such a name.
			continue
		}
		class, _ := rules.Class(name)
		heading, keys := "@PointClass size(-13 -13 0, 13 13 56) color(80 200 220)", "\tangle(integer) : \"Direction\" : 0\n"
		if class.Brushes {
			heading, keys = "@SolidClass", ""
		}
		if name == "teleporter" { // The map reader turns a target into the class's keys.
			keys = "\ttarget(target_destination) : \"Destination\"\n"
			class.Keys = nil
		}
		for _, key := range class.Keys {
			keys += fmt.Sprintf("\t%s(string) : %q\n", key, key)
		}
		about := strings.Join(strings.Fields(strings.ReplaceAll(class.About, `"`, "'")), " ") // the format has no escapes
		fmt.Fprintf(fgd, "\n%s = %s : \"%s\"\n[\n%s]\n", heading, name, cmp.Or(about, name), keys)
	}
	return fgd.Bytes()
}

// swatchOf draws one tile of a material at one pixel per unit, so that the editor shows it at its size in the game.
func swatchOf(m assets.Material) *image.RGBA {
	side := max(1, int(m.Tile*levels.QuakeUnits))
	swatch := image.NewRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			texel := color.RGBA{255, 255, 255, 255}
			if m.Texture != nil {
				texels := m.Texture.Texels()
				texel = texels.RGBAAt(x*texels.Rect.Dx()/side, (side-1-y)*texels.Rect.Dy()/side)
			}
			tinted := func(channel uint8, shift int) uint8 { return uint8(int(channel) * int(uint8(m.Colour>>shift)) / 255) }
			swatch.SetRGBA(x, y, color.RGBA{tinted(texel.R, 24), tinted(texel.G, 16), tinted(texel.B, 8), 255})
		}
	}
	return swatch
}
