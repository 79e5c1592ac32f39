package facetrack

import "image"

// Detectors miss faces with little contrast, and are misled by light from one side. The illumination is therefore
// normalised: each pixel is divided by the brightness around it.
const (
	lightRadius = 0.4 // face widths, over which the brightness is averaged
	globalShare = 0.3 // of the whole view's brightness in that average, which softens the halo along a sharp shadow
	blackLevel  = 4   // grey levels, added so that noise in the dark is not amplified without bound
	midGrey     = 128 // for a pixel as bright as its surroundings
	greySlope   = 100 // grey levels more for one that is twice as bright
)

// A lightNormaliser evens out the light in a picture, and holds the buffers for that.
type lightNormaliser struct {
	light plane
	blur  boxFilter
}

// normalise makes dst the quotient of src and its local mean, for faces that are about faceWidth pixels wide.
func (e *lightNormaliser) normalise(dst *image.Gray, src *plane, faceWidth float64) {
	e.blur.apply(&e.light, src, round(lightRadius*faceWidth))
	*dst = image.Gray{Pix: resized(dst.Pix, len(src.pix)), Stride: src.w, Rect: image.Rect(0, 0, src.w, src.h)}
	base := blackLevel + globalShare*src.mean(dst.Rect)
	for i, v := range src.pix {
		ratio := (v + blackLevel) / (base + (1-globalShare)*e.light.pix[i])
		dst.Pix[i] = uint8(min(int32(midGrey+greySlope*(ratio-1)), 255))
	}
}
