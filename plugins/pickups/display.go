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
	build  func(shell, light model.Paint) *model.Mesh
}{health: {colour.Mint, "Health restored", cross}, ammo: {colour.Cyan, "Ammunition", cells}}

// display draws each pickup turning above a pad, which stays while it is away.
type display struct {
	*system
	audio       plugins.Audio
	items, pads [len(appearances)]scene.Mesh
	material    scene.Material
}

func (d *display) present(c *plugins.Client) error {
	for k, look := range appearances {
		dark := model.Paint{Colour: 0x39424fff}
		light := model.Paint{Colour: look.tint, Glow: 0.7}
		pad := &model.Mesh{}
		pad.Add(model.Rod(0.46, 0.05), geom.At(0, 0.025, 0), dark)
		pad.Add(model.Rod(0.38, 0.06), geom.At(0, 0.03, 0), light)
		pad.Add(model.Rod(0.33, 0.08), geom.At(0, 0.04, 0), dark)
		d.items[k] = c.Scene.Meshes.Add(look.build(dark, light))
		d.pads[k] = c.Scene.Meshes.Add(pad)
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
		f.Scene.Draw(scene.Object{Mesh: d.pads[p.Kind], Material: d.material, Pose: geom.Pose{At: at}})
		if f.Now.Tick() >= p.Returns {
			hover := geom.Pose{At: at.Raised(0.75 + 0.07*geom.Sin(2*f.Time()+at.X))}
			f.Scene.Draw(scene.Object{Mesh: d.items[p.Kind], Material: d.material, Pose: hover.Turned(1.5*f.Time()+at.Z, 0, 0)})
		}
	}
}

func cross(shell, light model.Paint) *model.Mesh {
	m := &model.Mesh{}
	for _, roll := range [...]float32{0, 90 * geom.Degree} {
		m.Add(model.Block(0.56, 0.22, 0.12, 0.03), geom.Pose{}.Turned(0, 0, roll), shell)
		m.Add(model.Block(0.48, 0.14, 0.16, 0.02), geom.Pose{}.Turned(0, 0, roll), light)
	}
	return m
}

func cells(shell, light model.Paint) *model.Mesh {
	m := &model.Mesh{}
	for _, x := range [...]float32{-0.15, 0, 0.15} {
		m.Add(model.Rod(0.058, 0.34), geom.At(x, 0, 0), light)
		m.Add(model.Ball(0.058), geom.At(x, 0.17, 0), light)
	}
	m.Add(model.Block(0.5, 0.16, 0.18, 0.03), geom.At(0, -0.15, 0), shell)
	m.Add(model.Block(0.48, 0.04, 0.15, 0.01), geom.At(0, 0.06, 0), shell)
	return m
}
