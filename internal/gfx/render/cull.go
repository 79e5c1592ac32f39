//go:build cgo

package render

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/occlusion"
)

const (
	maxInstanceRows = 1024 // in one draw call, as in instancing.glsl
	indexBytes      = 4

	// foregroundReach is the metres within which clusters of the map are drawn before the rest, so that they hide it before it
	// is shaded. A finer order costs more in draw calls than it saves.
	foregroundReach = 20
)

// drawFilter selects the items that a pass draws.
type drawFilter struct {
	minRadius       float32 // Items with a smaller bounding sphere are skipped.
	shadowPass      bool    // A shadow pass skips items with NoShadow, and batches across materials.
	foregroundFirst bool    // Nearby clusters of opaque static items go first, which takes more draw calls.
}

// drawList is the result of culling and batching, as plain data. Its slices are reused from pass to pass.
type drawList struct {
	batches []batch
	rows    []vec4    // instance data
	counts  []int32   // the length of each index range
	offsets []uintptr // the start of each index range, in bytes

	open       batch       // the batch that is being filled
	background []itemRange // what is put off until after the foreground

	occluders occlusion.Buffer // They cull only the projection that they were drawn for, and so never a shadow map.
}

// batch is the input of one draw call: either instances of one mesh, or the visible index ranges of large meshes.
type batch struct {
	first                *item // It gives the material and the vertex array.
	rowsFrom, rowsTo     int   // in drawList.rows
	rangesFrom, rangesTo int   // in drawList.counts and drawList.offsets
}

// itemRange is a range of indices that belongs to an item.
type itemRange struct {
	item     *item
	from, to int
}

// build culls items against a projection, and merges the visible items into as few batches as their order allows.
func (l *drawList) build(items []item, instanceRows []vec4, toClip *geom.Mat4, filter drawFilter) {
	l.batches = l.batches[:0]
	l.rows = l.rows[:0]
	l.counts = l.counts[:0]
	l.offsets = l.offsets[:0]
	l.open = batch{}
	l.background = l.background[:0]
	culler := clusterCuller{}
	view := frustumOf(toClip)
	hasOccluders := l.occluders.IsFor(toClip)
	for i := range items {
		it := &items[i]
		if filter.shadowPass && it.NoShadow || it.sphere.radius < filter.minRadius || !view.intersectsSphere(it.sphere.at, it.sphere.radius) {
			continue
		}
		occludable := hasOccluders && !it.shaped && !it.Held
		if occludable && !it.mesh.isLarge() && l.occluders.Hides(&it.bounds, toClip) {
			continue
		}
		rows := instanceRows[it.from:it.to]
		switch {
		case it.mesh.isLarge():
			l.continueBatch(it, rows, filter)
			culler.setPose(it.Pose, toClip)
			culler.occluders = nil
			if occludable {
				culler.occluders = &l.occluders
			}
			l.addVisibleClusters(it, &culler, filter.foregroundFirst && it.anyOrder)
		case l.suitsBatch(it, filter) && l.open.first.part == it.part && it.part.From == 0 && len(l.openRows())+len(rows) <= maxInstanceRows:
			l.rows = append(l.rows, rows...)
		default:
			l.openBatch(it, rows)
			l.addRange(it.part.From, it.part.To)
		}
	}
	for _, later := range l.background {
		l.continueBatch(later.item, instanceRows[later.item.from:later.item.to], filter)
		l.addRange(later.from, later.to)
	}
	l.closeBatch()
}

func (l *drawList) openRows() []vec4 { return l.rows[l.open.rowsFrom:] }

// suitsBatch reports whether an item has the buffers and the material of the open batch.
func (l *drawList) suitsBatch(it *item, filter drawFilter) bool {
	first := l.open.first
	return first != nil && first.mesh.sharesBuffers(it.mesh) && (filter.shadowPass || first.Material == it.Material)
}

// continueBatch opens a batch for an item with a large mesh, unless it is another part of the same object, or of the pool.
func (l *drawList) continueBatch(it *item, rows []vec4, filter drawFilter) {
	if !l.suitsBatch(it, filter) || !slices.Equal(l.openRows(), rows) {
		l.openBatch(it, rows)
	}
}

func (l *drawList) openBatch(it *item, rows []vec4) {
	l.closeBatch()
	l.open.first = it
	l.rows = append(l.rows, rows...)
}

// closeBatch ends the open batch, and drops it if none of it is visible.
func (l *drawList) closeBatch() {
	b := l.open
	b.rowsTo = len(l.rows)
	b.rangesTo = len(l.counts)
	if b.rangesTo > b.rangesFrom {
		l.batches = append(l.batches, b)
	}
	l.open = batch{rowsFrom: b.rowsTo, rangesFrom: b.rangesTo}
}

// addVisibleClusters culls a large mesh cluster by cluster.
func (l *drawList) addVisibleClusters(it *item, culler *clusterCuller, foregroundFirst bool) {
	cullsBackFaces := culler.perspective && !it.shaped
	cs := &it.mesh.clusters
	base := it.mesh.allocation.indices.from
	last := cs.at(it.part.To - 1)
	for i := culler.skip(cs, cs.at(it.part.From), last); i <= last; i = culler.skip(cs, i+1, last) {
		c := &cs.list[i]
		if cullsBackFaces && c.facesAway(culler.eye) || !culler.shows(&c.bounds) {
			continue
		}
		from := base + max(cs.start(i), it.part.From)
		to := base + min(int(c.end), it.part.To)
		if foregroundFirst && !c.isWithin(culler.eye, foregroundReach) {
			l.background = append(l.background, itemRange{it, from, to})
		} else {
			l.addRange(from, to)
		}
	}
}

// addRange adds a range of indices to the open batch, and merges it with the last one if they are adjacent.
func (l *drawList) addRange(from, to int) {
	offset := indexBytes * uintptr(from)
	last := len(l.counts) - 1
	if last >= l.open.rangesFrom && l.offsets[last]+indexBytes*uintptr(l.counts[last]) == offset {
		l.counts[last] += int32(to - from)
		return
	}
	l.counts = append(l.counts, int32(to-from))
	l.offsets = append(l.offsets, offset)
}
