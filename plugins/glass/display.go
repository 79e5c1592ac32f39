package glass

import (
	"cmp"
	"slices"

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
	*system
	materials plugins.Materials
	audio     plugins.Audio

	finishes []scene.Material // by material
	frames   batch
	metal    scene.Material // of the frames
	shown    map[sim.Entity]*shownPane
	standing []batch // by material: all that remains of the panes in sight
	debris   debris
	pending  []pendingFall
	cracked  []rankedPane // scratch
}

// pendingFall is a shardFall that waits for its pane's cracks, which over a network may arrive after it.
type pendingFall struct {
	shardFall
	until float32 // game time
}

const maxPendingSeconds = 1.5 // after which late shards would only puzzle the player

type shownPane struct {
	cells      *fracture.Pane
	mesh       model.Mesh // around its middle
	frame      model.Mesh // likewise
	static     physics.Handle
	inSight    bool
	current    bool // whether the mesh is up to date with the cells
	overBudget bool // whether too many cracked panes are nearer for its glass to be drawn
}

type rankedPane struct {
	*shownPane
	metres float32
}

// A pane is drawn from this many metres, or from this many times its longer side if that is further.
const sightMetres, sightSides = 100, 25

func (d *display) present(c *plugins.Client) error {
	for _, s := range paneMaterials {
		d.finishes = append(d.finishes, c.Scene.Material(s.Name))
		d.standing = append(d.standing, batch{handle: c.Scene.Meshes.Add(nil)})
		d.debris.batches = append(d.debris.batches, newBatch(c.Scene))
	}
	d.frames = batch{handle: c.Scene.Meshes.Add(nil)}
	d.metal = c.Scene.Material("frame")
	return nil
}

func (d *display) draw(f *plugins.Frame) {
	d.debris.budget = budgetAt(f.Scene.Quality)
	if f.Fresh {
		d.shown = map[sim.Entity]*shownPane{}
		d.pending = d.pending[:0]
		d.debris.reset(f.Collision)
		d.frames.stale = true
		for i := range d.standing {
			d.standing[i].stale = true
		}
	}
	d.forgetGone(f.Now)
	d.cracked = d.cracked[:0]
	for e, p := range d.panes.All(f.Now) {
		shown := d.refresh(f, e, p)
		shown.overBudget = false
		if !shown.cells.Remains(0) {
			d.cracked = append(d.cracked, rankedPane{shown, p.Pose.At.Dist(f.Scene.Camera.Pose.At)})
		}
	}
	d.markOverBudget()
	for e, p := range d.panes.All(f.Now) {
		shown := d.shown[e]
		d.updateMesh(shown, p)
		if inSight := p.Pose.At.Dist(f.Scene.Camera.Pose.At) < max(sightMetres, sightSides*max(p.Width, p.Height)); inSight != shown.inSight {
			shown.inSight = inSight
			d.frames.stale = true
			d.standing[p.Stuff].stale = true
		}
		if shown.inSight && paneMaterials[p.Stuff].Name == "mirror" && len(shown.mesh.Indices) > 0 {
			d.materials.Mirror(f, plugins.Pane{Pose: p.Pose.Mul(geom.At(p.Width/2, 0, 0)), Width: p.Width, Height: p.Height, Material: "mirror"})
		}
	}
	for material := range d.standing {
		d.standing[material].draw(f.Scene, d.finishes[material], func(all *model.Mesh) {
			for e, p := range d.panes.All(f.Now) {
				if shown := d.shown[e]; shown.inSight && p.Stuff == material {
					appendTransformed(all, &shown.mesh, p.middle(), 1)
				}
			}
		})
	}
	d.frames.draw(f.Scene, d.metal, func(all *model.Mesh) {
		for e, p := range d.panes.All(f.Now) {
			if shown := d.shown[e]; shown.inSight {
				appendTransformed(all, &shown.frame, p.middle(), 1)
			}
		}
	})
	d.pending = slices.DeleteFunc(d.pending, func(l pendingFall) bool { return f.Time() > l.until || d.spawnShards(f, l.shardFall) })
	for _, event := range f.Events {
		d.react(f, event)
	}
	d.debris.step(f.Seconds, d.audio)
	d.debris.draw(f.Scene, d.finishes)
}

