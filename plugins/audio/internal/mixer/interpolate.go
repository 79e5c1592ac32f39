package mixer

// position is an offset in samples, in fixed point. Floating point would double the cost of a voice.
type position int64

const (
	fractionBits = 32
	phaseBits    = 10
)

func positionOf(samples float32) position { return position(float64(samples) * (1 << fractionBits)) }

func (p position) whole() int { return int(p >> fractionBits) }

// catmullRom holds the Catmull-Rom spline's weights for each phase between its second point and its third.
var catmullRom = func() (all [1 << phaseBits][4]float32) {
	for i := range all {
		t := float32(i) / float32(len(all))
		all[i] = [4]float32{t * (-0.5 + t*(1-0.5*t)), 1 + t*t*(1.5*t-2.5), t * (0.5 + t*(2-1.5*t)), t * t * (0.5*t - 0.5)}
	}
	return all
}()

// interpolate returns the value at the position, given the two samples before it and the two after.
func (p position) interpolate(s *[4]float32) float32 {
	w := &catmullRom[uint32(p)>>(fractionBits-phaseBits)]
	return w[0]*s[0] + w[1]*s[1] + (w[2]*s[2] + w[3]*s[3])
}
