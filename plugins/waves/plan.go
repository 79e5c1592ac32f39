package waves

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/plugins"
)

const (
	maxAtOnce    = 8   // for one player
	maxInAll     = 24  // at once, for any number
	maxWaves     = 100 // in a match that has a last
	commonHealth = 110 // a kind that is tougher is that much rarer

	// Kinds that give no first wave join in the order of their health.
	firstKinds   = 2 // in the first wave
	wavesPerKind = 2 // after which another joins in

	wavesPerAttack = 3    // after which a kind gains its next attack
	boltHalfLife   = 3    // the waves after which a kind without attacks is half as common
	lateWave       = 11   // after which the built-in kinds have nothing new, so their rests and beats shorten instead
	hastePerWave   = 0.08 // from then on
	damagePerWave  = 0.1  // likewise, since an attack that can always be dodged cannot go on getting faster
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
		haste:  1 + hastePerWave*float32(max(0, number-lateWave)),
	}
}

// entrant is a kind of enemy that takes part in a wave.
type entrant struct {
	name     string
	attacks  []string // those that it has gained so far
	isNew    bool     // whether this is its first wave
	isGained bool     // whether its last attack is new in this wave
	weight   float32  // how common it is
}

// entrants returns the kinds that take part in the wave. Those that cannot walk are left out, unless there are no
// others. The earliest kind always starts in the first wave.
func (p plan) entrants(kinds []plugins.EnemyKind) (all []entrant) {
	kinds = slices.SortedStableFunc(slices.Values(kinds), func(a, b plugins.EnemyKind) int { return cmp.Compare(a.Health, b.Health) })
	if slices.ContainsFunc(kinds, func(k plugins.EnemyKind) bool { return k.Speed > 0 }) {
		kinds = slices.DeleteFunc(kinds, func(k plugins.EnemyKind) bool { return k.Speed == 0 })
	}
	firstWaves := firstWavesOf(kinds)
	for i, k := range kinds {
		age := int(p.number) - 1 - (firstWaves[i] - slices.Min(firstWaves))
		if age < 0 {
			continue
		}
		gained := 1 + age/wavesPerAttack
		e := entrant{
			name: k.Name, attacks: k.Attacks[:min(gained, len(k.Attacks))], isNew: age == 0,
			isGained: age%wavesPerAttack == 0 && gained <= len(k.Attacks), weight: min(1, commonHealth/k.Health),
		}
		if len(k.Attacks) == 0 {
			e.weight /= 1 + float32(p.number)/boltHalfLife
		}
		all = append(all, e)
	}
	return all
}

// firstWavesOf returns the wave in which each kind joins, given the frailest first.
func firstWavesOf(kinds []plugins.EnemyKind) (waves []int) {
	unscheduled := 0
	for _, k := range kinds {
		if k.FirstWave > 0 {
			waves = append(waves, k.FirstWave)
			continue
		}
		unscheduled++
		waves = append(waves, 1+wavesPerKind*max(0, unscheduled-firstKinds))
	}
	return waves
}

// choose returns the kind of a wave's robot, given how many came before it, and the attacks that it may use, as in
// [plugins.Orders]. Whatever is new leads the wave. The other robots use their two latest attacks, so the short ones
// give way to chains.
func (p plan) choose(kinds []plugins.EnemyKind, before int, rng *rand.Rand) (name string, attacks uint16) {
	entrants := p.entrants(kinds)
	leaders := slices.DeleteFunc(slices.Clone(entrants), func(e entrant) bool { return !e.isNew && !e.isGained })
	if before < len(leaders) {
		return leaders[before].name, leaders[before].latest(1)
	}
	var chosen entrant
	var total float32
	for _, e := range entrants {
		total += e.weight
		if rng.Float32()*total <= e.weight {
			chosen = e
		}
	}
	return chosen.name, chosen.latest(2)
}

// latest returns a bit for each of the attacks that the kind gained last.
func (e entrant) latest(count int) (attacks uint16) {
	for i := max(0, len(e.attacks)-count); i < len(e.attacks); i++ {
		attacks |= 1 << i
	}
	return attacks
}

// news names what is new in the wave, such as "New robot: warden   New attack: wall". It is empty if nothing is.
func (p plan) news(kinds []plugins.EnemyKind, withAttacks bool) string {
	var robots, attacks []string
	for _, e := range p.entrants(kinds) {
		if e.isNew && (p.number > 1 || len(e.attacks) > 0) {
			robots = append(robots, e.name)
		}
		if e.isGained && withAttacks {
			attacks = append(attacks, e.attacks[len(e.attacks)-1])
		}
	}
	text := strings.TrimSpace(listed("New robot", robots) + "   " + listed("New attack", attacks))
	return strings.ReplaceAll(text, "_", " ")
}

// listed returns some names after a heading, which is made plural if need be. Of many, it gives the first few.
func listed(heading string, names []string) string {
	const maxNames = 3
	switch {
	case len(names) == 0:
		return ""
	case len(names) > maxNames:
		names = append(names[:maxNames:maxNames], "and more")
		fallthrough
	case len(names) > 1:
		heading += "s"
	}
	return heading + ": " + strings.Join(names, ", ")
}
