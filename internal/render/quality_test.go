package render

import (
	"testing"

	"github.com/flinch-game/flinch/scene"
)

func TestTheFirstQualitySuitsTheRenderer(t *testing.T) {
	for driver, want := range map[string]scene.Quality{
		"llvmpipe (LLVM 15.0.6, 256 bits)":         scene.Low,
		"Mesa Intel(R) HD Graphics 4000 (IVB GT2)": scene.Low,
		"V3D 4.2": scene.Low,
		"Mesa Intel(R) UHD Graphics 620 (KBL GT2)":        scene.Medium,
		"Intel(R) Iris(R) Xe Graphics":                    scene.Medium,
		"AMD Radeon Vega 8 Graphics (raven, LLVM 15.0.6)": scene.Medium,
		"NVIDIA GeForce MX250/PCIe/SSE2":                  scene.Medium,
		"NVIDIA GeForce RTX 3060/PCIe/SSE2":               scene.High,
		"AMD Radeon RX 6700 XT (navi22, LLVM 15.0.6)":     scene.High,
		"Apple M1": scene.High,
	} {
		if got := qualityFor(driver); got != want {
			t.Errorf("%s: got %d, want %d", driver, got, want)
		}
	}
}
