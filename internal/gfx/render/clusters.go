package render

import (
	"sort"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

const (
	maxClusterSize = 3 * 32 // indices
	// clusterSlack is the square metres of empty box that are accepted in order to keep triangles in one cluster.
	clusterSlack = 100
	// A group bounds this many clusters, and a group of the next level this many groups.
	groupBits   = 3
	groupLevels = 3
)

// clusters divides a mesh's triangles into short runs that are culled together.
type clusters struct {
	list   []cluster
	groups [groupLevels][]geom.Box // an implicit bounding volume hierarchy, from the smallest groups up
}

// cluster is a run of triangles. It begins where the one before it ends.
type cluster struct {
	bounds geom.Box
	end    int32 // in the mesh's indices
	facing facing
}

// facing is the axis that all of some triangles face along: 1 to 3 for X to Z, and negative for the other way. It is 0 if
// there is none.
type facing int8

func facingOf(a, b, c geom.Vec3) facing {
	const tolerance = 1e-5 // radians
	n := b.Sub(a).Cross(c.Sub(a))
	total := geom.Abs(n.X) + geom.Abs(n.Y) + geom.Abs(n.Z)
	for axis, along := range [...]float32{n.X, n.Y, n.Z} {
		if along > (1-tolerance)*total {
			return facing(1 + axis)
		} else if -along > (1-tolerance)*total {
			return -facing(1 + axis)
		}
	}
	return 0
}

// facesAway reports whether an eye is behind all of the cluster's triangles.
func (c *cluster) facesAway(eye geom.Vec3) bool {
	switch c.facing {
	case 1:
		return eye.X < c.bounds.Min.X
	case 2:
		return eye.Y < c.bounds.Min.Y
	case 3:
		return eye.Z < c.bounds.Min.Z
	case -1:
		return eye.X > c.bounds.Max.X
	case -2:
		return eye.Y > c.bounds.Max.Y
	case -3:
		return eye.Z > c.bounds.Max.Z
	}
	return false
}

// isWithin reports whether the whole cluster is within some metres of a point.
func (c *cluster) isWithin(p geom.Vec3, metres float32) bool {
	off := c.bounds.Centre().Sub(p)
	farthest := geom.V(geom.Abs(off.X), geom.Abs(off.Y), geom.Abs(off.Z)).Along(c.bounds.Size(), 0.5)
	return farthest.Dot(farthest) < metres*metres
}

// reset empties the clusters, and makes room for those of a mesh that is cut into equal runs.
func (cs *clusters) reset(indices int) {
	cs.list = cs.list[:0]
	for level := range cs.groups {
		cs.groups[level] = cs.groups[level][:0]
	}
	count := indices/maxClusterSize + 1
	if count <= cap(cs.list) {
		return
	}
	count += count / 2 // The mesh that replaces this one may be larger.
	cs.list = make([]cluster, 0, count)
	room := make([]geom.Box, count/(1<<groupBits-1)+groupLevels)
	for level := range cs.groups {
		groups := count>>(groupBits*(level+1)) + 1
		cs.groups[level] = room[:0:groups]
		room = room[groups:]
	}
}

// start returns where a cluster begins in the mesh's indices.
func (cs *clusters) start(index int) int {
	if index == 0 {
		return 0
	}
	return int(cs.list[index-1].end)
}

// at returns the cluster that holds one of the mesh's indices.
func (cs *clusters) at(index int) int {
	return sort.Search(len(cs.list), func(i int) bool { return int(cs.list[i].end) > index })
}

// add appends a mesh's triangles to those so far, and returns their bounds. A lightmapped mesh is made of the faces of
// brushes, and is divided more finely than others, which are cut into equal runs.
func (cs *clusters) add(source *model.Mesh) geom.Box {
	bounds := boundsOf(source, source.Indices[:1])
	for rest := source.Indices; len(rest) > 0; {
		length := min(maxClusterSize, len(rest))
		var next cluster
		if len(source.Lightmap) > 0 && len(rest) >= 3 {
			length, next.facing = firstFace(source, rest)
		}
		next.bounds = boundsOf(source, rest[:length])
		next.end = int32(cs.start(len(cs.list)) + length)
		cs.push(next)
		bounds = bounds.Union(next.bounds)
		rest = rest[length:]
	}
	return bounds
}

// firstFace returns how many of some indices make the triangle fan that they begin with, and which way that faces.
func firstFace(source *model.Mesh, indices []uint32) (length int, way facing) {
	for ; length+3 <= len(indices) && indices[length] == indices[0]; length += 3 {
		corners := indices[length:]
		own := facingOf(source.Vertices[corners[0]].At, source.Vertices[corners[1]].At, source.Vertices[corners[2]].At)
		if length > 0 && own != way {
			own = 0
		}
		way = own
	}
	return length, way
}

// push appends a cluster, or merges it with the last one if that would cull about as well.
func (cs *clusters) push(next cluster) {
	last := len(cs.list) - 1
	if last >= 0 && int(next.end)-cs.start(last) <= maxClusterSize && cs.list[last].suits(&next) {
		cs.list[last].bounds = cs.list[last].bounds.Union(next.bounds)
		cs.list[last].end = next.end
	} else {
		cs.list = append(cs.list, next)
		last++
	}
	for level, groups := range cs.groups {
		if index := last >> (groupBits * (level + 1)); index < len(groups) {
			groups[index] = groups[index].Union(next.bounds)
		} else {
			cs.groups[level] = append(groups, next.bounds)
		}
	}
}

// suits uses the surface area heuristic: the chance that a box is seen grows with its area.
func (c *cluster) suits(next *cluster) bool {
	area := func(b geom.Box) float32 {
		size := b.Size()
		return size.X*size.Y + size.Y*size.Z + size.Z*size.X
	}
	return c.facing == next.facing && area(c.bounds.Union(next.bounds)) < min(area(c.bounds), area(next.bounds))+clusterSlack
}

// boundsOf returns the box around one or more of a mesh's vertices.
func boundsOf(source *model.Mesh, indices []uint32) geom.Box {
	box := geom.BoxAround(source.Vertices[indices[0]].At)
	for _, i := range indices {
		box = box.Union(geom.Box{Min: source.Vertices[i].At, Max: source.Vertices[i].At})
	}
	return box
}
