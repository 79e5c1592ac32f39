//go:build cgo

package render

import (
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
)

// Trim waits for the GPU, and returns to the system the memory that the driver has freed. It takes some milliseconds.
func (*Renderer) Trim() {
	gpu.Finish()
	gpu.TrimHeap()
}

// releaseStale frees the GPU copies of the meshes, textures and targets that the scene has replaced. It runs before a frame's
// uploads, so that two maps are never in memory together.
func (r *Renderer) releaseStale() {
	r.releaseMeshes()
	r.releaseTextures()
	r.releaseTargets()
	if r.pool.isSparse() {
		r.emptyPool()
	}
}

func (r *Renderer) releaseMeshes() {
	for handle, m := range r.meshes {
		if m.revision == 0 && m.clusters.list == nil {
			continue
		}
		source, revision := privileged.Of(&r.scene.Meshes).Revised(scene.Mesh(handle))
		switch {
		case revision == m.revision:
		case source == nil:
			r.freeMesh(m)
		case m.revision == 0:
		case m.stale:
			spare := m.clusters // The new mesh will need about as many.
			r.freeMesh(m)
			m.clusters = spare
		default:
			m.stale = true // If this frame draws the new mesh, that reuses the buffers.
		}
	}
}

// freeMesh leaves a mesh as if it had never been uploaded.
func (r *Renderer) freeMesh(m *mesh) {
	r.pool.release(&m.allocation)
	m.deleteBuffers()
	*m = mesh{}
}

// emptyPool frees the pool's buffers. The few meshes that were left in it are uploaded again when they are next drawn.
func (r *Renderer) emptyPool() {
	for _, m := range r.meshes {
		if m.isPooled() {
			r.freeMesh(m)
		}
	}
	r.pool.free()
}

func (r *Renderer) releaseTextures() {
	for i, t := range r.textures.copies {
		if !t.Exists() {
			continue
		}
		source, revision := privileged.Of(&r.scene.Textures).Revised(scene.Texture(i / int(usages)))
		switch {
		case revision == t.state.revision:
		case source == nil || t.stale:
			t.Delete()
			*t = texture{}
		default:
			t.stale = true
		}
	}
}

// releaseTargets frees the targets whose format has been set again. A lower quality may never use them.
func (r *Renderer) releaseTargets() {
	for handle, t := range r.targets {
		if t.revision == 0 {
			continue
		}
		if _, revision := privileged.Of(&r.scene.Targets).Revised(scene.Target(handle)); revision != t.revision {
			t.free()
		}
	}
}
