package geom

import (
	"encoding/json"
	"math"
	"testing"
)

func TestAnglesTurnLeftLookUpAndTiltLeft(t *testing.T) {
	const quarter = 90 * Degree
	ahead := V(0, 0, -1)
	up := V(0, 1, 0)
	left := V(-1, 0, 0)
	wantNear(t, "ahead after a yaw", Euler(quarter, 0, 0).Rotate(ahead), left)
	wantNear(t, "ahead after a pitch", Euler(0, quarter, 0).Rotate(ahead), up)
	wantNear(t, "up after a roll", Euler(0, 0, quarter).Rotate(up), left)
}

func TestHeadingAnglesAndEulerAgree(t *testing.T) {
	d := newRNG()
	for range 500 {
		yaw, pitch := d.between(-3.1, 3.1), d.between(-1.5, 1.5)
		heading := Heading(yaw, pitch)
		wantNear(t, "ahead, turned", Euler(yaw, pitch, d.between(-3, 3)).Rotate(V(0, 0, -1)), heading)
		gotYaw, gotPitch := heading.Scale(7).Angles()
		wantNear(t, "the angles", V(gotYaw, gotPitch, 0), V(yaw, pitch, 0))
	}
}

func TestPosesComposeAndTheirInversesUndoThem(t *testing.T) {
	d := newRNG()
	for range 500 {
		p := d.pose()
		q := d.pose()
		point := d.vec(-10, 10)
		wantNear(t, "turned and back", p.Turn.Inverse().Rotate(p.Turn.Rotate(point)), point)
		wantNear(t, "posed and back", p.Inverse().Mul(p).Apply(point), point)
		wantNear(t, "composed", p.Mul(q).Apply(point), p.Apply(q.Apply(point)))
		wantNear(t, "by matrix", new(p.Matrix().Mul(q.Matrix())).Apply(point), p.Apply(q.Apply(point)))
	}
}

func TestTheZeroPoseLeavesThingsWhereTheyWere(t *testing.T) {
	p, point := newRNG().pose(), V(1, 2, 3)
	wantNear(t, "zero", Pose{}.Apply(point), point)
	wantNear(t, "zero first", p.Mul(Pose{}).Apply(point), p.Apply(point))
	wantNear(t, "zero, inverted, last", Pose{}.Inverse().Mul(p).Apply(point), p.Apply(point))
}

func TestAMatrixScalesEachAxisByItsDiagonal(t *testing.T) {
	lens := Mat4{0: 1.0 / 2, 5: 1.0 / 3, 10: -1.0 / 4, 15: 1}
	wantNear(t, "the far corner", lens.Apply(V(2, 3, -4)), V(1, 1, 1))
}

func TestTangentsMakeARightHandedFrame(t *testing.T) {
	d, normals := newRNG(), []Vec3{{Y: 1}, {Y: -1}, V(0.001, 1, 0).Unit()}
	for range 200 {
		normals = append(normals, d.vec(-1, 1).Unit())
	}
	for _, n := range normals {
		u, v := n.Tangents()
		wantNear(t, "u × v", u.Cross(v), n)
		wantNear(t, "|u|, |v| and u·v", V(u.Len(), v.Len(), u.Dot(v)), V(1, 1, 0))
	}
}

func TestScalarsStayWithinTheirBounds(t *testing.T) {
	wantNear(t, "Clamp", V(Clamp(-5, 0, 1), Clamp(0.5, 0, 1), Clamp(5, 0, 1)), V(0, 0.5, 1))
	wantNear(t, "Approach", V(Approach(0, 5, 2), Approach(0, -5, 2), Approach(0, 1, 2)), V(2, -2, 1))
	wantNear(t, "WrapAngle", V(WrapAngle(1), WrapAngle(1+4*math.Pi), WrapAngle(2*math.Pi-1)), V(1, 1, -1))
	wantNear(t, "the unit of zero", Vec3{}.Unit(), Vec3{})
}

func TestAVectorIsAJSONArray(t *testing.T) {
	if got, err := json.Marshal(V(1, -2.5, 0)); string(got) != "[1,-2.5,0]" {
		t.Errorf("got %s, %v", got, err)
	}
}
