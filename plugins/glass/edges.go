package glass

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// In pixels.
const (
	edgePadding                   = 1.0  // on each side of a facet, within which the shader anti-aliases it
	minFacet                      = 0.03 // a narrower facet is left out
	minEdgeLength, fullEdgeLength = 2, 6 // an edge fades in between these lengths
)

// These scale the width of a narrow facet. With more, a heap of shards would look like a heap of sticks.
const crackGlare, shardGlare = 1.7, 1.0

// viewer is the camera, as the meshes that are built for each frame need it.
type viewer struct {
	eye, forward, sun geom.Vec3
	pixel             float32 // the size of a pixel, one metre from the eye
	cosine            float32 // of the angle from forward to a corner of the picture
}

func viewerOf(s *scene.Scene) viewer {
	up := geom.Sin(s.Camera.FOV/2) / geom.Cos(s.Camera.FOV/2)
	right := up * s.Canvas.W / s.Canvas.H
	v := viewer{
		eye: s.Camera.Pose.At, forward: s.Camera.Pose.Turn.Forward(), sun: s.Sky.Sun,
		pixel: 2 * up / (s.Canvas.H * s.Canvas.Scale), cosine: 1 / geom.Sqrt(1+up*up+right*right),
	}
	if s.Quality == scene.High { // Mirrors show what is behind the camera.
		v.cosine = -1
	}
	return v
}

// pixelsOf returns the radius of a sphere on the screen, or 0 if it is out of view.
func (v *viewer) pixelsOf(centre geom.Vec3, radius float32) float32 {
	to := centre.Sub(v.eye)
	distance := max(to.Len(), radius)
	if to.Dot(v.forward)+2*radius < v.cosine*distance {
		return 0
	}
	return radius / (distance * v.pixel)
}

// edge is a fracture surface: a narrow facet that runs through the glass, from one face to the other.
type edge struct {
	from, to geom.Vec3 // along its middle
	depth    geom.Vec3 // from its middle to a face
	normal   geom.Vec3
	phase    float32 // positive metres, by which its ripples differ from those of other edges
	glare    float32
	open     bool // whether it is exposed, and not a crack between two pieces
}

// addEdge adds a facet as one quad that faces the eye. The quad is padded, since a facet is usually narrower than a
// pixel. Its texture coordinates are those that crack.glsl describes.
func (v *viewer) addEdge(m *model.Mesh, e *edge, tint colour.RGBA) {
	sight := e.from.Lerp(e.to, 0.5).Sub(v.eye)
	run := e.to.Sub(e.from)
	across := run.Cross(sight)
	span := across.Len()
	fade := geom.InverseLerp(minEdgeLength, fullEdgeLength, span/(sight.Dot(sight)*v.pixel+1e-9))
	if fade == 0 {
		return
	}
	across = across.Scale(1 / span)
	depth := e.depth
	half := depth.Dot(across)
	if half < 0 {
		depth = depth.Scale(-1)
		half = -half
	}
	if 2*half < minFacet*v.pixel*sight.Len() {
		return
	}
	// A facet reflects alike on both sides, and is lit on the side of the sun.
	vertex := model.Vertex{Normal: e.normal, Paint: model.Paint{Colour: tint}}
	if e.normal.Dot(v.sun) < 0 {
		vertex.Normal = e.normal.Scale(-1)
	}
	first := len(m.Vertices)
	for i, end := range [...]geom.Vec3{e.from, e.to} {
		toEye := v.eye.Sub(end)
		distance := max(toEye.Len(), minEdge)
		pixel := distance * v.pixel
		shown := max(fade*shownWidth(2*half/pixel, e.glare), minFacet) * pixel / 2
		reach := max(shown, half) + edgePadding*pixel
		offset := depth.Along(across, reach-half)
		// Moving it toward the eye keeps the padding out of the floor and of an opaque face.
		end = end.Along(toEye, min(3*reach/distance, 0.2))
		vertex.U = e.phase + float32(i)*run.Len()
		if !e.open {
			vertex.U = -vertex.U
		}
		for _, side := range [...]float32{1, -1} {
			side *= float32(1 - 2*i)
			vertex.At = end.Along(offset, side)
			vertex.V = side * reach / shown
			m.Vertices = append(m.Vertices, vertex)
		}
	}
	closePolygon(m, first, false)
}

// shownWidth widens a facet that is only a pixel or two wide, as glare does, so that cracks still show from across a street.
func shownWidth(pixels, glare float32) float32 {
	return max(pixels, glare*(geom.Sqrt(pixels)-geom.Sqrt(minFacet)))
}