// forgetGone frees the meshes of the panes that have been despawned.
func (d *display) forgetGone(now *sim.Snapshot) {
	for e, shown := range d.shown {
		if d.panes.Get(now, e) != nil {
			continue
		}
		d.debris.world.Remove(shown.static)
		delete(d.shown, e)
		d.frames.stale = true
		for i := range d.standing {
			d.standing[i].stale = true
		}
	}
}

// refresh returns a pane's render state, which it first brings up to date.
func (d *display) refresh(f *plugins.Frame, e sim.Entity, p *pane) *shownPane {
	shown, cracks := d.shown[e], d.cracks.Get(f.Now, e)
	switch {
	case shown == nil:
		shown = &shownPane{}
		d.shown[e] = shown
		p.addFrame(&shown.frame)
	case matches(shown.cells, cracks):
		return shown
	}
	shown.cells = p.cells(cracks)
	if shown.cells.Remains(0) {
		shown.static = p.keepStatic(d.debris.world, shown.static, shown.cells)
	} else { // Shards spawn inside the pane, so it must not collide with them.
		d.debris.world.Remove(shown.static)
		shown.static = physics.Handle{}
	}
	shown.current = false
	return shown
}

// markOverBudget marks all but the nearest of the cracked panes.
func (d *display) markOverBudget() {
	if len(d.cracked) <= maxDetailed {
		return
	}
	slices.SortStableFunc(d.cracked, func(a, b rankedPane) int { return cmp.Compare(a.metres, b.metres) })
	for _, far := range d.cracked[maxDetailed:] {
		far.overBudget = true
	}
}

// updateMesh builds a pane's mesh if it is out of date, or frees it if the pane is over the budget.
func (d *display) updateMesh(shown *shownPane, p *pane) {
	if shown.overBudget && shown.mesh.Vertices != nil {
		shown.mesh = model.Mesh{}
		shown.current = false
		d.standing[p.Stuff].stale = true
	}
	if shown.overBudget || shown.current {
		return
	}
	shown.current = true
	d.standing[p.Stuff].stale = true
	clearMesh(&shown.mesh)
	reserve(&shown.mesh, cornersOf(shown.cells, shown.cells.Remains))
	var room [usualCorners]geom.Vec3
	for i, cell := range shown.cells.Cells {
		if shown.cells.Remains(i) {
			addPlate(&shown.mesh, outlineOf(room[:0], cell, geom.V(p.Width/2, p.Height/2, 0)), &paneMaterials[p.Stuff])
		}
	}
}

func (d *display) react(f *plugins.Frame, event sim.Event) {
	switch e := event.(type) {
	case shardFall:
		if !d.spawnShards(f, e) {
			d.pending = append(d.pending, pendingFall{e, f.Time() + maxPendingSeconds})
		}
	case sim.Impact:
		if d.panes.Get(f.Now, e.On) == nil {
			d.debris.scatter(e.At, e.Normal.Along(e.Way, 0.5), 0.7, bulletSpeed)
		}
	case plugins.Blast:
		d.debris.scatter(e.At, geom.V(0, 0.7, 0), e.Radius, blastSpeed)
	}
}

// spawnShards makes the shards of a fall, and reports false if the snapshot does not yet show its cells as gone.
func (d *display) spawnShards(f *plugins.Frame, e shardFall) (done bool) {
	p := d.panes.Get(f.Now, e.Pane)
	if p == nil {
		return true
	}
	cells := d.shown[e.Pane].cells
	for i, fallen := range e.Cells {
		if fallen&^cells.Gone[i] != 0 {
			return false
		}
	}
	d.debris.add(p, cells, e)
	return true
}

func (p *pane) middle() geom.Pose { return p.Pose.Mul(geom.At(p.Width/2, p.Height/2, 0)) }

// addFrame adds the bars of a pane's frame, centred on the pane. They have no collision.
func (p *pane) addFrame(m *model.Mesh) {
	const width, depth = 0.05, 0.07
	paint := model.Paint{Colour: colour.White}
	for _, side := range [...]float32{-0.5, 0.5} {
		m.Add(model.Block(width, p.Height, depth, 0), geom.At(side*p.Width, 0, 0), paint)
		m.Add(model.Block(p.Width+width, width, depth+0.01, 0), geom.At(0, side*p.Height, 0), paint)
	}
}
