package modelfile

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/textfile"
)

const maxMTLMegabytes = 16

// objMaterial is the statements that follow a newmtl, by keyword.
type objMaterial struct {
	folder string
	lines  map[string]objLine
}

var objMaterialKeywords = strings.Fields("kd ks ke ns d tr pr pm map_kd map_ke norm map_kn map_bump bump")

// assignOBJMaterials gives each part the material of its name, from the MTL files that the model lists.
func assignOBJMaterials(files *fileResolver, parts []model.Part, libraries []string) {
	materials := map[string]*objMaterial{}
	for _, part := range parts {
		materials[part.Name] = &objMaterial{}
	}
	warningsBefore := len(files.warnings)
	for _, file := range findMTL(files, libraries) {
		if err := readMTL(files, file, materials); err != nil {
			files.warnOnce(err)
		}
	}
	allRead := len(files.warnings) == warningsBefore
	for i, part := range parts {
		parts[i].Material = polygonMaterial()
		if m := materials[part.Name]; m.lines != nil {
			parts[i].Material = m.convert(files)
		} else if allRead && part.Name != "" && part.Name != "(null)" && part.Name != "None" { // Blender's names for no material
			files.warnOnce(fmt.Errorf("%s: no MTL file has the material %.80q", files.where(), part.Name))
		}
	}
}

// findMTL tries each mtllib as one name with spaces in it, then as several names, and then tries the model's own name.
func findMTL(files *fileResolver, libraries []string) (found []string) {
	folder := path.Dir(files.name)
	add := func(file string) bool {
		if file != "" && !slices.Contains(found, file) {
			found = append(found, file)
		}
		return file != ""
	}
	namesake := files.find(folder, path.Base(files.name), ".mtl")
	for _, library := range libraries {
		if add(files.find(folder, strings.Trim(library, `"`))) {
			continue
		}
		names := strings.SplitAfterN(strings.ToLower(library), ".mtl ", 16)
		for _, name := range names {
			name = strings.TrimSpace(name)
			if !add(files.find(folder, name)) && !add(namesake) {
				files.warnOnce(fmt.Errorf("%s: the material file %.200q is missing: put it beside the model", files.where(), name))
			}
		}
	}
	if len(libraries) == 0 {
		add(namesake)
	}
	return found
}

// readMTL fills in the materials that are wanted.
func readMTL(files *fileResolver, file string, wanted map[string]*objMaterial) error {
	data, err := assets.Read(files.files, file, maxMTLMegabytes)
	if err != nil {
		return err
	}
	var m *objMaterial
	for line := range objLines(textfile.Decode(data)) {
		if line.keyword == "newmtl" {
			m = wanted[line.rest]
			if m != nil {
				*m = objMaterial{path.Dir(file), map[string]objLine{}}
			}
		} else if m != nil && slices.Contains(objMaterialKeywords, line.keyword) {
			m.lines[line.keyword] = line
		}
	}
	return nil
}

func (m *objMaterial) number(keyword string, fallback float32) float32 {
	if x, count := m.lines[keyword].numbers(); count > 0 {
		return x[0]
	}
	return fallback
}

// linearColour returns a colour in linear RGB, which is how Blender writes them.
func (m *objMaterial) linearColour(keyword string, fallback float32) geom.Vec3 {
	if x, count := m.lines[keyword].numbers(); count >= 3 {
		return geom.V(max(x[0], 0), max(x[1], 0), max(x[2], 0))
	}
	return geom.V(1, 1, 1).Scale(max(m.number(keyword, fallback), 0))
}

func (m *objMaterial) convert(files *fileResolver) assets.Material {
	out := polygonMaterial()
	if name, _ := m.picture("map_kd"); name != "" {
		out.Texture = files.texture(m.folder, name)
	}
	diffuse, emitted := m.linearColour("kd", 1), m.linearColour("ke", 0)
	if _, textured := m.lines["map_kd"]; textured && diffuse == (geom.Vec3{}) { // Maya's way to say that the texture decides
		diffuse = geom.V(1, 1, 1)
	}
	if _, masked := m.lines["map_ke"]; !masked { // or else the whole part would glow
		diffuse, out.Glow = phongGlow(diffuse, emitted)
	}
	out.Colour = colour.FromLinear(diffuse)
	if m.linearColour("ks", 0.5) == (geom.Vec3{}) {
		out.Roughness = 0.9
	} else if exponent := m.number("ns", -1); exponent >= 0 {
		out.Roughness = phongRoughness(exponent)
	}
	out.Roughness = geom.Clamp(m.number("pr", out.Roughness), 0, 1)
	out.Metal = geom.Clamp(m.number("pm", 0), 0, 1)
	if opacity := m.number("d", 1-m.number("tr", 0)); opacity > 0 { // exporters disagree on which end of the scale is solid
		out.Transparency = max(1-opacity, 0)
	}
	for _, keyword := range []string{"norm", "map_kn", "map_bump", "bump"} {
		if name, strength := m.picture(keyword); name != "" && out.NormalMap == nil {
			if picture := files.texture(m.folder, name); picture != nil {
				out.NormalMap = files.asNormalMap(picture)
				out.Bump = geom.Clamp(strength, 0, 10)
			}
		}
	}
	return out
}

// picture returns the name that follows a map's options, and the value of the option -bm.
func (m *objMaterial) picture(keyword string) (name string, strength float32) {
	name = m.lines[keyword].rest
	strength = 1
	for strings.HasPrefix(name, "-") {
		option, rest := objWord(name)
		value, rest := objWord(rest)
		if rest == "" {
			break
		} else if option == "-bm" {
			strength, _ = parseFinite(value)
		}
		for name = rest; option == "-o" || option == "-s" || option == "-t" || option == "-mm"; name = rest {
			value, rest = objWord(name)
			if _, isNumber := parseFinite(value); !isNumber || rest == "" {
				break
			}
		}
	}
	return strings.Trim(name, `"`), strength
}
