package modelfile

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/textfile"
)

const maxOBJLibraries = 256

// objReader reads Wavefront's OBJ, whose axes are glTF's already.
type objReader struct {
	polygons
	face      polygon // the settings for the next face
	parts     []model.Part
	partNamed map[string]int32
	libraries []string // what followed each mtllib
}

func readOBJ(s *source, data []byte) (*model.Model, error) {
	r := objReader{face: polygon{crease: defaultCrease}, parts: []model.Part{{}}, partNamed: map[string]int32{"": 0}}
	for line := range objLines(textfile.Decode(data)) {
		if err := r.read(line); err != nil {
			return nil, errorAtLine(s.where(), line.number, "%w", err)
		}
	}
	m, _, err := r.finish(s, r.parts)
	if err != nil {
		return nil, err
	}
	assignOBJMaterials(newFileResolver(s), m.Parts, r.libraries)
	return m, nil
}

func (r *objReader) read(line objLine) error {
	switch line.keyword {
	case "v":
		return r.readPoint(line)
	case "vn":
		x, _ := line.numbers() // exporters write NaN for a face with no area, whose normal is then made anew
		r.normals = append(r.normals, geom.V(x[0], x[1], x[2]))
	case "vt":
		x, _ := line.numbers()
		r.uvs = append(r.uvs, [2]float32{x[0], x[1]})
	case "f", "fo":
		return r.readFace(line)
	case "s":
		name, _ := objWord(line.rest)
		group, _ := strconv.ParseInt(name, 10, 32)
		r.face.group = int32(group)
		r.face.crease = -1
		if name == "0" || strings.EqualFold(name, "off") {
			r.face.crease = 2 // no cosine reaches 2, so no edge is smoothed
		}
	case "usemtl":
		if _, known := r.partNamed[line.rest]; !known {
			r.partNamed[line.rest] = int32(len(r.parts))
			r.parts = append(r.parts, model.Part{Name: strings.Clone(line.rest)})
		}
		r.face.part = r.partNamed[line.rest]
		if r.face.part > maxPolygonParts {
			return errPolygonParts
		}
	case "mtllib":
		if len(r.libraries) < maxOBJLibraries && !slices.Contains(r.libraries, line.rest) {
			r.libraries = append(r.libraries, line.rest)
		}
	}
	if max(len(r.normals), len(r.uvs)) > maxPolygonCorners {
		return errPolygonCount
	}
	return nil
}

func (r *objReader) readPoint(line objLine) error {
	x, count := line.numbers()
	if count < 3 {
		return fmt.Errorf("a vertex needs three numbers, not %.40q", line.rest)
	} else if len(r.points) == maxVertices {
		return errPolygonCount
	}
	tint := geom.V(1, 1, 1)
	if count >= 6 {
		tint = geom.V(x[3], x[4], x[5])
		if max(tint.X, tint.Y, tint.Z) > 1.5 { // 3D scanners write colours from 0 to 255
			tint = tint.Scale(1.0 / 255)
		}
	}
	r.points = append(r.points, geom.V(x[0], x[1], x[2]))
	r.colours = append(r.colours, polygonColour(tint))
	return nil
}

func (r *objReader) readFace(line objLine) error {
	corners := 0
	for word := range strings.FieldsSeq(line.rest) {
		if word[0] == '#' {
			break
		}
		pointWord, rest, _ := strings.Cut(word, "/")
		uvWord, normalWord, _ := strings.Cut(rest, "/")
		point := objIndex(pointWord, len(r.points))
		if point == 0 {
			return fmt.Errorf("a face names vertex %.40q, but there are %d so far", pointWord, len(r.points))
		} else if r.triangles() > maxTriangles+1 {
			return errPolygonCount
		}
		// Some exporters name normals and texture coordinates that they leave out.
		r.corners = append(r.corners, polygonCorner{point - 1, objIndex(normalWord, len(r.normals)), objIndex(uvWord, len(r.uvs)), point})
		corners++
	}
	if corners < 3 && line.last {
		return errors.New("the file ends within a face")
	}
	r.endFace(r.face)
	return nil
}

// objIndex resolves an OBJ index, which counts from the end if negative, to one counted from 1. It returns 0 if the
// index is invalid.
func objIndex(word string, length int) int32 {
	if word == "" {
		return 0
	}
	i, _ := strconv.Atoi(word)
	if i < 0 {
		i += length + 1
	}
	if i < 0 || i > length {
		return 0
	}
	return int32(i)
}

// objLine is a statement in an OBJ or MTL file.
type objLine struct {
	number  int
	keyword string // in lower case
	rest    string
	last    bool // whether the file ends on it, with no line break
}

// objLines yields each line, joined to the next if it ends in a backslash.
func objLines(text string) iter.Seq[objLine] {
	return func(yield func(objLine) bool) {
		var joined strings.Builder
		number, read := 0, 0
		for whole := range strings.Lines(text) {
			number++
			read += len(whole)
			line := strings.TrimSpace(whole)
			start, continues := strings.CutSuffix(line, `\`)
			if continues && read < len(text) && line[0] != '#' {
				joined.WriteString(start + " ")
				continue
			} else if joined.Len() > 0 {
				line = joined.String() + line
				joined.Reset()
			}
			keyword, rest := objWord(line)
			if !yield(objLine{number, strings.ToLower(keyword), rest, !strings.HasSuffix(whole, "\n")}) {
				return
			}
		}
	}
}

// objWord splits off the first word.
func objWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexAny(text, " \t"); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

// numbers returns the numbers that follow the keyword, up to six.
func (l objLine) numbers() (x [6]float32, count int) {
	text, _, _ := strings.Cut(l.rest, "#")
	for word := range strings.FieldsSeq(text) {
		number, ok := parseFinite(word)
		if !ok || count == len(x) {
			break
		}
		x[count] = number
		count++
	}
	return x, count
}
