//go:build cgo

package render

import (
	"image"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/shaders"
)

const (
	minCasterTexels = 5   // An object with a smaller radius casts no shadow.
	maxDirtyAreas   = 48  // With more, it is quicker to restore a whole map.
	cutSeconds      = 0.3 // After a longer jump in time, all stale cascades are drawn at once.
)

// shadowMaps are the sun's cascaded shadow maps: ever larger squares around the camera. Static objects are drawn into a
// cache, seldom and a strip at a time. Each frame restores from the cache what moving objects covered, and draws them anew.
type shadowMaps struct {
	preset       *qualityPreset
	live, cached depthLayers
	cascades     [3]cascade
	dirty        [3][]image.Rectangle // where the live maps differ from the cache
	refresh      cascadeRefresh
	seconds      float32 // of the last frame
}

// cascadeRefresh is the progress of drawing one cascade's cache.
type cascadeRefresh struct {
	cascade
	index, stripsLeft int
}

// depthLayers is a texture with a layer for each cascade.
type depthLayers struct {
	texture      gpu.Texture
	framebuffers [3]gpu.Framebuffer
}

func (l *depthLayers) allocate(size int32, layers int) {
	l.texture.Delete()
	l.texture = gpu.NewTexture(gpu.TextureArray)
	l.texture.Bind(shadowUnit)
	l.texture.Upload(gpu.Image{Format: gpu.Depth16, Width: size, Height: size, Depth: int32(layers)})
	l.texture.SetFilter(gpu.Linear, gpu.Linear)
	l.texture.Clamp()
	l.texture.CompareDepth()
	for i := range l.framebuffers {
		l.framebuffers[i].Delete()
		l.framebuffers[i] = 0
		if i < layers {
			l.framebuffers[i] = gpu.NewFramebuffer()
			l.framebuffers[i].DisableColour()
			l.framebuffers[i].AttachDepthLayer(l.texture, i)
		}
	}
}

func (m *shadowMaps) fit(d *qualityPreset) {
	if m.preset == d {
		return
	}
	*m = shadowMaps{preset: d, live: m.live, cached: m.cached}
	m.cached.allocate(d.shadowSize, len(d.cascades))
	m.live.allocate(d.shadowSize, len(d.cascades)) // This one stays bound.
}

func (m *shadowMaps) wholeMap() image.Rectangle {
	return image.Rect(0, 0, int(m.preset.shadowSize), int(m.preset.shadowSize))
}

func (r *Renderer) drawShadows() {
	m := &r.shadows
	m.fit(r.preset)
	setOpaqueState()
	r.refreshCache()
	for i := range r.preset.cascades {
		for _, area := range m.dirty[i] {
			gpu.CopyDepth(m.cached.framebuffers[i], m.live.framebuffers[i], area)
		}
		m.dirty[i] = m.dirty[i][:0]
	}
	for i := range r.preset.cascades {
		if r.preset.movingShadows {
			r.drawMovingCasters(i)
		}
		toUnitCube := geom.Mat4{0: 0.5, 5: 0.5, 10: 0.5, 12: 0.5, 13: 0.5, 14: 0.5, 15: 1}
		r.frame.block[0].toShadow[i] = toUnitCube.Mul(m.cascades[i].toClip)
		r.frame.block[0].shadowTexels[i] = r.texelOf(&m.cascades[i])
	}
}

// texelOf returns the size of a cascade's texels, in metres.
func (r *Renderer) texelOf(c *cascade) float32 { return 2 * c.reach / float32(r.preset.shadowSize) }

// refreshCache draws one strip of the stalest cascade. After a cut, or while time stands still, it draws all that are stale.
func (r *Renderer) refreshCache() {
	m := &r.shadows
	elapsed := r.scene.Sky.Seconds - m.seconds
	m.seconds = r.scene.Sky.Seconds
	atOnce := elapsed <= 0 || elapsed > cutSeconds
	stalest, most := -1, float32(1)
	for i := range r.preset.cascades {
		c, goal := &m.cascades[i], r.cascadeGoal(i)
		age := geom.Abs(m.seconds - c.seconds) // A restart or a seek may have turned the clock back.
		if atOnce {
			age = minCascadeLife
		}
		switch staleness := c.staleness(goal, r.scene.Sky.Sun, r.staticChecksum(c), age); {
		case c.reach == 0 || c.centre.Dist(goal) > 2*c.reach || atOnce && staleness >= 1:
			r.beginRefresh(i)
			for m.refresh.stripsLeft > 0 {
				r.drawStrip()
			}
		case staleness >= most:
			stalest, most = i, staleness
		}
	}
	if m.refresh.stripsLeft == 0 && stalest >= 0 {
		r.beginRefresh(stalest)
	}
	if m.refresh.stripsLeft > 0 {
		r.drawStrip()
	}
}

