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
		"Apple M1":                   scene.Medium,
		"4.1 Metal - 88 on Apple M2": scene.Medium,
		"Apple M1 (G13G B1)":         scene.Medium,
		"Apple M1 Pro":               scene.High,
		"Apple M3 Max":               scene.High,
		"AMD Custom GPU 0405 (vangogh, LLVM 15.0.7)": scene.Medium,
		"AMD Custom GPU 0932":                        scene.Medium,
		"AMD VANGOGH (LLVM 13.0.0)":                  scene.Medium,
		"AMD Ryzen Z1 Extreme (radeonsi, phoenix)":   scene.Medium,
		"AMD Radeon(TM) 780M":                        scene.Medium,
	} {
		if got := qualityFor(driver); got != want {
			t.Errorf("%s: got %d, want %d", driver, got, want)
		}
	}
}
