package props

import "testing"

func TestAFarPropHasTheSameSizeWithFewTriangles(t *testing.T) {
	for _, k := range kinds {
		near, far := k.near(), k.far()
		if triangles := len(far.Indices) / 3; triangles > 170 || near.Bounds().Size().Dist(far.Bounds().Size()) > 0.05 {
			t.Errorf("%s: %d triangles in %v, for one in %v", k.name, triangles, far.Bounds(), near.Bounds())
		}
	}
}
