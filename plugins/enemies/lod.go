package enemies

import (
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

const (
	levelCount    = 5
	firstFarLevel = 2 // From this level of detail on, every loft is coarse: it has four sides, and shares its vertices.
)

// tolerances holds the error of each level of detail, in metres at stature 1. A level is used once that is a pixel or less.
var tolerances = [levelCount]float32{0, 0.021, 0.036, 0.06, 0.09}

// In multiples of a level's tolerance.
const (
	minShapeSize   = 3.6  // of a shape that is kept, as the side of a square with the area of its outline
	minFeatureSize = 1.45 // likewise, for a shape that glows, or that holds the silhouette together
	minThickness   = 1    // to which a thin shape is widened, so that it does not flicker
	minFaceted     = 9.5  // the thickness below which a loft is coarse at any level
	minFaceSize    = 0.9  // of a face that is kept, likewise as the side of a square
)

// levelFor returns the level of detail for a pixel's size at stature 1. It has hysteresis toward the present level.
func levelFor(pixel float32, present int) int {
	const hysteresis = 0.9
	for level := levelCount - 1; level > 0; level-- {
		if pixel >= tolerances[level] || level <= present && pixel >= hysteresis*tolerances[level] {
			return level
		}
	}
	return 0
}

// solidsAt returns a robot's solids at a level of detail. Small shapes are left out, but each joint keeps its largest.
func solidsAt(shapes []shape, level int, stature float32) (solids []solid) {
	var largest [jointCount]float32
	for _, s := range shapes {
		largest[s.joint] = max(largest[s.joint], s.size())
	}
	for _, s := range shapes {
		if s.size() >= min(s.minSize()*tolerances[level], largest[s.joint]) {
			solids = append(solids, s.simplified(level).solid(stature))
		}
	}
	return solids
}

// minSize returns the size below which a shape is left out, in multiples of a level's tolerance.
func (s shape) minSize() float32 {
	isStrut := s.paint == dark && s.section == model.Round && s.joint <= shoulder+1 // a waist, a neck or an upper arm
	if isStrut || s.paint == shell || s.paint.Glow > 1 {
		return minFeatureSize
	}
	return minShapeSize
}

// size returns the side of a square with about the area of the shape's largest outline.
func (s shape) size() float32 {
	var side, top float32
	for i, r := range s.rings {
		top = max(top, r.Width*r.Depth)
		if i > 0 {
			below := s.rings[i-1]
			side += r.Middle.Dist(below.Middle) * max(r.Width+below.Width, r.Depth+below.Depth) / 2
		}
	}
	return geom.Sqrt(max(side, top))
}

// simplified returns the shape with the sides and the rings that show at a level of detail.
func (s shape) simplified(level int) shape {
	const squareWidth = 0.92 // of a square section that covers about as much as a rounder one, from all sides
	tolerance := tolerances[level]
	s.rings = slices.Clone(s.rings)
	for i := len(s.rings) - 2; i > 0; i-- {
		bulge := bulgeOf(s.rings[i-1], s.rings[i], s.rings[i+1])
		if max(geom.Abs(bulge.Middle.X)+geom.Abs(bulge.Width)/2, geom.Abs(bulge.Middle.Z)+geom.Abs(bulge.Depth)/2) >= tolerance {
			continue
		}
		s.rings = slices.Delete(s.rings, i, i+1)
		s.rings[i-1].Width += max(bulge.Width, 0) / 2 // The outline keeps its area.
		s.rings[i].Width += max(bulge.Width, 0) / 2
	}
	thick := func(r model.Ring) bool { return min(r.Width, r.Depth) >= minFaceted*tolerance }
	s.smooth = level >= firstFarLevel || !slices.ContainsFunc(s.rings, thick)
	squared := s.smooth && s.section != model.Square
	for i := range s.rings {
		r := &s.rings[i]
		if squared {
			r.Width *= squareWidth
		}
		r.Width = max(r.Width, minThickness*tolerance)
	}
	if squared {
		s.section = model.Square
	}
	return s
}

// bulgeOf returns by how much a ring differs from the straight loft between the two rings beside it.
func bulgeOf(below, r, above model.Ring) model.Ring {
	share := geom.InverseLerp(below.Middle.Y, above.Middle.Y, r.Middle.Y)
	return model.Ring{
		Middle: r.Middle.Sub(below.Middle.Lerp(above.Middle, share)),
		Width:  r.Width - geom.Lerp(below.Width, above.Width, share),
		Depth:  r.Depth - geom.Lerp(below.Depth, above.Depth, share),
	}
}

// levelMesh returns the skinned mesh of a level's solids, without the faces that are hidden or too small to see.
func levelMesh(solids []solid, level int, stature float32) *model.Mesh {
	tolerance := tolerances[level] * stature
	mesh := &model.Mesh{}
	for i, s := range solids {
		first := len(mesh.Vertices)
		for j := range s.faces {
			f := &s.faces[j]
			isCap := j >= len(s.faces)-2
			small := geom.Sqrt(f.areaVector().Len()) < minFaceSize*tolerance
			if isCap && (small || level >= firstFarLevel && isSeldomSeen(f, s.joint)) || isBuried(f, solids, i) {
				continue
			}
			if !s.smooth {
				first = len(mesh.Vertices)
			}
			addFace(mesh, f, s.paint, first)
		}
		mesh.Bind(s.joint)
	}
	normalise(mesh)
	return mesh
}

// isSeldomSeen reports whether the end of a loft is an underside, or meets the next part of a leg. An arm's may face any way.
func isSeldomSeen(end *face, joint int) bool {
	const upright = 0.9
	return joint >= thigh || joint < shoulder && end.plane.Normal.Y < -upright
}

// isBuried reports whether a face of the solid at an index lies inside another solid that moves with it.
func isBuried(f *face, solids []solid, own int) bool {
	for i := range solids {
		other := &solids[i]
		if i != own && other.joint == solids[own].joint && other.buries(f) {
			return true
		}
	}
	return false
}
