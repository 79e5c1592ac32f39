package mixer

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// In metres, seconds, hertz and decibels.
const (
	speedOfSound = 343
	headRadius   = 0.093  // that of a sphere with the delays of a real head
	airLoss      = 1.6e-9 // decibels a metre, for each hertz squared

	muffledCutoff    = 550
	muffledLoss      = 7
	minPitch         = 0.65 // of the World bus, as the time scale nears zero
	maxExtrapolation = 0.1  // for which a source's movement is extrapolated, when frames are slow
	inHeadSend       = 0.5
)

// The head-related transfer function (HRTF) is approximated in three bands: wavelengths longer than the head, those
// down to the size of an ear, and shorter ones.
const (
	bands               = 3
	bassTop, trebleFrom = 450, 2600
)

// These are the gains of each band: at an ear that faces a source or faces away, and at both ears if the source is
// behind or above.
var (
	nearEar = [bands]float32{2, 4, 4}
	farEar  = [bands]float32{-2, -10, -15}
	behind  = [bands]float32{0, -2, -7.5}
	above   = [bands]float32{0, -1, 2.5}
)

// spatialParams are the pitch, gains, filter and delays with which a source reaches the ears.
type spatialParams struct {
	step    float32 // samples of the clip for each output sample
	volume  float32 // the gain that is common to both ears and the send
	lowPass float32 // 0 to 1: the coefficient of the low-pass filter for air absorption and occlusion
	send    float32 // to the reverberation
	ears    [2]ear
}

type ear struct {
	delay float32 // in samples
	gains [bands]float32
}

// Loudness returns a source's volume at a point, after distance attenuation. Beyond the source's reach, it halves as
// the distance doubles.
func (s *Source) Loudness(at geom.Vec3) float32 {
	if s.InHead {
		return s.Volume
	}
	return s.Volume * s.Reach / max(s.Reach, s.At.Dist(at))
}

// spatialise computes a source's parameters, with the source and the listener extrapolated by some seconds.
func spatialise(s *Source, l *Listener, later float32) spatialParams {
	p := spatialParams{step: s.Pitch * s.Clip.Rate / Rate, volume: s.Volume * l.Volumes[s.Bus], lowPass: 1}
	pace := float32(1)
	if s.Bus == World {
		pace, p.send = l.Pace, inHeadSend
		p.step *= geom.Lerp(minPitch, 1, pace)
		if pace == 0 {
			p.volume = 0
		}
	}
	if s.InHead {
		return p
	}
	toward := s.At.Sub(l.Pose.At).Along(s.Velocity.Sub(l.Velocity), pace*min(later, maxExtrapolation))
	away := toward.Len()
	p.step *= doppler(pace*s.Velocity.Dot(toward.Unit()), pace*l.Velocity.Dot(toward.Unit()))

	// Two poles in a row are 3 dB down where one at 0.64 of their frequency is.
	cutoff := min(geom.Sqrt(3/(airLoss*max(away, 1)))/0.64, 2*Rate)
	p.lowPass = onePole(cutoff * power(muffledCutoff/cutoff, geom.Sqrt(s.Muffle)))

	// Far sounds are mostly echo, as that falls off more slowly.
	direct := s.Reach / max(s.Reach, away) * decibelGain(-muffledLoss*s.Muffle)
	p.send *= geom.Sqrt(direct)
	dir := l.Pose.Turn.Inverse().Rotate(toward).Scale(1 / max(away, 2*headRadius)) // A source inside the head has no side.
	for i, side := range [...]float32{-1, 1} {
		if l.Speakers {
			p.ears[i] = panned(dir, side, direct)
		} else {
			p.ears[i] = binaural(dir, side, direct, away)
		}
	}
	return p
}

// doppler returns the ratio of pitches, given each one's speed along the line from the listener to the source.
func doppler(source, listener float32) float32 {
	const fastest = 0.6 * speedOfSound
	return (speedOfSound + geom.Clamp(listener, -fastest, fastest)) / (speedOfSound + geom.Clamp(source, -fastest, fastest))
}

// binaural returns the interaural delay and the head shadow for the left (-1) or right (1) ear of a head that faces -Z.
func binaural(dir geom.Vec3, side, loudness, away float32) (e ear) {
	facing := geom.Clamp(dir.X*side, -1, 1)
	shade, depth := nearEar, facing
	if facing < 0 {
		// Woodworth: sound goes straight to the rim of the head, and then around it.
		e.delay = Rate * headRadius / speedOfSound * (float32(math.Asin(float64(-facing))) - facing)
		// Straight opposite, the paths around the head meet in phase, and the shadow is less deep.
		shade, depth = farEar, -facing-2*max(-facing-0.88, 0)
	}
	nearer := 1 / (1 - facing*headRadius/max(away, 3*headRadius)) // This near-field gain matters as a bolt goes by.
	for b := range e.gains {
		e.gains[b] = loudness * nearer * math.Sqrt2 / 2 * decibelGain(shade[b]*depth+behind[b]*max(dir.Z, 0)+above[b]*dir.Y)
	}
	return e
}

// panned returns the gains of one of two speakers, by equal-power panning.
func panned(dir geom.Vec3, side, loudness float32) (e ear) {
	share := geom.Sin(math.Pi / 4 * (1 + dir.X*side))
	for b := range e.gains {
		e.gains[b] = loudness * share
	}
	return e
}

// easeToward moves the parameters a fraction of the way to a goal.
func (p spatialParams) easeToward(goal *spatialParams, share float32) spatialParams {
	ease := func(x *float32, to float32) {
		*x += (to - *x) * share
		if geom.Abs(*x) < 1e-6 {
			*x = 0 // Denormal numbers are slow.
		}
	}
	ease(&p.step, goal.step)
	ease(&p.volume, goal.volume)
	ease(&p.lowPass, goal.lowPass)
	ease(&p.send, goal.send)
	for i := range p.ears {
		ease(&p.ears[i].delay, goal.ears[i].delay)
		for b := range bands {
			ease(&p.ears[i].gains[b], goal.ears[i].gains[b])
		}
	}
	return p
}

func power(base, exponent float32) float32 {
	return float32(math.Pow(float64(base), float64(exponent)))
}

func decibelGain(decibels float32) float32 {
	return float32(math.Exp(float64(decibels) * math.Ln10 / 20))
}

// onePole returns the coefficient of a low-pass filter with one pole.
func onePole(hertz float32) float32 { return 1 - float32(math.Exp(-2*math.Pi*float64(hertz)/Rate)) }
