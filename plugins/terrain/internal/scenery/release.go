package scenery

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/scene"
)

// release frees the landscape's meshes and images, and forgets it. Their handles are kept for the next landscape.
func (s *Scenery) release(sc *scene.Scene) {
	sc.Meshes.Set(s.apron, nil)
	sc.Meshes.Set(s.water, nil)
	sc.Textures.Set(s.shading.terrainMap, nil)
	s.land = nil
	s.relief = nil
	s.releaseTiles(sc)
}

// releaseTiles frees what was made for one landscape at one quality.
func (s *Scenery) releaseTiles(sc *scene.Scene) {
	if s.ground.whole != 0 {
		sc.Meshes.Set(s.ground.whole, nil)
	}
	s.ground = ground{meshCache: s.ground.meshCache.emptied(sc)}
	s.props = props{meshCache: s.props.meshCache.emptied(sc)}
	s.grass = grass{meshCache: s.grass.meshCache.emptied(sc)}
}

// emptied frees all of the cache's meshes, and returns a cache that has only their handles.
func (s *meshCache) emptied(sc *scene.Scene) meshCache {
	for t, m := range s.inUse {
		s.spare[t.level] = append(s.spare[t.level], m)
	}
	for _, spare := range s.spare {
		for _, m := range spare {
			m.Mesh = model.Mesh{}
			m.wanted = false
			sc.Meshes.Set(m.handle, nil)
		}
	}
	return meshCache{spare: s.spare}
}
