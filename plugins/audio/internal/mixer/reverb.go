package mixer

import "github.com/flinch-game/flinch/geom"

const (
	diffusion  = 0.62
	wallsDull  = 5200 // hertz, above which each bounce loses more
	roomEasing = 0.01 // a block: one space turns into the next in a quarter of a second
)

// reverb is Jot's feedback delay network, behind a few of Schroeder's all-pass filters.
type reverb struct {
	diffusers  [3]line
	lines      [8]line
	dulled     [8]float32
	decay, wet float32
}

type line struct {
	samples []float32
	next    int
}

func (l *line) oldest() float32 { return l.samples[l.next] }

func (l *line) push(x float32) {
	l.samples[l.next] = x
	l.next++
	if l.next == len(l.samples) {
		l.next = 0
	}
}

// newReverb gives its lines prime lengths, so that their echoes seldom fall together.
func newReverb() (r reverb) {
	for i, length := range [...]int{149, 397, 631} {
		r.diffusers[i].samples = make([]float32, length)
	}
	for i, length := range [...]int{1021, 1327, 1613, 1949, 2311, 2731, 3187, 3701} {
		r.lines[i].samples = make([]float32, length)
	}
	return r
}

func (r *reverb) add(to *stereo, send *[block]float32, l *Listener) {
	before := r.wet
	r.decay, r.wet = geom.Lerp(r.decay, max(l.Decay, 0.1), roomEasing), geom.Lerp(r.wet, l.Wet+hush, roomEasing)
	wet, dulling := rampOf(before, r.wet), pole(wallsDull)
	var kept [len(r.lines)]float32
	for k := range kept {
		kept[k] = gain(-60 * float32(len(r.lines[k].samples)) / Rate / r.decay)
	}
	for i, x := range send {
		x = 0.25*x*wet.at(i) + hush
		for k := range r.diffusers {
			old := r.diffusers[k].oldest()
			x += diffusion * old
			r.diffusers[k].push(x)
			x = old - diffusion*x
		}
		var sum float32
		for k := range r.lines {
			r.dulled[k] += dulling * (kept[k]*r.lines[k].oldest() - r.dulled[k])
			sum += r.dulled[k]
			to[k%2][i] += r.dulled[k]
		}
		for k := range r.lines { // Householder's reflection feeds each line to all
			r.lines[k].push(x + r.dulled[(k+1)%len(r.lines)] - sum*2/float32(len(r.lines)))
			x = -x
		}
	}
}
