package occlusion

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

// The materials of the tests.
const (
	stone = iota
	glass
)

// prism returns an occluder around the origin, with some upright sides, a top and a bottom.
func prism(t testing.TB, sides int, half geom.Vec3) Occluder {
	planes := []geom.Plane{{Normal: geom.V(0, 1, 0), Dist: half.Y}, {Normal: geom.V(0, -1, 0), Dist: half.Y}}
	for i := range sides {
		out := geom.Heading(2*math.Pi*float32(i)/float32(sides), 0)
		planes = append(planes, geom.Plane{Normal: out, Dist: out.Mul(half).Len()})
	}
	shape, err := geom.NewConvex(planes)
	if err != nil {
		t.Fatal(err)
	}
	return Occluder{Shape: shape, Materials: make([]int, len(shape.Faces)), Size: half.Len()}
}

func setOf(groups ...Group) *Set {
	s := NewSet(groups, 2)
	s.Opaque[stone] = true
	return s
}

// viewOf returns a view through a rectangle, which is given at a depth of one metre.
func viewOf(eye geom.Pose, low, high geom.Vec3, near float32) View {
	size, sum := high.Sub(low), high.Add(low)
	projection := geom.Mat4{0: 2 / size.X, 5: 2 / size.Y, 8: sum.X / size.X, 9: sum.Y / size.Y, 10: -1, 11: -1, 14: -2 * near}
	return View{eye, low.Scale(near), high.Scale(near), projection.Mul(eye.Inverse().Matrix())}
}

func ahead(eye geom.Pose, near float32) View {
	return viewOf(eye, geom.V(-1.2, -0.7, -1), geom.V(1.2, 0.7, -1), near)
}

func cube(at geom.Vec3, half float32) geom.Box {
	return geom.BoxAround(at).Grown(geom.V(half, half, half))
}

// blocks reports whether a segment enters an occluder through an opaque face.
func blocks(o *Occluder, from, to geom.Vec3) bool {
	enter, leave, face := float32(0), float32(1), -1
	for i := range o.Shape.Faces {
		a, b := o.Shape.Faces[i].Plane.Height(from), o.Shape.Faces[i].Plane.Height(to)
		switch {
		case a > 0 && b > 0:
			return false
		case a > 0 && a/(a-b) > enter:
			enter = a / (a - b)
			face = i
		case b > 0:
			leave = min(leave, a/(a-b))
		}
	}
	return face >= 0 && enter <= leave && o.Materials[face] == stone
}

// sees casts a ray from the near plane to a point, as the GPU would draw it.
func sees(v *View, groups []Group, p geom.Vec3) bool {
	local := v.Eye.Inverse().Apply(p)
	start := local.Scale(v.Low.Z / local.Z)
	if local.Z > v.Low.Z || start.X < v.Low.X || start.X > v.High.X || start.Y < v.Low.Y || start.Y > v.High.Y {
		return false
	}
	for _, g := range groups {
		toLocal := g.Poses[0].Inverse()
		if blocks(&g.Occluders[0], toLocal.Apply(v.Eye.Apply(start)), toLocal.Apply(p)) {
			return false
		}
	}
	return true
}

