package modelfile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/assets/model"
)

var (
	gltfProperties = map[string]model.Property{"translation": model.Translation, "rotation": model.Rotation, "scale": model.Scale}
	gltfCurves     = map[string]model.Curve{"": model.Linear, "LINEAR": model.Linear, "STEP": model.Step, "CUBICSPLINE": model.Cubic}
)

// clips returns the animations. Their channels still refer to nodes, which bind renumbers as joints.
func (g *gltfReader) clips() (clips []model.Clip) {
	for i, a := range g.Animations {
		clip := model.Clip{Name: cmp.Or(a.Name, fmt.Sprint("animation", i))}
		for _, c := range a.Channels {
			property, known := gltfProperties[c.Target.Path]
			if !known || c.Target.Node == nil {
				g.warnOnce("animations of %q are left out", c.Target.Path)
				continue
			}
			sampler := lookup(g, "sampler", a.Samplers, c.Sampler)
			curve, known := gltfCurves[sampler.Interpolation]
			if !known {
				g.fail("animation %q has the unknown interpolation %q", clip.Name, sampler.Interpolation)
			}
			channel := model.Channel{Joint: *c.Target.Node, Property: property, Curve: curve, Times: g.accessorData(sampler.Input, 1)}
			g.keyframes(clip.Name, &channel, sampler.Output)
			if g.err != nil {
				return nil
			}
			clip.Channels = append(clip.Channels, channel)
			clip.Seconds = max(clip.Seconds, channel.Times[len(channel.Times)-1])
		}
		clips = append(clips, clip)
	}
	return clips
}

func (g *gltfReader) keyframes(clip string, c *model.Channel, accessor int) {
	width := 3
	keys := len(c.Times)
	if c.Property == model.Rotation {
		width = 4
	}
	if c.Curve == model.Cubic {
		keys *= 3
	}
	numbers := g.accessorData(accessor, width)
	if len(numbers) != keys*width {
		g.fail("animation %q has %d values where its times need %d", clip, len(numbers)/width, keys)
	} else if !slices.IsSorted(c.Times) {
		g.fail("animation %q has times that do not rise", clip)
	}
	if !g.reserve(4 * keys) {
		return
	}
	c.Values = make([][4]float32, keys)
	for i := range c.Values {
		copy(c.Values[i][:], numbers[i*width:][:width])
		if isSlope := c.Curve == model.Cubic && i%3 != 1; c.Property == model.Rotation && !isSlope {
			c.Values[i] = unitRotation(c.Values[i])
		}
	}
}
