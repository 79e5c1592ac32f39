package model

import (
	"math/rand/v2"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

// testRNG makes the random cases of a property test, the same ones on every run.
type testRNG struct{ *rand.Rand }

func newRNG() testRNG { return testRNG{rand.New(rand.NewPCG(3, 4))} }

func (d testRNG) vec() geom.Vec3 { return geom.V(2*d.Float32()-1, 2*d.Float32()-1, 2*d.Float32()-1) }

func (d testRNG) pose() geom.Pose {
	return geom.Pose{At: d.vec(), Turn: geom.AxisAngle(d.vec().Unit(), 6*d.Float32())}
}

func (d testRNG) skeleton(joints int) (s Skeleton) {
	for i := range joints {
		s.Add("", d.IntN(i+1)-1, d.pose())
	}
	return s
}

func (d testRNG) posture(s Skeleton) Posture {
	p := s.Rest(nil)
	for i := range p {
		p[i] = Transform{d.pose(), geom.V(1, 1, 1).Along(d.vec(), 0.3)}
	}
	return p
}

// still returns a clip that holds a posture.
func still(s Skeleton, held Posture) Clip {
	return s.Record("", 1, func(p Posture, _ float32) { copy(p, held) })
}

func wantNear(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Dist(want) < 2e-3) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func wantAlike(t *testing.T, what string, got, want Transform) {
	t.Helper()
	a, b := got.Matrix(), want.Matrix()
	for _, point := range []geom.Vec3{{}, {X: 1}, {Y: 1}, {Z: 1}} {
		wantNear(t, what, a.Apply(point), b.Apply(point))
	}
}

func TestEachCurvePassesBetweenItsKeysInItsOwnWay(t *testing.T) {
	two := [][4]float32{{1}, {27}}
	for name, c := range map[string]struct {
		Channel
		loops bool
		want  map[float32]float32
	}{
		"step":    {Channel{Curve: Step, Values: two}, false, map[float32]float32{0: 1, 1: 1, 2.9: 1, 3: 27, 9: 27}},
		"linear":  {Channel{Values: two}, false, map[float32]float32{-1: 1, 1.5: 7.5, 2: 14, 9: 27}},
		"looping": {Channel{Values: two}, true, map[float32]float32{-1: 14, 4.5: 7.5, 302: 14}},
		// With the slopes of t³, the curve is t³.
		"cubic": {Channel{Curve: Cubic, Values: [][4]float32{{99}, {1}, {3}, {27}, {27}, {99}}}, false, map[float32]float32{0: 1, 1.5: 3.375, 2: 8, 4: 27}},
	} {
		c.Times = []float32{1, 3}
		clip, p := Clip{Seconds: 3, Loops: c.loops, Channels: []Channel{c.Channel}}, make(Posture, 1)
		for seconds, want := range c.want {
			clip.Apply(p, seconds, 1)
			wantNear(t, name, p[0].At, geom.V(want, 0, 0))
		}
	}
}

func TestARotationTakesTheShortestArcAndNeverStretches(t *testing.T) {
	d, p := newRNG(), make(Posture, 1)
	for range 500 {
		axis := d.vec().Unit()
		angle := 12*d.Float32() - 6
		share := d.Float32()
		q := geom.AxisAngle(axis, angle)
		from := [4]float32{3: 1}
		to := [4]float32{q.X, q.Y, q.Z, q.W}
		point := d.vec()
		clip := Clip{Channels: []Channel{{Property: Rotation, Times: []float32{0, 1}, Values: [][4]float32{from, to}}}}
		clip.Apply(p, share, 1)
		wantNear(t, "a linear turn", p[0].Apply(point), geom.AxisAngle(axis, share*geom.WrapAngle(angle)).Rotate(point))

		clip.Channels[0].Curve, clip.Channels[0].Values = Cubic, [][4]float32{to, from, to, from, to, from}
		clip.Apply(p, share, 1)
		wantNear(t, "the length after a cubic turn", geom.V(p[0].Apply(point).Len(), 0, 0), geom.V(point.Len(), 0, 0))
	}
}

func TestACrossFadeRunsFromOnePostureToTheOtherAsAWeightedClipDoes(t *testing.T) {
	d := newRNG()
	for range 50 {
		s := d.skeleton(8)
		from := d.posture(s)
		to := d.posture(s)
		share := d.Float32()
		faded := func(share float32) Posture {
			p := append(Posture{}, from...)
			p.Blend(to, share)
			return p
		}
		weighted, clip := faded(0), still(s, to)
		clip.Apply(weighted, 0.5, share)
		for i := range s {
			wantAlike(t, "the start", faded(0)[i], from[i])
			wantAlike(t, "the end", faded(1)[i], to[i])
			wantAlike(t, "the middle", faded(share)[i], weighted[i])
		}
	}
}

func TestALayerMovesOnlyWhatHangsFromItsJoint(t *testing.T) {
	d := newRNG()
	for range 50 {
		s := d.skeleton(12)
		under := d.posture(s)
		over := d.posture(s)
		top := d.IntN(len(s))
		p := append(Posture{}, under...)
		layer := still(s, over).Below(s, top)
		hangs := map[int]bool{}
		layer.Apply(p, 0, 1)
		for i, joint := range s {
			want := under[i]
			hangs[i] = i == top || hangs[joint.Parent]
			if hangs[i] {
				want = over[i]
			}
			wantAlike(t, "a joint", p[i], want)
		}
	}
}

func TestARecordedClipPlaysBackAndLeavesTheRestAlone(t *testing.T) {
	s := newRNG().skeleton(3)
	m := Model{Clips: []Clip{s.Record("slide", 2, func(p Posture, progress float32) { p[1].At = geom.V(progress, 0, 0) })}}
	p := make(Posture, len(s))
	m.Clip("slide").Apply(p, 0.7, 1)
	wantNear(t, "the joint", p[1].At, geom.V(0.35, 0, 0))
	if p[0] != (Transform{}) || p[1].Turn != (geom.Quat{}) || m.Clip("dance") != nil {
		t.Errorf("got %v", p)
	}
}
