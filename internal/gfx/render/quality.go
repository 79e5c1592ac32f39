package render

import (
	"regexp"

	"github.com/flinch-game/flinch/scene"
)

// qualityPreset holds the settings of one quality level.
type qualityPreset struct {
	program string // the shader program that lights surfaces

	cascades      []float32 // the half width of each shadow cascade, in metres
	cascadeLead   float32   // the share of its half width by which a cascade lies ahead of the eye
	shadowSize    int32     // texels
	shadowStrips  int       // frames over which a cascade's static objects are drawn
	movingShadows bool      // whether moving objects cast shadows

	lights     int
	shinyBelow float32 // Non-metals at least this rough get no specular reflection.
	bumps      bool
	refraction bool
	filtered   bool // whether textures are filtered linearly
	anisotropy float32

	hdr     bool  // whether to draw in HDR, with post-processing; otherwise each shader does its own tone mapping
	samples int32 // MSAA samples per pixel; with none, an HDR picture is anti-aliased afterwards
}

var presets = [...]qualityPreset{
	scene.Low: {
		program:  "simple",
		cascades: []float32{44}, shadowSize: 2048, shadowStrips: 16,
		lights: 2, shinyBelow: 0.25, anisotropy: 1,
	},
	scene.Medium: {
		program:  "surface",
		cascades: []float32{16, 80}, cascadeLead: 0.5, shadowSize: 2048, shadowStrips: 1, movingShadows: true,
		lights: 8, shinyBelow: 0.7, bumps: true, filtered: true, anisotropy: 4,
		hdr: true,
	},
	scene.High: {
		program:  "surface",
		cascades: []float32{10, 36, 150}, cascadeLead: 0.5, shadowSize: 2048, shadowStrips: 1, movingShadows: true,
		lights: 16, shinyBelow: 0.7, bumps: true, refraction: true, filtered: true, anisotropy: 16,
		hdr: true, samples: 4,
	},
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
