package bot

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const (
	emptyAfter = 3   // weapons tried in vain, after which it looks for ammunition
	grabRange  = 0.9 // metres
)

// ammoFinder knows where ammunition lies, as a player who has seen the map before does.
type ammoFinder struct {
	pickups      []geom.Vec3
	tried        []geom.Vec3 // those that it has been to or cannot get to, until no other is left
	emptyWeapons int         // weapons tried since it last fired
}

func newAmmoFinder(level *maps.Map) (f ammoFinder) {
	for _, e := range level.Entities {
		if e.Class == "ammo" {
			f.pickups = append(f.pickups, e.At)
		}
	}
	return f
}

// seekAmmo walks to the nearest ammunition if the bot has none, and reports whether it does.
func (b *Bot) seekAmmo() bool {
	f := &b.ammo
	feet := sim.Places.Get(b.now, b.self).At
	if f.emptyWeapons < emptyAfter {
		return false
	}
	if len(f.pickups) == 0 {
		f.pickups = f.tried
		f.tried = nil
		f.emptyWeapons = 0
		return false
	}
	pickup := slices.MinFunc(f.pickups, func(p, q geom.Vec3) int { return cmp.Compare(p.Dist(feet), q.Dist(feet)) })
	switch distance := pickup.Dist(feet); {
	case distance < grabRange:
		f.emptyWeapons = 0
		f.markTried(pickup)
	case pickup == b.nav.unreachable:
		f.markTried(pickup)
	case distance < 1.5*arrivalRadius:
		b.walk(pickup.Sub(feet).Flat().Unit())
	default:
		b.explore(&pickup)
	}
	return true
}

func (f *ammoFinder) markTried(pickup geom.Vec3) {
	f.pickups = slices.DeleteFunc(f.pickups, func(p geom.Vec3) bool { return p == pickup })
	f.tried = append(f.tried, pickup)
}
