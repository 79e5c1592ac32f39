//go:build unix

package main

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"strings"
	"time"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/sim"
)

const (
	crowdWarmUp = 10 // seconds of game time
	crowdRun    = 20
)

type crowdFigures struct {
	Small       crowdRunFigures `json:"200"`
	Large       crowdRunFigures `json:"2000"`
	TimesLonger float64         `json:"times_longer"`
}

type crowdRunFigures struct {
	spread
	ShareOfTick float64 `json:"share_of_tick"`
	Moving      float64 `json:"share_moving"`
	Allocs      float64 `json:"allocs_per_tick"`        // in ticks that raise no event
	EventAllocs float64 `json:"allocs_per_tick_events"` // over all ticks: an event is an allocation
}

func benchCrowd([]string) (f crowdFigures, err error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	small, errSmall := newCrowdMatch(200)
	large, errLarge := newCrowdMatch(2000)
	err = cmp.Or(errSmall, errLarge)
	if err != nil {
		return f, err
	}
	// They take turns, so that a change in the machine's speed affects both.
	for range crowdWarmUp + crowdRun {
		small.playSecond()
		large.playSecond()
	}
	f.Small = small.figures()
	f.Large = large.figures()
	f.TimesLonger = rounded(f.Large.Mean / f.Small.Mean)
	return f, err
}

// crowdMap is a walled town of blocks, with the same room for each robot however many they are.
func crowdMap(robots int) (*maps.Map, error) {
	const pitch = 8 // metres from block to block; there are four robots to each
	blocks := int(math.Ceil(math.Sqrt(float64(robots) / 4)))
	side := float32(blocks*pitch + pitch)
	var text strings.Builder
	box := func(x, y, z, w, h, d float32) {
		fmt.Fprintf(&text, "[[box]]\nat = [%g, %g, %g]\nsize = [%g, %g, %g]\n", x, y, z, w, h, d)
	}
	entity := func(class string, x, z float32) {
		fmt.Fprintf(&text, "[[entity]]\nclass = %q\nat = [%g, 0, %g]\n", class, x, z)
	}
	box(0, -1, 0, side, 1, side)
	for _, edge := range []float32{-side / 2, side / 2} {
		box(edge, 0, 0, 1, 4, side)
		box(0, 0, edge, side, 4, 1)
	}
	entity("player", 0, side/2-2)
	for i := range robots {
		block := i / 4
		x, z := float32(block%blocks*pitch)-side/2+pitch, float32(block/blocks*pitch)-side/2+pitch
		if i%4 == 0 {
			box(x, 0, z, 2.5, 3, 2.5)
		}
		away := geom.Heading(float32(i)*math.Pi/2, 0).Scale(2.6)
		entity([]string{"rifleman", "rusher", "rifleman", "rifleman", "heavy"}[i%5], x+away.X, z+away.Z)
	}
	return maps.Parse("crowd", []byte(text.String()))
}

// crowdMatch is a match in which every robot hunts a player who runs to and fro along one side of the town. One in five is hurt, and hides.
type crowdMatch struct {
	*sim.World
	player                                  sim.Entity
	times                                   []time.Duration
	moving, allocs, quietAllocs, quietTicks float64
}

func newCrowdMatch(robots int) (*crowdMatch, error) {
	h, err := host.Load([]plugins.Plugin{enemies.Plugin()}, nil)
	if err != nil {
		return nil, err
	}
	m, err := crowdMap(robots)
	if err != nil {
		return nil, err
	}
	w, err := sim.NewWorld(h.Rules, m, 1)
	if err != nil {
		return nil, err
	}
	player := w.Join()
	n := 0
	sim.Healths.Set(w, player, sim.Health{Now: 1e6, Max: 1e6})
	for e := range sim.Enemies.All(w) {
		damage := float32(1)
		n++
		if n%5 == 1 {
			damage = 70
		}
		w.Hurt(sim.Hit{Target: e, By: player, Damage: damage})
	}

	return &crowdMatch{World: w, player: player}, nil
}

func (t *crowdMatch) playSecond() {
	var before, after runtime.MemStats
	for range sim.TicksPerSecond {
		t.Command(t.player, sim.Command{Right: sim.AxisOf(float32(t.Tick()/sim.Ticks(4)%2*2 - 1))})
		var events int
		runtime.ReadMemStats(&before)
		took := cpuTime(func() { events = len(t.Step()) })
		runtime.ReadMemStats(&after)
		if t.Tick() <= sim.Ticks(crowdWarmUp) {
			continue
		}
		allocs := float64(after.Mallocs - before.Mallocs)
		t.times = append(t.times, took)
		t.allocs += allocs
		if events == 0 {
			t.quietAllocs += allocs
			t.quietTicks++
		}
		for e := range sim.Enemies.All(t) {
			if sim.Bodies.Get(t, e).Velocity.Len() > 0.3 {
				t.moving++
			}
		}
	}
}

func (t *crowdMatch) figures() crowdRunFigures {
	ticks := float64(len(t.times))
	times := spreadOf(t.times)
	return crowdRunFigures{
		spread: times, ShareOfTick: rounded(times.Mean / 1000 / sim.TickSeconds),
		Moving: rounded(t.moving / ticks / float64(sim.Enemies.Count(t))),
		Allocs: rounded(t.quietAllocs / t.quietTicks), EventAllocs: rounded(t.allocs / ticks),
	}
}
