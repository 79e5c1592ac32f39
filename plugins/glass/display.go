package glass

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// display draws the panes in their frames, and the shards.
type display struct {
	*system
	materials plugins.Materials
	audio     plugins.Audio

	finishes []finishes // by material
	shown    map[sim.Entity]*shownPane
	stale    bool // whether the frames and faces in sight have changed
	frames   batch
	whole    []batch        // by material: the faces of the whole panes in sight
	broken   []batch        // likewise, of the cracked ones
	edges    batch          // of cracks and shards
	seen     map[uint32]int // scratch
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
	impacts    []impact
	cracks     cracks
	static     physics.Handle
	inSight    bool
	current    bool // whether the cracks are up to date with the cells
	overBudget bool // whether too many cracked panes are nearer for its glass to be drawn
}

type rankedPane struct {
	*shownPane
	metres float32
}

// A pane is drawn from this many metres, or from this many times its longer side if that is further.
const sightMetres, sightSides = 100, 25

// Room is kept for this many vertices.
const (
	shardVertices = 6 * fullBudget
	edgeVertices  = 16 * fullBudget
)

func (d *display) present(c *plugins.Client) error {
	s := c.Scene
	for _, material := range paneMaterials {
		f := newFinishes(s, material.Name)
		d.finishes = append(d.finishes, f)
		d.whole = append(d.whole, newBatch(s, f.whole, 0))
		d.broken = append(d.broken, newBatch(s, f.cracked, 0))
		d.debris.batches = append(d.debris.batches, newBatch(s, f.shard, shardVertices))
	}
	d.frames = newBatch(s, s.Material("frame"), 0)
	d.edges = newBatch(s, s.Material("crack"), edgeVertices)
	d.edges.object.Overlay = true
	d.seen = map[uint32]int{}
	return nil
}

func (d *display) draw(f *plugins.Frame) {
	d.debris.budget = budgetAt(f.Scene.Quality)
	if f.Fresh {
		d.shown = map[sim.Entity]*shownPane{}
		d.pending = d.pending[:0]
		d.debris.reset(f.Collision)
		d.stale = true
	}
	d.forgetGone(f.Now)
	d.cracked = d.cracked[:0]
	for e, p := range d.panes.All(f.Now) {
		shown := d.refresh(f, e, p)
		if !shown.cells.Remains(0) {
			d.cracked = append(d.cracked, rankedPane{shown, p.Pose.At.Dist(f.Scene.Camera.Pose.At)})
		}
	}
	d.markOverBudget()
	d.pending = slices.DeleteFunc(d.pending, func(l pendingFall) bool { return f.Time() > l.until || d.spawnShards(f, l.shardFall) })
	for _, event := range f.Events {
		d.react(f, event)
	}
	d.debris.step(f.Seconds, d.audio)

	v := viewerOf(f.Scene)
	edges := d.edges.refill()
	for e, p := range d.panes.All(f.Now) {
		d.drawPane(f, &v, d.shown[e], p)
	}
	if d.stale {
		d.refillStanding(f.Now)
	}
	d.frames.draw(f.Scene)
	for i := range d.finishes {
		d.finishes[i].update(f.Scene)
		d.whole[i].draw(f.Scene)
		d.broken[i].draw(f.Scene)
	}
	d.debris.draw(f.Scene, &v, edges)
	d.edges.draw(f.Scene)
}

// drawPane notes whether a pane is in sight, and draws what depends on the view: its cracks, and its planar reflection.
func (d *display) drawPane(f *plugins.Frame, v *viewer, shown *shownPane, p *pane) {
	inSight := p.Pose.At.Dist(v.eye) < max(sightMetres, sightSides*max(p.Width, p.Height))
	d.stale = d.stale || inSight != shown.inSight
	shown.inSight = inSight
	if shown.overBudget {
		return
	}
	whole := shown.cells.Remains(0)
	if !whole && !shown.current {
		shown.cracks.build(p, shown.cells, shown.impacts, d.seen)
		shown.current = true
	}
	if !inSight || !whole && len(shown.cracks.edges) == 0 {
		return
	}
	if !whole {
		shown.cracks.addTo(&d.edges.mesh, v, p)
	}
	if paneMaterials[p.Stuff].Name == "mirror" {
		d.materials.Mirror(f, plugins.Pane{Pose: p.Pose.Mul(geom.At(p.Width/2, 0, 0)), Width: p.Width, Height: p.Height, Material: "mirror"})
	}
}

// refillStanding builds the frames and the faces of the panes in sight.
func (d *display) refillStanding(now *sim.Snapshot) {
	d.stale = false
	frames := d.frames.refill()
	for i := range paneMaterials {
		d.whole[i].refill()
		d.broken[i].refill()
	}
	var before *pane
	for e, p := range d.panes.All(now) {
		shown := d.shown[e]
		if !shown.inSight {
			continue
		}
		p.addFrame(frames, before)
		before = p
		switch {
		case shown.cells.Remains(0):
			p.addFaces(&d.whole[p.Stuff].mesh, shown.cells)
		case !shown.overBudget:
			p.addFaces(&d.broken[p.Stuff].mesh, shown.cells)
		}
	}
}

// forgetGone forgets the panes that have been despawned.
func (d *display) forgetGone(now *sim.Snapshot) {
	for e, shown := range d.shown {
		if d.panes.Get(now, e) != nil {
			continue
		}
		d.debris.world.Remove(shown.static)
		delete(d.shown, e)
		d.stale = true
	}
}

// refresh returns a pane's render state, which it first brings up to date.
func (d *display) refresh(f *plugins.Frame, e sim.Entity, p *pane) *shownPane {
	shown, cracks := d.shown[e], d.cracks.Get(f.Now, e)
	switch {
	case shown == nil:
		shown = &shownPane{}
		d.shown[e] = shown
	case matches(shown.cells, cracks):
		return shown
	}
	shown.cells = p.cells(cracks)
	if shown.cells.Remains(0) {
		shown.impacts = nil
		shown.overBudget = false
		shown.static = p.keepStatic(d.debris.world, shown.static, shown.cells)
	} else { // Shards spawn inside the pane, so it must not collide with them.
		d.debris.world.Remove(shown.static)
		shown.static = physics.Handle{}
		shown.impacts = withImpact(shown.impacts, shown.cells, cracks.First.At)
	}
	shown.current = false
	d.stale = true
	return shown
}

// markOverBudget marks all but the nearest of the cracked panes, and frees their cracks.
func (d *display) markOverBudget() {
	if len(d.cracked) > maxDetailed {
		slices.SortStableFunc(d.cracked, func(a, b rankedPane) int { return cmp.Compare(a.metres, b.metres) })
	}
	for rank, ranked := range d.cracked {
		if over := rank >= maxDetailed; over != ranked.overBudget {
			ranked.overBudget = over
			ranked.cracks = cracks{}
			ranked.current = false
			d.stale = true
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
	shown := d.shown[e.Pane]
	cells := shown.cells
	for i, fallen := range e.Cells {
		if fallen&^cells.Gone[i] != 0 {
			return false
		}
	}
	shown.impacts = withImpact(shown.impacts, cells, p.nearest(e.At))
	shown.current = false
	d.debris.add(p, cells, e)
	return true
}

func (p *pane) middle() geom.Pose { return p.Pose.Mul(geom.At(p.Width/2, p.Height/2, 0)) }
