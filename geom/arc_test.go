package geom

import "testing"

func TestAnArcTurnsOneDirectionIntoAnotherEvenItsOpposite(t *testing.T) {
	d := newRNG()
	for range 500 {
		from := d.vec(-1, 1)
		for _, to := range []Vec3{d.vec(-3, 3), from, from.Scale(-2)} {
			wantNear(t, "the turned direction", Arc(from, to).Rotate(from.Unit()), to.Unit())
		}
	}
}

func TestSlerpTakesTheShorterWayAtASteadyRate(t *testing.T) {
	d := newRNG()
	for range 2000 {
		start := d.pose().Turn
		axis := d.vec(-1, 1).Unit()
		angle := d.between(-6.2, 6.2)
		share := d.Float32()
		got, want := start.Slerp(AxisAngle(axis, angle).Mul(start), share), AxisAngle(axis, WrapAngle(angle)*share).Mul(start)
		point := d.vec(-1, 1)
		wantNear(t, "the turned point", got.Rotate(point), want.Rotate(point))
	}
}
