package pickups

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

var appearances = [...]struct {
	tint   colour.RGBA
	notice string
	build  func(shell, light model.Paint, far bool) *model.Mesh
}{health: {colour.Mint, "Health restored", cross}, ammo: {colour.Cyan, "Ammunition", cells}}

// farPixelSize is the metres that a pixel covers where a pickup's bevels and curves no longer show.
const farPixelSize = 0.025

// meshes are one level of detail of a kind of pickup.
type meshes struct{ item, pad scene.Mesh }

// display draws each pickup turning above a pad, which stays while it is away.
type display struct {
	*system
	audio     plugins.Audio
	near, far [len(appearances)]meshes
	material  scene.Material
}

func (d *display) present(c *plugins.Client) error {
	for k, look := range appearances {
		dark := model.Paint{Colour: 0x39424fff}
		light := model.Paint{Colour: look.tint, Glow: 0.7}
		add := c.Scene.Meshes.Add
		d.near[k] = meshes{add(look.build(dark, light, false)), add(pad(dark, light, model.Rod))}
		d.far[k] = meshes{add(look.build(dark, light, true)), add(pad(dark, light, model.Drum))}
	}
	d.material = c.Scene.Material("prop")
	return nil
}

func (d *display) draw(f *plugins.Frame) {
	for _, event := range f.Events {
		if e, ok := event.(taken); ok && e.Player == f.Player {
			d.audio.Play(plugins.Voice{Sound: "pickup", On: e.Player})
			f.Notify(appearances[e.kind].notice)
		}
	}
	for e, p := range d.pickups.All(f.Now) {
		at := f.Place(e).At
		shown := d.near[p.Kind]
		if f.Scene.PixelSize(at) > farPixelSize {
			shown = d.far[p.Kind]
		}
		f.Scene.Draw(scene.Object{Mesh: shown.pad, Material: d.material, Pose: geom.Pose{At: at}})
		if f.Now.Tick() >= p.Returns {
			hover := geom.Pose{At: at.Raised(0.75 + 0.07*geom.Sin(2*f.Time()+at.X))}
			f.Scene.Draw(scene.Object{Mesh: shown.item, Material: d.material, Pose: hover.Turned(1.5*f.Time()+at.Z, 0, 0)})
		}
	}
}

func pad(shell, light model.Paint, disc func(radius, height float32) *model.Mesh) *model.Mesh {
	m := &model.Mesh{}
	m.Add(disc(0.46, 0.05), geom.At(0, 0.025, 0), shell)
	m.Add(disc(0.38, 0.06), geom.At(0, 0.03, 0), light)
	m.Add(disc(0.33, 0.08), geom.At(0, 0.04, 0), shell)
	return m
}

// block returns a box, which has its bevel only when it is near.
func block(width, height, depth, bevel float32, far bool) *model.Mesh {
	if far {
		bevel = 0
	}
	return model.Block(width, height, depth, bevel)
}

func cross(shell, light model.Paint, far bool) *model.Mesh {
	m := &model.Mesh{}
	for _, roll := range [...]float32{0, 90 * geom.Degree} {
		m.Add(block(0.56, 0.22, 0.12, 0.03, far), geom.Pose{}.Turned(0, 0, roll), shell)
		m.Add(block(0.48, 0.14, 0.16, 0.02, far), geom.Pose{}.Turned(0, 0, roll), light)
	}
	return m
}

func cells(shell, light model.Paint, far bool) *model.Mesh {
	m := &model.Mesh{}
	for _, x := range [...]float32{-0.15, 0, 0.15} {
		if far {
			m.Add(model.Block(0.11, 0.39, 0.11, 0), geom.At(x, 0.025, 0), light)
			continue
		}
		m.Add(model.Rod(0.058, 0.34), geom.At(x, 0, 0), light)
		m.Add(model.Ball(0.058), geom.At(x, 0.17, 0), light)
	}
	m.Add(block(0.5, 0.16, 0.18, 0.03, far), geom.At(0, -0.15, 0), shell)
	m.Add(block(0.48, 0.04, 0.15, 0.01, far), geom.At(0, 0.06, 0), shell)
	return m
}
