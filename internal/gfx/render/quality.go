package render

import (
	"regexp"

	"github.com/flinch-game/flinch/scene"
)

// detail is what a quality stands for.
type detail struct {
	program      string    // that lights surfaces
	cascades     []float32 // metres to each side of each shadow map's middle
	shadowSize   int32     // texels
	stillShadows bool      // whether only what is static casts them, so that they need seldom be drawn
	lights       int
	shinyBelow   float32 // the roughness from which a surface that is not metal reflects only its own shade
	samples      int32   // for each pixel
	hdr          bool    // whether light is kept for bloom, or developed at once
	bumps        bool
	filtered     bool // whether textures and shadows are blended between texels
	anisotropy   float32
}

var details = [...]detail{
	scene.Low:    {program: "simple", cascades: []float32{44}, shadowSize: 2048, stillShadows: true, lights: 2, shinyBelow: 0.25, anisotropy: 1},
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

// qualityFor goes by the name of a renderer: low for the processor and for old or small
// graphics chips, medium for those built into a processor, and high for the rest.
func qualityFor(driver string) scene.Quality {
	switch {
	case softwareDriver.MatchString(driver) || smallDriver.MatchString(driver):
		return scene.Low
	case builtInDriver.MatchString(driver) || systemOnChip.MatchString(driver):
		return scene.Medium
	}
	return scene.High
}
