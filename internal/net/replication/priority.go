package replication

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// NearestPlayers is how many other players are in every snapshot, if they have changed.
const NearestPlayers = 16

// These tune interest management, which decides what each viewer is sent first. They are in frames, metres and radians.
const (
	maxWait         = 16 // frames, for a player in view: under a second, with a lost packet to spare
	metresPerFrame  = 8  // an entity's update interval grows by a frame for each so many metres
	outOfViewFactor = 4  // multiplies the interval of an entity that is out of view
	halfViewAngle   = 65 * geom.Degree
	halfAimAngle    = 8 * geom.Degree // within which a player may be about to be shot at
	resendAfter     = 3
	maxRanked       = 160 // more than a packet holds
	minRowBits      = 56  // the least average size of a row in a full packet
	maxOtherEvents  = 24  // events of one frame that do not concern the viewer
	eventDivisor    = 4   // those may take 1/eventDivisor of a packet from rows
)

// A row's priority is normally the frames that it has waited, divided by its update interval. These fixed priorities
// outrank all of those.
const (
	priorityOverdue = 1e3   // a player in view who has waited too long; these go before other players' events
	priorityNear    = 2e3   // the nearest players, and bolts and strikes aimed at the viewer
	priorityMatch   = 2.5e3 // the entity of the match, which holds the scores, the outcome and the state of the mode
	priorityOwn     = 3e3   // the viewer's own player and vehicle
)

var cosView, cosAim = geom.Cos(halfViewAngle), geom.Cos(halfAimAngle)

// rank returns the rows of highest priority that the viewer lacks, in order.
func (s *Sender) rank(limit int, withLarge bool) []candidate {
	nearEnough := s.nearestRadiusSquared()
	s.list.begin(limit)
	consider := func(slot int) {
		if r := s.rowToSend(slot); r != nil && (withLarge || r != s.entities[slot].large) {
			s.list.offer(slot, s.priority(slot, r, nearEnough))
		}
	}
	for _, slot := range s.source.changed {
		consider(slot)
	}
	for _, slot := range s.owned {
		if s.source.entities[slot].public.original {
			consider(slot)
		}
	}
	return s.list.sorted()
}

// nearestRadiusSquared returns the squared distance within which the NearestPlayers lie.
func (s *Sender) nearestRadiusSquared() float32 {
	s.list.begin(NearestPlayers)
	for _, slot := range s.source.players {
		if to := s.source.entities[slot].at.Sub(s.feet); slot != slotOf(s.viewer.Player) {
			s.list.offer(slot, -to.Dot(to))
		}
	}
	return -s.list.cutoff()
}

func (s *Sender) priority(slot int, r *row, nearEnough float32) float32 {
	sub := &s.source.entities[slot]
	k := &s.entities[slot]
	to := sub.at.Sub(s.viewer.Eye)
	waited := float32(s.source.frame - k.sentIn)
	distance := to.Len()
	ahead := to.Dot(s.viewer.Look)
	apart := sub.at.Sub(s.feet)
	inView := ahead > cosView*distance
	interval := 1 + distance/metresPerFrame
	if !inView {
		k.hiddenIn = s.source.frame
	}
	switch {
	case r.own:
		return priorityOwn
	case slot == matchSlot:
		return priorityMatch
	case sub.player && apart.Dot(apart) <= nearEnough:
		return priorityNear + 1
	case sub.target != 0 && sub.target == s.viewer.Player && (r != k.sent || waited >= resendAfter):
		return priorityNear
	case sub.player && r.generation != k.generation: // a first row is long, and many would be due at once when the viewer turns
		return priorityOverdue + maxWait
	case sub.player && inView && waited >= maxWait: // longest in view first
		return priorityOverdue + min(waited, float32(s.source.frame-k.hiddenIn), priorityOverdue-1)
	case sub.hasPosition && r.generation != k.generation: // it has spawned or despawned, so its slot's waiting time means nothing
		waited = min(waited, maxWait+float32(s.source.frame-r.frame))
	case !sub.hasPosition, sub.player && ahead > cosAim*distance:
		interval = 1
	case !inView:
		interval *= outOfViewFactor
	}
	if r == k.sent { // it is most likely on its way
		interval *= resendAfter
	}
	return min(waited/interval, priorityOverdue-1)
}

// pendingEvent is an event that the viewer has not acknowledged.
type pendingEvent struct {
	*event
	personal bool
	sentIn   frame
}

func (s *Sender) viewerPredicted(e *event) bool {
	return s.viewer.Predicts && e.author != 0 && e.author == s.viewer.Player
}

// queueEvents queues the latest events that concern the viewer, and the nearest of the rest.
func (s *Sender) queueEvents() {
	const maxOtherAge = 6 // frames, for what does not concern them
	now := s.source.frame
	s.pending = slices.DeleteFunc(s.pending, func(n pendingEvent) bool {
		return now-n.frame > maxEventAge || !n.personal && now-n.frame > maxOtherAge
	})
	s.list.begin(maxOtherEvents)
	for i, e := range s.source.events {
		switch {
		case s.viewerPredicted(e), e.reliable:
		case e.concerns(s.viewer.Player) || e.concerns(s.vehicle):
			s.pending = append(s.pending, pendingEvent{event: e, personal: true})
		default:
			s.list.offer(i, -s.distanceTo(e))
		}
	}
	for _, c := range s.list.sorted() {
		s.pending = append(s.pending, pendingEvent{event: s.source.events[c.slot]})
	}
}

func (s *Sender) distanceTo(e *event) float32 {
	at := e.at
	if !e.hasPosition {
		if len(e.about) == 0 || slotOf(e.about[0]) >= len(s.source.entities) {
			return 0
		}
		at = s.source.entities[slotOf(e.about[0])].at
	}
	return at.Dist(s.viewer.Eye)
}

// writeOwnEvents writes the events that concern the viewer, and have not been sent or seem to be lost.
func (s *Sender) writeOwnEvents(f *sentMessage, room int) {
	s.writeEvents(f, room, func(n *pendingEvent) bool {
		return n.personal && (n.sentIn == 0 || s.source.frame-n.sentIn >= resendAfter)
	})
}

// writeOtherEvents writes the other events that have not been sent.
func (s *Sender) writeOtherEvents(f *sentMessage, room int) {
	s.writeEvents(f, min(room, s.packet.bits+room/eventDivisor), func(n *pendingEvent) bool { return n.frame == s.source.frame && n.sentIn == 0 })
}

// resendEvents fills what room is left with events that may have been lost.
func (s *Sender) resendEvents(f *sentMessage, room int) {
	s.writeEvents(f, room, func(n *pendingEvent) bool { return n.sentIn != s.source.frame })
}

func (s *Sender) writeEvents(f *sentMessage, limit int, due func(*pendingEvent) bool) {
	for i := range s.pending {
		if n := &s.pending[i]; due(n) {
			if !s.writeEvent(&s.packet, f, n.event, limit) {
				return
			}
			n.sentIn = s.source.frame
		}
	}
}
