package glass

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	minShardPixels             = 0.4   // of radius; a smaller shard is left out
	shardLift                  = 0.006 // metres, by which a shard is drawn above its body, which may rest a little within the floor
	farSidesFrom, farSidesFull = 7, 20 // pixels of radius, between which the sides that show through a shard fade in
	shardBow                   = 0.09  // the slope of the shaded normal at a shard's corners, so that a reflection slides across it
)

// draw draws the shards, and adds their edges to a mesh. Their meshes are built for each frame from only the faces and
// edges that the viewer can see.
func (db *debris) draw(s *scene.Scene, v *viewer, edges *model.Mesh) {
	for i := range db.batches {
		db.batches[i].refill()
	}
	for i := range db.shards {
		piece := &db.shards[i]
		pixels := v.pixelsOf(piece.now.At, piece.radius*piece.size)
		if pixels < minShardPixels {
			continue
		}
		pose := piece.before.Lerp(piece.now, db.accumulator/sim.TickSeconds)
		pose.At.Y += shardLift
		piece.addTo(&db.batches[piece.material].mesh, edges, v, basisOf(pose), geom.InverseLerp(farSidesFrom, farSidesFull, pixels))
	}
	for i := range db.batches {
		db.batches[i].draw(s)
	}
}

// addTo adds the face of a shard that is toward the viewer, and the sides that are. The far sides show through the glass,
// at a share of their width.
func (piece *shard) addTo(faces, edges *model.Mesh, v *viewer, to basis, farSides float32) {
	s := &paneMaterials[piece.material]
	side := to.sideOf(v.eye)
	normal := to.z.Scale(side)
	depth := normal.Scale(piece.size * s.shownThickness() / 2)
	var room [usualCorners]geom.Vec3
	corners := room[:0]
	first := len(faces.Vertices)
	for _, c := range piece.outline {
		out := to.x.Scale(c.X).Along(to.y, c.Y)
		at := to.origin.Along(out, piece.size)
		corners = append(corners, at)
		faces.Vertices = append(faces.Vertices, model.Vertex{
			At: at.Add(depth), Normal: normal.Along(out, shardBow/piece.radius).Add(piece.tilt), U: c.X, V: c.Y, Paint: model.Paint{Colour: piece.colour},
		})
	}
	closePolygon(faces, first, side < 0)

	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		outward := b.Sub(a).Cross(to.z)
		near := outward.Dot(v.eye.Sub(a)) > 0
		facet := edge{from: a, to: b, depth: depth, normal: outward.Unit(), phase: piece.phase + float32(i), glare: shardGlare, open: near}
		switch {
		case near && s.opaque:
			up := depth.Scale(side)
			addQuad(faces, [4]geom.Vec3{a.Sub(up), b.Sub(up), b.Add(up), a.Add(up)}, facet.normal, model.Paint{Colour: s.edge})
		case near:
			v.addEdge(edges, &facet, s.edge)
		case farSides > 0 && !s.opaque:
			facet.depth = depth.Scale(farSides / 2)
			v.addEdge(edges, &facet, s.edge)
		}
	}
}
