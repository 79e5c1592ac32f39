package mixer

import "github.com/flinch-game/flinch/geom"

const (
	diffusion     = 0.62
	dampingCutoff = 5200 // hertz, above which each bounce loses more
	roomEasing    = 0.01 // per block: one room fades into the next in a quarter of a second
)

// reverb is Jot's feedback delay network, behind a few of Schroeder's all-pass filters.
type reverb struct {
	diffusers  [3]delayLine
	lines      [8]delayLine
	damped     [8]float32
	decay, wet float32
}

type delayLine struct {
	samples []float32
	next    int
}

func (l *delayLine) oldest() float32 { return l.samples[l.next] }

func (l *delayLine) push(x float32) {
	l.samples[l.next] = x
	l.next++
	if l.next == len(l.samples) {
		l.next = 0
	}
}

// newReverb gives the delay lines prime lengths, so that their echoes seldom coincide.
func newReverb() (r reverb) {
	for i, length := range [...]int{149, 397, 631} {
		r.diffusers[i].samples = make([]float32, length)
	}
	for i, length := range [...]int{1021, 1327, 1613, 1949, 2311, 2731, 3187, 3701} {
		r.lines[i].samples = make([]float32, length)
	}
	return r
}

func (r *reverb) add(to *stereo, send *[blockSize]float32, l *Listener) {
	before := r.wet
	r.decay = geom.Lerp(r.decay, max(l.Decay, 0.1), roomEasing)
	r.wet = geom.Lerp(r.wet, l.Wet+antiDenormal, roomEasing)
	wet := rampOf(before, r.wet)
	damping := onePole(dampingCutoff)
	var kept [len(r.lines)]float32
	for k := range kept {
		kept[k] = decibelGain(-60 * float32(len(r.lines[k].samples)) / Rate / r.decay)
	}
	for i, x := range send {
		x = 0.25*x*wet.at(i) + antiDenormal
		for k := range r.diffusers {
			old := r.diffusers[k].oldest()
			x += diffusion * old
			r.diffusers[k].push(x)
			x = old - diffusion*x
		}
		var sum float32
		for k := range r.lines {
			r.damped[k] += damping * (kept[k]*r.lines[k].oldest() - r.damped[k])
			sum += r.damped[k]
			to[k%2][i] += r.damped[k]
		}
		for k := range r.lines { // Householder's reflection feeds each line to all
			r.lines[k].push(x + r.damped[(k+1)%len(r.lines)] - sum*2/float32(len(r.lines)))
			x = -x
		}
	}
}
