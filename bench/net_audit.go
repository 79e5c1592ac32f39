//go:build unix

package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/sim"
)

const (
	auditors        = 40  // the bots whose snapshots are judged
	maxAuditSeconds = 600 // seconds
	nearest         = 16
	halfView        = 55 * geom.Degree

	// A player has changed if they have moved or turned by more than a snapshot rounds off.
	minMove = 1.0 / 32 // metres
	minTurn = 2 * math.Pi / 1000
)

// freshness is how well snapshots keep up with the players. A player who has not changed needs no update.
type freshness struct {
	NearestShare float64 `json:"share_of_snapshots_with_nearest_16"`
	VisibleWait  float64 `json:"visible_refresh_s_max"` // This ignores occlusion by walls.
	Changing     float64 `json:"share_of_players_changing"`
}

// audit learns where everyone truly is from each bot's own player, which is exact and in every snapshot.
type audit struct {
	players []sim.Entity // by bot
	records map[sim.Tick]*snapshotRecord
}

// snapshotRecord is what the bots saw in one snapshot. Its slices are indexed by bot, and have nothing for one that missed the snapshot.
type snapshotRecord struct {
	places    []*sim.Place
	refreshed [auditors][]sim.Tick // when an auditor last had an update of each player
}

func newAudit(bots []*bot) *audit {
	a := &audit{records: map[sim.Tick]*snapshotRecord{}}
	for _, b := range bots {
		a.players = append(a.players, b.receiver.Self())
	}
	return a
}

// note records the snapshot that a bot has just read.
func (a *audit) note(b *bot) {
	now := sim.Tick(b.receiver.Ack().Latest) * replication.Stride
	m := a.records[now]
	if m == nil {
		m = &snapshotRecord{places: make([]*sim.Place, len(a.players))}
		a.records[now] = m
	}
	m.places[b.number] = new(b.receiver.Place(a.players[b.number]))
	if b.number < auditors {
		m.refreshed[b.number] = make([]sim.Tick, len(a.players))
		for i, player := range a.players {
			m.refreshed[b.number][i] = b.receiver.Refreshed(player)
		}
	}
}

func (a *audit) judge() freshness {
	first, last := sim.Tick(math.MaxInt32), sim.Tick(0)
	for tick := range a.records {
		first, last = min(first, tick), max(last, tick)
	}
	var snapshots, whole, changes, chances float64
	var longest sim.Tick
	changedAt := make([]sim.Tick, len(a.players))
	waited := make([][auditors]sim.Tick, len(a.players))
	for now := first + replication.Stride; now < last; now += replication.Stride {
		m := a.records[now]
		before := a.records[now-replication.Stride]
		if m == nil || before == nil {
			continue
		}
		for i, place := range m.places {
			chances++
			if hasChanged(before.places[i], place) {
				changedAt[i] = now
				changes++
			}
		}
		for viewer, refreshed := range m.refreshed {
			if refreshed == nil {
				continue
			}
			stale := func(i int) bool { return refreshed[i] < changedAt[i] }
			if near, known := m.nearestTo(viewer); known {
				snapshots++
				if !slices.ContainsFunc(near, stale) {
					whole++
				}
			}
			living := now-changedAt[viewer] < 3*replication.Stride // The dead keep still, and their place does not say where they look.
			for i := range a.players {
				wait := &waited[i][viewer]
				*wait += replication.Stride
				if m.places[i] != nil && (!stale(i) || !living || !m.sees(viewer, i)) {
					longest = max(longest, *wait)
					*wait = 0
				}
				longest = max(longest, *wait)
			}
		}
	}
	return freshness{math.Floor(whole/max(snapshots, 1)*1e4) / 1e4, rounded(float64(longest.Seconds())), rounded(changes / max(chances, 1))}
}

func hasChanged(a, b *sim.Place) bool {
	return a != nil && b != nil && (a.At.Dist(b.At) > minMove || geom.Abs(geom.WrapAngle(a.Yaw-b.Yaw)) > minTurn)
}

// nearestTo returns the players nearest to a viewer. They are known only if every bot received the snapshot.
func (m *snapshotRecord) nearestTo(viewer int) (near []int, known bool) {
	if slices.Contains(m.places, nil) {
		return nil, false
	}
	distances := make([]float32, len(m.places))
	for i, place := range m.places {
		distances[i] = place.At.Dist(m.places[viewer].At)
		if i != viewer {
			near = append(near, i)
		}
	}
	slices.SortFunc(near, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })
	return near[:min(nearest, len(near))], true
}

func (m *snapshotRecord) sees(viewer, other int) bool {
	from := m.places[viewer]
	to := m.places[other].At.Sub(from.At)
	return to.Dot(geom.Heading(from.Yaw, from.Pitch)) > geom.Cos(halfView)*to.Len()
}
