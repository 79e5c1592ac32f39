package remote

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/sim"
)

// The lead is the interpolation delay: the ticks by which the newest snapshot is ahead of what is shown. These
// constants are in ticks too.
const (
	minLead       = float32(replication.Stride) // on average, so that one snapshot may be lost
	leadPerJitter = 1.5                         // added for uneven snapshots, or uneven steps
	snapThreshold = 10                          // of excess lead, beyond which the clock jumps
	maxOverrun    = 6                           // past the newest snapshot, where the clock stops and waits
	averageWindow = 20                          // of the moving averages
	settleTicks   = 50                          // to make up most of an error

	maxPaceChange = 0.2 // by which the pace may differ from 1
)

// interpolationClock chooses the tick to show, a little behind the newest snapshot. It counts steps and needs no real
// time: however steps are bunched into frames, the last of each frame must still have a snapshot ahead of it.
type interpolationClock struct {
	running      bool
	shown        sim.Tick
	lead, jitter float32  // the mean lead, and the mean deviation from it
	onScreen     sim.Tick // the tick of the latest frame, or 0 if no frame has been reported
	sooner       uint8    // how far that frame was before its tick, in 256ths of a tick
}

// advance moves on by a step, given the newest snapshot's tick. It never goes back.
func (c *interpolationClock) advance(latest sim.Tick) {
	if c.shown >= latest+maxOverrun {
		return
	}
	c.shown++
	lead := float32(latest - c.shown)
	c.jitter += (min(geom.Abs(lead-c.lead), float32(replication.Stride)) - c.jitter) / averageWindow
	c.lead += (lead - c.lead) / averageWindow
	if !c.running || c.lead > c.targetLead()+snapThreshold || lead > c.targetLead()+3*snapThreshold {
		c.running = true
		c.lead = c.targetLead()
		c.shown = max(c.shown, latest-sim.Tick(c.lead)-replication.Stride/2)
	}
}

func (c *interpolationClock) targetLead() float32 { return minLead + leadPerJitter*c.jitter }

func (c *interpolationClock) pace() float32 {
	if !c.running {
		return 1
	}
	return 1 + geom.Clamp((c.lead-c.targetLead())/settleTicks, -maxPaceChange, maxPaceChange)
}

func (c *interpolationClock) drawn(blend float32) {
	c.onScreen = c.shown
	c.sooner = uint8(geom.Clamp(256*(1-blend), 0, 255))
}

// viewed returns the moment that the player is looking at, which a command carries for lag compensation.
func (c *interpolationClock) viewed() (tick sim.Tick, sooner uint8) {
	if c.onScreen > 0 && c.shown-c.onScreen <= raw.MaxLag {
		return c.onScreen, c.sooner
	}
	return c.shown, 0
}
