package modelfile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
)

// These are the limits for one glTF file, so that a small file cannot demand much memory or time.
const (
	maxJSONValues = 2_000_000
	maxNodes      = 100_000
	maxNumbers    = 64_000_000 // in its accessors and clips together
	maxPixels     = 2 * 8192 * 8192
)

var gltfExtensions = []string{
	"KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness", "KHR_materials_transmission",
	"KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform",
}

// gltfReader keeps its first error, and after that returns empty values.
type gltfReader struct {
	*source
	gltfFile
	err error

	chunk    []byte // a GLB's own buffer
	buffers  map[int][]byte
	arrays   map[int][]float32 // by accessor
	pictures map[int]*assets.Picture
	packed   map[channelPacking]*assets.Picture
	opaque   map[*assets.Picture]bool
	warned   map[string]bool

	bytesRead, numbers, pixels int // so far
}

func readGLTF(s *source, data []byte) (*model.Model, error) {
	g := &gltfReader{
		source: s, buffers: map[int][]byte{}, arrays: map[int][]float32{}, opaque: map[*assets.Picture]bool{},
		pictures: map[int]*assets.Picture{}, packed: map[channelPacking]*assets.Picture{}, warned: map[string]bool{},
	}
	if bytes.HasPrefix(data, []byte("glTF")) {
		data = g.splitGLB(data)
	}
	g.parse(bytes.TrimPrefix(data, []byte("\ufeff")))
	if g.err != nil {
		return nil, g.err
	}
	r := g.rig()
	m := g.assemble(r)
	if g.err != nil {
		return nil, g.err
	}
	if r.moves {
		m.Clips = g.clips()
		g.bind(r, m)
	}
	if g.err != nil {
		return nil, g.err
	}
	return m, nil
}

func (g *gltfReader) fail(format string, args ...any) {
	if g.err == nil {
		g.err = fmt.Errorf("%s: %w", g.where(), fmt.Errorf(format, args...))
	}
}

// warnOnce records a warning about something that is left out of the model, unless it is a repeat.
func (g *gltfReader) warnOnce(format string, args ...any) {
	const maxWarnings = 20
	if text := fmt.Sprintf(format, args...); !g.warned[text] && len(g.warned) < maxWarnings {
		g.warned[text] = true
		g.warnings = append(g.warnings, fmt.Errorf("%s: %s", g.where(), text))
	}
}

// lookup returns the item at an index that the file gave. If that is out of range, it fails and returns a zero item.
func lookup[T any](g *gltfReader, what string, list []T, index int) *T {
	if index < 0 || index >= len(list) {
		g.fail("%s %d is named, but there are only %d", what, index, len(list))
		return new(T)
	}
	return &list[index]
}

// splitGLB returns a GLB's JSON chunk, and keeps its binary chunk.
func (g *gltfReader) splitGLB(data []byte) (text []byte) {
	const header, chunkHeader = 12, 8
	word := func(at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	if len(data) < header || word(8) > len(data) || word(8) < header {
		g.fail("the file is cut short after %d bytes", len(data))
		return nil
	}
	if word(4) != 2 {
		g.fail("this is glTF %d: export it as glTF 2.0", word(4))
		return nil
	}
	for data = data[header:word(8)]; len(data) >= chunkHeader; data = data[chunkHeader+word(0):] {
		if word(0) > len(data)-chunkHeader {
			g.fail("a chunk of %d bytes is cut short", word(0))
			return nil
		}
		switch body := data[chunkHeader:][:word(0)]; string(data[4:chunkHeader]) {
		case "JSON":
			text = bytes.TrimRight(body, "\x00")
		case "BIN\x00":
			g.chunk = body
		}
	}
	return text
}

func (g *gltfReader) parse(text []byte) {
	if bytes.Count(text, []byte(",")) > maxJSONValues {
		g.fail("its JSON has more than the limit of %d values", maxJSONValues)
	}
	if g.err != nil {
		return
	}
	err := json.Unmarshal(text, &g.gltfFile)
	failAt := func(offset int64, cause string) {
		g.err = fmt.Errorf("%s:%d: %s", g.where(), 1+bytes.Count(text[:min(int(offset), len(text))], []byte("\n")), cause)
	}
	lacking := slices.DeleteFunc(g.ExtensionsRequired, func(name string) bool { return slices.Contains(gltfExtensions, name) })
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		failAt(syntax.Offset, "not glTF: "+syntax.Error())
	} else if g.Asset.Version == "" {
		g.fail("not glTF: it has no asset.version")
	} else if !strings.HasPrefix(g.Asset.Version, "2") {
		g.fail("this is glTF %q: export it as glTF 2.0", g.Asset.Version)
	} else if len(lacking) > 0 {
		g.fail("it requires the extension %q, which Flinch lacks: export it without", strings.Join(lacking, ", "))
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		failAt(wrong.Offset, fmt.Sprintf("%q cannot be this %s", wrong.Field, wrong.Value))
	} else if err != nil {
		g.fail("%w", err)
	}
}
