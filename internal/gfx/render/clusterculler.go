package render

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/occlusion"
)

// clusterCuller is one projection in the local space of a mesh, in which it culls the mesh's clusters.
type clusterCuller struct {
	pose        geom.Pose
	posed       bool
	toClip      geom.Mat4
	frustum     frustum
	eye         geom.Vec3
	perspective bool              // whether there is an eye
	occluders   *occlusion.Buffer // or nil
}

// setPose does nothing if the pose is the last one, as it is for the many parts of a map.
func (c *clusterCuller) setPose(pose geom.Pose, worldToClip *geom.Mat4) {
	if c.posed && pose == c.pose {
		return
	}
	c.pose = pose
	c.posed = true
	c.toClip = worldToClip.Mul(pose.Matrix())
	c.frustum = frustumOf(&c.toClip)
	c.eye, c.perspective = eyeOf(&c.toClip)
}

func (c *clusterCuller) shows(box *geom.Box) bool {
	return c.frustum.intersectsBox(box) && (c.occluders == nil || !c.occluders.Hides(box, &c.toClip))
}

// skip returns the first cluster from an index on that is not in a hidden group. It tests only the groups that begin there.
func (c *clusterCuller) skip(cs *clusters, index, last int) int {
	for level := groupLevels - 1; level >= 0 && index <= last; level-- {
		shift := groupBits * (level + 1)
		if group := index >> shift; group<<shift == index && !c.shows(&cs.groups[level][group]) {
			index += 1 << shift
			level = groupLevels
		}
	}
	return index
}
