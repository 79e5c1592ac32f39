package waves

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/plugins"
)

const (
	hastePerWave = 0.08 // robots take turns to fire, so it is this and not their number that makes a wave hard
	maxAtOnce    = 8    // for one player
	maxInAll     = 24   // at once, for any number
	maxWaves     = 100  // in a match that has a last
	firstKinds   = 2    // in the first wave
	wavesPerKind = 2    // after which another joins in
	commonHealth = 110  // a kind that is tougher is that much rarer
)

// plan is what a wave is made of.
type plan struct {
	number       int32
	size, atOnce int32
	haste        float32
}

func planFor(number int32, players int) plan {
	crowd := int32(players) + 1 // in halves: each player after the first adds half a wave
	return plan{
		number: number,
		size:   (2 + number) * crowd / 2,
		atOnce: min(min(2+number/2, maxAtOnce)*crowd/2, maxInAll),
		haste:  1 + hastePerWave*float32(number-1),
	}
}

// choose returns the kind of a wave's next robot. The frailest kinds come first, and each new one leads its wave.
// Those that cannot walk are left out, unless there are no others.
func (p plan) choose(kinds []plugins.EnemyKind, leader bool, rng *rand.Rand) string {
	kinds = slices.SortedStableFunc(slices.Values(kinds), func(a, b plugins.EnemyKind) int { return cmp.Compare(a.Health, b.Health) })
	if slices.ContainsFunc(kinds, func(k plugins.EnemyKind) bool { return k.Speed > 0 }) {
		kinds = slices.DeleteFunc(kinds, func(k plugins.EnemyKind) bool { return k.Speed == 0 })
	}
	admitted := firstKinds + int(p.number-1)/wavesPerKind
	if admitted <= len(kinds) && leader {
		return kinds[admitted-1].Name
	}
	var chosen string
	var total float32
	for _, k := range kinds[:min(admitted, len(kinds))] {
		weight := min(1, commonHealth/k.Health)
		total += weight
		if rng.Float32()*total <= weight {
			chosen = k.Name
		}
	}
	return chosen
}
