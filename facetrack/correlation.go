package facetrack

import "math"

const (
	peakSpread      = 1.1 // cells; the standard deviation of the response that the filter is trained to give
	shiftSpread     = 12  // cells; the standard deviation of the prior on a face's shift
	regularisation  = 0.4 // as a share of the templates' mean power
	referenceWeight = 0.4 // in the filter, against 1 for the recent template
)

// gaussian returns a Gaussian about cell 0 of a cyclic grid, with a peak of 1.
func gaussian(deviation float64) (weights [gridCells]float64) {
	for i := range weights {
		weights[i] = math.Exp(-power(cyclicOffset(i)) / (2 * deviation * deviation))
	}
	return weights
}

var (
	peakSpectrum = gaussian(gridSide / (2 * math.Pi * peakSpread))
	shiftPrior   = gaussian(shiftSpread)
)

// A correlationFilter finds a template in a window of features, at every shift at once. It is the
// multi-channel discriminative filter of Bolme and others, and of Danelljan and others: a ridge
// regression onto a sharp peak, solved for each spatial frequency.
type correlationFilter struct {
	spectra featureMap
}

// train fits the filter to a face's two templates. Only the head counts, so that the background cannot hold the filter back.
func (f *correlationFilter) train(recent, reference *template) {
	var energy [gridCells]float64
	var total float64
	for c := range f.spectra {
		spectrum := &f.spectra[c]
		clear(spectrum[:])
		for _, cell := range headMask {
			blend := recent.features[c][cell.index] + scaled(reference.features[c][cell.index], referenceWeight)
			spectrum[cell.index] = scaled(blend, cell.weight)
		}
		spectrum.transform()
		for k, v := range spectrum {
			energy[k] += power(v)
			total += power(v)
		}
	}
	ridge := regularisation*total/gridCells + 1e-9
	for k := range energy {
		// A complex channel stands for two real ones, whose energy is split between opposite frequencies.
		gain := peakSpectrum[k] / ((energy[k]+energy[negated(k)])/2 + ridge)
		for c := range f.spectra {
			v := f.spectra[c][k]
			f.spectra[c][k] = complex(gain*real(v), -gain*imag(v))
		}
	}
}

// locate returns the shift, in cells, at which a window best matches. It overwrites the window.
func (f *correlationFilter) locate(window *featureMap) complex128 {
	response := &window[0]
	for c := range window {
		window[c].transform()
	}
	for k := range response {
		var sum complex128
		for c := range window {
			sum += window[c][k] * f.spectra[c][k]
		}
		response[k] = sum
	}
	response.transform()

	peak, highest := 0, 0.0
	for i, v := range response {
		if weighted := real(v) * shiftPrior[i]; weighted > highest {
			peak, highest = i, weighted
		}
	}
	at := func(dx, dy int) float64 {
		x, y := (peak+dx+gridSide)%gridSide, (peak/gridSide+dy+gridSide)%gridSide
		return real(response[y*gridSide+x])
	}
	fraction := complex(vertex(at(-1, 0), at(0, 0), at(1, 0)), vertex(at(0, -1), at(0, 0), at(0, 1)))
	// A second forward transform stands in for the inverse, and so gives the shift's negative.
	return -(cyclicOffset(peak) + fraction)
}

// vertex returns where the parabola through three evenly spaced samples peaks, from -0.5 to 0.5.
func vertex(before, middle, after float64) float64 {
	curvature := 2*middle - before - after
	if !(curvature > 0) {
		return 0
	}
	return min(max((after-before)/(2*curvature), -0.5), 0.5)
}
