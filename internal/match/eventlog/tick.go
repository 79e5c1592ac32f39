package eventlog

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	reportEvery = sim.TicksPerSecond / 10
	maxPeers    = 4
)

// status is the "player" event. Its angles are in degrees.
type status struct {
	Pos    geom.Vec3 `json:"pos"`
	Yaw    float32   `json:"yaw"`
	Pitch  float32   `json:"pitch"`
	Lean   float32   `json:"lean"`
	Duck   float32   `json:"duck"`
	Health float32   `json:"health"`
}

func (status) EventName() string { return "player" }

// peer is the status of another player.
type peer struct {
	Name string `json:"name"`
	status
}

func (peer) EventName() string { return "peer" }

// Tick writes a tick's events. Ten times a second it adds how the player stands, if there is one, and the nearest others who have names.
func (l *Log) Tick(now *sim.Snapshot, player sim.Entity, names map[sim.Entity]string, events []sim.Event) {
	if l == nil {
		return
	}
	tick := now.Tick()
	for _, event := range events {
		l.Write(tick, event)
	}
	l.ticks++
	if l.ticks%reportEvery != 0 { // the match's own count may skip, on a server
		return
	}
	own, playing := statusOf(now, player)
	if playing {
		l.Write(tick, own)
	}
	var peers []peer
	for e := range sim.Players.All(now) {
		if s, ok := statusOf(now, e); ok && e != player && names[e] != "" {
			peers = append(peers, peer{names[e], s})
		}
	}
	slices.SortStableFunc(peers, func(a, b peer) int { return cmp.Compare(a.Pos.Dist(own.Pos), b.Pos.Dist(own.Pos)) })
	for _, p := range peers[:min(len(peers), maxPeers)] {
		l.Write(tick, p)
	}
}

func statusOf(now *sim.Snapshot, e sim.Entity) (status, bool) {
	place := sim.Places.Get(now, e)
	body := sim.Bodies.Get(now, e)
	health := sim.Healths.Get(now, e)
	if e == 0 || place == nil || body == nil || health == nil {
		return status{}, false
	}
	return status{place.At, place.Yaw / geom.Degree, place.Pitch / geom.Degree, body.Stance.Lean, body.Stance.Duck, health.Now}, true
}
