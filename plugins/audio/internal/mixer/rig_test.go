package mixer

import (
	"math"
	"math/cmplx"
	"math/rand/v2"

	"github.com/flinch-game/flinch/geom"
)

func newListener() Listener { return Listener{Pace: 1, Volumes: [buses]float32{1, 1, 1}} }

func sine(hertz, level float64) *Clip {
	c := &Clip{Left: make([]float32, Rate), Rate: Rate}
	for i := range c.Left {
		c.Left[i] = float32(level * math.Sin(2*math.Pi*hertz*float64(i)/Rate))
	}
	return c
}

func hiss() *Clip {
	c, dice := &Clip{Left: make([]float32, Rate/4), Rate: Rate}, rand.New(rand.NewPCG(1, 2))
	for i := range c.Left {
		c.Left[i] = 0.2 * (dice.Float32() - 0.5)
	}
	return c
}

func looping(c *Clip, at geom.Vec3) Source {
	return Source{Clip: c, At: at, Loops: true, Reach: 2, Volume: 1, Pitch: 1, Priority: 1}
}

// around returns the place that lies some degrees to the right of straight ahead.
func around(degrees, metres float32) geom.Vec3 {
	return geom.Heading(-degrees*geom.Degree, 0).Scale(metres)
}

// take is the left and the right channel of something heard.
type take [2][]float64

func record(m *Mixer, seconds float64) (t take) {
	samples := make([][2]float64, int(seconds*Rate))
	m.Fill(samples)
	for _, s := range samples {
		t[0], t[1] = append(t[0], s[0]), append(t[1], s[1])
	}
	return t
}

func (t take) then(next take) take { return take{append(t[0], next[0]...), append(t[1], next[1]...)} }

// heard returns a fifth of a second of a source, once it has faded in.
func heard(l Listener, s Source) take {
	m := New()
	s.ID = m.NewID()
	m.Listen(l)
	m.Play(s)
	record(m, 0.1)
	if s.Velocity != (geom.Vec3{}) || l.Velocity != (geom.Vec3{}) {
		record(m, 0.1)
	}
	return record(m, 0.2)
}

func decibels(channels ...[]float64) float64 {
	var sum float64
	for _, c := range channels {
		for _, x := range c {
			sum += x * x / float64(len(c))
		}
	}
	return 10 * math.Log10(sum+1e-30)
}

// decibelsAround returns the power in a third of an octave.
func decibelsAround(hertz float64, samples []float64) float64 {
	var power float64
	for f := 0.9 * hertz; f < 1.12*hertz; f += 0.005 * hertz {
		var sum complex128
		for i, x := range samples {
			window := math.Sin(math.Pi * float64(i) / float64(len(samples)))
			sum += cmplx.Rect(x*window*window, 2*math.Pi*f*float64(i)/Rate)
		}
		power += real(sum * cmplx.Conj(sum))
	}
	return 10 * math.Log10(power)
}

func brightness(samples []float64) float64 {
	return decibelsAround(6000, samples) - decibelsAround(250, samples)
}

// pitch counts the rising crossings of zero.
func pitch(samples []float64) float64 {
	var crossings []float64
	for i := 1; i < len(samples); i++ {
		if a, b := samples[i-1], samples[i]; a < 0 && b >= 0 {
			crossings = append(crossings, float64(i)-b/(b-a))
		}
	}
	return Rate * float64(len(crossings)-1) / (crossings[len(crossings)-1] - crossings[0])
}

// roughness returns the peak, and the sharpest bend. A low tone has hardly any, and a click has a large one.
func roughness(t take) (peak, bend float64) {
	for _, c := range t {
		for i := 2; i < len(c); i++ {
			peak, bend = max(peak, math.Abs(c[i])), max(bend, math.Abs(c[i]-2*c[i-1]+c[i-2]))
		}
	}
	return peak, bend
}
