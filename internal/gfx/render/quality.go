package render

import (
	"regexp"

	"github.com/flinch-game/flinch/scene"
)

// qualityPreset holds the settings of one quality level.
type qualityPreset struct {
	program       string    // the shader program that lights surfaces
	cascades      []float32 // the half width of each shadow cascade, in metres
	shadowSize    int32     // texels
	staticShadows bool      // whether only static objects cast shadows, so that the maps are seldom redrawn
	lights        int
	shinyBelow    float32 // Non-metals at least this rough get no specular reflection.
	samples       int32   // MSAA samples per pixel
	hdr           bool    // whether to draw in HDR for bloom; otherwise each shader does its own tone mapping
	bumps         bool
	filtered      bool // whether textures and shadow maps are filtered linearly
	anisotropy    float32
}

var presets = [...]qualityPreset{
	scene.Low:    {program: "simple", cascades: []float32{44}, shadowSize: 2048, staticShadows: true, lights: 2, shinyBelow: 0.25, anisotropy: 1},
	scene.Medium: {program: "surface", cascades: []float32{16, 80}, shadowSize: 2048, lights: 8, shinyBelow: 0.7, samples: 2, hdr: true, bumps: true, filtered: true, anisotropy: 4},
	scene.High:   {program: "surface", cascades: []float32{10, 36, 150}, shadowSize: 2048, lights: 16, shinyBelow: 0.7, samples: 4, hdr: true, bumps: true, filtered: true, anisotropy: 16},
}

var (
	softwareDriver = regexp.MustCompile(`(?i)llvmpipe|softpipe|swrast|swiftshader|software|basic render`)
	smallDriver    = regexp.MustCompile(`(?i)\bV3D|mali|adreno|videocore|powervr|SVGA|virgl|\bHD Graphics`)
	builtInDriver  = regexp.MustCompile(`(?i)intel.*(graphics|iris)|radeon(\(tm\))? (\w+ )?(\w+ )?graphics|radeon(\(tm\))? \d+M|geforce (MX|GT )`)
	// These are handhelds such as the Steam Deck, AMD's processors by Mesa's code names, and Apple's chips below Pro.
	systemOnChip = regexp.MustCompile(`(?i)AMD custom (GPU|APU)|ryzen|vangogh|raven|picasso|renoir|rembrandt|yellow_carp|raphael|mendocino|phoenix|gfx1103|apple (A\d|M\d+( \(|$))`)
)

// qualityFor picks a quality from the driver's name: low for software rendering and for old or mobile GPUs, medium for
// integrated GPUs, and high for the rest.
func qualityFor(driver string) scene.Quality {
	switch {
	case softwareDriver.MatchString(driver) || smallDriver.MatchString(driver):
		return scene.Low
	case builtInDriver.MatchString(driver) || systemOnChip.MatchString(driver):
		return scene.Medium
	}
	return scene.High
}
