package glass

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// display draws the panes in their frames, and the shards.
type display struct {
	*glazier
	materials plugins.Materials
	audio     plugins.Audio

	finishes []scene.Material // by stuff
	frames   scene.Object     // of all the panes
	shown    map[sim.Entity]*shownPane
	meshes   []scene.Mesh // for the panes, kept from match to match
	litter   litter
}

type shownPane struct {
	cells  *fracture.Pane
	mesh   scene.Mesh
	static physics.Handle
}

func (d *display) present(c *plugins.Client) error {
	for _, s := range stuffs {
		d.finishes = append(d.finishes, c.Scene.Materials.Add(d.materials.Finish(s.Name, s.finish)))
		d.litter.batches = append(d.litter.batches, newBatch(c.Scene))
	}
	steel := d.materials.Finish("frame", scene.Finish{Colour: 0x5b6675ff, Roughness: 0.4, Metal: 0.4})
	d.frames = scene.Object{Mesh: c.Scene.Meshes.Add(nil), Material: c.Scene.Materials.Add(steel)}
	return nil
}

func (d *display) draw(f *plugins.Frame) {
	if f.Fresh {
		d.shown = map[sim.Entity]*shownPane{}
		d.litter.reset(f.Collision)
		f.Scene.Meshes.Set(d.frames.Mesh, &model.Mesh{})
	}
	for e, p := range d.panes.All(f.Now) {
		middle := p.Pose.Mul(geom.At(p.Width/2, p.Height/2, 0))
		f.Scene.Draw(scene.Object{Mesh: d.refresh(f, e, p).mesh, Material: d.finishes[p.Stuff], Pose: middle})
	}
	f.Scene.Draw(d.frames)
	for _, event := range f.Events {
		d.react(f, event)
	}
	d.litter.step(f.Seconds, d.audio)
	d.litter.draw(f.Scene, d.finishes)
}

// refresh returns how a pane is shown, and brings that up to date.
func (d *display) refresh(f *plugins.Frame, e sim.Entity, p *pane) *shownPane {
	shown, cracks := d.shown[e], d.cracks.Get(f.Now, e)
	switch {
	case shown == nil:
		if len(d.meshes) == len(d.shown) {
			d.meshes = append(d.meshes, f.Scene.Meshes.Add(nil))
		}
		shown = &shownPane{mesh: d.meshes[len(d.shown)]}
		d.shown[e] = shown
		frames, _ := f.Scene.Meshes.Get(d.frames.Mesh)
		p.addFrame(frames)
		f.Scene.Meshes.Set(d.frames.Mesh, frames)
	case matches(shown.cells, cracks):
		return shown
	}
	shown.cells = p.cells(cracks)
	if shown.cells.Remains(0) {
		shown.static = p.keepStatic(d.litter.world, shown.static, shown.cells)
	} else { // shards are born inside it
		d.litter.world.Remove(shown.static)
		*shown = shownPane{cells: shown.cells, mesh: shown.mesh}
	}
	mesh := &model.Mesh{}
	for i, cell := range shown.cells.Cells {
		if shown.cells.Remains(i) {
			addPlate(mesh, outlineOf(nil, cell, geom.V(p.Width/2, p.Height/2, 0)), &stuffs[p.Stuff])
		}
	}
	f.Scene.Meshes.Set(shown.mesh, mesh)
	return shown
}

func (d *display) react(f *plugins.Frame, event sim.Event) {
	switch e := event.(type) {
	case fall:
		if p := d.panes.Get(f.Now, e.Pane); p != nil {
			d.litter.add(p, d.shown[e.Pane].cells, e)
		}
	case plugins.Shatter:
		d.audio.Play("break "+e.Material, e.At)
	case sim.Impact:
		if d.panes.Get(f.Now, e.On) == nil {
			d.litter.scatter(e.At, e.Normal.Along(e.Way, 0.5), 0.7, bulletSpeed)
		}
	case plugins.Blast:
		d.litter.scatter(e.At, geom.V(0, 0.7, 0), e.Radius, blastSpeed)
	}
}

// addFrame adds the bars around a pane. They stop nothing.
func (p *pane) addFrame(m *model.Mesh) {
	const width, depth = 0.05, 0.07
	paint := model.Paint{Colour: colour.White}
	for _, side := range [...]float32{0, 1} {
		m.Add(model.Block(width, p.Height, depth, 0), p.Pose.Mul(geom.At(side*p.Width, p.Height/2, 0)), paint)
		m.Add(model.Block(p.Width+width, width, depth+0.01, 0), p.Pose.Mul(geom.At(p.Width/2, side*p.Height, 0)), paint)
	}
}
