package bot

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const (
	emptyAfter = 3   // weapons tried in vain, after which it looks for supplies
	grabRange  = 0.9 // metres
)

// supplyFinder knows where a map's supplies lie, as a player who has seen the map before does. Plugins mark them with
// [sim.Class.Resupplies].
type supplyFinder struct {
	untried      []geom.Vec3
	tried        []geom.Vec3 // those that it has been to or cannot get to, until no other is left
	emptyWeapons int         // weapons tried since it last fired
}

func newSupplyFinder(level *maps.Map, rules *sim.Rules) (f supplyFinder) {
	for _, e := range level.Entities {
		if class, _ := rules.Class(e.Class); class.Resupplies {
			f.untried = append(f.untried, e.At)
		}
	}
	return f
}

// resupply walks to the nearest supply if the bot has nothing to fire, and reports whether it does.
func (b *Bot) resupply() bool {
	feet := sim.Places.Get(b.now, b.self).At
	supply, needed := b.supplies.next(feet)
	switch distance := supply.Dist(feet); {
	case !needed || distance < grabRange:
	case supply == b.nav.unreachable:
		b.supplies.markTried(supply)
	case distance < 1.5*arrivalRadius:
		b.walk(supply.Sub(feet).Flat().Unit())
	default:
		b.explore(&supply)
	}
	return needed
}

// next returns the nearest supply that is left to try, if the bot has nothing to fire. One within reach counts as taken.
func (f *supplyFinder) next(feet geom.Vec3) (supply geom.Vec3, needed bool) {
	if f.emptyWeapons < emptyAfter {
		return supply, false
	}
	if len(f.untried) == 0 {
		f.untried = f.tried
		f.tried = nil
		f.emptyWeapons = 0
		return supply, false
	}
	supply = slices.MinFunc(f.untried, func(p, q geom.Vec3) int { return cmp.Compare(p.Dist(feet), q.Dist(feet)) })
	if supply.Dist(feet) < grabRange {
		f.emptyWeapons = 0
		f.markTried(supply)
	}
	return supply, true
}

// markTried moves a supply to the end of the search. It does nothing for any other place.
func (f *supplyFinder) markTried(supply geom.Vec3) {
	if slices.Contains(f.untried, supply) {
		f.untried = slices.DeleteFunc(f.untried, func(p geom.Vec3) bool { return p == supply })
		f.tried = append(f.tried, supply)
	}
}
