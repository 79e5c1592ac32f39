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

// forager knows where ammunition lies, as a player who has seen the map before does.
type forager struct {
	stores []geom.Vec3
	tried  []geom.Vec3 // those that it has been to or cannot get to, until no other is left
	dry    int         // weapons tried since it last fired
}

func newForager(level *maps.Map) (f forager) {
	for _, e := range level.Entities {
		if e.Class == "ammo" {
			f.stores = append(f.stores, e.At)
		}
	}
	return f
}

// forage walks to the nearest ammunition if the bot has none, and reports whether it does.
func (b *Bot) forage() bool {
	f, feet := &b.pack, sim.Places.Get(b.now, b.self).At
	if f.dry < emptyAfter {
		return false
	}
	if len(f.stores) == 0 {
		f.stores = f.tried
		f.tried = nil
		f.dry = 0
		return false
	}
	store := slices.MinFunc(f.stores, func(p, q geom.Vec3) int { return cmp.Compare(p.Dist(feet), q.Dist(feet)) })
	switch distance := store.Dist(feet); {
	case distance < grabRange:
		f.dry = 0
		f.strike(store)
	case store == b.legs.lost:
		f.strike(store)
	case distance < 1.5*reached:
		b.walk(store.Sub(feet).Flat().Unit())
	default:
		b.explore(&store)
	}
	return true
}

func (f *forager) strike(store geom.Vec3) {
	f.stores = slices.DeleteFunc(f.stores, func(p geom.Vec3) bool { return p == store })
	f.tried = append(f.tried, store)
}
