package campaign

import (
	"io/fs"
	"math/rand/v2"
	"time"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

// DailyDifficulty is that of every daily ride, so that scores compare.
const DailyDifficulty = "normal"

const (
	secondsPerDay = 24 * 60 * 60
	dailyStream   = 0x6461696c79 // selects the generator's sequence; changing it changes every day's seed
)

// Daily is the ride and the seed of one day.
type Daily struct {
	Ride maps.Summary
	Seed uint64
}

// DailyAt returns the daily ride at a moment, if there are rides. It depends only on the date in UTC. The built-in
// rides take turns, so mods that add rides do not change it.
func DailyAt(now time.Time, content fs.FS, present []plugins.Plugin) (daily Daily, found bool) {
	rides := mainRides(content, present)
	if len(rides) == 0 {
		return Daily{}, false
	}
	day := uint64(max(now.Unix(), 0) / secondsPerDay)
	return Daily{Ride: rides[day%uint64(len(rides))], Seed: rand.NewPCG(day, dailyStream).Uint64()}, true
}
