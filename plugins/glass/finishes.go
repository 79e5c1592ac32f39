package glass

import "github.com/flinch-game/flinch/scene"

// Broken glass hides more of what is behind it than a clean pane does, so that a hole or a shard is plain to see.
const (
	maxCrackedTransparency = 0.8
	maxShardTransparency   = 0.66
	minShardRoughness      = 0.14 // which widens the sun's glint
)

// finishes is a pane material in each of its states. All follow one material file, which a map or a mod may replace.
type finishes struct{ file, whole, cracked, shard scene.Material }

func newFinishes(s *scene.Scene, name string) finishes {
	plain := scene.Plain()
	return finishes{s.Material(name), s.Materials.Add(plain), s.Materials.Add(plain), s.Materials.Add(plain)}
}

// update derives the finishes from the file's, which the host may load again at any time.
func (f finishes) update(s *scene.Scene) {
	set := func(m scene.Material, to scene.Finish) {
		if s.Materials.Get(m) != to {
			s.Materials.Set(m, to)
		}
	}
	file := s.Materials.Get(f.file)

	whole := file
	whole.Refraction = 0 // A flat sheet displaces nothing that one would notice.
	set(f.whole, whole)

	cracked := file
	cracked.Transparency = min(file.Transparency, maxCrackedTransparency)
	set(f.cracked, cracked)

	shard := file
	shard.Transparency = min(file.Transparency, maxShardTransparency)
	if shard.Transparency > 0 {
		shard.Roughness = max(file.Roughness, minShardRoughness)
	}
	set(f.shard, shard)
}
