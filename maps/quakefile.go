package maps

import (
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/internal/base/textfile"
)

const (
	maxFaces    = 1024       // of one brush
	maxCuts     = 20_000_000 // in all; building a brush clips each of its faces by every other
	maxKeys     = 1000       // of one entity
	maxTextures = 4096
)

// quakeEntity is an entity as a .map file has it, in Quake's units and axes.
type quakeEntity struct {
	line    int
	keys    map[string]string // in lower case
	brushes [][]quakeFace
}

type quakeFace struct {
	points            [3]quakeVec
	texture           string
	axes              [2]quakeVec // of the texture; zero unless the face is in Valve's form
	shift, scale      [2]float64
	rotation          float64 // degrees
	contents, surface int     // Quake 2's flags
}

// quakeScanner reads a .map file. After its first error it behaves as if the file had ended.
type quakeScanner struct {
	name, rest    string
	line          int
	err           error
	brushes, cuts int
}

func scanQuake(name string, data []byte) (entities []quakeEntity, err error) {
	s := quakeScanner{name: name, rest: textfile.Decode(data), line: 1}
	for s.peek() != 0 {
		entities = append(entities, s.entity())
		if len(entities) > maxEntities {
			s.fail("more entities than the limit of %d", maxEntities)
		}
	}
	if s.rest != "" {
		s.expected(`"{"`)
	}
	return entities, s.err
}

func (s *quakeScanner) entity() quakeEntity {
	e := s.openEntity()
	s.finishEntity(&e)
	return e
}

func (s *quakeScanner) openEntity() quakeEntity {
	s.expect('{')
	return quakeEntity{line: s.line, keys: map[string]string{}}
}

func (s *quakeScanner) finishEntity(e *quakeEntity) {
	for s.err == nil && !s.accept('}') {
		switch s.peek() {
		case '"':
			s.key(e)
		case '{':
			e.brushes = append(e.brushes, s.brush())
		default:
			s.expected(`a quoted key, a brush or "}"`)
		}
	}
	maps.DeleteFunc(e.keys, func(_, value string) bool { return value == "" }) // editors write an empty value for "not set"
}

func (s *quakeScanner) key(e *quakeEntity) {
	key := strings.ToLower(strings.TrimSpace(s.quoted()))
	e.keys[key] = s.quoted()
	if len(e.keys) > maxKeys {
		s.fail("the entity has more keys than the limit of %d", maxKeys)
	}
}

func (s *quakeScanner) brush() (faces []quakeFace) {
	s.expect('{')
	for s.err == nil && !s.accept('}') {
		if s.peek() == 'p' && strings.HasPrefix(s.rest, "patchDef") || strings.HasPrefix(s.rest, "brushDef") {
			s.fail("%s is not supported; save the map in the Standard, Valve or Quake 2 format", s.word(""))
		}
		faces = append(faces, s.face())
		if len(faces) > maxFaces {
			s.fail("the brush has more faces than the limit of %d", maxFaces)
		}
	}
	s.brushes++
	if s.brushes > maxBrushes {
		s.fail("more brushes than the limit of %d", maxBrushes)
	}
	s.cuts += len(faces) * len(faces)
	if s.cuts > maxCuts {
		s.fail("too many brushes have very many faces; simplify them")
	}
	return faces
}

func (s *quakeScanner) face() (f quakeFace) {
	for i := range f.points {
		s.expect('(')
		f.points[i] = s.vector()
		s.expect(')')
	}
	if s.peek() == '"' {
		f.texture = s.quoted()
	} else {
		f.texture = s.word("") // whatever it looks like: "{fence" and "128" are names
	}
	for i := range f.axes {
		if s.accept('[') {
			f.axes[i], f.shift[i] = s.vector(), s.number()
			s.expect(']')
		} else {
			f.shift[i] = s.number()
		}
	}
	f.rotation = s.number()
	f.scale = [2]float64{s.number(), s.number()}
	var flags [3]int // the third, and the colour that some games put after it, mean nothing here
	for i := 0; strings.IndexByte("-0123456789", s.peek()) >= 0; i++ {
		flags[min(i, 2)] = int(s.number())
	}
	f.contents, f.surface = flags[0], flags[1]
	return f
}

