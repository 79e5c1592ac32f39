package bot

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const (
	emptyAfter = 3   // weapons tried in vain, after which it looks for ammunition
	wounded    = 0.6 // the share of its health under which it looks for more
	detour     = 50  // metres that it goes for that
	grabRange  = 0.9 // metres
	restocked  = 25  // seconds after which a pickup is back
)

// store is where a pickup lies. A bot knows them, as a player who has seen the map before does.
type store struct {
	at   geom.Vec3
	back sim.Tick // until when it is no use going there
}

func storesOf(level *maps.Map, class string) (stores []store) {
	for _, e := range level.Entities {
		if e.Class == class {
			stores = append(stores, store{at: e.At})
		}
	}
	return stores
}

// rearm walks to ammunition if the bot has none, and reports whether it does.
func (b *Bot) rearm() bool {
	if b.gun.dry < emptyAfter {
		return false
	}
	if !b.fetch(b.ammo, math.MaxFloat32) {
		b.gun.dry = 0
	}
	return b.gun.dry > 0
}

// mend walks to health if the bot is wounded and some is near, and reports whether it does.
func (b *Bot) mend() bool {
	health := sim.Healths.Get(b.now, b.self)
	return health.Now < wounded*health.Max && b.fetch(b.health, detour)
}

// fetch walks to the nearest of some stores within a range, and reports whether it is still on its way to one.
func (b *Bot) fetch(stores []store, within float32) bool {
	var nearest *store
	feet, tick := sim.Places.Get(b.now, b.self).At, b.now.Tick()
	for i, s := range stores {
		if distance := s.at.Dist(feet); tick >= s.back && distance < within {
			nearest, within = &stores[i], distance
		}
	}
	switch {
	case nearest == nil:
		return false
	case within < grabRange:
		nearest.back = tick + sim.Ticks(restocked)
		return false
	case nearest.at == b.legs.lost:
		nearest.back = tick + sim.Ticks(restocked)
	case within < 1.5*reached && b.solid.Sees(b.eye, nearest.at.Raised(grabRange)):
		b.walk(nearest.at.Sub(feet).Flat().Unit())
	default:
		b.explore(&nearest.at)
	}
	return true
}
