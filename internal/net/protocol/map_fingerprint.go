package protocol

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"io/fs"
	stdmaps "maps"
	"math"
	"math/rand/v2"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

// Machines differ in the last bits of what they compute, and however numbers are rounded, some lie on an edge.
// So a map's fingerprint is a hash of what is exact, and some random projections of its measures, which need only be close.
const (
	projections      = 8
	minTolerance     = 0.001 // metres
	roundoff         = 1e-6  // as a share of a measure: about ten of a float32's last bits
	maxMeasure       = 1e4   // a larger number in a key is taken to be a seed, and hashed exactly
	maxFileMegabytes = 256
)

type mapHasher struct {
	exact    hash.Hash
	weights  *rand.Rand
	sums     [projections]float64
	squares  [projections]float64
	measures int
	files    map[string]string // the fingerprints of the files that keys name
}

// MapSum returns a fingerprint of a loaded map: of its solids, its entities and the files that they name. Compare two with [SameMap].
func MapSum(m *maps.Map) string {
	s := mapHasher{exact: sha256.New(), weights: rand.New(rand.NewPCG(1, 1)), files: map[string]string{}}
	s.brushes(m.Brushes)
	for _, stamp := range m.Stamps {
		s.brushes(stamp.Brushes)
		fmt.Fprintln(s.exact, len(stamp.Poses))
		for _, pose := range stamp.Poses {
			s.points(pose.At, pose.Turn.Rotate(geom.V(1, 2, 3)))
		}
	}
	for _, e := range m.Entities {
		fmt.Fprintln(s.exact, e.Class)
		s.points(e.At, geom.Heading(e.Yaw, 0))
		s.brushes(e.Brushes)
		for _, key := range slices.Sorted(stdmaps.Keys(e.Keys)) {
			fmt.Fprintln(s.exact, key, s.value(e.Keys[key], m.Folders))
		}
	}
	sum := fmt.Sprintf("%x %.5f", s.exact.Sum(nil)[:8], minTolerance+roundoff*math.Sqrt(slices.Max(s.squares[:])))
	for _, x := range s.sums {
		sum += fmt.Sprintf(" %.5f", x)
	}
	return sum
}

// SameMap reports whether two fingerprints are of one map.
func SameMap(a, b string) bool {
	as, bs := strings.Fields(a), strings.Fields(b)
	if len(as) != 2+projections || len(bs) != len(as) || as[0] != bs[0] {
		return a == b
	}
	number := func(text string) float64 {
		x, _ := strconv.ParseFloat(text, 64)
		return x
	}
	for i := 2; i < len(as); i++ {
		if near := math.Abs(number(as[i])-number(bs[i])) <= min(number(as[1]), number(bs[1])); !near {
			return false
		}
	}
	return true
}

func (s *mapHasher) measure(x float64) {
	i := s.measures % projections
	s.sums[i] += x * (1 + s.weights.Float64()) * float64(1-2*s.weights.IntN(2))
	s.squares[i] += x * x
	s.measures++
}

func (s *mapHasher) points(all ...geom.Vec3) {
	for _, p := range all {
		s.measure(float64(p.X))
		s.measure(float64(p.Y))
		s.measure(float64(p.Z))
	}
}

func (s *mapHasher) brushes(all []maps.Brush) {
	fmt.Fprintln(s.exact, len(all))
	for _, b := range all {
		fmt.Fprintln(s.exact, b.Material, b.Solid, len(b.Shape.Faces))
		var slant geom.Vec3 // which tells apart the shapes that fill one box
		for _, face := range b.Shape.Faces {
			slant = slant.Add(face.Plane.Normal.Scale(float32(1 + face.Index%7)))
		}
		s.points(b.Shape.Bounds().Min, b.Shape.Bounds().Max, slant)
	}
}

// value returns the part of a key's value that is hashed exactly. For a file's name, that is a fingerprint of its
// contents.
func (s *mapHasher) value(text string, folders []fs.FS) string {
	if x, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(x) < maxMeasure {
		s.measure(x)
		return ""
	}
	if _, known := s.files[text]; !known {
		s.files[text] = text
		if data := readNamed(text, folders); data != nil {
			s.files[text] = sumOf(string(data))
		}
	}
	return s.files[text]
}

// readNamed returns the file that a key names, if it does. A path that begins outside the map's folders is found by its end.
func readNamed(name string, folders []fs.FS) []byte {
	name, above := strings.CutPrefix(path.Clean(strings.ReplaceAll(name, `\`, "/")), "../")
	if above {
		folders = folders[min(1, len(folders)):]
	}
	for more := path.Ext(name) != ""; more; _, name, more = strings.Cut(name, "/") {
		for _, folder := range folders {
			if data, err := assets.Read(folder, name, maxFileMegabytes); err == nil {
				return data
			}
		}
	}
	return nil
}