// peek skips space and comments, and returns the next byte, or 0 at the end.
func (s *quakeScanner) peek() byte {
	for s.rest != "" {
		switch c := s.rest[0]; {
		case c == '\n':
			s.line++
		case c == ';' || strings.HasPrefix(s.rest, "//"):
			_, s.rest, _ = strings.Cut(s.rest, "\n")
			s.line++
			continue
		case c != ' ' && c != '\t':
			return c
		}
		s.rest = s.rest[1:]
	}
	return 0
}

func (s *quakeScanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

func (s *quakeScanner) expect(c byte) {
	if !s.accept(c) {
		s.expected(strconv.Quote(string(c)))
	}
}

// word reads up to white space or any byte in stops.
func (s *quakeScanner) word(stops string) (word string) {
	s.peek()
	end := 0
	for end < len(s.rest) && s.rest[end] > ' ' && strings.IndexByte(stops, s.rest[end]) < 0 {
		end++
	}
	word, s.rest = s.rest[:end], s.rest[end:]
	return word
}

func (s *quakeScanner) number() float64 {
	s.peek()
	before := s.rest
	n, err := strconv.ParseFloat(s.word("()[]{}"), 64)
	if err != nil || math.IsNaN(n) || math.Abs(n) > 1e12 {
		s.rest = before
		s.expected("a number")
		return 0
	}
	return n
}

func (s *quakeScanner) vector() quakeVec { return quakeVec{s.number(), s.number(), s.number()} }

// quoted reads a string. A backslash escapes a quote, unless that ends the line, as after a Windows path.
func (s *quakeScanner) quoted() string {
	s.expect('"')
	for i := range len(s.rest) {
		if s.rest[i] != '"' {
			continue
		}
		text, after := s.rest[:i], s.rest[i+1:]
		if !strings.HasSuffix(text, `\`) || strings.HasPrefix(strings.TrimLeft(after, " \t"), "\n") {
			s.rest = after
			s.line += strings.Count(text, "\n")
			return strings.ReplaceAll(text, `\"`, `"`)
		}
	}
	s.fail("the quote is never closed")
	return ""
}

func (s *quakeScanner) expected(what string) {
	s.peek()
	if s.rest == "" {
		s.fail("expected %s, but the file ends", what)
		return
	}
	first := s.rest[:1]
	s.rest = s.rest[1:]
	if s.rest != "" && s.rest[0] > ' ' {
		first += s.word("")
	}
	s.fail("expected %s, but found %.20q", what, first)
}

func (s *quakeScanner) fail(format string, args ...any) {
	s.rest = ""
	if s.err == nil {
		s.err = fmt.Errorf("%s:%d: %s", s.name, s.line, fmt.Sprintf(format, args...))
	}
}

func (e *quakeEntity) class() string { return strings.ToLower(strings.TrimSpace(e.keys["classname"])) }

// title returns a worldspawn's message, on one line.
func (e *quakeEntity) title() string { return strings.Join(strings.Fields(e.keys["message"]), " ") }

// number returns the number under a key, or the fallback if there is none.
func (e *quakeEntity) number(key string, fallback float64) float64 {
	return e.vector(key, quakeVec{fallback})[0]
}

// vector returns the numbers under a key. Like Quake, it tolerates missing or malformed ones, and uses the fallback's.
func (e *quakeEntity) vector(key string, fallback quakeVec) quakeVec {
	fields := strings.Fields(e.keys[key])
	for i, field := range fields[:min(len(fields), len(fallback))] {
		if n, err := strconv.ParseFloat(field, 64); err == nil && math.Abs(n) < 1e9 {
			fallback[i] = n
		}
	}
	return fallback
}

func (e *quakeEntity) hasSpawnFlag(bit int) bool { return int(e.number("spawnflags", 0))&bit != 0 }