// The scenes have undrawn and transparent faces, eyes in and on brushes, and a mirror's distant, off-centre near plane.
func TestNoRayReachesABoxThatIsHidden(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	between := func(low, high float32) float32 { return geom.Lerp(low, high, rng.Float32()) }
	vector := func(low, high float32) geom.Vec3 {
		return geom.V(between(low, high), between(low, high), between(low, high))
	}
	var b Buffer
	hidden := 0
	for scene := range 400 {
		origin := vector(-1, 1).Scale(float32(scene % 2 * 500))
		pose := func(spread float32) geom.Pose {
			return geom.Pose{At: origin.Add(vector(-spread, spread))}.Turned(between(-3, 3), between(-3, 3)*float32(scene%3/2), 0)
		}
		groups := make([]Group, 1+rng.IntN(12))
		for i := range groups {
			o := prism(t, [...]int{4, 4, 3, 12}[rng.IntN(4)], vector(0.1, 7))
			for face := range o.Materials {
				o.Materials[face] = [10]int{Undrawn, glass}[rng.IntN(10)]
			}
			groups[i] = Group{[]Occluder{o}, []geom.Pose{pose(12)}}
		}
		eye := pose(8)
		if scene%4 == 0 {
			face := groups[0].Occluders[0].Shape.Faces[2]
			eye.At = groups[0].Poses[0].Apply(face.Corners[0].Lerp(face.Corners[2], between(0, 1)).Along(face.Plane.Normal, 0.02*float32(rng.IntN(7)-2)))
		}
		v := ahead(eye, 0.07)
		if scene%5 == 0 {
			v = viewOf(eye, geom.V(0.1, -0.4, -1), geom.V(0.9, 0.2, -1), between(1, 8))
		}
		b.Draw(setOf(groups...), v, eye.At)
		for range 200 {
			way := geom.V(between(v.Low.X, v.High.X), between(v.Low.Y, v.High.Y), v.Low.Z).Unit()
			box := geom.BoxAround(eye.Apply(way.Scale(between(0, 25)))).Grown(vector(0, 1).Scale([...]float32{0.001, 0.3, 3}[rng.IntN(3)]))
			if !b.Hides(&box, &v.ToClip) {
				continue
			}
			hidden++
			for i := range 24 {
				share := vector(0, 1)
				if i < 8 {
					share = geom.V(float32(i&1), float32(i>>1&1), float32(i>>2))
				}
				if p := box.Min.Add(box.Size().Mul(share)); sees(&v, groups, p) {
					t.Fatalf("scene %d: %v is culled, but %v can be seen", scene, box, p)
				}
			}
		}
	}
	if hidden < 10_000 {
		t.Errorf("only %d boxes were hidden", hidden)
	}
}

func TestATowerHidesWhatIsBehindItsCornerButNotItself(t *testing.T) {
	tower := prism(t, 4, geom.V(3, 10, 3))
	set := setOf(Group{[]Occluder{tower}, []geom.Pose{geom.At(0, 0, -12).Turned(45*geom.Degree, 0, 0)}})
	v := ahead(geom.Pose{}, 0.07)
	var b Buffer
	b.Draw(set, v, geom.Vec3{})
	for at, want := range map[geom.Vec3]bool{{Z: -20}: true, {X: 4.5, Z: -20}: true, {X: 7, Z: -20}: false, {Z: -8.5}: false, {Z: -4}: false} {
		if box := cube(at, 1); b.Hides(&box, &v.ToClip) != want {
			t.Errorf("whether the box at %v is hidden: want %v", at, want)
		}
	}
	behind := cube(geom.V(0, 0, -20), 1)
	b.Draw(set, v, geom.V(0, 0, Reach*tower.Size))
	if b.Hides(&behind, &v.ToClip) {
		t.Error("it hides a box though it is out of the camera's reach")
	}
	set.Opaque[stone] = false
	b.Draw(set, v, geom.Vec3{})
	if b.Hides(&behind, &v.ToClip) {
		t.Error("it hides a box though it has become transparent")
	}
}

// town returns a square of blocks, and a view down a street in its middle.
func town(t testing.TB, side int) (*Set, View) {
	blocks := Group{Occluders: []Occluder{prism(t, 4, geom.V(10, 20, 10))}}
	for i := range side * side {
		blocks.Poses = append(blocks.Poses, geom.At(float32(30*(i%side-side/2)), 20, float32(30*(i/side-side/2))))
	}
	return setOf(blocks), ahead(geom.At(15, 1.7, 0).Turned(0.3, 0, 0), 0.07)
}

func TestAViewOfAHugeTownTakesLittleMoreWorkAndNoMemory(t *testing.T) {
	var b Buffer
	work := func(side int) int {
		set, v := town(t, side)
		if allocations := testing.AllocsPerRun(2, func() { b.Draw(set, v, v.Eye.At) }); allocations > 0 {
			t.Errorf("%g allocations", allocations)
		}
		return workBudget - b.work
	}
	if small, huge := work(20), work(100); huge > 2*small || huge > workBudget/2 {
		t.Errorf("400 blocks take %d units of work, and 10,000 take %d", small, huge)
	}
}

func BenchmarkDraw(b *testing.B) {
	set, v := town(b, 100)
	var buffer Buffer
	for b.Loop() {
		buffer.Draw(set, v, v.Eye.At)
	}
}