// cascadeGoal returns where a cascade's centre should be.
func (r *Renderer) cascadeGoal(i int) geom.Vec3 {
	return r.scene.Camera.Pose.Apply(geom.V(0, 0, -r.preset.cascadeLead*r.preset.cascades[i]))
}

// staticChecksum returns a number that changes with the static objects that cast shadows in a cascade.
func (r *Renderer) staticChecksum(c *cascade) (sum int) {
	view := frustumOf(&c.toClip)
	for i := range r.queue.static {
		if it := &r.queue.static[i]; !it.NoShadow && view.intersectsSphere(it.sphere.at, it.sphere.radius) {
			sum += int(it.Mesh) + it.mesh.revision + 3*it.part.From + it.part.To
			for j, row := range r.queue.rows[it.from+1 : it.to] { // These are its matrices.
				sum += (j + 1) * int(row.Dot(geom.V(1009, 1213, 1427))+101*row.w)
			}
		}
	}
	return sum
}

func (r *Renderer) beginRefresh(i int) {
	m := &r.shadows
	next := m.cascades[i].movedTo(r.cascadeGoal(i), r.scene.Sky.Sun, r.preset.cascades[i], r.preset.shadowSize)
	next.checksum = r.staticChecksum(&next)
	next.seconds = m.seconds
	m.refresh = cascadeRefresh{cascade: next, index: i, stripsLeft: r.preset.shadowStrips}
}

// drawStrip draws the next strip of the cascade that is being refreshed. After the last, the cascade goes live.
func (r *Renderer) drawStrip() {
	m := &r.shadows
	refresh := &m.refresh
	refresh.stripsLeft--
	size, strips := int(r.preset.shadowSize), r.preset.shadowStrips
	m.cached.framebuffers[refresh.index].ClearDepthIn(image.Rect(0, refresh.stripsLeft*size/strips, size, (refresh.stripsLeft+1)*size/strips))
	r.frame.setProjection(refresh.stripProjection(refresh.stripsLeft, strips))
	r.drawCasters(r.queue.static, &refresh.cascade)
	if refresh.stripsLeft == 0 {
		m.cascades[refresh.index] = refresh.cascade
		m.dirty[refresh.index] = append(m.dirty[refresh.index][:0], m.wholeMap())
	}
}

// drawMovingCasters draws the moving objects into a live cascade, and notes the areas that they cover.
func (r *Renderer) drawMovingCasters(i int) {
	m := &r.shadows
	c := &m.cascades[i]
	for j := range r.queue.moving {
		if it := &r.queue.moving[j]; !it.NoShadow && it.sphere.radius >= minCasterTexels*r.texelOf(c) {
			m.dirty[i] = addArea(m.dirty[i], c.texelsOf(it.sphere.at, it.sphere.radius, r.preset.shadowSize))
		}
	}
	if len(m.dirty[i]) == 0 {
		return
	}
	m.live.framebuffers[i].Bind(r.preset.shadowSize, r.preset.shadowSize)
	r.frame.setProjection(c.toClip)
	r.drawCasters(r.queue.moving, c)
}

// addArea adds a rectangle to a list. It is merged with one that it overlaps or, if the list is full, with the last.
func addArea(areas []image.Rectangle, area image.Rectangle) []image.Rectangle {
	if area.Empty() {
		return areas
	}
	for i := range areas {
		if areas[i].Overlaps(area) || i == maxDirtyAreas-1 {
			areas[i] = areas[i].Union(area)
			return areas
		}
	}
	return append(areas, area)
}

func (r *Renderer) drawCasters(items []item, c *cascade) {
	r.drawItems(items, drawFilter{minRadius: minCasterTexels * r.texelOf(c), shadowPass: true}, r.useDepthProgram)
}

func (r *Renderer) useDepthProgram(it *item) *program {
	return r.use(programKey{name: "depth", Variant: shaders.Variant{Influences: it.mesh.influences}})
}
