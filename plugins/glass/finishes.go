package glass

import "github.com/flinch-game/flinch/scene"

// A shard is scuffed, and hides more of what is behind it than a clean pane does.
const (
	shardTransparency = 0.88 // as a share of the pane's
	shardRoughness    = 0.14 // the least, which widens the sun's glint
)

// finishes is a pane material in each of its states. All follow one material file, which a map or a mod may replace.
type finishes struct{ whole, cracked, shard scene.Material }

func newFinishes(s *scene.Scene, name string) finishes {
	return finishes{whole: s.Materials.Add(scene.Plain()), cracked: s.Material(name), shard: s.Materials.Add(scene.Plain())}
}

// update derives the other finishes from the file's, which the host may load again at any time.
func (f finishes) update(s *scene.Scene) {
	whole := s.Materials.Get(f.cracked)
	shard := whole
	whole.Refraction = 0 // A flat sheet displaces nothing that one would notice.
	if shard.Transparency > 0 {
		shard.Transparency *= shardTransparency
		shard.Roughness = max(shard.Roughness, shardRoughness)
	}
	if s.Materials.Get(f.whole) != whole || s.Materials.Get(f.shard) != shard {
		s.Materials.Set(f.whole, whole)
		s.Materials.Set(f.shard, shard)
	}
}
