//go:build cgo

package render

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
)

// stampVertex is a model.Vertex in less memory. It has no glow, which no brush has either.
type stampVertex struct {
	at     geom.Vec3
	normal uint32
	u, v   float32
	colour colour.RGBA
}

const glowLocation = 4 // as in vertex.glsl

var (
	stampLayout = gpu.Layout{
		First: vertexLayout.First, Stride: gpu.SizeOf[stampVertex](),
		Attributes: []gpu.Attribute{gpu.Floats(3), gpu.PackedVector, gpu.Floats(2), packedColour},
	}
	stampLightmapLayout = gpu.Layout{
		First: lightmapLayout.First, Stride: gpu.SizeOf[[2]uint16](), Attributes: []gpu.Attribute{gpu.TwoNormalisedShorts},
	}
)

// uploadStamps uploads the map's stamps chunk by chunk, so that main memory never holds the whole mesh.
func (m *mesh) uploadStamps(s *scene.Scene) {
	stamps := &privileged.Of(s).Baked().Stamps
	m.createBuffers()
	m.indices.Allocate(stamps.Indices*gpu.SizeOf[uint32](), gpu.Static)
	m.vertices.Allocate(stamps.Vertices*stampLayout.Stride, gpu.Static)
	m.lightmap.Allocate(stamps.Vertices*stampLightmapLayout.Stride, gpu.Static)
	m.array.SetIndices(m.indices)
	m.array.SetVertices(m.vertices, stampLayout)
	m.array.SetVertices(m.lightmap, stampLightmapLayout)
	m.lightmapped = true
	m.lacksGlow = true
	m.clusters = clusters{}

	var packed packedChunk
	var firstVertex int
	for chunk := range stamps.Chunks {
		packed.set(chunk, firstVertex)
		m.indices.Write(m.count*gpu.SizeOf[uint32](), gpu.Bytes(packed.indices))
		m.vertices.Write(firstVertex*stampLayout.Stride, gpu.Bytes(packed.vertices))
		m.lightmap.Write(firstVertex*stampLightmapLayout.Stride, gpu.Bytes(packed.lightmap))
		m.addBounds(chunk)
		firstVertex += len(chunk.Vertices)
	}
}

// packedChunk is a chunk of the stamps, as the GPU holds it.
type packedChunk struct {
	indices  []uint32
	vertices []stampVertex
	lightmap [][2]uint16
}

func (p *packedChunk) set(chunk *model.Mesh, firstVertex int) {
	p.indices = appendShifted(p.indices[:0], chunk.Indices, firstVertex)
	p.vertices = p.vertices[:0]
	for _, v := range chunk.Vertices {
		p.vertices = append(p.vertices, stampVertex{v.At, packNormal(v.Normal), v.U, v.V, v.Colour})
	}
	p.lightmap = p.lightmap[:0]
	for _, uv := range chunk.Lightmap {
		p.lightmap = append(p.lightmap, [2]uint16{uint16(uv[0]*math.MaxUint16 + 0.5), uint16(uv[1]*math.MaxUint16 + 0.5)})
	}
}

// packNormal returns a unit vector in the format of gpu.PackedVector.
func packNormal(n geom.Vec3) uint32 {
	const bits, one = 10, 1<<9 - 1
	field := func(x float32) uint32 { return uint32(int32(math.Round(float64(x*one)))) & (1<<bits - 1) }
	return field(n.X) | field(n.Y)<<bits | field(n.Z)<<(2*bits)
}

// appendShifted appends indices for vertices that begin some way into a buffer.
func appendShifted(shifted, indices []uint32, firstVertex int) []uint32 {
	for _, i := range indices {
		shifted = append(shifted, i+uint32(firstVertex))
	}
	return shifted
}

// partBounds returns the bounds of a part of the mesh. Without a source, they are those of the clusters that it touches.
func (m *mesh) partBounds(source *model.Mesh, part scene.Part) geom.Box {
	if source != nil {
		return boundsOf(source, source.Indices[part.From:part.To])
	}
	touched := m.clusters.list[m.clusters.at(part.From) : m.clusters.at(part.To-1)+1]
	box := touched[0].bounds
	for i := range touched {
		box = box.Union(touched[i].bounds)
	}
	return box
}
