package model

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// Clip is an animation clip: a named set of keyframed channels.
type Clip struct {
	Name     string
	Seconds  float32
	Loops    bool // if false, times before the start and after the end give the first and the last frame
	Channels []Channel
}

// Channel is the keyframes of one property of one joint. It means what it does in glTF.
type Channel struct {
	Joint    int
	Property Property
	Curve    Curve
	Times    []float32 // in seconds, ascending; at least one
	// Values has X, Y and Z for each time, and a rotation's W. A Cubic curve has
	// three for each: the in-tangent, the value and the out-tangent.
	Values [][4]float32
}

// Property is a part of a [Transform].
type Property uint8

// The properties.
const (
	Translation Property = iota
	Rotation
	Scale
)

// Curve is a channel's interpolation mode between keyframes.
type Curve uint8

// The curves.
const (
	Linear Curve = iota // a rotation takes the shortest arc
	Step
	Cubic // a Hermite spline
)

// Apply samples the clip at a time and blends it into a posture, by a weight from 0 to 1. It leaves alone whatever the
// clip has no channel for, so clips can be layered.
func (c *Clip) Apply(p Posture, seconds, weight float32) {
	if weight <= 0 {
		return
	}
	if c.Loops && c.Seconds > 0 {
		seconds -= c.Seconds * float32(math.Floor(float64(seconds/c.Seconds)))
	}
	for i := range c.Channels {
		channel := &c.Channels[i]
		t := &p[channel.Joint]
		value := channel.sample(seconds)
		if weight < 1 {
			value = channel.Property.mix(channel.Property.get(t), value, weight)
		}
		channel.Property.set(t, value)
	}
}

// Below applies a bone mask: it returns the part of the clip that moves a joint and its descendants, such as the upper body.
func (c Clip) Below(s Skeleton, top int) Clip {
	c.Channels = slices.DeleteFunc(slices.Clone(c.Channels), func(channel Channel) bool {
		joint := channel.Joint
		for joint > top {
			joint = s[joint].Parent
		}
		return joint != top
	})
	return c
}

func (c *Channel) sample(seconds float32) [4]float32 {
	next, onKey := slices.BinarySearch(c.Times, seconds)
	switch {
	case onKey || next == 0:
		return c.key(next)
	case next == len(c.Times) || c.Curve == Step:
		return c.key(next - 1)
	}
	span := c.Times[next] - c.Times[next-1]
	t := (seconds - c.Times[next-1]) / span
	from := c.key(next - 1)
	to := c.key(next)
	if c.Curve == Linear {
		return c.Property.mix(from, to, t)
	}
	out, in := c.Values[3*next-1], c.Values[3*next]
	var value [4]float32
	var squared float32
	for i := range value {
		value[i] = geom.Hermite(from[i], to[i], out[i], in[i], span, t)
		squared += value[i] * value[i]
	}
	if c.Property == Rotation && squared > 0 {
		for i := range value {
			value[i] /= geom.Sqrt(squared)
		}
	}
	return value
}

func (c *Channel) key(i int) [4]float32 {
	if c.Curve == Cubic {
		return c.Values[3*i+1]
	}
	return c.Values[i]
}

func (p Property) get(t *Transform) [4]float32 {
	switch p {
	case Translation:
		return [4]float32{t.At.X, t.At.Y, t.At.Z}
	case Scale:
		return [4]float32{t.Scale.X, t.Scale.Y, t.Scale.Z}
	}
	return [4]float32{t.Turn.X, t.Turn.Y, t.Turn.Z, t.Turn.W}
}

func (p Property) set(t *Transform, v [4]float32) {
	switch p {
	case Translation:
		t.At = geom.V(v[0], v[1], v[2])
	case Scale:
		t.Scale = geom.V(v[0], v[1], v[2])
	default:
		t.Turn = quat(v)
	}
}

func (p Property) mix(a, b [4]float32, t float32) [4]float32 {
	if p == Rotation {
		q := quat(a).Slerp(quat(b), t)
		return [4]float32{q.X, q.Y, q.Z, q.W}
	}
	return [4]float32{geom.Lerp(a[0], b[0], t), geom.Lerp(a[1], b[1], t), geom.Lerp(a[2], b[2], t)}
}

func quat(v [4]float32) geom.Quat { return geom.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]} }
