package remote

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/sim"
)

// The lead is the ticks by which the newest snapshot is ahead of what is shown. These are in ticks too.
const (
	leastLead     = float32(replication.Stride) // on average, so that one snapshot may be lost
	leadPerSpread = 1.5                         // added for uneven snapshots, or uneven steps
	farBehind     = 10                          // beyond the wanted lead, from where the clock jumps
	longestGuess  = 6                           // past the newest snapshot, where it stops and waits
	memory        = 20                          // of the averages
	settling      = 50                          // that it takes to make up most of an error

	mostHaste = 0.2 // by which the pace may differ from 1
)

// clock chooses the tick to show. It counts steps and needs no real time: however they are bunched
// into frames, what matters is that the last of each still has a snapshot ahead of it.
type clock struct {
	running      bool
	shown        sim.Tick
	lead, spread float32  // the mean, and the mean distance from that
	onScreen     sim.Tick // 0 if nothing says what is drawn
	sooner       uint8
}

// advance moves on by a step, given the newest snapshot's tick. It never goes back.
func (c *clock) advance(latest sim.Tick) {
	if c.shown >= latest+longestGuess {
		return
	}
	c.shown++
	lead := float32(latest - c.shown)
	c.spread += (min(geom.Abs(lead-c.lead), float32(replication.Stride)) - c.spread) / memory
	c.lead += (lead - c.lead) / memory
	if !c.running || c.lead > c.wanted()+farBehind || lead > c.wanted()+3*farBehind {
		c.running, c.lead = true, c.wanted()
		c.shown = max(c.shown, latest-sim.Tick(c.lead)-replication.Stride/2)
	}
}

func (c *clock) wanted() float32 { return leastLead + leadPerSpread*c.spread }

func (c *clock) pace() float32 {
	if !c.running {
		return 1
	}
	return 1 + geom.Clamp((c.lead-c.wanted())/settling, -mostHaste, mostHaste)
}

func (c *clock) drawn(blend float32) {
	c.onScreen, c.sooner = c.shown, uint8(geom.Clamp(256*(1-blend), 0, 255))
}

// viewed returns the moment that the player is looking at, as a command has it.
func (c *clock) viewed() (tick sim.Tick, sooner uint8) {
	if c.onScreen > 0 && c.shown-c.onScreen <= raw.MostLag {
		return c.onScreen, c.sooner
	}
	return c.shown, 0
}
